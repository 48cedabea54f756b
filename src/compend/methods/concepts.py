"""Concepts: opinions, or words and bigrams weighted by tf-idf (Nishikawa, 2013, section 6.6.4)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from compend._native import number_pairs, starts_of_pairs, words_and_pairs
from compend.arrays import Floats, Ints
from compend.methods.task import Task
from compend.solvers import Problem
from compend.text.terms import Terms, content_words, words_of


@dataclass(frozen=True, eq=False)
class Concepts:
    """Sentence i holds `ids[offsets[i]:offsets[i + 1]]`."""

    offsets: Ints
    ids: Ints
    weights: Floats
    # How often another text, such as a reference, uses each concept.
    count_in: Callable[[str], Ints]

    def coverage(self, task: Task) -> Problem:
        """The problem in which each concept counts once."""
        return task.problem(offsets=self.offsets, concepts=self.ids, gains=self.weights[:, None])

    def sentence_scores(self) -> Floats:
        sizes = np.diff(self.offsets)
        owners = np.arange(len(sizes)).repeat(sizes)
        return np.bincount(owners, self.weights[self.ids], len(sizes)).astype(np.float64)


class Bigrams(NamedTuple):
    """Pairs of neighbouring terms. The pair that starts at token `starts[i]` is number `ids[i]`."""

    starts: Ints
    ids: Ints
    left: Ints  # for each number, its two terms
    right: Ints


def all_bigrams(terms: Terms) -> Bigrams:
    """Every two neighbours in a sentence."""
    return _pairs_at(starts_of_pairs(terms.offsets), terms)


def content_bigrams(terms: Terms) -> Bigrams:
    """Neighbours with no mark between them, of which at least one is a content word."""
    has_content = terms.is_content[1:] | terms.is_content[:-1]
    return _pairs_at(np.flatnonzero(has_content & ~terms.after_mark[1:]).astype(np.int32), terms)


def _pairs_at(starts: Ints, terms: Terms) -> Bigrams:
    return Bigrams(starts, *number_pairs(terms.ids, starts))


def overlap_problem(
    task: Task, bigrams: Bigrams, word_gains: np.ndarray, bigram_gains: np.ndarray
) -> Problem:
    """Each token holds two concepts: its word, and the bigram that it begins."""
    terms, words = task.analysis.terms, len(word_gains)
    # The last concept, with no gain, is for tokens that begin no bigram.
    gains = np.zeros((words + len(bigram_gains) + 1, word_gains.shape[1]))
    gains[:words], gains[words:-1] = word_gains, bigram_gains
    concepts = words_and_pairs(terms.ids, bigrams.starts, bigrams.ids, words, len(gains) - 1)
    return task.problem(offsets=2 * terms.offsets, concepts=concepts, gains=gains)


def find_concepts(task: Task, default: str = "words") -> Concepts:
    finders = {"words": _words, "bigrams": _bigrams, "opinions": _opinions}
    return finders[task.options.concepts or default](task)


def _opinions(task: Task) -> Concepts:
    """Each is worth how often it occurs (section 4.4.1). If there are none, words stand in."""
    from compend.text.opinions import opinions  # whose rules are slow to load

    views, options = task.views, task.options
    if not views.all:
        return _words(task)

    def count_in(text: str) -> Ints:
        found = opinions(text, task.analysis.lang, lexicon=options.lexicon, parser=options.parser)
        return _count(views.all, ((each.topic, each.polarity) for each in found))

    weights = np.bincount(views.ids) * views.pertinence(task.relevance)
    return Concepts(views.offsets, views.ids, weights, count_in)


def _words(task: Task) -> Concepts:
    terms, lang = task.analysis.terms, task.analysis.lang
    tokens = np.flatnonzero(terms.is_content).astype(np.int32)
    ids = terms.ids[tokens]
    return Concepts(
        tokens.searchsorted(terms.offsets).astype(np.int32),
        ids,
        _frequencies(task, ids, tokens, len(terms.vocabulary)) * task.rarity,
        lambda text: _count(terms.vocabulary, content_words(text, lang)),
    )


def _bigrams(task: Task) -> Concepts:
    terms, lang = task.analysis.terms, task.analysis.lang
    pairs, rarity = content_bigrams(terms), task.rarity
    counts = _frequencies(task, pairs.ids, pairs.starts, len(pairs.left))

    def count_in(text: str) -> Ints:
        numbers = (terms.vocabulary.get(word.term) for word in words_of(text, lang))
        return _count(
            zip(pairs.left.tolist(), pairs.right.tolist(), strict=True), pairwise(numbers)
        )

    return Concepts(
        pairs.starts.searchsorted(terms.offsets).astype(np.int32),
        pairs.ids,
        counts * np.maximum(rarity[pairs.left], rarity[pairs.right]),
        count_in,
    )


def _frequencies(task: Task, ids: Ints, tokens: Ints, size: int) -> Floats:
    """How often each concept occurs. With a query, where it occurs counts for more than that."""
    counts = np.bincount(ids, minlength=size).astype(np.float64)
    if not (relevance := task.relevance):
        return counts
    focused = np.bincount(ids, relevance.weights[task.analysis.terms.sentence[tokens]], size)
    return focused**2 / np.maximum(counts, 1)


def _count(concepts: Iterable[Hashable], occurrences: Iterable[Hashable]) -> Ints:
    counts = Counter(occurrences)
    return np.array([counts[concept] for concept in concepts], np.int32)
