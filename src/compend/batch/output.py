"""An output file that can be resumed, and that has its name only once it is whole.

Rows are appended to NAME.partial, as JSON Lines. The progress file says how many of its bytes have
reached the disk, and a resumed run cuts off the rest. The last checkpoint is saved before the file
takes its name, so at no moment is there a file of ours that the progress file does not account for.
"""

import codecs
import glob
import gzip
import os
import shutil
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from compend.batch.checkpoint import START_OVER, Checkpoint
from compend.batch.formats import check_available, format_named, write_rows
from compend.batch.ids import named
from compend.batch.rows import Row
from compend.errors import CompendError, InputError, OptionError
from compend.files import reporting_write_errors, write_atomically
from compend.readers.reach import Reach

_SAVE_SECONDS = 0.5


def progress_name(output_name: str) -> str:
    return f".{output_name}.progress"


class Output:
    def __init__(self, path: Path, name: str | None = None, *, waits: bool = False) -> None:
        """`name` is for messages. With `waits`, another run's lock is waited for, not an error."""
        self.name, self._waits = name or str(path), waits
        self.is_gzipped = path.suffix.lower() == ".gz"
        self._format_named = format_named(path.name)
        self.format = self._format_named or "jsonl"
        self.path = path.resolve()
        self.partial = self.path.with_name(f"{self.path.name}.partial")
        self.progress = self.path.with_name(progress_name(self.path.name))
        self._lock = self.path.with_name(f".{self.path.name}.lock")

    def check_apart(self, inputs: Reach) -> None:
        for path in (self.path, self.partial, self.progress, self._lock):
            inputs.check_apart(path)

    def check_usable(self, restart: bool) -> None:
        """Refuse a name that would mislead, and a link where a working file goes."""
        # The first release took any name, and a job that it began is finished as it was begun.
        is_begun = self.progress.exists() and (self.partial.exists() or self.path.exists())
        if not self._format_named and (restart or not is_begun):
            raise OptionError(
                f"{self.name}: a batch cannot be written under that extension. End the name in "
                ".jsonl, .csv (which Excel opens) or .parquet. Add .gz to gzip the first two."
            )
        check_available(self.format)
        for path in (self.partial, self.progress, self._lock):
            if path.is_symlink():
                raise OptionError(f"{path} is a link, and a batch needs that name. Remove it.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go of the lock when a run dies."""
        with reporting_write_errors(self.name, "Mend that, and the same command will resume."):
            try:
                with FileLock(self._lock, blocking=self._waits):
                    yield
            except Timeout:
                raise OptionError(
                    f"{self.name} is being written by another run. Wait for it, or stop it."
                ) from None

    def resume(self, job: Checkpoint) -> Checkpoint:
        """How far this job has come. Refuses if the files hold anything else of value."""
        has_output, has_partial = _has_bytes(self.path), _has_bytes(self.partial)
        if not (has_output or has_partial):
            return job
        if not self.progress.exists():
            raise self._foreign(self.path if has_output else self.partial)
        saved = Checkpoint.from_bytes(self.progress.read_bytes(), self.progress)
        if has_output and not (saved.finished and self._holds(self.path, saved)):
            raise self._foreign(self.path)
        # Where nothing has succeeded there is nothing to lose, and the cause may be mended by now.
        if saved.failed == saved.records:
            return job
        saved.check_same_job(job, self.name)
        if has_partial and not self._holds(self.partial, saved):
            raise InputError(f"{self.partial} has been changed since it was written. {START_OVER}")
        return saved.carried_on_by(job)

    def set_ids_apart(self, saved: Checkpoint, names: Iterable[str | None]) -> Checkpoint:
        """Rewrite the ids of the rows so far. `names` has the `JobEntry.file` of each row."""
        path = self.partial if self.partial.exists() else self.path
        with write_atomically(path) as stream, path.open("rb") as lines:
            stream.writelines(map(named, names, lines))
        size, crc = _size_and_crc(path)
        saved = saved._replace(size=size, crc=crc, ids_apart=True)
        saved.save(self.progress)
        return saved

    def write(self, saved: Checkpoint, rows: Iterable[Row]) -> Checkpoint:
        """Append rows, and save how far they got, however they end."""
        if not saved.records:
            for path in filter(Path.exists, (self.path, self.partial)):
                # Emptied, which keeps its permissions, but not in place, for its other hard links.
                with write_atomically(path):
                    pass
            saved.save(self.progress)

        def save() -> None:
            stream.flush()
            os.fsync(stream.fileno())
            saved.save(self.progress)

        with self.partial.open("ab") as stream:
            if self.path.exists():
                shutil.copymode(self.path, self.partial)
                self.path.unlink()
            stream.truncate(saved.size)
            due = 0.0
            try:
                for row in rows:
                    stream.write(row.line)
                    # All at once, so that Ctrl-C cannot come between the counts.
                    saved = saved._replace(
                        records=saved.records + 1,
                        failed=saved.failed + row.failed,
                        size=saved.size + len(row.line),
                        crc=zlib.crc32(row.line, saved.crc),
                        piped_crc=row.piped_crc,
                    )
                    if time.monotonic() > due:
                        save()
                        due = time.monotonic() + _SAVE_SECONDS
            except (KeyboardInterrupt, CompendError):
                with suppress(OSError, CompendError):
                    save()
                raise
            saved = saved._replace(finished=True)
            save()
        return saved

    def publish(self, saved: Checkpoint) -> None:
        """Give the finished rows their name."""
        if self.partial.exists():
            if _has_bytes(self.path) and not self._holds(self.path, saved):
                raise OptionError(
                    f"{self.name} has been made by something else while the job ran. "
                    "Move it away, and the same command will finish."
                )
            if self.is_gzipped or self.format != "jsonl":
                self._convert(saved)
            else:
                self.partial.replace(self.path)
        elif not self.path.exists():
            raise InputError(f"{self.partial} was removed while the job ran. Run it again.")
        # Drafts that a killed run left.
        for name in (self.path.name, self.partial.name, self.progress.name):
            for draft in self.path.parent.glob(f".{glob.escape(name)}.{'[0-9a-f]' * 8}.tmp"):
                draft.unlink()

    def _convert(self, saved: Checkpoint) -> None:
        """Make the table or gzip file, in one pass, so that stopping a run changes no byte."""
        with self.partial.open("rb") as lines, write_atomically(self.path) as draft:
            shutil.copymode(self.partial, draft.name)
            packing: Any = nullcontext(draft)
            if self.is_gzipped:
                packing = gzip.GzipFile("", "wb", compresslevel=4, fileobj=draft, mtime=0)
            with packing as stream:
                # Without a byte order mark, Excel reads a file in the local code page.
                if self.format == "csv" and not all(map(bytes.isascii, lines)):
                    stream.write(codecs.BOM_UTF8)
                lines.seek(0)
                write_rows(self.format, lines, stream, has_notes=saved.has_notes)
            if self.format != "jsonl":
                draft.flush()
                saved._replace(table_crc=_size_and_crc(Path(draft.name))[1]).save(self.progress)
        self.partial.unlink()

    def _holds(self, path: Path, saved: Checkpoint) -> bool:
        """Whether a file begins with the saved rows, and, if the job is finished, ends there."""
        if saved.table_crc and path == self.path:
            return _size_and_crc(path)[1] == saved.table_crc
        opener = gzip.open if self.is_gzipped and path == self.path else open
        most = sys.maxsize if saved.finished else saved.size
        try:
            return _size_and_crc(path, opener, most) == (saved.size, saved.crc)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            return False

    def _foreign(self, path: Path) -> OptionError:
        name = self.name if path == self.path else path
        return OptionError(f"{name} exists, and is not as a batch left it. {START_OVER}")


def _size_and_crc(path: Path, opener: Any = open, most: int = sys.maxsize) -> tuple[int, int]:
    """The size and checksum of a file, or of its first `most` bytes."""
    size = crc = 0
    with opener(path, "rb") as stream:
        while block := stream.read(min(most - size, 1 << 20)):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return size, crc


def _has_bytes(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
