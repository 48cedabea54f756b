"""A fixed list of words, marks and pairs of them, for linear models of what a sentence is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from compend._native import PhraseIndex
from compend.arrays import Ints, Matrix
from compend.attributes import cached_property
from compend.text import forms
from compend.text.terms import Terms

# The first symbols. A word that is not listed takes one of the first three, by its kind.
OTHER, NAME, NUMBER, START = range(4)
RESERVED = 4

_ALL = range(256)  # the kinds that a word can have
_BY_KIND = np.array(
    [NUMBER if bits & forms.NUMBER else NAME if bits & forms.NAME else OTHER for bits in _ALL],
    np.int32,
)
# Writers choose among these by habit, and mean the same.
_USUAL_MARKS = dict(zip("“”‘’、。「」『』–—£€¥", '""\'\',.""""--$$$', strict=True))


@dataclass(frozen=True, eq=False)
class Phrases:
    """They are numbered in this order: the reserved symbols, the terms, and the pairs."""

    terms: Sequence[str]
    pairs: Ints  # a row of first symbols and one of second symbols

    def __len__(self) -> int:
        return self.symbol_count + self.pairs.shape[1]

    @property
    def symbol_count(self) -> int:
        return RESERVED + len(self.terms)

    def found_in(self, terms: Terms) -> tuple[Ints, Ints, NDArray[np.float32]]:
        """Offsets for the sentences, the numbers of their phrases, and what each counts for."""
        return self._index.find(*self.symbols_in(terms))

    def weigh(self, terms: Terms, weights: NDArray[np.int8]) -> Matrix:
        """From a row of weights for each phrase to one for each sentence."""
        return self._index.weigh(*self.symbols_in(terms), weights).reshape(-1, weights.shape[1])

    def symbols_in(self, terms: Terms) -> tuple[Ints, Ints]:
        """The symbol of each word and mark, and the offsets of the sentences among them."""
        return self.symbols_of(terms).take(terms.with_marks), terms.offsets_with_marks

    def symbols_of(self, terms: Terms) -> Ints:
        """The symbol of each term of a vocabulary."""
        return terms.table.translate(terms.numbers, self._symbols, _BY_KIND.take(terms.first_kinds))

    @cached_property
    def _index(self) -> PhraseIndex:
        return PhraseIndex(self.symbol_count, START, *self.pairs)

    @cached_property
    def _symbols(self) -> dict[str, int]:
        symbols = dict(zip(self.terms, range(RESERVED, self.symbol_count), strict=True))
        return symbols | {mark: symbols.get(usual, OTHER) for mark, usual in _USUAL_MARKS.items()}
