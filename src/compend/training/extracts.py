"""From summaries in people's own words to the sentences that come closest to them."""

import numpy as np

from compend.methods.concepts import all_bigrams, overlap_problem
from compend.methods.method import Method
from compend.methods.structured.features import widths
from compend.methods.task import Task
from compend.solvers import Problem, solve
from compend.training.references import References

_DEPTH = 4  # a word's uses past this many say nothing of which sentence was meant
_BIGRAM_WEIGHT = 1.5
_STOP_WORD_WEIGHT = 0.3
_COST_OF_A_WORD = 0.2  # so that a sentence is not taken for one stray "the"


def best_extract(task: Task, references: References) -> list[int]:
    """The sentences, within the task's budget, that share the most words and bigrams with them."""
    terms = task.analysis.terms
    word_weights = np.full(len(terms.vocabulary), _STOP_WORD_WEIGHT)
    content = terms.ids[terms.is_content]
    word_weights[content] = widths(list(terms.vocabulary), task.analysis.lang)[content]
    bigrams = all_bigrams(terms)
    word_gains = references.word_shares(_DEPTH) * word_weights[:, None]
    bigram_gains = references.bigram_shares(bigrams, _DEPTH) * _BIGRAM_WEIGHT

    class Overlap(Method):
        def score(self) -> Problem:
            problem = overlap_problem(task, bigrams, word_gains, bigram_gains)
            return problem.with_scores(-_COST_OF_A_WORD * terms.sizes.astype(np.float64))

    overlap = Overlap(task)
    return overlap.candidates.sentences(solve(overlap.pose(overlap.candidates), "search").chosen)
