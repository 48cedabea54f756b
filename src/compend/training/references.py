"""Reference summaries, counted in the terms of the text that they summarize."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from compend.arrays import Floats, Ints
from compend.methods.concepts import Bigrams
from compend.text.analysis import Analysis
from compend.text.terms import words_of

Words = list[int | None]  # term ids, with None for a word that the text lacks


@dataclass(frozen=True, eq=False)
class References:
    analysis: Analysis
    words: list[Words]
    counts: Ints  # for each summary, its uses of each term

    @classmethod
    def of(cls, analysis: Analysis, texts: Sequence[str]) -> Self:
        vocabulary = analysis.terms.vocabulary
        words = [[vocabulary.get(w.term) for w in words_of(text, analysis.lang)] for text in texts]
        return cls(analysis, words, _counts(words, range(len(vocabulary))))

    def without_blanks(self) -> "References":
        kept = [index for index, words in enumerate(self.words) if words]
        return References(self.analysis, [self.words[index] for index in kept], self.counts[kept])

    def word_shares(self, depth: int) -> Floats:
        """For each term, the share of the summaries that use it at least 1 to `depth` times."""
        return _shares(self.counts, depth)

    def bigram_shares(self, bigrams: Bigrams, depth: int) -> Floats:
        """The same for each of these bigrams."""
        pairs = list(zip(bigrams.left.tolist(), bigrams.right.tolist(), strict=True))
        return _shares(_counts([list(pairwise(words)) for words in self.words], pairs), depth)

    def rouge_1(self, sentences: Sequence[int]) -> float:
        """The mean F1 of these sentences against each summary, from 0 to 1."""
        terms = self.analysis.terms
        is_chosen = np.zeros(len(self.analysis), np.bool_)
        is_chosen[list(sentences)] = True
        used = terms.ids[is_chosen[terms.sentence]]
        hits = np.minimum(self.counts, np.bincount(used, minlength=len(terms.vocabulary))).sum(1)
        sizes = [len(used) + len(words) for words in self.words]
        return float((2 * hits / sizes).sum() / len(sizes))


def _counts(texts: Sequence[Sequence[Hashable]], items: Sequence[Hashable]) -> Ints:
    rows = [[counts.get(item, 0) for item in items] for counts in map(Counter, texts)]
    return np.array(rows, np.int32).reshape(len(texts), len(items))


def _shares(counts: Ints, depth: int) -> Floats:
    return (counts[:, :, None] > np.arange(depth)).mean(axis=0)
