"""The proven optimum, by integer programming from the search's answer."""

import math
import time

import numpy as np

from compend._native import Prepared
from compend.arrays import Floats
from compend.solvers.formulation import Formulation
from compend.solvers.problem import Problem, Solution
from compend.solvers.program import Outcome
from compend.summary import SolverReport


def solve_exactly(problem: Problem, prepared: Prepared, time_limit: float) -> Solution:
    """Out of time, return the best choice found, and a bound on all that meet as many floors."""
    deadline = time.monotonic() + time_limit
    best = prepared.search()
    if not best:
        return Solution((), SolverReport("exact", 0.0, 0.0, optimal=True))
    formulation = Formulation(problem, prepared.eligible())
    program, floors = formulation.program, formulation.floors
    proven, timed_out = True, False

    def merit(chosen: list[int]) -> tuple[bool, int, float]:
        objective, floors_met, feasible = prepared.assess(chosen)
        return feasible, floors_met, objective

    def maximise(costs: Floats) -> Outcome:
        nonlocal best, proven, timed_out
        outcome = program.maximise(costs, formulation.encode(best), deadline)
        chosen = formulation.decode(outcome.values)
        best = max(best, chosen, key=merit)
        # Within HiGHS's tolerances, a choice can be a little over a huge budget.
        feasible, _, _ = merit(chosen)
        proven &= outcome.proven and feasible
        timed_out |= outcome.timed_out
        return outcome

    if merit(best)[1] < len(floors):
        maximise(np.isin(np.arange(program.size), floors).astype(float))
    program.add_rows(1, (0, floors, 1), least=merit(best)[1])

    bound = math.inf
    while True:
        outcome = maximise(formulation.costs)
        bound = min(bound, outcome.bound)
        if not proven or not formulation.cut_subtours(outcome.values):
            break

    objective, _, _ = prepared.assess(best)
    bound = objective if proven else max(bound, objective)
    return Solution(tuple(best), SolverReport("exact", objective, bound, proven, timed_out))
