"""A real scheduler and real workers, which sitecustomize.py keeps to loopback."""

import gzip
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import fsspec
import psutil
import pyarrow
import pyarrow.parquet
import pytest
from batch.jobs import expected, is_gone, lines, pids, records, run_apart, until

from compend import CompendError
from compend.batch import partitions
from compend.batch.job import Job
from compend.options import Options
from compend.progress import silent
from compend.readers import ReadOptions

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory, environment):
    home, processes = tmp_path_factory.mktemp("dask"), []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes.append(subprocess.Popen(command, cwd=home, env=os.environ | environment, **quiet))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        note = home / "address.json"
        until(lambda: note.exists() and note.read_text().endswith("}"))
        address = json.loads(note.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", home)
        yield address
    finally:
        for process in processes:
            process.kill()
            process.wait()


def outputs(folder="out"):
    return b"".join(path.read_bytes() for path in sorted(Path(folder).rglob("*.jsonl")))


def test_a_folder_gives_the_rows_that_it_gives_here(scheduler, run):
    Path("in/deeper").mkdir(parents=True)
    Path("in/a.jsonl.gz").write_bytes(gzip.compress(lines(records(9, bug=2))))
    table = pyarrow.table({"text": ["The kiln was fired.", "The glaze ran."]})
    pyarrow.parquet.write_table(table, "in/deeper/b.parquet")
    Path("in/c.jsonl").write_bytes(lines(records(1)))  # whose id the first file has too
    Path("in/empty.jsonl").touch()
    Path("in/_SUCCESS").touch()
    job = ("in", "-o", "out", "--scheduler", scheduler)
    done = run_apart(*job)
    assert (done.returncode, outputs()) == (1, run("in").stdout)
    assert "Summarized 11 of 13 records. 2 failed" in done.stderr
    assert b'"in/c.jsonl:r-0"' in outputs()
    assert Path("out/_SUCCESS").exists()
    assert "other options (--lang)" in run_apart(*job, "--lang", "en").stderr


def test_a_stopped_client_stops_its_tasks(scheduler, signals, start):
    Path("in.jsonl").write_bytes(lines(records(20_000, "slow")))
    (signals / "slow").touch()
    process = start("in.jsonl", "-o", "out.jsonl", "--scheduler", scheduler)
    until(Path("out.jsonl.partial").exists)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.stderr.read()
    until(lambda: all(map(is_gone, pids(signals, "worker"))))
    assert not Path("out.jsonl").exists()


def test_a_worker_killed_part_way_loses_nothing(scheduler, signals, start):
    parts = [records(40, "a", stall=20), records(10, "b")]
    Path("in").mkdir()
    for number, values in enumerate(parts):
        Path(f"in/{number}.jsonl").write_bytes(lines(values))
    (signals / "stall").touch()
    process = start("in", "-o", "out", "--scheduler", scheduler)
    [stalled] = until(lambda: pids(signals, "stalled"))
    progress = Path("out/.0.jsonl.progress")
    until(lambda: progress.exists() and json.loads(progress.read_text())["records"])
    assert not Path("out/_SUCCESS").exists()
    psutil.Process(stalled).parent().kill()
    until(lambda: is_gone(stalled))
    (signals / "stall").unlink()
    assert b"Summarized 50 of 50 records. An earlier run had done" in process.stderr.read()
    assert outputs() == expected(parts[0] + parts[1])


def test_a_scheduler_that_is_down_gets_a_message(monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "0.1s")
    Path("in.jsonl").write_bytes(lines(records(1)))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = run_apart(
            "in.jsonl", "-o", "out", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no Dask scheduler" in done.stderr


@pytest.mark.parametrize("address", ["", "inproc://127.0.0.1/1/1"])
def test_an_address_that_would_start_a_cluster_here_is_refused(address, monkeypatch, run):
    monkeypatch.setitem(sys.modules, "distributed", object())  # so that none can start
    Path("in.jsonl").write_bytes(lines(records(1)))
    assert "needs an address" in run("in.jsonl", "-o", "out", "--scheduler", address).stderr


def plan(source="in", target="out", restart=False, **reading):
    job = Job([source], ReadOptions(**reading), Options(words=12, method="lead"))
    return partitions.plan(job, partitions.located(source), partitions.located(target), restart)


def run_here(planned):
    return [partition.run(silent)[:3] for partition in planned]


def test_storage_that_is_not_a_disk(tmp_path):
    storage, root = fsspec.url_to_fs(url := f"memory://{tmp_path.name}")
    storage.pipe_file(f"{root}/in/a.jsonl", lines(records(3)))
    assert run_here(plan(f"{url}/in", f"{url}/out")) == [(3, 0, 0)]
    assert run_here(plan(f"{url}/in", f"{url}/out")) == [(3, 0, 3)]
    storage.pipe_file(f"{root}/in/a.jsonl", lines(records(3, "s")))
    with pytest.raises(CompendError, match="other input"):
        run_here(plan(f"{url}/in", f"{url}/out"))
    assert storage.cat_file(f"{root}/out/a.jsonl") == expected(records(3))


def test_two_jobs_do_not_mix_in_one_folder_and_a_restart_removes_only_outputs():
    Path("in").mkdir()
    Path("in/a.jsonl").write_bytes(lines(records(3)))
    run_here(plan())
    Path("in/a.jsonl").rename("in/b.jsonl")
    Path("out/notes.txt").write_text("mine")
    with pytest.raises(CompendError, match="other input"):
        plan()
    plan(restart=True)
    assert [path.name for path in Path("out").glob("[!.]*")] == ["notes.txt"]


def test_a_folder_named_as_a_table_holds_its_parts(tmp_path):
    Path("in").mkdir()
    for name in "ab":
        Path(f"in/{name}.jsonl").write_bytes(lines(records(1, name)))
    run_here(plan(target="out.parquet"))
    assert pyarrow.parquet.read_table("out.parquet")["id"].to_pylist() == ["a-0", "b-0"]

    storage, root = fsspec.url_to_fs(url := f"memory://{tmp_path.name}/out.csv")
    assert [run_here(plan("in/a.jsonl", url)) for _ in range(2)] == [[(1, 0, 0)], [(1, 0, 1)]]
    header, row, *_ = storage.cat_file(root).decode("utf-8-sig").split("\r\n")
    assert header.startswith("id,summary,error,matched,")
    assert row.startswith("a-0,Ferry")


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("linked", "corpus", "also an input"),
        ("linked/a.jsonl", "corpus/a.jsonl", "overlaps"),
        ("hard/a.jsonl", "corpus/a.jsonl", "also an input"),
    ],
)
def test_a_restart_never_removes_records(source, target, message):
    for folder in ("corpus", "linked", "hard"):
        Path(folder).mkdir()
    Path("corpus/a.jsonl").write_bytes(lines(records(1)))
    Path("linked/a.jsonl").symlink_to("../corpus/a.jsonl")
    Path("hard/a.jsonl").hardlink_to("corpus/a.jsonl")
    with pytest.raises(CompendError, match=message):
        plan(source, target, restart=True)
    assert Path("corpus/a.jsonl").read_bytes() == lines(records(1))


