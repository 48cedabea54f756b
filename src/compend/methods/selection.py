"""Running a method so that the promises hold: within budget, and empty only for want of a match."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from compend.arrays import Indices
from compend.budget import DEFAULT_LIMITS, Budget
from compend.candidates.rules import may_be_alone
from compend.kinds import DOCUMENTS
from compend.methods.answers import Answers, is_looked_up
from compend.methods.cuts import (
    last_resort,
    most_telling,
    ranked_alone,
    safe_starts,
    start_of_answer,
)
from compend.methods.method import Method, Quotation
from compend.methods.registry import method_named, order_for
from compend.methods.task import Task
from compend.methods.whole import whole_text
from compend.summary import Sentence, SolverReport, Summary
from compend.text.analysis import Analysis
from compend.text.tidy import join_sentences

Selection = tuple[list[Sentence], SolverReport]

_TIGHT = 45  # words of the text's own language; a budget of more holds its main sentence


def summary_of(task: Task) -> Summary:
    if not is_looked_up(task):
        method = method_named(task.method)(task)
        if task.budget.is_default and (needed := method.room_needed) > task.budget.limit:
            most = DEFAULT_LIMITS[task.budget.unit]
            method = _within(task.budget.raised_to(min(needed, most)), method)
        return summary_by(method)
    if not (budget := task.budget).is_default:
        return summary_by(Answers(task))
    # An answer may be more than a third of a short text, and longer than any usual budget.
    answers = Answers(replace(task, budget=budget.raised_to(DEFAULT_LIMITS[budget.unit])))
    if (needed := answers.room_needed) > answers.budget.limit:
        return summary_by(_within(budget.raised_to(needed), answers))
    return summary_by(answers)


def summary_by(method: Method) -> Summary:
    task, budget = method.task, method.budget
    matched = method.is_matched if task.query else None
    sentences, report = ([], SolverReport("none", 0.0)) if matched is False else _select(method)
    length = budget.measure(sentences)
    summary = Summary(
        id=task.id,
        text=join_sentences(sentences),
        length=length,
        # The default budget stretches to hold one whole sentence.
        budget=max(budget.limit, length) if budget.is_default else budget.limit,
        unit=budget.unit,
        method=task.method,
        sentences=tuple(sentences),
        solver=report,
        query=task.query,
        matched=matched,
        mask=task.options.mask,
    )
    return method.finished(summary) if sentences else summary


def _select(method: Method) -> Selection:
    analysis, budget = method.analysis, method.budget
    if isinstance(method, Answers):
        if budget.is_default and budget.sizes[method.worth.argmax()] > budget.limit:
            return _best_with_its_claim(method)
    elif budget.is_default and _is_too_tight(budget, budget.sizes[analysis.is_quotable]):
        return _best_with_its_claim(method)
    if method.may_quote_all and (whole := whole_text(method)):
        return whole, SolverReport("whole", 0.0, None, optimal=True)

    # Token counts do not add up exactly: measure, tighten and solve again.
    while _has_room(analysis, method.budget):
        indices, scores, report = _choose(method)
        if not indices:  # every candidate that fits repeats itself
            break
        sentences = list(map(method.cite, indices, scores))
        if (excess := budget.measure(sentences) - budget.limit) <= 0:
            marked = method.marked(dict(zip(indices, sentences, strict=True)))
            return _in_place_of(method, indices) or (list(marked.values()), report)
        capacity = method.budget.capacity
        step = capacity * excess // (budget.limit + excess)
        method = _within(replace(budget, capacity=capacity - max(1, step)), method)
    return _best_cut_short(method)


def _has_room(analysis: Analysis, budget: Budget) -> bool:
    """Whether more than the likes of "Ok then" fits. If not, a real sentence is cut short."""
    fits = budget.costs <= budget.capacity
    if np.count_nonzero(fits) == len(fits):
        return True
    quotable = analysis.is_quotable & may_be_alone(analysis)
    statements = quotable & (analysis.terms.sizes > 2)
    return bool(fits[statements if statements.any() else quotable].any())


def _is_tight(method: Method) -> bool:
    """Whether a document's main sentence may not fit. Reviews and talk have no such one."""
    budget = method.budget
    if method.kind is not DOCUMENTS or budget.is_default:
        return False
    room = budget.share * len(method.analysis.terms.ids)
    return room < _TIGHT and bool(budget.sizes.max() > budget.limit)


def _is_too_tight(budget: Budget, sizes: Indices) -> bool:
    """Whether a third of a short text would leave room only for its least sentences."""
    return bool(budget.limit < max(sizes.min(), min(sizes[0], DEFAULT_LIMITS[budget.unit])))


def _within(budget: Budget, method: Method) -> Method:
    return type(method)(replace(method.task, budget=budget))


def _choose(method: Method) -> tuple[list[int], list[float], SolverReport]:
    """The chosen sentences in reading order, what each is worth, and the solver's evidence."""
    options = method.task.options
    if (order := order_for(type(method), options)) == "source":
        candidates = method.candidates
        solution = method.choose(candidates, method.pose(candidates))
    else:
        from compend.methods.coherence.arcs import choose_and_order

        candidates, solution = choose_and_order(
            method, options.coherence if order == "joint" else 0
        )
    indices = candidates.sentences(solution.chosen)
    if order == "source":  # one candidate may lie between a question and its answer
        indices.sort()
    return indices, _scores_of(method, indices), solution.report


def _scores_of(method: Method, indices: Iterable[int]) -> list[float]:
    return [round(method.worth.item(index) * 1e4) / 1e4 for index in indices]


def _singly(method: Method) -> Method:
    """The method, with room for one sentence of any length."""
    budget = method.budget
    one = replace(budget, unit="sentences", costs=np.ones_like(budget.costs), capacity=1)
    return _within(one, method)


def _best_sentence(method: Method) -> tuple[int, float, SolverReport]:
    (index,), (score,), report = _choose(_singly(method))
    return index, score, report


def _best_with_its_claim(method: Method) -> Selection:
    """The best sentence, with what it refutes or needs. A default budget can stretch."""
    analysis = method.analysis
    last, score, report = _best_sentence(method)
    first = last
    while first and analysis.ties.needs_next[first - 1] and analysis.grade[first - 1]:
        first -= 1
    members = analysis.ties.with_needs(range(first, last + 1))
    if len(set(analysis.first_copy[members])) < len(members):
        members = [last]
    quotation = {index: method.cite(index, score if index == last else None) for index in members}
    return list(method.marked(quotation).values()), report


def _in_place_of(method: Method, chosen: list[int]) -> Selection | None:
    """What tells the story better than the sentences that happen to fit, if anything does."""
    found = None
    if isinstance(method, Answers):
        found = start_of_answer(method, chosen)
    elif _is_tight(method):
        found = most_telling(method, ranked_alone(_singly(method)), chosen)
    return _ranked(method, found) if found else None


def _ranked(method: Method, quotation: Quotation) -> Selection:
    quotation = method.marked(quotation)
    scores = _scores_of(method, quotation)
    sentences = [replace(each, score=x) for each, x in zip(quotation.values(), scores, strict=True)]
    return sentences, SolverReport("rank", sum(scores))


def _best_cut_short(method: Method) -> Selection:
    index, score, report = _best_sentence(method)
    if method.budget.sizes[index] <= method.budget.limit:
        return [method.cite(index, score)], report
    if found := _in_place_of(method, []):
        return found
    if start := next(safe_starts(method, ranked_alone(_singly(method))), None):
        return _ranked(method, start)
    return [replace(last_resort(method, index), score=score)], report
