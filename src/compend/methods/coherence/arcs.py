"""Choosing and ordering: at once (Nishikawa, 2013, equation 4.1), or one after the other."""

from dataclasses import replace

import numpy as np

from compend.arrays import Floats, Indices, Ints
from compend.candidates.table import Candidates, lists_at
from compend.methods.coherence.model import METHOD, Coherence, Passages, coherence_for
from compend.methods.method import Method
from compend.solvers import Problem, Solution, solve

DEFAULT_COHERENCE = 0.2
CANDIDATES = 120

_LONGEST_JOINT = 40  # candidates in a summary
_HOLDERS_KEPT = 3  # for each floor
_EXCHANGE = 0.25  # of a chosen candidate's content, for one standard deviation of an arc
_GOOD_ARC = 0.9  # the quantile that costs nothing
_FILLING = 2.0  # standard deviations, for a candidate of average length at full coherence
# How far a sentence's place in the source counts, beside the place that its words suggest.
_TRUST_IN_DOCUMENT = 0.5
_TRUST_IN_INPUT = 2.0


def choose_and_order(method: Method, weight: float | None) -> tuple[Candidates, Solution]:
    """A solution in reading order, and the table that its rows are in.

    `weight` is how much the order counts in the choice: at 0, the one follows the other.
    """
    candidates, problem = with_arcs(method, DEFAULT_COHERENCE if weight is None else float(weight))
    solution = method.choose(candidates, problem)
    if problem.arcs is None and len(rows := list(solution.chosen)) > 1:
        coherence, passages = _passages(method, candidates.first[rows], candidates.last[rows])
        solution = replace(solution, chosen=tuple(rows[i] for i in coherence.arrange(passages)))
    return candidates, solution


def with_arcs(method: Method, weight: float, size: int = CANDIDATES) -> tuple[Candidates, Problem]:
    """The best `size` candidates with arcs, or all without, if arcs should not sway the choice."""
    candidates = method.candidates
    problem = method.pose(candidates)
    plain = solve(problem, "search") if weight else None
    if plain is None or not 0 < len(plain.chosen) <= _LONGEST_JOINT:
        return candidates, problem

    chosen = np.array(plain.chosen)
    unit = _EXCHANGE * (abs(plain.report.objective) / len(chosen) or 1.0)
    average_length = candidates.costs[chosen].mean()
    # The choice without arcs is kept, since it fills the budget and meets the floors.
    ranked = candidates.by_density(method.worth)
    ranked = np.concatenate((chosen, _floor_holders(problem, ranked)[: size // 3], ranked))
    rows = np.sort(candidates.best(ranked, enough=0, fewest=max(size, len(chosen))))
    candidates = candidates.only(rows)
    offsets, concepts = lists_at(rows, problem.offsets, problem.concepts)
    coherence, passages = _passages(method, candidates.first, candidates.last)
    # Most arcs cost something, so length earns a reward here, or the summary would shrink.
    filling = weight**2 * unit * _FILLING * candidates.costs / average_length
    return candidates, replace(
        problem,
        lengths=candidates.costs,
        scores=(1 - weight) * problem.scores[rows] + filling,
        offsets=offsets,
        concepts=concepts,
        gains=(1 - weight) * problem.gains,
        arcs=weight * unit * _standardised(coherence.arcs(passages)),
    )


def _floor_holders(problem: Problem, ranked: Indices) -> Indices:
    """The best few ways to meet each floor, so that there is a choice among them too."""
    if problem.floors is None:
        return ranked[:0]
    offsets, concepts = lists_at(ranked, problem.offsets, problem.concepts)
    holders = ranked.repeat(np.diff(offsets))
    floored = np.flatnonzero(problem.floors[concepts])
    floored = floored[np.argsort(concepts[floored], kind="stable")]
    rank = np.arange(len(floored)) - concepts[floored].searchsorted(concepts[floored])
    return holders[floored[rank < _HOLDERS_KEPT]]


def _passages(method: Method, first: Ints, last: Ints) -> tuple[Coherence, Passages]:
    """Candidates, each placed by its words and by where it stands in its own document."""
    analysis = method.analysis
    coherence = coherence_for(analysis.lang, method.task.own_model(METHOD))
    passages = coherence.passages(analysis.texts, analysis.terms, first, last)
    document = analysis.document[first]
    start, end = (analysis.document.searchsorted(document, side) for side in ("left", "right"))
    stands = (first - start + 0.5) / (end - start) - 0.5
    passages.leanings[:, 0] += _TRUST_IN_DOCUMENT * stands
    if method.kind.is_ordered:
        passages.leanings[:, 0] += _TRUST_IN_INPUT * ((first + 0.5) / len(analysis) - 0.5)
    return coherence, passages


def _standardised(arcs: Floats) -> Floats:
    """Shifted and scaled so that the best order of any one choice stays what the model says."""
    size = len(arcs) - 1
    inner = arcs[:-1, :-1][~np.eye(size, dtype=bool)]
    if not inner.size:
        return np.zeros_like(arcs)
    shifted = arcs - np.quantile(inner, _GOOD_ARC)
    shifted[-1] -= shifted[-1, :-1].max()
    shifted[:, -1] -= shifted[:-1, -1].max()
    return shifted / (inner.std() or 1.0)
