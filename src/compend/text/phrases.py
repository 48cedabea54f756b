"""A fixed list of words, marks and pairs of them, for linear models of what a sentence is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compend._native import find_phrases, sum_rows
from compend.arrays import Ints, Matrix
from compend.text import forms
from compend.text.terms import Terms

# The first symbols. A word that is not listed takes one of the first three, by its kind.
OTHER, NAME, NUMBER, START = range(4)
RESERVED = 4

_KINDS = np.arange(256)
_BY_KIND = np.select([_KINDS & forms.NUMBER > 0, _KINDS & forms.NAME > 0], [NUMBER, NAME], OTHER)
# Writers choose among these by habit, and mean the same.
_USUAL_MARKS = dict(zip("“”‘’、。「」『』–—£€¥", '""\'\',.""""--$$$', strict=True))


class Found(NamedTuple):
    """Sentence i holds the phrases `rows[offsets[i]:offsets[i + 1]]`, each to its value."""

    offsets: Ints
    rows: Ints
    values: NDArray[np.float32]

    def times(self, weights: Matrix) -> Matrix:
        """From a row of weights for each phrase to one for each sentence."""
        return sum_rows(*self, weights).reshape(-1, weights.shape[1])


@dataclass(frozen=True, eq=False)
class Phrases:
    """They are numbered in this order: the reserved symbols, the terms, and the pairs."""

    terms: Sequence[str]
    pairs: Ints  # a row of first symbols and one of second symbols, in ascending order

    def __len__(self) -> int:
        return self.symbol_count + self.pairs.shape[1]

    @property
    def symbol_count(self) -> int:
        return RESERVED + len(self.terms)

    def found_in(self, terms: Terms) -> Found:
        return Found(*find_phrases(*self.symbols_in(terms), self._starts, self.pairs[1], START))

    def symbols_in(self, terms: Terms) -> tuple[Ints, Ints]:
        """The symbol of each word and mark, and the offsets of the sentences among them."""
        vocabulary = terms.vocabulary
        known = np.fromiter(map(self._symbols.get, vocabulary, repeat(0)), np.intp, len(vocabulary))
        symbols = np.where(known, known, _BY_KIND.take(terms.first_kinds)).astype(np.int32)
        offsets = terms.offsets.copy()
        offsets[1:] += terms.marks.cumsum(dtype=np.int32)
        return symbols.take(terms.with_marks), offsets

    @cached_property
    def _starts(self) -> Ints:
        return self.pairs[0].searchsorted(np.arange(self.symbol_count + 1)).astype(np.int32)

    @cached_property
    def _symbols(self) -> dict[str, int]:
        symbols = dict(zip(self.terms, range(RESERVED, self.symbol_count), strict=True))
        return symbols | {mark: symbols.get(usual, OTHER) for mark, usual in _USUAL_MARKS.items()}
