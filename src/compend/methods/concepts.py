"""Words and bigrams as concepts, weighted by tf-idf (Nishikawa, 2013, section 6.6.4)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from compend._native import number_pairs
from compend.methods.rarity import idf
from compend.methods.task import Task
from compend.solvers.problem import Floats, Ints
from compend.text import content_words, words_of
from compend.text.terms import Terms

_QUERY_BOOST = 3  # what a concept's weight is multiplied by if it holds a word of the query


@dataclass(frozen=True, eq=False)
class Concepts:
    """Sentence i holds `ids[offsets[i]:offsets[i + 1]]`."""

    offsets: Ints
    ids: Ints
    weights: Floats
    # How often another text, such as a reference, uses each concept.
    count_in: Callable[[str], Ints]

    @property
    def counts(self) -> Ints:
        return np.bincount(self.ids, minlength=len(self.weights)).astype(np.int32)

    def sentence_scores(self) -> Floats:
        sizes = np.diff(self.offsets)
        owners = np.arange(len(sizes)).repeat(sizes)
        return np.bincount(owners, self.weights[self.ids], len(sizes)).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Bigrams:
    """Pairs of neighbouring terms. The pair that starts at token `starts[i]` is number `ids[i]`."""

    starts: Ints
    ids: Ints
    left: Ints  # for each number, its two terms
    right: Ints


def find_bigrams(terms: Terms, starts: Ints) -> Bigrams:
    return Bigrams(starts, *number_pairs(terms.ids, starts))


def find_concepts(task: Task, default: str = "words") -> Concepts:
    finders = {"words": _words, "bigrams": _bigrams}
    return finders[task.options.concepts or default](task)


def _words(task: Task) -> Concepts:
    terms, lang = task.analysis.terms, task.analysis.lang
    tokens = np.flatnonzero(terms.is_content)
    ids = terms.ids[tokens]
    weights = np.bincount(ids, minlength=len(terms.vocabulary)) * idf(terms, task.model)
    return Concepts(
        tokens.searchsorted(terms.offsets).astype(np.int32),
        ids,
        weights * _query_boosts(task),
        lambda text: _count(terms.vocabulary, content_words(text, lang)),
    )


def _bigrams(task: Task) -> Concepts:
    """Neighbours of which at least one is a content word."""
    terms, lang = task.analysis.terms, task.analysis.lang
    is_pair = ~terms.after_mark[1:] & (terms.is_content[1:] | terms.is_content[:-1])
    pairs = find_bigrams(terms, np.flatnonzero(is_pair).astype(np.int32))
    rarity, boosts = idf(terms, task.model), _query_boosts(task)
    weights: Floats = np.bincount(pairs.ids).astype(np.float64) * np.maximum(
        rarity[pairs.left], rarity[pairs.right]
    )

    def count_in(text: str) -> Ints:
        numbers = (terms.vocabulary.get(word.term) for word in words_of(text, lang))
        return _count(
            zip(pairs.left.tolist(), pairs.right.tolist(), strict=True), pairwise(numbers)
        )

    return Concepts(
        pairs.starts.searchsorted(terms.offsets).astype(np.int32),
        pairs.ids,
        weights * np.maximum(boosts[pairs.left], boosts[pairs.right]),
        count_in,
    )


def _query_boosts(task: Task) -> Floats:
    terms = task.analysis.terms
    boosts = np.ones(len(terms.vocabulary))
    if task.query:
        boosts[terms.look_up(content_words(task.query, task.analysis.lang))] = _QUERY_BOOST
    return boosts


def _count(concepts: Iterable[Hashable], occurrences: Iterable[Hashable]) -> Ints:
    counts = Counter(occurrences)
    return np.array([counts[concept] for concept in concepts], np.int32)
