"""The baseline of Carenini, Ng and Pauls (2006), as Nishikawa (2013) gives it in equation 4.10.

An aspect is worth the number of times that it is praised or faulted. The sentence that adds most
is taken until none adds anything, and MEAD's centroid score settles ties.
"""

import numpy as np

from compend.methods.candidates import may_be_alone
from compend.methods.rarity import idf
from compend.methods.reviews.tally import tally_of
from compend.methods.task import Posed, Task
from compend.solvers import Solution
from compend.solvers.problem import Floats, Ints
from compend.summary import SolverReport
from compend.text.analysis import Grade


def pose(task: Task) -> Posed:
    """Every sentence is a candidate, and its concepts are its aspects."""
    tally, size = tally_of(task), len(task.analysis)
    topics = tally.topic[tally.ids]
    weights = np.bincount(topics, np.abs(tally.polarity[tally.ids])).astype(np.float64)
    pairs = np.unique(np.column_stack((tally.holder, topics)), axis=0)
    offsets = pairs[:, 0].searchsorted(np.arange(size + 1)).astype(np.int32)
    problem = task.problem(offsets=offsets, concepts=pairs[:, 1], gains=weights[:, None])
    sentences = np.arange(size, dtype=np.int32)
    worth = np.bincount(pairs[:, 0], weights[pairs[:, 1]], size).astype(np.float64)
    return Posed(problem, sentences, sentences, worth)


def choose(task: Task, posed: Posed) -> Solution:
    problem = posed.problem
    holder = np.arange(len(task.analysis)).repeat(np.diff(problem.offsets))
    weights = problem.gains[:, 0].copy()
    left = eligible(task)
    left = left[np.argsort(-_centroid_scores(task)[left], kind="stable")]
    # Where no sentence holds an opinion, all are tied, and the centroid fills the budget.
    has_opinions = posed.worth[left].any()
    chosen: list[int] = []
    room, objective = task.capacity, 0.0
    while len(left):
        added = np.bincount(holder, weights[problem.concepts], len(task.analysis))[left]
        if has_opinions and not added.any():
            break
        best = int(left[added.argmax()])
        chosen.append(best)
        objective += float(added.max())
        room -= int(task.costs[best])
        weights[problem.concepts[problem.offsets[best] : problem.offsets[best + 1]]] = 0
        left = left[(left != best) & (task.costs[left] <= room)]
    return Solution(tuple(sorted(chosen)), SolverReport("greedy", objective))


def eligible(task: Task) -> Ints:
    """The sentences that fit, each once, without headings and notices."""
    analysis = task.analysis
    is_quotable = (analysis.grade > Grade.FURNITURE) & may_be_alone(analysis)
    fitting = np.flatnonzero(is_quotable & (task.costs <= task.capacity))
    _, firsts = np.unique(analysis.first_copy[fitting], return_index=True)
    return fitting[np.sort(firsts)].astype(np.int32)


def _centroid_scores(task: Task) -> Floats:
    """The sum of a sentence's words' tf-idf in the whole input (Radev et al., 2004)."""
    terms = task.analysis.terms
    ids = terms.ids[terms.is_content]
    centroid = np.bincount(ids, minlength=len(terms.vocabulary)) * idf(terms, task.model)
    scores = np.bincount(terms.sentence[terms.is_content], centroid[ids], len(task.analysis))
    return scores.astype(np.float64)
