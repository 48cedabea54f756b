"""`compend batch` on many chats: memory, two workers against one, ten kills, and Dask.

It takes 20,000 chats, or as many as COMPEND_BENCHMARK_CHATS says.
"""

import gzip
import hashlib
import json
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

import psutil

from benchmarks.report import print_table
from experiments.corpora import Corpora

_PARTITIONS, _KILLS = 4, 10
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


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
    with TemporaryDirectory() as name:
        folder = Path(name)
        whole, parts = write_chats(corpora, chats, folder)
        runs, digests = {}, {}
        for label, workers in (("one worker", 1), ("two workers", 2)):
            output = folder / f"{workers}.jsonl"
            runs[label] = watch(batch(whole, output, "--workers", workers))
            digests[label] = consume([output], chats)
        kills = _run_with_kills(whole, folder / "killed.jsonl", chats)
        digests[f"killed {kills} times"] = consume([folder / "killed.jsonl"], chats)
        with _cluster(folder) as address:
            watch(batch(parts, folder / "dask", "--scheduler", address))
        digests["Dask, two workers"] = consume(sorted(folder.glob("dask/*.jsonl")), chats)

    print_table(
        [
            *(f"{chats:,} chats, 40 words", "seconds", "chats a second", "CPU seconds"),
            *("parent's share of CPU", "peak MB in the first quarter", "peak MB"),
        ],
        [
            [
                *(label, f"{each.seconds:.1f}", f"{chats / each.seconds:,.0f}", f"{each.cpu:.1f}"),
                f"{each.parent_cpu / each.cpu:.1%}",
                *(f"{each.peak(share):.0f}" for share in (0.25, 1)),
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


def write_chats(corpora: Corpora, count: int, folder: Path) -> tuple[Path, Path]:
    """One file, and the same in parts. Each chat has a new word, so that no cache can level off."""
    with gzip.open(corpora.path("tweetsumm.train"), "rt", encoding="utf-8") as stream:
        originals = [json.loads(line)["documents"][0]["turns"] for line in stream]
    whole, parts = folder / "chats.jsonl.gz", folder / "parts"
    parts.mkdir()
    for part in range(_PARTITIONS):
        path = parts / f"{part}.jsonl.gz"
        with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as stream:
            for index in range(count * part // _PARTITIONS, count * (part + 1) // _PARTITIONS):
                first, *rest = originals[index % len(originals)]
                turns = [first | {"text": f"{first['text']} Order X{index}."}, *rest]
                print(json.dumps({"id": str(index), "documents": [{"turns": turns}]}), file=stream)
        with whole.open("ab") as joined:
            joined.write(path.read_bytes())
    return whole, parts


def batch(source: Path, output: Path, *options: object) -> psutil.Popen:
    arguments = map(str, ["batch", source, "-o", output, "--words", 40, *options])
    return psutil.Popen([sys.executable, "-m", "compend", *arguments], stderr=subprocess.PIPE)


def watch(process: psutil.Popen) -> Watched:
    watched, began = Watched(), time.monotonic()
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            workers = process.children()
            watched.parent_cpu = sum(process.cpu_times()[:2])
            watched.worker_cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in workers}
            resident = sum(each.memory_info().rss for each in (process, *workers))
            watched.megabytes.append(resident / 1e6)
        with suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=0.2)
    watched.seconds = time.monotonic() - began
    if process.returncode:
        raise SystemExit(process.communicate()[1].decode())
    return watched


def _run_with_kills(source: Path, output: Path, chats: int) -> int:
    """Kills come a random time after a random share is saved. Gives how many found it running."""
    chance, kills = random.Random(0), 0
    progress = output.with_name(f".{output.name}.progress")
    for saved in sorted(chance.sample(range(chats * 3 // 4), _KILLS)):
        with batch(source, output, "--workers", chance.choice((1, 2))) as process:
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
    watch(batch(source, output))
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


def consume(paths: Iterable[Path], chats: int) -> str:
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
