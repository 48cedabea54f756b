"""Which solver takes which problem, and what each may claim of its answer."""

from typing import Literal

import numpy as np

from compend._native import Prepared
from compend.arrays import Ints
from compend.errors import OptionError
from compend.solvers.problem import UNCAPPED, Problem, Solution
from compend.summary import SolverReport

Feature = Literal["concept gains", "caps", "floors", "arcs"]

# What each solver takes, besides scores.
_TAKES: dict[str, set[Feature]] = {
    "exact": {"concept gains", "caps", "floors", "arcs"},
    "search": {"concept gains", "caps", "floors", "arcs"},
    "lagrange": {"caps"},
    "greedy": {"concept gains", "caps"},
    "dp": set(),
}
SOLVERS = ("auto", *_TAKES)

_DEFAULT_ROUNDS = 30
_DEFAULT_SECONDS = 10.0
_NEED_A_TABLE = ("dp", "lagrange")
_LARGEST_TABLE = 200e6  # bytes
_QUICK_TABLES = 30e6  # bytes over all rounds; `auto` searches instead of filling more
_LARGEST_COUNT = 2**62  # a larger budget or number of rounds would change nothing


def solve(
    problem: Problem,
    solver: str = "auto",
    *,
    rounds: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """The best choice of candidates that a solver can find.

    Args:
        problem: The candidates, their worth and the limits.
        solver: One of `SOLVERS`. "auto" takes the quickest that suits the problem.
        rounds: How many rounds "lagrange" runs. By default 30.
        time_limit: How many seconds "exact" may take. By default 10.

    Example:
        >>> none = np.zeros(0, np.int32)
        >>> lengths, scores, offsets = np.int32([3, 2, 2]), np.array([4.0, 3, 2]), np.int32([0] * 4)
        >>> solve(Problem(4, lengths, scores, offsets, none, np.zeros((0, 0)), none)).chosen
        (1, 2)
    """
    if solver not in SOLVERS:
        raise OptionError(f"There is no solver '{solver}'. Use one of: {', '.join(SOLVERS)}.")
    if rounds is None:
        rounds = _DEFAULT_ROUNDS
    if rounds < 1:
        raise OptionError(f"The number of rounds must be at least 1, not {rounds}.")
    if time_limit is None:
        time_limit = _DEFAULT_SECONDS
    if not time_limit > 0:
        raise OptionError(f"The time limit must be above 0 seconds, not {time_limit}.")

    prepared = _prepare(problem)
    if solver == "auto":
        solver = _pick(_features(problem), prepared.table_size())
    else:
        _check_able(solver, _features(problem), prepared.table_size())

    match solver:
        case "dp":
            return _solution(prepared, solver, prepared.dp(), gap=0.0)
        case "greedy":
            return _solution(prepared, solver, prepared.greedy())
        case "lagrange":
            return _solution(prepared, solver, *prepared.lagrange(min(rounds, _LARGEST_COUNT)))
        case "search":
            return _solution(prepared, solver, prepared.search())
        case _:
            from compend.solvers.exact import solve_exactly

            return solve_exactly(problem, prepared, time_limit)


def able_solvers(features: set[Feature]) -> tuple[str, ...]:
    """The solvers that can take a problem with these features."""
    return tuple(name for name, takes in _TAKES.items() if features <= takes)


def fill_by_rank(problem: Problem) -> Solution:
    """Take each candidate that fits the budget and the caps, from the highest score down."""
    prepared = _prepare(problem)
    return _solution(prepared, "rank", sorted(prepared.rank()))


def _prepare(problem: Problem) -> Prepared:
    return Prepared(
        min(problem.budget, _LARGEST_COUNT),
        _as_int32(problem.lengths),
        problem.scores,
        _as_int32(problem.offsets),
        _as_int32(problem.concepts),
        problem.gains,
        _as_int32(problem.caps),
        None if problem.floors is None else _as_int32(problem.floors),
        problem.arcs,
    )


def _as_int32(values: Ints) -> Ints:
    """The native code would convert other types too, but wrap or round them in silence."""
    converted = values.astype(np.int32, copy=False)
    if converted is not values and not np.array_equal(converted, values):
        raise ValueError("Malformed problem: counts and indices must be 32-bit integers.")
    return converted


def _features(problem: Problem) -> set[Feature]:
    present: dict[Feature, bool] = {
        "concept gains": problem.gains.shape[1] > 0,
        "caps": problem.caps.min(initial=UNCAPPED) < UNCAPPED,
        "floors": problem.floors is not None,
        "arcs": problem.arcs is not None,
    }
    return {feature for feature, found in present.items() if found}


def _pick(features: set[Feature], table_size: float) -> str:
    if features <= _TAKES["dp"] and table_size <= _QUICK_TABLES:
        return "dp"
    if features <= _TAKES["lagrange"] and table_size * _DEFAULT_ROUNDS <= _QUICK_TABLES:
        return "lagrange"
    return "search"


def _check_able(solver: str, features: set[Feature], table_size: float) -> None:
    def obstacle(name: str) -> str | None:
        if beyond := features - _TAKES[name]:
            return f"cannot solve a problem with {' and '.join(sorted(beyond))}"
        if name in _NEED_A_TABLE and table_size > _LARGEST_TABLE:
            return (
                f"would need a table of {table_size / 1e6:,.0f} MB for this input and budget, "
                f"and its limit is {_LARGEST_TABLE / 1e6:,.0f} MB"
            )
        return None

    if cause := obstacle(solver):
        able = ", ".join(name for name in _TAKES if not obstacle(name))
        raise OptionError(f"The solver '{solver}' {cause}. Use one of: auto, {able}.")


def _solution(
    prepared: Prepared, name: str, chosen: list[int], gap: float | None = None
) -> Solution:
    objective, _, _ = prepared.assess(chosen)
    bound = None if gap is None else objective + gap
    return Solution(tuple(chosen), SolverReport(name, objective, bound, optimal=gap == 0))
