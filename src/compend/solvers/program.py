"""A mixed integer program over variables in [0, 1], built in blocks and maximised by HiGHS."""

import threading
import time
from dataclasses import dataclass
from typing import Any

import highspy
import numpy as np
from numpy.typing import ArrayLike

from compend.arrays import Floats, Indices

Terms = tuple[ArrayLike, ArrayLike, ArrayLike]  # rows, variables and coefficients, broadcast

_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.0,
    # The start is all but optimal, so looking for better ones and restarting only delay the proof.
    "mip_allow_restart": False,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}
_LARGEST_COST = 1e3  # HiGHS's tolerances are absolute, so costs are scaled to this
_SECONDS_BETWEEN_CHECKS = 0.1
_SECONDS_TO_STOP = 0.5


@dataclass(frozen=True)
class Outcome:
    values: Floats
    bound: float
    proven: bool
    timed_out: bool


class Program:
    def __init__(self) -> None:
        self.size = 0
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in _OPTIONS.items():
            self._highs.setOptionValue(option, value)
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)

    def add_variables(self, count: int, *, whole: ArrayLike = True) -> Indices:
        variables = np.arange(self.size, self.size + count)
        self.size += count
        self._highs.addVars(count, np.zeros(count), np.ones(count))
        kinds = np.broadcast_to(whole, count).astype(np.uint8)
        self._highs.changeColsIntegrality(count, variables, kinds)
        return variables

    def add_rows(
        self, count: int, *terms: Terms, least: ArrayLike = -np.inf, most: ArrayLike = np.inf
    ) -> None:
        """Keep `count` sums within limits. Each term names its row, from 0 to `count` - 1."""
        blocks = [[part.ravel() for part in np.broadcast_arrays(*block)] for block in terms]
        rows, variables, coefficients = map(np.concatenate, zip(*blocks, strict=True))
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(count))
        limits = np.full(count, least, dtype=float), np.full(count, most, dtype=float)
        status = self._highs.addRows(
            count, *limits, len(rows), starts, variables[order], coefficients[order]
        )
        if status == highspy.HighsStatus.kError:
            raise RuntimeError("HiGHS refused a constraint.")

    def maximise(self, costs: Floats, start: Floats, deadline: float) -> Outcome:
        """Improve on the feasible `start` until `time.monotonic()` reaches the deadline."""
        highs = self._highs
        scale = _LARGEST_COST / (np.abs(costs).max() or 1.0)
        highs.changeColsCost(self.size, np.arange(self.size), costs * scale)
        highs.setSolution(self.size, np.arange(self.size, dtype=np.int32), start)
        highs.setOptionValue("time_limit", max(0.0, deadline - time.monotonic()))
        self._run()

        info, status = highs.getInfo(), highs.getModelStatus()
        proven = status == highspy.HighsModelStatus.kOptimal
        timed_out = status == highspy.HighsModelStatus.kTimeLimit
        found = info.primal_solution_status == highspy.kSolutionStatusFeasible
        bound = costs[costs > 0].sum()
        if (proven or timed_out) and info.valid and np.isfinite(info.mip_dual_bound):
            bound = min(bound, info.mip_dual_bound / scale)
        values = np.array(highs.getSolution().col_value) if found else start
        return Outcome(values, float(bound), proven, timed_out)

    def _run(self) -> None:
        """Run HiGHS on another thread, since Python sees Ctrl-C only while this one is free."""
        abandoned, finished = threading.Event(), threading.Event()

        def stop_if_abandoned(event: Any) -> None:
            if abandoned.is_set():
                event.interrupt()

        def run() -> None:
            self._highs.cbMipInterrupt.subscribe(stop_if_abandoned)
            try:
                self._highs.run()
            finally:
                self._highs.cbMipInterrupt.clear()
                finished.set()

        try:
            threading.Thread(target=run, daemon=True).start()
            while not finished.wait(_SECONDS_BETWEEN_CHECKS):
                pass
        finally:
            abandoned.set()
            # Presolve never calls back, but it does watch the time.
            self._highs.setOptionValue("time_limit", 0.0)
            finished.wait(_SECONDS_TO_STOP)
