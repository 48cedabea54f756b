"""Claims that the text goes on to deny or correct."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from compend.text.denials import RULES, Move
from compend.text.signals import FIRST_RULE, NEGATION, signals_for
from compend.text.terms import Bools, Terms
from compend.text.ties import Stretch

_MOST_BETWEEN = 2  # sentences between a belief and the verdict on it
_VERDICTS = (Move.CONTRASTS, Move.CORRECTS, Move.TURNS, Move.FINDS)
_CURT = 9  # words; a denial this short is mostly of what has just been said
_NEARLY_ALL = 0.7


class Claims:
    """Finds the stretches that run from a claim to what refutes it."""

    def __init__(self, texts: Sequence[str], terms: Terms, lang: str, follows: Bools) -> None:
        """`follows` says whether each sentence could bear on the one before."""
        self._texts = texts
        self._terms = terms
        self._lang = lang
        self._follows: list[bool] = [*follows.tolist(), False]
        self._signals: list[int] = terms.sentence_signals.tolist()

    def corrected(self) -> Iterator[Stretch]:
        """Those that end in so many words, which hold in talk as in writing."""
        return ((index - 1, index) for index in self._making(Move.CORRECTS) if self._follows[index])

    def refuted(self) -> Iterator[Stretch]:
        """All that are found in writing."""
        yield from self.corrected()
        yield from ((i - 1, i) for i in self._making(Move.TURNS) if self._follows[i])
        contrasts = self._making(Move.CONTRASTS)
        terms = self._terms
        curt_denials = np.flatnonzero(
            (terms.sentence_signals & NEGATION > 0) & (terms.sizes <= _CURT)
        )
        for index in {*contrasts, *self._making(Move.FINDS), *curt_denials.tolist()}:
            if self._follows[index] and self._makes(index - 1, Move.ATTRIBUTES):
                yield index - 1, index
        for index in self._making(Move.DOUBTS):
            if self._follows[index + 1]:
                yield index, self._verdict_on(index)
        yield from self._contradicted(set(contrasts))

    def _verdict_on(self, belief: int) -> int:
        """A contrast or a correction nearby, or else whatever comes next."""
        for index in range(belief + 1, belief + 2 + _MOST_BETWEEN):
            if not self._follows[index]:
                break
            if any(self._makes(index, move) for move in _VERDICTS):
                return index
        return belief + 1

    def _contradicted(self, contrasts: set[int]) -> Iterator[Stretch]:
        """Those whose second sentence denies a word that the first asserts."""
        terms = self._terms
        is_negation = terms.signals & NEGATION > 0
        (negations,) = is_negation.nonzero()
        (content,) = (terms.is_content & ~is_negation).nonzero()
        if not len(negations) or not len(content):
            return
        # A negation comes before its word, and in Japanese after it.
        denied = content.take(content.searchsorted(negations) - (self._lang == "ja"), mode="clip")
        sentences, offsets = terms.sentence[negations].tolist(), terms.offsets.tolist()
        for index, term in zip(sentences, terms.ids[denied].tolist(), strict=True):
            if not self._follows[index] or self._signals[index - 1] & NEGATION:
                continue
            if term in terms.ids[offsets[index - 1] : offsets[index]].tolist():
                asserted = self._content(index - 1)
                is_echoed = len(asserted & self._content(index)) >= _NEARLY_ALL * len(asserted)
                if is_echoed or index in contrasts:
                    yield index - 1, index

    def _content(self, index: int) -> set[int]:
        tokens = slice(*self._terms.offsets[index : index + 2])
        return set(self._terms.ids[tokens][self._terms.is_content[tokens]].tolist())

    def _making(self, move: Move) -> list[int]:
        (cued,) = (self._terms.sentence_signals & signals_for(move)).nonzero()
        return [index for index in cued.tolist() if self._makes(index, move)]

    def _makes(self, index: int, move: Move) -> bool:
        if not (signals := self._signals[index] & signals_for(move)):
            return False
        text = self._texts[index].lower().replace("’", "'")
        return any(pattern.search(text) for pattern in _patterns(signals))


@cache
def _patterns(signals: int) -> list[re.Pattern[str]]:
    """Compiled only when a text calls for them."""
    cued = (rule for number, rule in enumerate(RULES) if signals & FIRST_RULE << number)
    return [re.compile(rule.pattern) for rule in cued]
