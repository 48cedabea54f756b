"""Running a method so that the promises hold: within budget, and never empty."""

from dataclasses import replace

import numpy as np

from compend.budget import DEFAULT_LIMITS, Budget
from compend.errors import OptionError
from compend.methods.candidates import may_be_alone
from compend.methods.registry import Method, order_for
from compend.methods.task import Posed, Task
from compend.methods.whole import whole_text
from compend.solvers import Solution
from compend.summary import Sentence, SolverReport
from compend.text.analysis import Analysis, Grade
from compend.text.tidy import tidy
from compend.text.truncation import cut_to_fit

Selection = tuple[list[Sentence], SolverReport]


def select(method: Method, task: Task, budget: Budget) -> Selection:
    analysis = task.analysis
    quotable = np.flatnonzero(analysis.grade > Grade.FURNITURE)
    if budget.is_default and _is_too_tight(budget, budget.sizes[quotable]):
        return _best_sentence(method, task)
    if whole := whole_text(analysis, budget):
        return whole, SolverReport("whole", 0.0, None, optimal=True)

    # Token counts do not add up exactly: measure, tighten and solve again.
    cheapest = task.costs[_worth_quoting(analysis, quotable)].min()
    while cheapest <= task.capacity:
        sentences, report = _run(method, task)
        if not sentences:  # every run that fits repeats itself
            break
        excess = budget.measure([sentence.text for sentence in sentences]) - budget.limit
        if excess <= 0:
            return sentences, report
        step = task.capacity * excess // (budget.limit + excess)
        task = replace(task, capacity=task.capacity - max(1, step))
    return _cut_best_sentence(method, task, budget)


def _worth_quoting(analysis: Analysis, quotable: np.ndarray) -> np.ndarray:
    """The start of a real sentence says more than all of "Ok then"."""
    quotable = quotable[may_be_alone(analysis)[quotable]]
    statements = quotable[analysis.terms.sizes[quotable] > 2]
    return statements if len(statements) else quotable


def _is_too_tight(budget: Budget, sizes: np.ndarray) -> bool:
    """Whether a third of a short text would leave room only for its least sentences."""
    return bool(budget.limit < max(sizes.min(), min(sizes[0], DEFAULT_LIMITS[budget.unit])))


def _run(method: Method, task: Task) -> Selection:
    indices, scores, report = _choose(method, task)
    return list(map(task.analysis.cite, indices, scores)), report


def _choose(method: Method, task: Task) -> tuple[list[int], list[float], SolverReport]:
    posed = method.pose(task)
    if (order := order_for(method, task.options)) == "source":
        solution = method.choose(task, posed)
    else:
        posed, solution = _choose_and_order(method, task, posed, is_joint=order == "joint")
    indices = posed.sentences(solution.chosen)
    return indices, posed.worth[indices].round(4).tolist(), solution.report


def _choose_and_order(
    method: Method, task: Task, posed: Posed, is_joint: bool
) -> tuple[Posed, Solution]:
    from compend.methods.coherence import arcs

    posed = arcs.with_arcs(task, posed) if is_joint else posed
    solution = method.choose(task, posed)
    if posed.problem.arcs is None:
        solution = replace(solution, chosen=arcs.reorder(task, posed, solution.chosen))
    return posed, solution


def _one_sentence(task: Task) -> Task:
    return replace(task, costs=np.ones_like(task.costs), capacity=1, counts_sentences=True)


def _best_sentence(method: Method, task: Task) -> Selection:
    """A refutation brings its claim, as the default budget can stretch."""
    analysis = task.analysis
    (last,), (score,), report = _choose(method, _one_sentence(task))
    first = last
    while first and analysis.ties.needs_next[first - 1] and analysis.grade[first - 1]:
        first -= 1
    claim = (
        range(first, last) if len(set(analysis.first_copy[first : last + 1])) > last - first else ()
    )
    return [*map(analysis.cite, claim), analysis.cite(last, score)], report


def _cut_best_sentence(method: Method, task: Task, budget: Budget) -> Selection:
    analysis = task.analysis
    (index,), (score,), report = _choose(method, _one_sentence(task))
    best = analysis.cite(index, score)
    if budget.count(best.text) <= budget.limit:
        return [best], report
    source = analysis.source(index).text[best.start : best.end]
    length = cut_to_fit(
        source, analysis.lang, lambda text: budget.count(tidy(text, analysis.lang)) <= budget.limit
    )
    if not length:
        raise OptionError(f"--{budget.unit} {budget.limit} cannot hold one character. Raise it.")
    text = tidy(source[:length], analysis.lang)
    return [replace(best, text=text, end=best.start + length, truncated=True)], report
