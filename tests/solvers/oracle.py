"""Random problems, and their optima by brute force, sharing no code with the solvers."""

import itertools
from collections import Counter

import numpy as np

from compend.solvers import UNCAPPED, Problem

FEATURES = ("gains", "caps", "floors", "arcs")


def mixes(features=FEATURES):
    sizes = range(len(features) + 1)
    return [mix for size in sizes for mix in itertools.combinations(features, size)]


def build(budget, lengths, scores=None, held=None, gains=None, caps=None, floors=None, arcs=None):
    """A problem from plain lists. `held` lists each candidate's concepts."""
    held = [[] for _ in lengths] if held is None else held
    count = next((len(rows) for rows in (gains, caps, floors) if rows is not None), 0)
    return Problem(
        budget=budget,
        lengths=np.array(lengths, np.int32),
        scores=np.zeros(len(lengths)) if scores is None else np.array(scores, float),
        offsets=np.cumsum([0, *map(len, held)], dtype=np.int32),
        concepts=np.array([concept for row in held for concept in row], np.int32),
        gains=np.zeros((count, 0)) if gains is None else np.array(gains, float),
        caps=np.array([UNCAPPED] * count if caps is None else caps, np.int32),
        floors=None if floors is None else np.array(floors, np.int32),
        arcs=None if arcs is None else np.array(arcs, float),
    )


def small_problem(seed, features, *, submodular=False):
    """Signs, scales, ties and tightness all vary with the seed."""
    rng = np.random.default_rng(seed)
    size, count = rng.integers(0, 7 if "arcs" in features else 10), rng.integers(1, 8)
    scale, tied = rng.choice([1e-9, 1, 1, 1e9]), rng.random() < 0.3

    def values(*shape):
        drawn = rng.normal(rng.choice([-1, 0, 0.5, 2]), 1, shape)
        drawn = scale * (drawn.round() if tied else drawn)
        return -np.sort(-abs(drawn)) if submodular else drawn

    return build(
        budget=int(rng.integers(0, 25)),
        lengths=rng.integers(1, 10, size),
        scores=values(size),
        held=[rng.integers(0, count, rng.integers(0, 5)) for _ in range(size)],
        gains=values(count, rng.integers(1, 4)) if "gains" in features else np.zeros((count, 0)),
        caps=rng.choice([0, 1, 1, 1, 2, 2, 3, UNCAPPED], count) if "caps" in features else None,
        floors=rng.choice([0, 0, 1, 1, 2, 3], count) if "floors" in features else None,
        arcs=values(size + 1, size + 1) if "arcs" in features else None,
    )


def text_like_problem(seed, size, features, *, budget=100, occurrences=20):
    """Concepts follow Zipf's law, and the common ones gain the most."""
    rng = np.random.default_rng(seed)
    count = 10 * size
    lengths = rng.integers(6, 40, size, dtype=np.int32)
    offsets = np.append(0, np.cumsum(lengths * occurrences // 22)).astype(np.int32)
    concepts = (count ** rng.random(offsets[-1])).astype(np.int32)
    totals = np.bincount(concepts, minlength=count)
    weights = rng.random(count) * np.log1p(totals) / 10
    caps = np.where(rng.random(count) < 0.3, 1 + np.sqrt(totals), UNCAPPED).astype(np.int32)
    return Problem(
        budget=budget,
        lengths=lengths,
        scores=rng.random(size) * lengths / 10,
        offsets=offsets,
        concepts=concepts,
        gains=np.outer(weights, [1, 0.4, 0.1] if "gains" in features else []),
        caps=caps if "caps" in features else np.full(count, UNCAPPED, np.int32),
        floors=(rng.random(count) < 10 / count).astype(np.int32) if "floors" in features else None,
        arcs=rng.normal(-0.6, 0.3, (size + 1, size + 1)) if "arcs" in features else None,
    )


def merit(problem, chosen):
    """(floors met, objective), or None if the choice is not feasible."""
    rows = (problem.concepts[problem.offsets[i] : problem.offsets[i + 1]] for i in chosen)
    counts = Counter(concept for row in rows for concept in row.tolist())
    if (
        len(set(chosen)) < len(chosen)
        or sum(problem.lengths[list(chosen)].tolist()) > problem.budget
    ):
        return None
    if any(count > problem.caps[concept] for concept, count in counts.items()):
        return None
    objective = sum(problem.scores[i] for i in chosen)
    objective += sum(sum(problem.gains[concept, :count]) for concept, count in counts.items())
    if problem.arcs is not None and chosen:
        objective += sum(problem.arcs[arc] for arc in itertools.pairwise([-1, *chosen, -1]))
    floors = [] if problem.floors is None else problem.floors
    return sum(0 < floor <= counts[concept] for concept, floor in enumerate(floors)), objective


def optimum(problem):
    """The best merit of any choice that is not empty, or (0, 0) if there is none."""
    candidates = range(len(problem.lengths))
    choices = [choice for choice in mixes(candidates)[1:] if merit(problem, choice)]
    if problem.arcs is not None:
        choices = [order for choice in choices for order in itertools.permutations(choice)]
    return max((merit(problem, choice) for choice in choices), default=(0, 0.0))


def rounding(problem):
    """Differences below this mean nothing."""
    arrays = [problem.scores, problem.gains, [] if problem.arcs is None else problem.arcs]
    return 1e-9 * sum(np.abs(array).sum() for array in arrays)


def check(problem, solution):
    """Assert what every solver promises, and return the choice's merit."""
    found = merit(problem, solution.chosen)
    assert found is not None
    assert abs(solution.report.objective - found[1]) <= rounding(problem)
    assert solution.chosen or not any(merit(problem, [i]) for i in range(len(problem.lengths)))
    if problem.arcs is None:
        assert list(solution.chosen) == sorted(solution.chosen)
    if solution.report.bound is not None:
        assert solution.report.bound >= solution.report.objective
    return found
