"""What a cluster's workers do: divide a folder into its files, and run each as one local batch."""

import hashlib
import json
import os
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from statistics import mode
from tempfile import TemporaryDirectory
from typing import IO, Any

from compend.batch.checkpoint import Checkpoint
from compend.batch.formats import check_available, format_named
from compend.batch.ids import FileIds, Shared
from compend.batch.job import Job
from compend.batch.local import RecordCounts, to_file
from compend.batch.output import Output, progress_name
from compend.errors import InputError, OptionError, import_extra
from compend.progress import Progress
from compend.readers import is_hidden
from compend.readers.paths import name_of

_WHOLE = "_SUCCESS"  # as Spark and Hadoop mark a finished folder
_FOLDER_PROGRESS = progress_name("folder")


@dataclass(frozen=True)
class Partition:
    """A job of one file, and the URL of its output."""

    job: Job
    target: str
    restart: bool = False
    has_notes: bool = True  # as its folder was begun, since the parts are one table

    def ids(self) -> FileIds:
        return self.job.ids_in(self.job.paths[0])

    def sharing(self, shared: Shared) -> "Partition":
        """This partition, told which of its ids the others have too."""
        name = name_of(self.job.paths[0])
        return replace(self, job=replace(self.job, shared={name: shared.get(name, b"")}))

    def run(self, progress: Progress) -> RecordCounts:
        with _storage(self.target) as (storage, target):
            storage.makedirs(posixpath.dirname(target), exist_ok=True)
            with _on_disk(storage, target, self.target) as output:
                return to_file(
                    self.job, output, 1, progress, restart=self.restart, has_notes=self.has_notes
                )


def located(name: str) -> str:
    """A URL unchanged, or a path made absolute."""
    return name if "://" in name else Path(name).resolve().as_posix()


def plan(job: Job, source: str, target: str, restart: bool) -> list[Partition]:
    if f"{target}/".startswith(f"{source.rstrip('/')}/") or source.startswith(f"{target}/"):
        raise OptionError(f"{target} overlaps the input, {source}. Name an output apart from it.")
    with _storage(source) as (storage, root):
        if storage.isfile(root):
            _check_apart(job, source, [target])
            return [Partition(_reading_from(source, job), target, restart)]
        sizes = {posixpath.relpath(path, root): size for path, size in _files(storage, root, set())}
    names = sorted(name for name in sizes if not any(map(is_hidden, name.split("/"))))
    if not names:
        raise InputError(f"{source}: the workers find no files there. Check that they can read it.")
    if job.reading.group_by and len(names) > 1:
        raise OptionError(
            "--group-by cannot join rows from several files on a cluster. Leave out --scheduler."
        )
    # As in Spark, a folder named "summaries.parquet" is one table, in parts.
    format = format_named(target.removesuffix(".gz")) or "jsonl"
    check_available(format)
    outputs = [f"{posixpath.splitext(name.removesuffix('.gz'))[0]}.{format}" for name in names]
    if len(set(outputs)) < len(outputs):
        raise InputError(
            f"Two files in {source} would both be written to {mode(outputs)}. Rename one."
        )
    listing = json.dumps([(name, sizes[name]) for name in names]).encode()
    _check_apart(job, source, [posixpath.join(target, output) for output in outputs])
    settings = job.settings() | ({} if format == "jsonl" else {"output": format})
    blank = Checkpoint(hashlib.sha256(listing).hexdigest(), settings)
    has_notes = _claim(target, blank, outputs, restart).has_notes
    partitions = []
    for name, output in zip(names, outputs, strict=True):
        part = replace(job, paths=[os.path.join(job.paths[0], name)], is_part=True)  # noqa: PTH118
        part = _reading_from(posixpath.join(source, name), part)
        partitions.append(Partition(part, posixpath.join(target, output), has_notes=has_notes))
    return partitions


def _reading_from(url: str, job: Job) -> Job:
    """A job whose one file keeps the name that the user gave it, and is read from a URL."""
    return replace(job, reading=replace(job.reading, opener=partial(_open, url)))


