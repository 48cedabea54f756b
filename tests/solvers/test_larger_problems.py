"""Problems too large for brute force: the heuristics against HiGHS, and time limits."""

from statistics import mean

import pytest
from solvers.oracle import FEATURES, check, small_problem, text_like_problem

from compend.solvers import solve


@pytest.mark.parametrize(
    ("solver", "size", "features"),
    [
        ("dp", 200, ()),
        ("lagrange", 100, ("caps",)),
        ("search", 60, ("gains", "caps")),
        ("search", 40, ("gains", "caps", "floors")),
        ("search", 16, ("gains", "arcs")),
    ],
)
def test_the_fast_solvers_come_close_to_highs(solver, size, features):
    shares = []
    for seed in range(8):
        problem = text_like_problem(seed, size, features)
        exact, fast = solve(problem, "exact", time_limit=600), solve(problem, solver)
        assert exact.report.optimal
        (best_floors, best), (floors_met, objective) = check(problem, exact), check(problem, fast)
        assert floors_met == best_floors
        assert fast.report.bound is None or fast.report.bound >= best - 1e-9
        shares.append(objective / best)
    assert mean(shares) >= 0.995


def test_more_rounds_tighten_the_lagrangian_bound():
    problem = text_like_problem(0, 100, ["caps"], budget=400)
    one, few, many = (solve(problem, rounds=rounds).report.bound for rounds in (1, 10, 200))
    assert one > few > many >= solve(problem, "exact", time_limit=600).report.objective


def test_exact_out_of_time_keeps_the_search_s_answer():
    problem = text_like_problem(0, 100, FEATURES, budget=400)
    solution = solve(problem, "exact", time_limit=0.2)
    assert solution.report.timed_out
    assert not solution.report.optimal
    assert check(problem, solution) >= check(problem, solve(problem, "search"))
    assert solution.report.objective < solution.report.bound < float("inf")


def test_exact_with_no_time_at_all_still_gives_a_true_bound():
    for seed in range(40):
        problem = small_problem(seed, FEATURES)
        hurried = solve(problem, "exact", time_limit=1e-9)
        best = solve(problem, "exact").report.objective
        check(problem, hurried)
        assert hurried.report.bound >= best or hurried.report.bound == pytest.approx(best)
