"""Claims that the text goes on to deny or correct."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from compend.arrays import Bools
from compend.text.analysis import Analysis
from compend.text.forms import NEGATION
from compend.text.languages import Languages
from compend.text.languages.rules import Move
from compend.text.ties import Stretch

_MOST_BETWEEN = 2  # sentences between a belief and the verdict on it
_VERDICTS = (Move.CONTRASTS, Move.CORRECTS, Move.TURNS, Move.FINDS)
_CURT = 9  # words; a denial this short mostly denies what has just been said
_NEARLY_ALL = 0.7


class Claims:
    """Finds the stretches that run from a claim to what refutes it."""

    def __init__(self, analysis: Analysis, follows: Bools) -> None:
        """`follows` says whether each sentence could bear on the one before."""
        self._texts, self._terms = analysis.texts, analysis.terms
        self._content = analysis.content_of
        self._languages, self._bits = analysis.languages, _move_bits(analysis.languages)
        self._follows: list[bool] = [*follows.tolist(), False]
        self._signals: list[int] = self._terms.sentence_signals.tolist()

    def corrected(self) -> Iterator[Stretch]:
        """The claims that the next sentence plainly corrects, in talk as in writing."""
        return ((index - 1, index) for index in self._making(Move.CORRECTS) if self._follows[index])

    def refuted(self) -> Iterator[Stretch]:
        """The claims that a written text corrects, doubts or contradicts."""
        yield from self.corrected()
        yield from ((i - 1, i) for i in self._making(Move.TURNS) if self._follows[i])
        contrasts = set(self._making(Move.CONTRASTS))
        is_negated = self._terms.sentence_signals & NEGATION > 0
        (curt_denials,) = (is_negated & (self._terms.sizes <= _CURT)).nonzero()
        for index in {*contrasts, *self._making(Move.FINDS), *curt_denials.tolist()}:
            if self._follows[index] and self._makes(index - 1, Move.ATTRIBUTES):
                yield index - 1, index
        for index in self._making(Move.DOUBTS):
            if self._follows[index + 1]:
                yield index, self._verdict_on(index)
        yield from self._contradicted(contrasts)

    def _verdict_on(self, belief: int) -> int:
        """A contrast or a correction nearby, or else whatever comes next."""
        for index in range(belief + 1, belief + 2 + _MOST_BETWEEN):
            if not self._follows[index]:
                break
            if any(self._makes(index, move) for move in _VERDICTS):
                return index
        return belief + 1

    def _contradicted(self, contrasts: set[int]) -> Iterator[Stretch]:
        """Pairs of sentences in which the second denies a word that the first asserts."""
        terms = self._terms
        is_negation = terms.signals & NEGATION > 0
        (negations,) = is_negation.nonzero()
        (content,) = (terms.is_content & ~is_negation).nonzero()
        if not len(negations) or not len(content):
            return
        places = content.searchsorted(negations) - self._languages[0].negation_follows
        denied = content.take(places, mode="clip")
        sentences, offsets = terms.sentence[negations].tolist(), terms.offsets.tolist()
        for index, term in zip(sentences, terms.ids[denied].tolist(), strict=True):
            if not self._follows[index] or self._signals[index - 1] & NEGATION:
                continue
            if term in terms.ids[offsets[index - 1] : offsets[index]].tolist():
                asserted = self._content(index - 1)
                is_echoed = len(asserted & self._content(index)) >= _NEARLY_ALL * len(asserted)
                if is_echoed or index in contrasts:
                    yield index - 1, index

    def _making(self, move: Move) -> list[int]:
        bits = self._bits[move]
        (cued,) = (self._terms.sentence_signals & bits).nonzero()
        return [index for index in cued.tolist() if self._makes(index, move)]

    def _makes(self, index: int, move: Move) -> bool:
        if not (signals := self._signals[index] & self._bits[move]):
            return False
        text = self._texts[index].lower().replace("’", "'")
        return any(pattern.search(text) for pattern in _patterns(signals, move, self._languages))


@cache
def _move_bits(languages: Languages) -> dict[Move, int]:
    return {move: reduce(or_, (each.move_bits[move] for each in languages)) for move in Move}


@cache
def _patterns(signals: int, move: Move, languages: Languages) -> list[re.Pattern[str]]:
    """Compiled only when a text calls for them."""
    return [
        re.compile(denial.pattern)
        for each in languages
        for bit, denial in each.denial_bits.items()
        if bit & signals and denial.move is move
    ]