def test_links_are_followed_as_they_are_here():
    for folder in ("in", "elsewhere"):
        Path(folder).mkdir()
    Path("elsewhere/a.jsonl").write_bytes(lines(records(1)))
    Path("in/file.jsonl").symlink_to("../elsewhere/a.jsonl")
    Path("in/folder").symlink_to("../elsewhere")
    paths = [partition.job.paths for partition in plan()]
    assert paths == [["in/file.jsonl"], ["in/folder/a.jsonl"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"target": "in/out"}, "overlaps"),
        ({"target": "."}, "overlaps"),
        ({"source": "absent"}, "no files"),
        ({"source": "unknown://in"}, "cannot use it"),
        ({"source": "twins"}, "both be written"),
        ({"target": "twins"}, "no batch wrote"),
        ({"target": "twins/a.jsonl"}, "is a file"),
        ({"group_by": "shop"}, "cannot join"),
    ],
)
def test_a_plan_that_would_go_wrong_is_refused(arguments, message):
    for name in ("in/a.jsonl", "in/b.jsonl", "twins/a.jsonl", "twins/a.parquet"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(lines(records(1)))
    with pytest.raises(CompendError, match=message):
        plan(**arguments)


def test_workers_load_an_encoder_and_keep_lines(scheduler):
    from text.tiny_encoders import tiny_encoder

    Path("in.jsonl").write_bytes(lines([{"text": "The dog sat. It slept\nIt rained all day"}]))
    options = ["--method", "gain", "--query", "dog", "--split", "lines"]
    options += ["--encoder", tiny_encoder(Path("encoder").absolute())]
    done = run_apart("in.jsonl", "-o", "out.jsonl", "--scheduler", scheduler, *options)
    assert done.returncode == 0, done.stderr
    row = json.loads(Path("out.jsonl").read_bytes())
    assert row["sentences"][0]["text"] == "The dog sat. It slept"
