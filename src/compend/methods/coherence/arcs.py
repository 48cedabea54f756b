"""Choosing and ordering: at once (Nishikawa, 2013, equation 4.1), or one after the other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from compend.errors import OptionError
from compend.methods.candidates import ranges, run_sums
from compend.methods.coherence.features import Indices
from compend.methods.coherence.model import METHOD, Coherence, Passages, coherence_for
from compend.methods.task import Posed, Task
from compend.solvers import solve
from compend.solvers.problem import Floats, Ints, Problem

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


def with_arcs(task: Task, posed: Posed, candidates: int = CANDIDATES) -> Posed:
    """The best `candidates`, with arcs. It is left as it is if arcs should not sway the choice."""
    options = task.options
    if options.solver not in ("auto", "search", "exact") or options.rounds:
        raise OptionError(
            f"Solver {'lagrange' if options.rounds else options.solver} cannot choose and order "
            "at once, as --order joint and --coherence ask. Use --order separate, or the solver "
            "search or exact."
        )
    weight = DEFAULT_COHERENCE if options.coherence is None else float(options.coherence)
    plain = solve(posed.problem, "search") if weight else None
    if plain is None or not 0 < len(plain.chosen) <= _LONGEST_JOINT:
        return posed

    chosen = np.array(plain.chosen)
    unit = _EXCHANGE * (abs(plain.report.objective) / len(chosen) or 1.0)
    average_length = posed.problem.lengths[chosen].mean()
    posed = _keep(posed, _shortlist(posed, chosen, candidates))
    problem = posed.problem
    coherence, passages = _passages(task, posed.first, posed.last)
    # Most arcs cost something, so the summary would shrink if length did not replace content.
    filling = weight**2 * unit * _FILLING * problem.lengths / average_length
    joint = replace(
        problem,
        scores=(1 - weight) * problem.scores + filling,
        gains=(1 - weight) * problem.gains,
        arcs=weight * unit * _standardised(coherence.arcs(passages)),
    )
    return replace(posed, problem=joint)


def reorder(task: Task, posed: Posed, chosen: Sequence[int]) -> tuple[int, ...]:
    if len(chosen) < 2:
        return tuple(chosen)
    coherence, passages = _passages(task, posed.first[list(chosen)], posed.last[list(chosen)])
    return tuple(chosen[index] for index in coherence.arrange(passages))


def _shortlist(posed: Posed, chosen: Indices, size: int) -> Indices:
    """The choice made without arcs, which fills the budget and meets the floors; then others."""
    problem = posed.problem
    density = run_sums(posed.worth, posed.first, posed.last) / problem.lengths
    ranked = np.argsort(-density, kind="stable")
    wanted = np.concatenate((chosen, _floor_holders(problem, ranked)[: size // 3], ranked))
    _, firsts = np.unique(wanted, return_index=True)
    return np.sort(wanted[np.sort(firsts)[: max(size, len(chosen))]])


def _floor_holders(problem: Problem, ranked: Indices) -> Indices:
    """The best few ways to meet each floor, so that there is a choice among them too."""
    if problem.floors is None:
        return ranked[:0]
    offsets, held = ranges(problem.offsets[ranked], problem.offsets[ranked + 1])
    concepts, holders = problem.concepts[held], ranked.repeat(np.diff(offsets))
    floored = np.flatnonzero(problem.floors[concepts])
    floored = floored[np.argsort(concepts[floored], kind="stable")]
    rank = np.arange(len(floored)) - concepts[floored].searchsorted(concepts[floored])
    return holders[floored[rank < _HOLDERS_KEPT]]


def _keep(posed: Posed, kept: Indices) -> Posed:
    problem = posed.problem
    offsets, held = ranges(problem.offsets[kept], problem.offsets[kept + 1])
    problem = replace(
        problem,
        lengths=problem.lengths[kept],
        scores=problem.scores[kept],
        offsets=offsets,
        concepts=problem.concepts[held],
    )
    return replace(posed, problem=problem, first=posed.first[kept], last=posed.last[kept])


def _passages(task: Task, first: Ints, last: Ints) -> tuple[Coherence, Passages]:
    """Runs of sentences, each placed by its words and by where it stands in its own document."""
    analysis = task.analysis
    coherence = coherence_for(analysis.lang, task.own_model(METHOD))
    opening = coherence.describe(analysis.texts, analysis.terms, first)
    closing = opening
    leanings = coherence.leanings(opening)
    if (first != last).any():
        closing = coherence.describe(analysis.texts, analysis.terms, last)
        leanings[:, 2] = coherence.leanings(closing)[:, 2]

    document = analysis.document[first]
    start, end = (analysis.document.searchsorted(document, side) for side in ("left", "right"))
    stands = (first - start + 0.5) / (end - start) - 0.5
    leanings[:, 0] += _TRUST_IN_DOCUMENT * stands
    # Reviews come in no telling order. Other documents come by date, or as the user gave them.
    if task.options.kind != "reviews" and task.options.method != "opinion":
        leanings[:, 0] += _TRUST_IN_INPUT * ((first + 0.5) / len(analysis) - 0.5)
    return coherence, Passages(opening, closing, leanings)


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
