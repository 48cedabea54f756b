"""One batch on one machine: to a stream, or to a file that can be resumed."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from compend.batch.checkpoint import Checkpoint, other_input
from compend.batch.chunks import rows_in_order
from compend.batch.formats import check_available, format_named, write_rows
from compend.batch.job import Job, JobEntry
from compend.batch.output import Output
from compend.batch.rows import Row, summarizer_with
from compend.errors import CompendError, OptionError
from compend.files import check_writable, is_stream, reporting_write_errors, write_atomically
from compend.progress import Progress, silent
from compend.workers import Pool

# If none of this many opening records succeeds, and the options failed any, the job is refused.
_TRIAL_RECORDS = 100


class RecordCounts(NamedTuple):
    records: int
    failed: int
    earlier: int = 0  # how many of the records an earlier run had done
    unmasked: int = 0  # how many of those it did before there was masking


def on_this_machine(
    job: Job, output: str | None, workers: int, progress: Progress, *, restart: bool
) -> RecordCounts:
    """With no `output`, the rows go to standard output."""
    if not output:
        return _to_stream(job, None, workers, progress)
    if output.endswith(("/", os.sep)):
        raise OptionError(f"{output}: -o needs the name of a file, unless --scheduler is given.")
    check_writable(path := Path(output))
    if is_stream(path):
        return _to_stream(job, path, workers, progress)
    with reporting_write_errors(output):
        file = Output(path)
        file.check_apart(job.reach())
        return to_file(job, file, workers, progress, restart=restart)


def _to_stream(job: Job, path: Path | None, workers: int, progress: Progress) -> RecordCounts:
    counts: Counter[bool] = Counter()

    def counted(rows: Iterable[Row]) -> Iterator[bytes]:
        for row in rows:
            counts[row.failed] += 1
            yield row.line

    format = format_named(path.name if path else "") or "jsonl"
    check_available(format)
    with write_atomically(path) as stream:
        # Only a file can be an input too, and asking walks every input folder.
        if os.path.isfile(stream.fileno()) and job.reach().opens(stream.fileno()):  # noqa: PTH113
            raise OptionError(
                f"{path or 'Standard output'} is also an input, so the rows would be read again. "
                "Send them somewhere else."
            )
        with _summarizing(job, job.entries(), workers, progress) as rows:
            write_rows(format, counted(rows), stream)
    return RecordCounts(counts.total(), counts[True])


def to_file(
    job: Job,
    output: Output,
    workers: int,
    progress: Progress = silent,
    *,
    restart: bool = False,
    has_notes: bool = True,
) -> RecordCounts:
    """Begin the job, or go on from where it stopped."""
    output.check_usable(restart)
    blank = Checkpoint(job.input_digest(), job.settings(), has_notes=has_notes)
    with output.locked():
        saved = blank if restart else output.resume(blank)
        earlier, entries = saved.records, job.entries()
        done = _skipping_done(entries, saved, output.name)
        # The first release let ids of different files collide. Its rows are renamed unless the
        # whole job is finished, which one finished partition does not show.
        if not saved.ids_apart and (job.is_part or not saved.finished):
            saved = output.set_ids_apart(saved, done)
        elif job.is_piped or not saved.finished:
            deque(done, maxlen=0)
        if not saved.finished:
            with _summarizing(job, entries, workers, progress, earlier) as rows:
                saved = output.write(saved, rows)
        output.publish(saved)
    return RecordCounts(saved.records, saved.failed, earlier, saved.unmasked)


def _skipping_done(
    entries: Iterator[JobEntry], saved: Checkpoint, output: str
) -> Iterator[str | None]:
    """Take the entries already done, giving the `file` of each. Refuse a pipe that has changed."""
    crc = 0
    for entry in islice(entries, saved.records):
        crc = entry.piped_crc
        yield entry.file
    if crc != saved.piped_crc or (saved.finished and next(entries, None)):
        raise other_input(output)


@contextmanager
def _summarizing(
    job: Job, entries: Iterator[JobEntry], workers: int, progress: Progress, earlier: int = 0
) -> Iterator[Iterable[Row]]:
    """The rows, from workers that end with the block."""
    with closing(Pool(workers, partial(summarizer_with, job.options))) as pool:
        rows, total = rows_in_order(pool, entries, job.is_surely_large, job.options.mask), None
        # Before anything is written, so that a job that cannot begin leaves the files as they were.
        rows = rows if earlier else _after_trial(rows)
        # Counting reads the input an extra time, which only a bar on this machine is worth.
        if progress is not silent and not (job.is_piped or job.reading.opener):
            with suppress(CompendError):  # the job will come to it, with the rows before it written
                total = sum(1 for _ in progress(job.scan(), "Counting")) - earlier
        yield progress(rows, f"Resuming after {earlier:,}" if earlier else "Summarizing", total)


def _after_trial(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows, unless the options seem to suit no record, which is one error and not many."""
    opening = []
    for row in islice(rows, _TRIAL_RECORDS):
        opening.append(row)
        if not row.failed:
            break
    else:
        if unsuited := next((row.unsuited for row in opening if row.unsuited), None):
            raise OptionError(unsuited)
    return chain(opening, rows)
