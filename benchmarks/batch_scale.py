"""`compend batch` on many chats: beside the library, on two workers, killed ten times, and on Dask.

It takes 20,000 chats, or as many as COMPEND_BENCHMARK_CHATS says, and five times as many to see
whether memory stays flat.
"""

import gc
import gzip
import hashlib
import json
import math
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.report import print_table
from compend.api import Summarizer
from compend.document import Record
from compend.readers import read_records
from experiments.corpora import Corpora

_WORDS, _PARTITIONS, _KILLS = 40, 4, 10
_TURN_SECONDS = 0.5
_LONGER = 5
_MOST_GROWTH = 1.1  # of memory, in the second half of the long run
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Chats(NamedTuple):
    count: int
    folder: Path
    whole: Path  # one file of them
    parts: Path  # a folder of the same, in several files


@dataclass
class Watched:
    seconds: float = 0.0
    parent_cpu: float = 0.0
    worker_cpu: dict[int, float] = field(default_factory=dict)
    megabytes: list[float] = field(default_factory=list)  # of all its processes, as time passed

    @property
    def cpu(self) -> float:
        return self.parent_cpu + sum(self.worker_cpu.values())

    def peak(self, share: float) -> float:
        """The most memory held in this share of the run, from its start."""
        return max(self.megabytes[: max(1, round(share * len(self.megabytes)))])


def run(corpora: Corpora, chats: int | None = None) -> None:
    chats = chats or int(os.environ.get("COMPEND_BENCHMARK_CHATS", 20_000))
    with _written(corpora, chats) as written:
        _beside_the_library(written)
        _ways_to_run(written)
    with _written(corpora, _LONGER * chats) as written:
        _memory(written)


def _beside_the_library(chats: Chats) -> None:
    """They take turns, so that a change in the machine's pace hits both alike.

    Only the library's calls are timed, and all of the batch, from its start.
    """
    summarize, output = Summarizer(words=_WORDS).summarize_record, chats.folder / "rows.jsonl"
    records = [each for each in read_records(chats.whole) if isinstance(each, Record)]
    summarize(records[0])  # loads what it needs
    waiting, library = iter(records), 0.0
    gc.freeze()  # or the library would pay for collecting among all those records

    def take_turn(seconds: float) -> float:
        begun = time.process_time()
        for record in waiting:
            summarize(record)
            if time.process_time() - begun > seconds:
                break
        return time.process_time() - begun

    before = _cpu_of_ended_children()
    with _batch(chats.whole, output, "--workers", 1) as process:
        while _runs_on(process, _TURN_SECONDS):
            with _suspended(process):
                library += take_turn(_TURN_SECONDS)
    library += take_turn(math.inf)
    gc.unfreeze()
    cpu = {"the library": library, "`batch`, all its processes": _cpu_of_ended_children() - before}
    _consume([output], chats.count)
    print_table(
        [f"{chats.count:,} chats, {_WORDS} words", "CPU ms a chat", "times the library's"],
        [[name, f"{1000 * s / chats.count:.2f}", f"{s / library:.2f}"] for name, s in cpu.items()],
    )


def _ways_to_run(chats: Chats) -> None:
    folder, runs, digests = chats.folder, {}, {}
    for label, workers in (("one worker", 1), ("two workers", 2)):
        output = folder / f"{workers}.jsonl"
        runs[label] = _watch(_batch(chats.whole, output, "--workers", workers))
        digests[label] = _consume([output], chats.count)
    kills = _run_with_kills(chats.whole, folder / "killed.jsonl", chats.count)
    digests[f"killed {kills} times"] = _consume([folder / "killed.jsonl"], chats.count)
    with _cluster(folder) as address:
        _watch(_batch(chats.parts, folder / "dask", "--scheduler", address))
    digests["Dask, two workers"] = _consume(sorted(folder.glob("dask/*.jsonl")), chats.count)

    print_table(
        [
            *(f"{chats.count:,} chats", "seconds", "chats a second", "CPU seconds"),
            *("parent's share of CPU", "peak MB"),
        ],
        [
            [
                *(label, f"{each.seconds:.1f}", f"{chats.count / each.seconds:,.0f}"),
                *(f"{each.cpu:.1f}", f"{each.parent_cpu / each.cpu:.1%}", f"{each.peak(1):.0f}"),
            ]
            for label, each in runs.items()
        ],
    )
    one, two = runs.values()
    # On two free cores, a lone worker's parent runs beside it, and two workers share with theirs.
    by_cpu = (one.cpu - one.parent_cpu) / (two.cpu / 2)
    print(
        f"Two workers against one: {one.seconds / two.seconds:.2f} times as fast by the clock; "
        f"their CPU times allow {by_cpu:.2f} on two free cores.\n"
    )
    print_table(["run", "SHA-256 of its rows"], digests.items())
    if len(set(digests.values())) > 1:
        raise SystemExit("The outputs differ.")


