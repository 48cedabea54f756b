"""Sharing records among the workers, a chunk at a time, and taking their rows back in order."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from typing import NamedTuple

from compend.batch.ids import named
from compend.batch.job import Item, JobEntry
from compend.batch.rows import Row, error_row, parsed, rows_of
from compend.document import Record, characters_in
from compend.errors import BadRecord, CompendError
from compend.options import Mask
from compend.workers import Pool, WorkerDiedError, WorkerStartError

# A chunk is long enough that sending it costs little, and short enough to share work evenly.
_CHUNK_ITEMS = 64
_CHUNK_CHARS = 1 << 16
# How far reading runs ahead for each worker, so that one slow record does not idle the rest.
_AHEAD_CHARS = 16 * _CHUNK_CHARS
# A job that may be small is left to one worker for this many seconds after its first answer, but
# no longer than this many in all.
_ALONE_SECONDS, _MOST_ALONE_SECONDS = 0.3, 10.0


class _Sent(NamedTuple):
    entries: list[JobEntry]
    chars: int  # a short chunk counts as a full one
    rows: Future[list[Row]]


def rows_in_order(
    pool: Pool, entries: Iterable[JobEntry], is_large: bool, mask: Mask
) -> Iterator[Row]:
    """A row for each entry. If reading fails, the rows of what was read come first."""
    pending: deque[_Sent] = deque()
    failures: list[CompendError] = []
    alone_until = time.monotonic() + (0 if is_large else _MOST_ALONE_SECONDS)

    def until_failure() -> Iterator[JobEntry]:
        try:
            yield from entries
        except CompendError as error:
            failures.append(error)

    for chunk, chars in _chunks(until_failure()):
        rows = pool.submit(rows_of, [entry.item for entry in chunk])
        pending.append(_Sent(chunk, max(chars, _CHUNK_CHARS), rows))
        if (left := alone_until - time.monotonic()) > 0:
            wait([rows], left)
            alone_until = min(alone_until, time.monotonic() + _ALONE_SECONDS)
        while pending and (pending[0].rows.done() or _is_far_ahead(pending, pool.size)):
            yield from _received(pool, pending.popleft(), mask)
    while pending:
        yield from _received(pool, pending.popleft(), mask)
    if failures:
        raise failures[0]


def _is_far_ahead(pending: deque[_Sent], workers: int) -> bool:
    return len(pending) > workers and sum(sent.chars for sent in pending) > workers * _AHEAD_CHARS


def _received(pool: Pool, sent: _Sent, mask: Mask) -> Iterator[Row]:
    try:
        rows = sent.rows.result()
    except (WorkerDiedError, WorkerStartError):
        # Alone, the record at fault shows itself; and if none was, none is lost.
        rows = [_alone(pool, entry.item, mask) for entry in sent.entries]
    for entry, row in zip(sent.entries, rows, strict=True):
        yield row._replace(line=named(entry.file, row.line), piped_crc=entry.piped_crc)


def _alone(pool: Pool, item: Item, mask: Mask) -> Row:
    try:
        item = pool.submit(parsed, item).result()  # so that an error has the record's own id
        return pool.submit(rows_of, [item]).result()[0]
    except WorkerDiedError as death:
        return error_row(item.id, f"The worker died on this record ({death}).", mask)


def _chunks(entries: Iterable[JobEntry]) -> Iterator[tuple[list[JobEntry], int]]:
    """Chunks, with their lengths. The first are short, so that even a few records are shared."""
    chunk, chars = [], 0
    for count, entry in enumerate(entries, 1):
        chunk.append(entry)
        chars += _length(entry.item)
        if len(chunk) >= min(_CHUNK_ITEMS, count // 16) or chars >= _CHUNK_CHARS:
            yield chunk, chars
            chunk, chars = [], 0
    if chunk:
        yield chunk, chars


def _length(item: Item) -> int:
    if isinstance(item, Record):
        return characters_in(item.documents)
    return 0 if isinstance(item, BadRecord) else item.size
