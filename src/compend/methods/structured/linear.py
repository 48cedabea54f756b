"""A conversation as a sparse matrix, so that a summary's score is linear in one vector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from compend.annotate.conversation import as_conversation
from compend.annotate.parts import Part
from compend.arrays import Floats, Indices, Ints
from compend.methods.structured.features import (
    Counts,
    act_features,
    sentence_features,
    widths,
    word_features,
)
from compend.text.analysis import Analysis, kept_on_analysis

# A sentence's feature has a weight for anyone, and one for each part. A term has a weight for
# being in the summary at all, and one for each time that each part says it.
COLUMNS = 1 + len(Part)
_SCALE = 0.7  # of words, terms and acts, against a sentence's features


@dataclass(frozen=True, eq=False)
class SparseFeatures:
    """Rows are the sentences and then the concepts: words, and what each part does.

    Sentence i holds `concepts[offsets[i]:offsets[i + 1]]`. Entry k puts `values[k]` in row
    `rows[k]`, for the weight in column `columns[k]` of the feature `names[features[k]]`.
    """

    offsets: Ints
    concepts: Ints
    holders: Indices  # the sentence that holds each of `concepts`
    concept_count: int
    names: list[str]
    rows: Indices
    features: Indices
    columns: Indices
    values: Floats

    def places(self, numbers: Mapping[str, int]) -> Indices:
        """Each entry's place in a flat table of weights. Row 0 is for features that it lacks."""
        known = np.fromiter(map(numbers.get, self.names, repeat(0)), np.intp, len(self.names))
        return known[self.features] * COLUMNS + self.columns

    def apply(self, weights: Floats) -> tuple[Floats, Floats]:
        """Sentence scores and concept gains, given each entry's weight."""
        size = len(self.offsets) - 1
        totals = np.bincount(self.rows, weights * self.values, size + self.concept_count)
        return totals[:size], totals[size:, None]  # type: ignore[return-value]

    def entries(self, sentences: Sequence[int]) -> Indices:
        """The entries that add up to a summary's features."""
        size = len(self.offsets) - 1
        is_used = np.zeros(size + self.concept_count, np.bool_)
        is_used[list(sentences)] = True
        is_used[size + self.concepts[is_used[self.holders]]] = True
        return np.flatnonzero(is_used[self.rows])


def is_term(name: str) -> bool:
    """Whether a feature is one word of one language, as "en:refund" is."""
    return ":" in name


@kept_on_analysis
def sparse_features(analysis: Analysis) -> SparseFeatures:
    talk = as_conversation(analysis)
    counts = Counts(talk)
    of_sentences, of_words = sentence_features(counts), word_features(counts)
    of_acts = act_features(counts)
    names = [*of_sentences, *map("word ".__add__, of_words), *map("act ".__add__, of_acts)]
    first_word, first_act, first_term = len(of_sentences), len(names) - len(of_acts), len(names)
    names += map(f"{talk.lang}:".__add__, talk.terms.vocabulary)
    size, parts = len(talk), talk.parts

    table = np.array(list(of_sentences.values()), np.float64) * counts.length
    feature, sentence = table.nonzero()
    value = table[feature, sentence]
    width = np.where(counts.is_content, widths(list(talk.terms.vocabulary), talk.lang), 1) * _SCALE
    table = np.array(list(of_words.values()), np.float64) * width
    word_feature, word = table.nonzero()
    terms, acts = np.arange(counts.size), np.arange(len(of_acts) * len(Part))
    act, act_part = np.divmod(acts, len(Part))
    # rows, features, columns, values
    groups: list[tuple[Indices, Indices, Indices | int, Floats | float]] = [
        (sentence, feature, 0, value),
        (sentence, feature, 1 + parts[sentence], value),
        (counts.holder, first_term + counts.held, 1 + parts[counts.holder], _SCALE),
        (size + word, first_word + word_feature, 0, table[word_feature, word]),
        (size + terms, first_term + terms, 0, width),
        (size + counts.size + acts, first_act + act, 0, _SCALE),
        (size + counts.size + acts, first_act + act, 1 + act_part, _SCALE),
    ]
    rows, features, columns = indices = np.empty((3, sum(len(each[0]) for each in groups)), np.intp)
    values = np.empty(indices.shape[1])
    end = 0
    for group in groups:
        span = slice(end, end := end + len(group[0]))
        rows[span], features[span], columns[span], values[span] = group

    act, actor = np.array(list(of_acts.values())).nonzero()
    holders = np.concatenate((counts.holder, actor))
    concepts = np.concatenate((counts.held, counts.size + act * len(Part) + parts[actor]))
    by_holder = holders.argsort(kind="stable")
    holders = holders[by_holder]
    return SparseFeatures(
        holders.searchsorted(np.arange(size + 1)).astype(np.int32),
        concepts[by_holder].astype(np.int32),
        holders,
        counts.size + len(acts),
        names,
        rows,
        features,
        columns,
        values,
    )
