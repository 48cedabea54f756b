"""Claims that the text goes on to deny or correct."""

from collections.abc import Iterator
from functools import cache

from compend._native import denying_the_last, with_each_bit
from compend.arrays import Bools
from compend.text.analysis import Analysis
from compend.text.forms import NEGATION
from compend.text.languages import Languages
from compend.text.languages.rules import Move
from compend.text.patterns import in_small
from compend.text.ties import Stretch

_MOST_BETWEEN = 2  # sentences between a belief and the verdict on it
_CURT = 9  # words; a denial this short mostly denies what has just been said
_NEARLY_ALL = 0.7


class Claims:
    """Finds the stretches that run from a claim to what refutes it."""

    def __init__(self, analysis: Analysis, follows: Bools) -> None:
        """`follows` says whether each sentence could bear on the one before."""
        self._texts = analysis.texts
        if not analysis.is_ascii:
            self._texts = [text.replace("’", "'") for text in analysis.texts]
        self._terms, self._content = analysis.terms, analysis.content_of
        self._languages, self._denials = analysis.languages, _denials(analysis.languages)
        self._follows: list[bool] = [*follows.tolist(), False]
        self._cued = with_each_bit(self._terms.sentence_signals, _bits(analysis.languages))

    def corrected(self) -> Iterator[Stretch]:
        """The claims that the next sentence plainly corrects, in talk as in writing."""
        corrections = self._making(Move.CORRECTS)
        return ((index - 1, index) for index in corrections if self._follows[index])

    def refuted(self) -> list[Stretch]:
        """The claims that a written text corrects, doubts or contradicts."""
        plain = self._making(Move.CORRECTS) | self._making(Move.TURNS)
        contrasts, findings = self._making(Move.CONTRASTS), self._making(Move.FINDS)
        negated = self._cued[NEGATION]
        size_of = self._terms.sizes.item
        weak = contrasts.union(findings, [index for index in negated if size_of(index) <= _CURT])
        attributed = self._making(Move.ATTRIBUTES, among={index - 1 for index in weak})
        denials = plain.union(
            [index + 1 for index in attributed], self._contradictions(negated, contrasts)
        )
        stretches = [(index - 1, index) for index in denials if self._follows[index]]
        verdicts = plain | contrasts | findings
        beliefs = [index for index in self._making(Move.DOUBTS) if self._follows[index + 1]]
        return stretches + [(index, self._verdict_on(index, verdicts)) for index in beliefs]

    def _verdict_on(self, belief: int, verdicts: set[int]) -> int:
        """A contrast or a correction nearby, or else whatever comes next."""
        for index in range(belief + 1, belief + 2 + _MOST_BETWEEN):
            if not self._follows[index]:
                break
            if index in verdicts:
                return index
        return belief + 1

    def _contradictions(self, negated: list[int], contrasts: set[int]) -> Iterator[int]:
        """The sentences that deny a word which the one before asserts."""
        terms, negation_follows = self._terms, self._languages[0].negation_follows
        tokens = terms.ids, terms.offsets, terms.kinds, terms.signals
        for index in denying_the_last(*tokens, negation_follows) if negated else ():
            is_asserted = not terms.sentence_signals.item(index - 1) & NEGATION
            if is_asserted and (index in contrasts or self._echoes(index)):
                yield index

    def _echoes(self, index: int) -> bool:
        asserted = self._content(index - 1)
        return len(asserted & self._content(index)) >= _NEARLY_ALL * len(asserted)

    def _making(self, move: Move, among: set[int] | None = None) -> set[int]:
        found: set[int] = set()
        for bit, pattern in self._denials[move]:
            if cued := self._cued[bit]:
                tried = cued if among is None else among.intersection(cued)
                found.update(in_small(pattern).among(self._texts, tried))
        return found


@cache
def _bits(languages: Languages) -> tuple[int, ...]:
    return (NEGATION, *(bit for language in languages for bit in language.denial_bits))


@cache
def _denials(languages: Languages) -> dict[Move, list[tuple[int, str]]]:
    """For each move, the signal bit and the pattern of each way to make it."""
    every = [each for language in languages for each in language.denial_bits.items()]
    return {move: [(bit, way.pattern) for bit, way in every if way.move is move] for move in Move}
