"""Which solver runs, what is refused, and the corners of the problem's definition."""

from dataclasses import replace

import numpy as np
import pytest
from solvers.oracle import FEATURES, build, check, text_like_problem

from compend.errors import OptionError
from compend.solvers import SOLVERS, UNCAPPED, fill_by_rank, solve

ABLE = {
    (): ["exact", "search", "lagrange", "greedy", "dp"],
    ("caps",): ["exact", "search", "lagrange", "greedy"],
    ("gains",): ["exact", "search", "greedy"],
    ("floors",): ["exact", "search"],
    ("arcs",): ["exact", "search"],
}


@pytest.mark.parametrize(("features", "able"), ABLE.items())
def test_a_refusal_names_the_solvers_that_can(features, able):
    problem = text_like_problem(0, 8, features)
    for solver in SOLVERS[1:]:
        if solver in able:
            assert solve(problem, solver).report.name == solver
        else:
            with pytest.raises(OptionError, match=f"{features[0]}. .*auto, {', '.join(able)}.$"):
                solve(problem, solver)


@pytest.mark.parametrize(
    ("features", "name"),
    [((), "dp"), (("caps",), "lagrange"), (("gains",), "search"), (FEATURES, "search")],
)
def test_auto_picks_by_the_form_of_the_problem(features, name):
    assert solve(text_like_problem(0, 30, features)).report.name == name


@pytest.mark.parametrize("features", [(), ("caps",), ("gains", "caps")])
def test_a_large_budget_needs_no_table(features):
    problem = text_like_problem(0, 20_000, features, budget=90_000)
    solution = solve(problem)
    assert solution.report.name == "search"
    assert check(problem, solution)[1] >= solve(problem, "greedy").report.objective - 1e-6


@pytest.mark.parametrize("solver", ["dp", "lagrange"])
def test_a_huge_table_is_refused(solver):
    with pytest.raises(OptionError, match=r"table of [\d,]+ MB.*auto, exact, search, greedy\.$"):
        solve(text_like_problem(0, 20_000, (), budget=90_000), solver)


@pytest.mark.parametrize(
    "options", [{"solver": "simplex"}, {"rounds": 0}, {"time_limit": 0}, {"time_limit": np.nan}]
)
def test_options_out_of_range_are_refused(options):
    with pytest.raises(OptionError):
        solve(build(5, [1]), **options)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("problem", "chosen"),
    [
        pytest.param(build(5, []), (), id="no candidates"),
        pytest.param(build(5, [6, 7], [1, 1]), (), id="nothing fits"),
        pytest.param(build(5, [2, 2, 9], [-3, -1, 8]), (1,), id="nothing is worth choosing"),
        pytest.param(build(5, [1, 2], [0, 1]), (1,), id="worthless candidates stay out"),
        pytest.param(build(5, [3, 3, 3], [1, 1, 1]), (0,), id="the earliest of equals"),
        pytest.param(build(10**30, [2, 3], [1, 1]), (0, 1), id="a boundless budget"),
        pytest.param(build(10, [1, 10], [2, 10]), (1,), id="density misleads"),
    ],
)
def test_corners(solver, problem, chosen):
    assert solve(problem, solver).chosen == chosen


@pytest.mark.parametrize("solver", ["search", "exact"])
def test_as_many_floors_as_possible_are_met_whatever_they_cost(solver):
    # Concept 3 occurs nowhere, and meeting the floor of 0 would leave no room for 1 and 2.
    held = [[0], [1], [2], [2], []]
    problem = build(6, [6, 2, 2, 2, 2], [50, -1, -1, -1, 9], held, floors=[1, 1, 2, 1])
    assert solve(problem, solver).chosen == (1, 2, 3)


@pytest.mark.parametrize("solver", ["search", "greedy", "exact"])
def test_lengths_may_sum_past_32_bits(solver):
    problem = build(2 * UNCAPPED, [UNCAPPED] * 3, [1, 2, 3])
    assert solve(problem, solver).chosen == (1, 2)


def test_the_same_problem_gets_the_same_answer():
    problem = text_like_problem(0, 60, FEATURES, budget=300)
    assert solve(problem) == solve(problem)


SOUND = build(5, [2, 3], [1, 2], [[0], [0, 1]], gains=[[1, 0], [2, 1]])


def test_other_types_and_layouts_are_converted():
    gains = np.asfortranarray(SOUND.gains, np.float32)
    assert solve(replace(SOUND, lengths=np.array([2, 3]), gains=gains)) == solve(SOUND)


@pytest.mark.parametrize("entry", [solve, fill_by_rank])
@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("budget", -1),
        ("lengths", [0, 3]),
        ("lengths", [2.5, 3]),
        ("lengths", [2**32 + 1, 3]),
        ("lengths", [[2, 3]]),
        ("scores", [1.0]),
        ("scores", [1.0, np.nan]),
        ("scores", [1e308, 1e308]),
        ("offsets", []),
        ("offsets", [1, 1, 3]),
        ("offsets", [0, 4, 3]),
        ("offsets", [0, 1, 4]),
        ("concepts", [0, 0, 2]),
        ("concepts", [0, 0, -1]),
        ("gains", [1.0, 2.0]),
        ("gains", [[1.0]]),
        ("gains", [[1.0], [-np.inf]]),
        ("caps", [1, -1]),
        ("floors", [1]),
        ("floors", [1, -1]),
        ("arcs", np.zeros((2, 2))),
        ("arcs", np.full((3, 3), np.inf)),
    ],
)
def test_a_malformed_problem_is_a_value_error(entry, field, value):
    with pytest.raises(ValueError, match="Malformed problem"):
        entry(replace(SOUND, **{field: value if field == "budget" else np.array(value)}))
