"""One batch on one machine: to a stream, or to a file that can be resumed."""

import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO

from compend.batch.checkpoint import Checkpoint, other_input
from compend.batch.formats import Format, check_available, write_rows
from compend.batch.ids import named
from compend.batch.job import Item, Job, Named
from compend.batch.output import Output
from compend.batch.pool import Pool
from compend.batch.rows import RecordCounts, Row
from compend.errors import CompendError, OptionError
from compend.progress import Progress, silent

# If none of this many opening records succeeds, the options are blamed where they may be.
_TRIAL_RECORDS = 100


def to_stream(
    job: Job, stream: IO[bytes], format: Format, workers: int, progress: Progress = silent
) -> RecordCounts:
    counts: Counter[bool] = Counter()

    def counted(rows: Iterable[Row]) -> Iterator[bytes]:
        for row in rows:
            counts[row.failed] += 1
            yield row.line

    check_available(format)
    with Pool(job, workers) as pool:
        rows = _shown(_after_trial(_rows(pool, job.named_items())), job, 0, progress)
        write_rows(format, counted(rows), stream)
    stream.flush()
    return RecordCounts(counts.total(), counts[True])


def to_file(
    job: Job,
    output: Output,
    workers: int,
    progress: Progress = silent,
    *,
    restart: bool = False,
    at_each_row: Callable[[], None] = lambda: None,
) -> RecordCounts:
    """Begin the job, or go on from where it stopped."""
    output.check_usable(restart)
    blank = Checkpoint(job.input_digest(), job.settings())
    # A pipe is known only by what has come through it, so each row goes with a checksum of that.
    crcs: deque[int] = deque()

    def with_crcs(rows: Iterable[Row]) -> Iterator[tuple[Row, int]]:
        for row in rows:
            at_each_row()
            yield row, crcs.popleft() if crcs else 0

    with output.locked():
        saved = blank if restart else output.resume(blank)
        earlier, items = saved.records, job.named_items()
        if job.is_piped:
            items = _noting_crcs(items, crcs)
            done = _piped_again(items, crcs, saved, output.name)
        else:
            done = (name for name, _ in islice(items, earlier))
        # A partition that is finished is still part of a job that is not.
        if not saved.ids_apart and (job.is_part or not saved.finished):
            saved = output.set_ids_apart(saved, done)
        elif job.is_piped or not saved.finished:
            deque(done, maxlen=0)
        if not saved.finished:
            with Pool(job, workers) as pool:
                rows = _rows(pool, items)
                # A job that cannot begin leaves the files as they were, even with `restart`.
                rows = rows if earlier else _after_trial(rows)
                saved = output.write(saved, with_crcs(_shown(rows, job, earlier, progress)))
        output.publish(saved)
    return RecordCounts(saved.records, saved.failed, earlier)


def _rows(pool: Pool, items: Iterator[Named]) -> Iterator[Row]:
    names: deque[str | None] = deque()

    def noting_names() -> Iterator[Item]:
        for name, item in items:
            names.append(name)
            yield item

    for row in pool.rows(noting_names()):
        yield row._replace(line=named(row.line, names.popleft()))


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


def _noting_crcs(items: Iterator[Named], crcs: deque[int]) -> Iterator[Named]:
    crc = 0
    for name, item in items:
        crc = zlib.crc32(repr(item).encode(errors="backslashreplace"), crc)
        crcs.append(crc)
        yield name, item


def _piped_again(
    items: Iterator[Named], crcs: deque[int], saved: Checkpoint, output: str
) -> Iterator[str | None]:
    """The names that go with the records already done, and then an error if those differ."""
    crc = 0
    for name, _ in islice(items, saved.records):
        crc = crcs.popleft()
        yield name
    if crc != saved.piped_crc or (saved.finished and next(items, None)):
        raise other_input(output)
