"""The pool's promises, with real processes."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import worker_calls as calls
from batch.jobs import is_gone, until

from compend import CompendError
from compend.workers import Pool, Ticket, WorkerDiedError, WorkerStartError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)


def busy_worker(folder):
    [mark] = until(lambda: list(folder.iterdir()))
    return mark


def test_a_call_goes_to_the_worker_that_it_prefers_unless_that_stays_busy(tmp_path):
    with closing(Pool(2, calls.ready)) as pool:
        pids = [pool.submit(calls.pid, ticket=Ticket(place)).result() for place in (0, 1, 0, 1)]
        assert pids[:2] == pids[2:] != pids[1:3]
        busy = pool.submit(calls.pid_once_released, tmp_path, ticket=Ticket(0))
        mark, ticket = busy_worker(tmp_path), Ticket(0)
        assert (pool.submit(calls.pid, ticket=ticket).result(), ticket.place) == (pids[1], 1)
        mark.unlink()
        assert busy.result() == pids[0]


def test_an_abandoned_call_is_stopped_unless_it_ends_in_time(tmp_path):
    with closing(Pool(1, calls.ready)) as pool:
        call = pool.submit(calls.pid_once_released, tmp_path, ticket=(ticket := Ticket()))
        mark = busy_worker(tmp_path)
        ticket.abandon(grace=1000)
        mark.unlink()
        call.result()
        ticket.abandon(grace=0)  # too late to harm the next call
        call = pool.submit(calls.pid_once_released, tmp_path, ticket=(ticket := Ticket()))
        assert busy_worker(tmp_path) == mark
        ticket.abandon(grace=0)
        with pytest.raises(TimeoutError):
            call.result()
        assert pool.submit(calls.pid).result() != int(mark.name)


def test_a_death_costs_only_its_own_call(tmp_path):
    with closing(Pool(2, calls.ready)) as pool:
        beside = pool.submit(calls.pid_once_released, tmp_path)
        mark = busy_worker(tmp_path)
        dying, behind = pool.submit(calls.die), pool.submit(calls.pid)
        with pytest.raises(WorkerDiedError, match="Killed"):
            dying.result()
        assert behind.result() != int(mark.name)
        mark.unlink()
        assert beside.result() == int(mark.name)


def test_a_death_while_idle_costs_nothing():
    with closing(Pool(1, calls.ready)) as pool:
        os.kill(first := pool.submit(calls.pid).result(), signal.SIGKILL)
        os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
        assert pool.submit(calls.pid).result() != first


def test_a_call_that_runs_long_is_stopped_and_a_slow_start_does_not_count(tmp_path):
    with closing(Pool(1, calls.ready_slowly, seconds=1)) as pool:
        slow, behind = pool.submit(calls.pid_once_released, tmp_path), pool.submit(calls.pid)
        with pytest.raises(TimeoutError):
            slow.result()
        assert is_gone(int(busy_worker(tmp_path).name))
        assert not is_gone(behind.result())


def test_calls_in_turn_share_one_worker_which_an_error_does_not_end():
    with closing(Pool(4, calls.ready)) as pool:
        assert [each.result() for each in pool.start_all()] == [None] * 4
        first = pool.submit(calls.pid).result()
        with pytest.raises(CompendError, match="Not this one"):
            pool.submit(calls.refuse).result()
        assert pool.submit(calls.pid).result() == first


def test_every_call_is_told_why_a_worker_cannot_prepare():
    with closing(Pool(1, calls.unready)) as pool:
        for _ in range(2):
            with pytest.raises(CompendError, match="no such model"):
                pool.submit(calls.pid).result()


def test_a_worker_that_cannot_be_started_is_an_error_for_the_user(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/absent/python")
    with pytest.raises(WorkerStartError, match="fewer --workers"):
        Pool(1, calls.ready)


def test_closing_ends_a_busy_worker_and_cancels_the_calls_behind_it(tmp_path):
    with closing(Pool(1, calls.ready)) as pool:
        sent = [pool.submit(calls.pid_once_released, tmp_path) for _ in range(3)]
        mark = busy_worker(tmp_path)
    assert is_gone(int(mark.name))
    assert [each.cancelled() for each in sent] == [False, True, True]


def test_a_busy_worker_ends_with_a_parent_that_is_killed(tmp_path):
    program = (
        "import sys, worker_calls as calls; from compend.workers import Pool; "
        "Pool(1, calls.ready).submit(calls.pid_once_released, sys.argv[1]).result()"
    )
    with subprocess.Popen([sys.executable, "-c", program, tmp_path]) as parent:
        try:
            worker = int(busy_worker(tmp_path).name)
        finally:
            parent.kill()
    assert until(lambda: is_gone(worker))


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("json", "pickle", "queue"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    with closing(Pool(1, calls.ready)) as pool:
        assert pool.submit(calls.pid).result() != os.getpid()
