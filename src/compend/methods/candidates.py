"""From a problem over sentences to one over candidates that can stand in a summary.

The rules about what reads well go into the problem, so that a solver's bound stays true.
"""

from dataclasses import replace

import numpy as np

from compend._native import similar_pairs
from compend.methods.task import Posed, Task
from compend.solvers.problem import Floats, Ints, Problem
from compend.text.analysis import Grade
from compend.text.terms import Bools

_LONGEST_RUN = 6  # sentences that each lean on the one before
_NEAR_DUPLICATE = 0.5  # the cosine between two sentences' sets of content words
_BUDGETS_KEPT = 100
_FEWEST_KEPT = 40


def pose_runs(task: Task, problem: Problem, budgets_kept: float = _BUDGETS_KEPT) -> Posed:
    """A sentence comes with those that it leans on, and never beside a near-duplicate.

    The densest candidates are kept, enough to fill the budget `budgets_kept` times.
    """
    analysis = task.analysis
    last = np.arange(len(analysis), dtype=np.int32)
    first = np.maximum.accumulate(last * ~analysis.leans)
    is_sound = (run_sums(analysis.grade < Grade.WHOLE, first, last) == 0) & (
        last - first < _LONGEST_RUN
    )
    is_sound &= run_sums(task.costs, first, last) <= task.capacity
    if not is_sound.any():
        first, is_sound = last, _best_that_fit(task)
    posed = _shortlist(task, problem, first[is_sound], last[is_sound], budgets_kept)
    return _exclude_repeats(task, posed)


def pose_singles(task: Task, problem: Problem, allowed: Bools) -> Posed:
    """Each allowed sentence is a candidate of its own, once, and no cap is added."""
    allowed = allowed & (task.costs <= task.capacity)
    sentences = np.flatnonzero(allowed if allowed.any() else _best_that_fit(task)).astype(np.int32)
    return _shortlist(task, problem, sentences, sentences, _BUDGETS_KEPT)


def _best_that_fit(task: Task) -> Bools:
    """When no sound candidate fits, a flawed sentence is better than a cut one."""
    grade = task.analysis.grade * (task.costs <= task.capacity)
    return np.equal(grade, max(grade.max(), Grade.FRAGMENT))


def _shortlist(task: Task, problem: Problem, first: Ints, last: Ints, budgets_kept: float) -> Posed:
    worth = _worth(problem)
    lengths = run_sums(problem.lengths, first, last).astype(np.int32)
    ranked = np.argsort(-run_sums(worth, first, last) / lengths, kind="stable")
    # A run may repeat itself and so break a cap. One sentence alone is always a way out.
    best_single = ranked[first[ranked] == last[ranked]][:1]
    # Of the copies of one sentence, the best.
    _, best_copies = np.unique(task.analysis.first_copy[last[ranked]], return_index=True)
    ranked = ranked[np.sort(best_copies)]
    enough = lengths[ranked].cumsum().searchsorted(budgets_kept * task.capacity)
    kept = np.union1d(ranked[: max(_FEWEST_KEPT, int(enough))], best_single)
    first, last = first[kept], last[kept]
    offsets, held = ranges(problem.offsets[first], problem.offsets[last + 1])
    shortlisted = replace(
        problem,
        lengths=lengths[kept],
        scores=run_sums(problem.scores, first, last),
        offsets=offsets,
        concepts=problem.concepts[held],
    )
    return Posed(shortlisted, first, last, worth)


def _worth(problem: Problem) -> Floats:
    if problem.gains.shape[1] == 0:
        return problem.scores
    totals = np.concatenate(([0], problem.gains[:, 0][problem.concepts].cumsum()))[problem.offsets]
    return np.add(problem.scores, totals[1:] - totals[:-1])


def _exclude_repeats(task: Task, posed: Posed) -> Posed:
    """Make each sentence a concept with a cap of 1, held too by its copies and near-copies."""
    terms = task.analysis.terms
    member_offsets, members = ranges(posed.first, posed.last + 1)
    distinct, member_ids = np.unique(task.analysis.first_copy[members], return_inverse=True)
    pairs = similar_pairs(
        np.where(terms.is_content, terms.ids, -1),
        terms.offsets[distinct],
        terms.offsets[distinct + 1],
        _NEAR_DUPLICATE,
    ).reshape(-1, 2)

    # A pair's concept is its earlier sentence, which the later one holds as well as its own.
    own = np.arange(len(distinct), dtype=np.int32)
    holders: Ints = np.concatenate((own, pairs[:, 1]))
    held: Ints = np.concatenate((own, pairs[:, 0]))
    by_holder = np.argsort(holders, kind="stable")
    holder_offsets = holders[by_holder].searchsorted(np.arange(len(distinct) + 1)).astype(np.int32)
    offsets, places = ranges(holder_offsets[member_ids], holder_offsets[member_ids + 1])
    caps = np.ones(len(distinct), np.int32)
    problem = add_concepts(posed.problem, offsets[member_offsets], held[by_holder][places], caps)
    return replace(posed, problem=problem)


def add_concepts(
    problem: Problem, offsets: Ints, concepts: Ints, caps: Ints, gains: Floats | None = None
) -> Problem:
    """The problem with more concepts, which are numbered from 0 here and have no floors."""
    merged = np.empty(len(problem.concepts) + len(concepts), np.int32)
    _, new_places = ranges(problem.offsets[1:] + offsets[:-1], problem.offsets[1:] + offsets[1:])
    is_old = np.ones(len(merged), np.bool_)
    is_old[new_places] = False
    merged[is_old] = problem.concepts
    merged[new_places] = concepts + len(problem.caps)
    if gains is None:
        gains = np.zeros((len(caps), problem.gains.shape[1]))
    return replace(
        problem,
        offsets=problem.offsets + offsets,
        concepts=merged,
        gains=np.concatenate((problem.gains, gains)),
        caps=np.concatenate((problem.caps, caps)),
        floors=None if problem.floors is None else np.concatenate((problem.floors, 0 * caps)),
    )


def run_sums(values: Floats | Ints | Bools, first: Ints, last: Ints) -> Floats:
    totals = values.cumsum(dtype=np.float64)
    # Written so that a run of one sentence has exactly that sentence's value.
    return np.add(totals[last] - totals[first], values[first])


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """All the indices in some ranges, end to end, after the offsets at which each range begins."""
    sizes = ends - starts
    offsets = np.zeros(len(sizes) + 1, np.int32)
    sizes.cumsum(out=offsets[1:])
    return offsets, np.arange(offsets[-1], dtype=np.int32) + (starts - offsets[:-1]).repeat(sizes)
