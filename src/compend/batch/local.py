"""One batch on one machine: to a stream, or to a file that can be resumed."""

import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO

from compend.batch.checkpoint import Checkpoint, other_input
from compend.batch.job import Item, Job
from compend.batch.output import Output
from compend.batch.pool import Pool
from compend.batch.rows import Row, Tally
from compend.errors import CompendError, OptionError
from compend.progress import Progress, silent

# If none of this many opening records succeeds, the options are blamed where they may be.
_TRIAL_RECORDS = 100


def to_stream(job: Job, stream: IO[bytes], workers: int, progress: Progress = silent) -> Tally:
    records = failed = 0
    with Pool(job, workers) as pool:
        for row in _shown(_after_trial(pool.rows(job.items())), job, 0, progress):
            stream.write(row.line)
            records, failed = records + 1, failed + row.failed
    stream.flush()
    return Tally(records, failed)


def to_file(
    job: Job,
    output: Output,
    workers: int,
    progress: Progress = silent,
    *,
    restart: bool = False,
    at_each_row: Callable[[], None] = lambda: None,
) -> Tally:
    """Begin the job, or go on from where it stopped."""
    blank = Checkpoint(job.input_digest(), job.settings())
    # A pipe is known only by what has come through it, so each row goes with a checksum of that.
    crcs: deque[int] = deque()

    def with_crcs(rows: Iterable[Row]) -> Iterator[tuple[Row, int]]:
        for row in rows:
            at_each_row()
            yield row, crcs.popleft() if crcs else 0

    with output.locked():
        saved = blank if restart else output.resume(blank)
        earlier, items = saved.records, job.items()
        if job.is_piped:
            items = _noting_crcs(items, crcs)
            _skip_piped(items, crcs, saved, output.name)
        if not saved.finished:
            with Pool(job, workers) as pool:
                rows = pool.rows(items if job.is_piped else islice(items, earlier, None))
                # A job that cannot begin leaves the files as they were, even with `restart`.
                rows = rows if earlier else _after_trial(rows)
                saved = output.write(saved, with_crcs(_shown(rows, job, earlier, progress)))
        output.publish(saved)
    return Tally(saved.records, saved.failed, earlier)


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


def _shown(rows: Iterator[Row], job: Job, earlier: int, progress: Progress) -> Iterable[Row]:
    total = None
    if progress is not silent and not job.is_piped:
        try:
            total = sum(1 for _ in progress(job.items(), "Counting")) - earlier
        except CompendError:  # the job will come to it, with the rows before it written
            total = None
    return progress(rows, f"Resuming after {earlier:,}" if earlier else "Summarizing", total)


def _noting_crcs(items: Iterator[Item], crcs: deque[int]) -> Iterator[Item]:
    crc = 0
    for item in items:
        crc = zlib.crc32(repr(item).encode(errors="backslashreplace"), crc)
        crcs.append(crc)
        yield item


def _skip_piped(items: Iterator[Item], crcs: deque[int], saved: Checkpoint, name: str) -> None:
    crc = 0
    for _ in islice(items, saved.records):
        crc = crcs.popleft()
    if crc != saved.piped_crc or (saved.finished and next(items, None)):
        raise other_input(name)
