"""Each solver, as far as it claims, on every mix of features that it takes."""

import math

import pytest
from solvers.oracle import check, merit, mixes, optimum, rounding, small_problem

from compend.solvers import fill_by_rank, solve


def problems(features, count=100, **options):
    return [small_problem(seed, features, **options) for seed in range(count)]


def reaches_optimum(problem, solution):
    """Also asserts that the solution claims nothing false."""
    floors_met, objective = check(problem, solution)
    best_floors, best = optimum(problem)
    reached = floors_met == best_floors and objective >= best - rounding(problem)
    assert reached or not solution.report.optimal
    if solution.report.bound is not None:
        assert solution.report.bound >= best - rounding(problem)
    return reached


@pytest.mark.parametrize(
    ("solver", "features", "count"), [("dp", (), 400), *(("exact", mix, 40) for mix in mixes())]
)
def test_exact_solvers_prove_the_optimum(solver, features, count):
    for problem in problems(features, count):
        solution = solve(problem, solver)
        assert reaches_optimum(problem, solution)
        assert solution.report.optimal
        assert not solution.report.timed_out


@pytest.mark.parametrize("features", mixes())
def test_search_nearly_always_finds_the_optimum(features):
    reached = [reaches_optimum(problem, solve(problem, "search")) for problem in problems(features)]
    assert sum(reached) >= 97


@pytest.mark.parametrize("rounds", [1, 3, 100])
def test_lagrange_bounds_the_optimum(rounds):
    for problem in problems(["caps"], 300):
        solution = solve(problem, "lagrange", rounds=rounds)
        assert solution.report.bound is not None
        assert reaches_optimum(problem, solution)


def test_greedy_keeps_its_guarantee():
    for problem in problems(["gains"], 200, submodular=True):
        _, objective = check(problem, solve(problem, "greedy"))
        assert objective >= (1 - 1 / math.e) / 2 * optimum(problem)[1]


def plain_greedy(problem):
    """The published algorithm, with every gain computed afresh."""
    chosen, value = [], 0.0
    while True:
        merits = {i: merit(problem, [*chosen, i]) for i in range(len(problem.lengths))}
        gains = {i: found[1] - value for i, found in merits.items() if found}
        if not chosen:
            best_single = max(gains.values(), default=0.0)
        if max(gains.values(), default=0) <= rounding(problem):
            return max(value, best_single) if chosen else best_single
        chosen.append(max(gains, key=lambda i: gains[i] / problem.lengths[i]))
        value += gains[chosen[-1]]


@pytest.mark.parametrize("features", mixes(["gains", "caps"]))
def test_greedy_is_the_published_algorithm_whatever_the_signs(features):
    for problem in problems(features, 300):
        if len(set(problem.scores)) == len(problem.scores):  # rounding may break ties either way
            _, objective = check(problem, solve(problem, "greedy"))
            assert abs(objective - plain_greedy(problem)) <= rounding(problem)


@pytest.mark.parametrize("features", [(), ("caps",), ("gains", "caps", "floors", "arcs")])
def test_fill_by_rank_walks_down_the_scores(features):
    for problem in problems(features):
        expected = []
        for candidate in (-problem.scores).argsort(kind="stable").tolist():
            if merit(problem, [*expected, candidate]):
                expected.append(candidate)
        solution = fill_by_rank(problem)
        check(problem, solution)
        assert solution.chosen == tuple(sorted(expected))
        assert solution.report.name == "rank"
