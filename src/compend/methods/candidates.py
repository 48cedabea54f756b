"""From a problem over sentences to one over candidates that can stand in a summary.

The rules about what reads well go into the problem, so that a solver's bound stays true.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compend._native import shortlist, with_repeats
from compend.methods.relevance import focus_of, relevance
from compend.methods.task import Posed, Task
from compend.solvers.problem import Floats, Ints, Problem
from compend.text.analysis import Analysis, Grade
from compend.text.terms import Bools

_BUDGETS_KEPT = 100
_NEARLY_AS_RELEVANT = 0.7


class _Rules(NamedTuple):
    """For each sentence: whether it may be quoted, needs the one before, and may come last."""

    allowed: Bools
    leans: Bools
    may_end: Bools


def pose_runs(task: Task, problem: Problem, budgets_kept: float = _BUDGETS_KEPT) -> Posed:
    """A sentence comes with those that it leans on, and never beside a near-duplicate.

    The densest candidates are kept, enough to fill the budget `budgets_kept` times.
    """
    analysis = task.analysis
    ties = analysis.ties
    rules = _Rules(
        analysis.grade == Grade.WHOLE,
        analysis.leans | ties.joined,
        ~(analysis.awaits_answer | ties.needs_next),
    )
    return exclude_repeats(task, _shortlist(task, problem, rules, budgets_kept))


def pose_singles(task: Task, problem: Problem, allowed: Bools) -> Posed:
    """Each allowed sentence is a candidate of its own, once, and no cap is added."""
    return _shortlist(task, problem, _singly(allowed & may_be_alone(task.analysis)), _BUDGETS_KEPT)


def pose_ranking(task: Task, scores: Floats, allowed: Bools) -> Posed:
    """For a method that ranks: the highest scores are kept, whatever their sentences' lengths."""
    ranked = np.flatnonzero(allowed & may_be_alone(task.analysis) & (task.costs <= task.capacity))
    ranked = ranked[np.argsort(-scores[ranked], kind="stable")]
    is_kept = np.zeros_like(allowed)
    is_kept[ranked[task.costs[ranked].cumsum() <= _BUDGETS_KEPT * task.capacity]] = True
    return pose_singles(task, task.problem(scores=scores), is_kept)


def stands_alone(task: Task) -> Bools:
    """The sentences open to a method that cannot tie one to the sentence that it leans on."""
    analysis = task.analysis
    return (analysis.grade == Grade.WHOLE) & ~analysis.leans & ~analysis.awaits_answer


def may_be_alone(analysis: Analysis) -> Bools:
    """The sentences that no tie forbids to quote singly. One of the text is always among them."""
    is_text = analysis.grade > Grade.FURNITURE
    if (is_text & analysis.ties.is_free).any():
        return analysis.ties.is_free
    return np.arange(len(analysis)) == is_text.argmax()


def _singly(allowed: Bools) -> _Rules:
    return _Rules(allowed, np.zeros_like(allowed), allowed)


def _shortlist(task: Task, problem: Problem, rules: _Rules, budgets_kept: float) -> Posed:
    worth = _worth(problem)

    def runs(rules: _Rules) -> tuple[np.ndarray, ...]:
        return shortlist(
            *(problem.lengths, problem.scores, worth, *rules, task.analysis.first_copy),
            *(problem.offsets, problem.concepts, task.capacity, budgets_kept * task.capacity),
        )

    found = runs(rules)
    if (missed := _answers_missed(task, *found[:2])) is not None:
        found = runs(_Rules(rules.allowed | missed, rules.leans & ~missed, rules.may_end | missed))
    if not len(found[0]):
        found = runs(_singly(_best_that_fit(task)))
    first, last, lengths, scores, offsets, concepts = found
    kept = replace(problem, lengths=lengths, scores=scores, offsets=offsets, concepts=concepts)
    return Posed(kept, first, last, worth)


def _answers_missed(task: Task, first: Ints, last: Ints) -> Bools | None:
    """The sentences that address the query, if no candidate does. A flawed answer beats none."""
    if (closeness := relevance(task)) is None:
        return None
    analysis = task.analysis
    closeness *= ~(analysis.is_heading | analysis.is_chatter) & (task.costs <= task.capacity)
    is_answer: Bools = (closeness > _NEARLY_AS_RELEVANT * closeness.max()) & ~analysis.awaits_answer
    if run_sums(is_answer, first, last).any():
        return None
    return is_answer & analysis.ties.is_free & ~analysis.has_hole


def _best_that_fit(task: Task) -> Bools:
    """When no sound candidate fits, a flawed sentence is better than a cut one."""
    grade = task.analysis.grade * ((task.costs <= task.capacity) & may_be_alone(task.analysis))
    return np.equal(grade, max(grade.max(), Grade.FRAGMENT))


def _worth(problem: Problem) -> Floats:
    if problem.gains.shape[1] == 0:
        return problem.scores
    totals = np.zeros(len(problem.concepts) + 1)
    problem.gains[:, 0].take(problem.concepts).cumsum(out=totals[1:])
    totals = totals.take(problem.offsets)
    return np.add(problem.scores, totals[1:] - totals[:-1])


def exclude_repeats(task: Task, posed: Posed) -> Posed:
    """Make each sentence a concept with a cap of 1, held too by its copies and near-copies."""
    problem, analysis, terms = posed.problem, task.analysis, task.analysis.terms
    compared = terms.is_content
    if focus := focus_of(task):
        # Answers that look alike may differ in just what was asked, such as a dose.
        compared = compared & (focus.answers < _NEARLY_AS_RELEVANT)[terms.sentence]
    offsets, concepts, count = with_repeats(
        *(posed.first, posed.last, problem.offsets, problem.concepts, len(problem.caps)),
        *(analysis.first_copy, terms.offsets, terms.ids, compared),
        *(terms.kinds, terms.signals),
    )
    caps = np.ones(count - len(problem.caps), np.int32)
    return Posed(_widen(problem, offsets, concepts, caps), posed.first, posed.last, posed.worth)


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
    return _widen(problem, problem.offsets + offsets, merged, caps, gains)


def _widen(
    problem: Problem, offsets: Ints, concepts: Ints, caps: Ints, gains: Floats | None = None
) -> Problem:
    if gains is None:
        gains = np.zeros((len(caps), problem.gains.shape[1]))
    return replace(
        problem,
        offsets=offsets,
        concepts=concepts,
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