def _memory(chats: Chats) -> None:
    output = chats.folder / "rows.jsonl"
    watched = _watch(_batch(chats.whole, output, "--workers", 2))
    _consume([output], chats.count)
    peaks = {f"peak MB by {share:.0%} of the run": watched.peak(share) for share in (0.25, 0.5, 1)}
    print_table([f"{chats.count:,} chats", *peaks], [["two workers", *map(round, peaks.values())]])
    if watched.peak(1) > _MOST_GROWTH * watched.peak(0.5):
        raise SystemExit("Memory was still growing in the second half of the run.")


@contextmanager
def _written(corpora: Corpora, count: int) -> Iterator[Chats]:
    """Each chat has a new word, so that no cache levels off for want of them."""
    with gzip.open(corpora.path("tweetsumm.train"), "rt", encoding="utf-8") as stream:
        originals = [json.loads(line)["documents"][0]["turns"] for line in stream]
    with TemporaryDirectory() as name:
        folder = Path(name)
        chats = Chats(count, folder, folder / "chats.jsonl.gz", folder / "parts")
        chats.parts.mkdir()
        for part in range(_PARTITIONS):
            indices = range(count * part // _PARTITIONS, count * (part + 1) // _PARTITIONS)
            lines = "".join(_line(index, originals[index % len(originals)]) for index in indices)
            packed = gzip.compress(lines.encode(), compresslevel=1)
            (chats.parts / f"{part}.jsonl.gz").write_bytes(packed)
            with chats.whole.open("ab") as joined:
                joined.write(packed)
        yield chats


def _line(index: int, original: list[dict]) -> str:
    first, *rest = original
    turns = [first | {"text": f"{first['text']} Order X{index}."}, *rest]
    return json.dumps({"id": str(index), "documents": [{"turns": turns}]}) + "\n"


def _batch(source: Path, output: Path, *options: object) -> psutil.Popen:
    arguments = map(str, ["batch", source, "-o", output, "--words", _WORDS, *options])
    return psutil.Popen([sys.executable, "-m", "compend", *arguments], stderr=subprocess.PIPE)


def _runs_on(process: psutil.Popen, seconds: float) -> bool:
    """Whether it is still running after so long. Its failure ends the benchmark."""
    try:
        _, errors = process.communicate(timeout=seconds)
    except subprocess.TimeoutExpired:
        return True
    if process.returncode:
        raise SystemExit(errors.decode())
    return False


@contextmanager
def _suspended(process: psutil.Popen) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(psutil.NoSuchProcess):
            for each in (process, *process.children()):
                each.suspend()
                stack.callback(each.resume)
        yield


def _cpu_of_ended_children() -> float:
    """It includes that of their own children, as a batch waits for its workers."""
    times = os.times()
    return times.children_user + times.children_system


def _watch(process: psutil.Popen) -> Watched:
    watched, began = Watched(), time.monotonic()
    while _runs_on(process, 0.2):
        with suppress(psutil.NoSuchProcess):
            workers = process.children()
            watched.parent_cpu = sum(process.cpu_times()[:2])
            watched.worker_cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in workers}
            resident = sum(each.memory_info().rss for each in (process, *workers))
            watched.megabytes.append(resident / 1e6)
    watched.seconds = time.monotonic() - began
    return watched


def _run_with_kills(source: Path, output: Path, chats: int) -> int:
    """Kills come a random time after a random share is saved. Gives how many found it running."""
    chance, kills = random.Random(0), 0
    progress = output.with_name(f".{output.name}.progress")
    for saved in sorted(chance.sample(range(chats * 3 // 4), _KILLS)):
        with _batch(source, output, "--workers", chance.choice((1, 2))) as process:
            partial = output.with_name(f"{output.name}.partial")
            before = partial.stat().st_mtime_ns if partial.exists() else None
            while process.poll() is None and not (
                partial.exists()
                and partial.stat().st_mtime_ns != before
                and json.loads(progress.read_text())["records"] > saved
            ):
                time.sleep(0.02)
            time.sleep(chance.uniform(0, 0.2))
            if process.poll() is None:
                process.kill()
                kills += 1
    _watch(_batch(source, output))
    return kills


@contextmanager
def _cluster(folder: Path) -> Iterator[str]:
    with ExitStack() as stack:

        def start(*arguments: object) -> None:
            command = [sys.executable, "-m", "dask", *map(str, arguments), *_LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)

        note = folder / "scheduler.json"
        start("scheduler", "--port", 0, "--scheduler-file", note)
        while not (note.exists() and note.read_text().endswith("}")):
            time.sleep(0.1)
        address = json.loads(note.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", folder)
        yield address


def _consume(paths: Iterable[Path], chats: int) -> str:
    """The digest of these files' rows. They are then removed, to spare the disk."""
    digest, rows = hashlib.sha256(), 0
    for path in paths:
        with path.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
                rows += block.count(b"\n")
        path.unlink()
    if rows != chats:
        raise SystemExit(f"{chats:,} chats gave {rows:,} rows.")
    return digest.hexdigest()[:16]
