"""Real processes, stopped for real."""

import gzip
import json
import os
import resource
import signal
from pathlib import Path

import pytest
from batch.jobs import expected, is_gone, lines, pids, records, run_apart, until

JOB = ("in.jsonl", "-o", "out.jsonl")
OUT = Path("out.jsonl")


def saved(name="out.jsonl"):
    progress = Path(f".{name}.progress")
    return json.loads(progress.read_text())["records"] if progress.exists() else 0


@pytest.fixture
def stalling(signals):
    """Records of which the 31st keeps its worker until the `stall` signal is removed."""
    values = records(60, stall=30)
    Path("in.jsonl").write_bytes(lines(values))
    (signals / "stall").touch()
    return values


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_takes_its_workers_with_it_and_resumes(stop, stalling, signals, start, run):
    process = start(*JOB, "--workers", 2, start_new_session=True)
    until(lambda: pids(signals, "stalled") and saved())
    os.killpg(process.pid, stop)
    assert process.stderr.read().strip() == b""
    assert process.wait() in (-stop, 128 + stop)
    until(lambda: all(map(is_gone, pids(signals, "worker"))))
    assert not OUT.exists()

    (signals / "stall").unlink()
    done = run(*JOB, "--workers", 1)
    assert "An earlier run had done" in done.stderr
    assert OUT.read_bytes() == expected(stalling)


def test_a_second_run_is_refused_and_a_killed_worker_costs_nothing(stalling, signals, start, run):
    process = start(*JOB)
    [worker] = until(lambda: pids(signals, "stalled"))
    assert "another run" in run(*JOB, "--restart").stderr
    os.kill(worker, signal.SIGKILL)
    until(lambda: is_gone(worker))
    (signals / "stall").unlink()
    assert process.wait() == 0
    assert OUT.read_bytes() == expected(stalling)


def test_a_full_disk_stops_it_with_a_message_and_it_resumes(run):
    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    Path("in.jsonl").write_bytes(lines(records(200)))
    job = ("in.jsonl", "-o", "out.jsonl.gz")
    # Under the limit, Python would leave bytecode files cut short.
    done = run_apart(
        *job, preexec_fn=nearly_full, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert (done.returncode, Path("out.jsonl.gz").exists()) == (2, False)
    assert "the same command will resume" in done.stderr
    assert "An earlier run had done" in run(*job).stderr
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()) == expected(records(200))


@pytest.mark.parametrize("fault", ["extra", "fetch"])
def test_what_is_no_fault_of_a_record_stops_the_job_until_it_is_mended(fault, signals, run):
    values = records(20, **{fault: 10})
    Path("in.jsonl").write_bytes(lines(values))
    (signals / fault).touch()
    assert (run(*JOB).returncode, saved(), OUT.exists()) == (2, 10, False)
    (signals / fault).unlink()
    assert run(*JOB).returncode == 0
    assert OUT.read_bytes() == expected(values)


def test_a_pipe_resumes_only_if_the_same_records_come_through_it(signals, run):
    values, job = records(20, extra=10), ("-o", "out.jsonl")
    (signals / "extra").touch()
    run(*job, input=lines(values))
    (signals / "extra").unlink()
    assert "other input" in run(*job, input=lines(values[1:])).stderr
    assert "had done 10" in run(*job, input=lines(values)).stderr
    assert "had done 20" in run(*job, input=lines(values)).stderr
    assert "other input" in run(*job, input=lines(values * 2)).stderr
    assert OUT.read_bytes() == expected(values)


def test_a_finished_job_is_left_alone_until_it_is_restarted(signals, run):
    Path("in.jsonl").write_bytes(lines(records(3, bug=1)))
    assert run(*JOB).returncode == 1
    before = OUT.read_bytes()
    assert run(*JOB).returncode == 1
    assert len(pids(signals, "worker")) == 1

    Path("in.jsonl").write_bytes(lines(records(3)))
    refused = run(*JOB)
    assert (refused.returncode, OUT.read_bytes()) == (2, before)
    assert "other input" in refused.stderr
    assert "--restart" in refused.stderr
    assert run(*JOB, "--restart").returncode == 0
    assert OUT.read_bytes() == expected(records(3))
