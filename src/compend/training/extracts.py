"""From summaries in people's own words to the sentences that come closest to them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from compend.methods.candidates import pose_runs
from compend.methods.concepts import find_bigrams
from compend.methods.structured.features import widths
from compend.methods.task import Task
from compend.solvers import solve
from compend.solvers.problem import Floats, Problem
from compend.text import words_of
from compend.text.analysis import Analysis
from compend.text.terms import Ints

_DEPTH = 4  # a word's uses past this many say nothing of which sentence was meant
_BIGRAM_WEIGHT = 1.5
_STOP_WORD_WEIGHT = 0.3
_COST_OF_A_WORD = 0.2  # so that a sentence is not taken for one stray "the"


@dataclass(frozen=True, eq=False)
class References:
    """Some summaries of an analysed text, counted in its terms."""

    analysis: Analysis
    words: list[list[int | None]]  # None stands for a word that the text lacks
    counts: Ints  # for each summary, its uses of each term

    @classmethod
    def of(cls, analysis: Analysis, texts: Sequence[str]) -> "References":
        """Texts with no words are left out."""
        vocabulary = analysis.terms.vocabulary
        found = (words_of(text, analysis.lang) for text in texts)
        words = [[vocabulary.get(word.term) for word in each] for each in found if each]
        return cls(analysis, words, _counts(words, range(len(vocabulary))))

    def rouge_1(self, sentences: Sequence[int]) -> float:
        """The mean F1 of these sentences against each summary, from 0 to 1."""
        terms = self.analysis.terms
        is_chosen = np.zeros(len(self.analysis), np.bool_)
        is_chosen[list(sentences)] = True
        used = terms.ids[is_chosen[terms.sentence]]
        hits = np.minimum(self.counts, np.bincount(used, minlength=len(terms.vocabulary))).sum(1)
        sizes = [len(used) + len(words) for words in self.words]
        return float((2 * hits / sizes).sum() / len(sizes))


def best_extract(task: Task, references: References) -> list[int]:
    """The sentences, within the task's budget, that share the most words and bigrams with them."""
    posed = pose_runs(task, _overlap(task, references))
    return posed.sentences(solve(posed.problem, "search").chosen)


def _overlap(task: Task, references: References) -> Problem:
    """Each token holds two concepts: its word, and the bigram that it begins."""
    terms = task.analysis.terms
    size = len(terms.vocabulary)
    starts = np.flatnonzero(terms.sentence[1:] == terms.sentence[:-1]).astype(np.int32)
    bigrams = find_bigrams(terms, starts)
    pairs = list(zip(bigrams.left.tolist(), bigrams.right.tolist(), strict=True))
    pair_counts = _counts([list(pairwise(words)) for words in references.words], pairs)

    word_weights = np.full(size, _STOP_WORD_WEIGHT)
    content = terms.ids[terms.is_content]
    word_weights[content] = widths(list(terms.vocabulary), task.analysis.lang)[content]
    gains = np.concatenate(
        (
            _shares(references.counts) * word_weights[:, None],
            _shares(pair_counts) * _BIGRAM_WEIGHT,
            np.zeros((1, _DEPTH)),  # for the last token of a sentence, which begins no bigram
        )
    )
    concepts = np.full((len(terms.ids), 2), len(gains) - 1, np.int32)
    concepts[:, 0], concepts[starts, 1] = terms.ids, size + bigrams.ids
    scores = -_COST_OF_A_WORD * terms.sizes.astype(np.float64)
    offsets = 2 * terms.offsets
    return task.problem(scores=scores, offsets=offsets, concepts=concepts.ravel(), gains=gains)


def _counts(texts: Sequence[Sequence[Hashable]], items: Sequence[Hashable]) -> Ints:
    rows = [[counts.get(item, 0) for item in items] for counts in map(Counter, texts)]
    return np.array(rows, np.int32).reshape(len(texts), len(items))


def _shares(counts: Ints) -> Floats:
    """For each item, the share of the summaries that use it once, twice and so on."""
    return (counts[:, :, None] > np.arange(_DEPTH)).mean(axis=0)
