"""Learned sentence scores plus learned word gains (Nishikawa, 2013, section 5.3)."""

import numpy as np

from compend.annotate.conversation import as_conversation
from compend.methods.candidates import pose_runs
from compend.methods.structured.linear import Matrix, matrix_of
from compend.methods.structured.weights import METHOD, weights_of
from compend.methods.task import Posed, Task
from compend.solvers.problem import Floats
from compend.text.analysis import Grade

_BUDGETS_WORTH_TAKING = 1.3
_BUDGETS_KEPT = 20


def pose(task: Task) -> Posed:
    weights = weights_of(task.own_model(METHOD))
    domain = task.domain if task.domain in weights.domains else task.options.domain or task.domain
    matrix = matrix_of(as_conversation(task.analysis))
    scores, gains = matrix.apply(weights.at(matrix.places(weights.numbers), domain))
    problem = task.problem(
        scores=scores - _price(task, matrix, scores, gains) * task.costs,
        offsets=matrix.offsets,
        concepts=matrix.concepts,
        gains=gains,
    )
    return pose_runs(task, problem, _BUDGETS_KEPT)


def _price(task: Task, matrix: Matrix, scores: Floats, gains: Floats) -> float:
    """What a unit of length must earn, so that little more than a budget of sentences can pay.

    Without it, weights learned from short references would leave a large budget unspent, and a
    solver would pad a small one with scraps.
    """
    holders = np.bincount(matrix.concepts, minlength=len(gains))
    shares = (gains[:, 0] / np.maximum(1, holders))[matrix.concepts]
    densities = (scores + np.bincount(matrix.holders, shares, len(scores))) / task.costs
    (whole,) = (task.analysis.grade == int(Grade.WHOLE)).nonzero()
    ranked = whole[(-densities[whole]).argsort(kind="stable")]
    enough = task.costs[ranked].cumsum().searchsorted(_BUDGETS_WORTH_TAKING * task.capacity)
    return float(densities[ranked[: enough + 1]].min()) if len(ranked) else 0.0
