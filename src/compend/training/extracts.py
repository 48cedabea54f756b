"""From summaries in people's own words to the sentences that come closest to them."""

import numpy as np

from compend.methods.candidates import pose_runs
from compend.methods.concepts import find_bigrams
from compend.methods.structured.features import widths
from compend.methods.task import Task
from compend.solvers import solve
from compend.solvers.problem import Problem
from compend.training.references import References

_DEPTH = 4  # a word's uses past this many say nothing of which sentence was meant
_BIGRAM_WEIGHT = 1.5
_STOP_WORD_WEIGHT = 0.3
_COST_OF_A_WORD = 0.2  # so that a sentence is not taken for one stray "the"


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

    word_weights = np.full(size, _STOP_WORD_WEIGHT)
    content = terms.ids[terms.is_content]
    word_weights[content] = widths(list(terms.vocabulary), task.analysis.lang)[content]
    gains = np.concatenate(
        (
            references.word_shares(_DEPTH) * word_weights[:, None],
            references.bigram_shares(bigrams, _DEPTH) * _BIGRAM_WEIGHT,
            np.zeros((1, _DEPTH)),  # for the last token of a sentence, which begins no bigram
        )
    )
    concepts = np.full((len(terms.ids), 2), len(gains) - 1, np.int32)
    concepts[:, 0], concepts[starts, 1] = terms.ids, size + bigrams.ids
    scores = -_COST_OF_A_WORD * terms.sizes.astype(np.float64)
    offsets = 2 * terms.offsets
    return task.problem(scores=scores, offsets=offsets, concepts=concepts.ravel(), gains=gains)