def _open(url: str, name: str) -> IO[bytes]:
    with _storage(url) as (storage, path):
        return storage.open(path, "rb")


def mark_whole(folder: str) -> None:
    with _storage(folder) as (storage, root):
        storage.pipe_file(f"{root}/{_WHOLE}", b"")


def _files(storage: Any, folder: str, visited: set[str]) -> Iterator[tuple[str, int]]:
    """Paths and sizes. Links to folders are followed once each, as the readers follow them."""
    visited.add(os.path.realpath(folder))
    for path, facts in storage.find(folder, detail=True).items():
        if not (facts.get("islink") and storage.isdir(path)):
            yield path, facts["size"]
        elif os.path.realpath(path) not in visited:
            yield from _files(storage, path, visited)


def _check_apart(job: Job, source: str, targets: list[str]) -> None:
    """Refuse an output that a link makes an input too. Only local paths can be links."""
    inputs = replace(job, paths=_local_paths([source])).reach()
    for target in _local_paths(targets):
        Output(Path(target)).check_apart(inputs)


def _local_paths(urls: list[str]) -> list[str]:
    paths = []
    for url in urls:
        with _storage(url) as (storage, path):
            paths += [path] if "file" in storage.protocol else []
    return paths


def _claim(folder: str, job: Checkpoint, outputs: list[str], restart: bool) -> Checkpoint:
    """Mark the folder as this job's, so that two jobs' partitions never mix. Gives the mark."""
    with _storage(folder) as (storage, root):
        if storage.isfile(root):
            raise OptionError(f"{folder} is a file, and a folder of partitions gives a folder.")
        present = set(storage.find(root))
        marker, whole = f"{root}/{_FOLDER_PROGRESS}", f"{root}/{_WHOLE}"
        work = {path for path in present if _progress_of(path.removesuffix(".partial")) in present}
        if restart:
            for path in work | (present & {f"{root}/{name}" for name in outputs}):
                storage.rm_file(path)
        elif marker not in present and not all(is_hidden(PurePath(p).name) for p in present):
            raise OptionError(
                f"{folder} holds files that no batch wrote. Name an empty folder, or add --restart."
            )
        if work and marker in present and not restart:
            begun = Checkpoint.from_bytes(storage.cat_file(marker), marker)
            begun.check_same_job(job, folder)
            job = begun
        else:
            storage.makedirs(root, exist_ok=True)
            storage.pipe_file(marker, job.to_bytes())
        if whole in present:
            storage.rm_file(whole)
    return job


@contextmanager
def _on_disk(storage: Any, target: str, name: str) -> Iterator[Output]:
    """Other storage cannot append, so there a partition is worked on here and sent when whole."""
    if "file" in storage.protocol:
        yield Output(Path(target), name, waits=True)
        return
    with TemporaryDirectory() as folder:
        output = Output(Path(folder, posixpath.basename(target)), name)
        for remote, local in ((target, output.path), (_progress_of(target), output.progress)):
            if storage.exists(remote):
                storage.get_file(remote, str(local))
        fetched = output.path.exists() and output.progress.exists() and output.progress.read_bytes()
        yield output
        if output.progress.read_bytes() != fetched:
            if storage.exists(target):
                storage.rm_file(target)
            storage.put_file(str(output.progress), _progress_of(target))
            storage.put_file(str(output.path), f"{target}.partial")
            storage.mv(f"{target}.partial", target)


def _progress_of(output: str) -> str:
    folder, name = posixpath.split(output)
    return posixpath.join(folder, progress_name(name))


@contextmanager
def _storage(url: str) -> Iterator[tuple[Any, str]]:
    """A URL's file system, and its path there."""
    fsspec = import_extra("fsspec", extra="cluster", purpose="--scheduler")
    try:
        yield fsspec.url_to_fs(url)
    except (OSError, ImportError, ValueError) as error:
        raise InputError(f"{url}: a worker cannot use it ({error}).") from error
