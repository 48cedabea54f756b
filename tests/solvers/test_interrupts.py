"""Ctrl-C ends every solver, in the middle of its work."""

import itertools
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from solvers.oracle import text_like_problem

from compend._native import beam_path
from compend.solvers.dispatch import _prepare

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

INTERRUPTED = """
import os, signal, sys, threading
import compend.solvers.exact
from compend.solvers import solve
from solvers.oracle import text_like_problem

size, budget = map(int, sys.argv[2:4])
problem = text_like_problem(0, size, sys.argv[4:], budget=budget)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    solve(problem, sys.argv[1], rounds=10**12, time_limit=3600)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize(
    "arguments",
    # The budgets matter: at others, a solver can prove its answer before the signal comes.
    ["lagrange 300 1500 caps", "exact 300 1500 gains arcs", "exact 5000 1000 gains caps"],
)
def test_ctrl_c_quietly_ends_a_run_that_would_take_hours(arguments):
    command = [sys.executable, "-c", INTERRUPTED, *arguments.split()]
    tests = Path(__file__).parents[1]
    result = subprocess.run(command, cwd=tests, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")


def prepared(size, features, budget):
    return _prepare(text_like_problem(0, size, features, budget=budget))


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: (prepared(5000, (), 30_000).dp, []), id="dp"),
        pytest.param(lambda: (prepared(2000, ["gains"], 9000).search, []), id="search"),
        pytest.param(lambda: (beam_path, [np.zeros((400, 400)), 64]), id="beam"),
    ],
)
def test_native_loops_that_end_by_themselves_look_for_signals_too(make):
    function, arguments = make()
    returned = []
    previous = signal.signal(signal.SIGPROF, signal.default_int_handler)

    def run():
        signal.setitimer(signal.ITIMER_PROF, 0.001)
        # No bytecode runs between the return and the storing, so only the loop can raise there.
        returned.extend(itertools.starmap(function, [arguments]))

    try:
        with pytest.raises(KeyboardInterrupt):
            run()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
    assert not returned
