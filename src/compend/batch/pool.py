"""Worker processes that turn items into rows, in order, and that are replaced when they die.

The standard library's pools lose every task in hand when one worker dies, outlive a parent that
is killed, and cannot be started inside a Dask worker.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, Queue
from threading import Lock
from typing import Any, Self

from compend.batch.job import Item, Job
from compend.batch.rows import Row, error_row
from compend.document import Record, characters_in
from compend.errors import BadRecord, CompendError
from compend.options import Options
from compend.readers import Unread

# A chunk is long enough that sending it costs little, and short enough to share work evenly.
_CHUNK_ITEMS = 64
_CHUNK_CHARS = 1 << 16
# How far reading runs ahead for each worker, so that one slow record does not idle the rest.
_AHEAD_CHUNKS = 16
# A job that may be small is left to one worker for this many seconds after its first answer, but
# no longer than this many in all.
_ALONE_SECONDS, _MOST_ALONE_SECONDS = 0.3, 10.0


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _CrashError(Exception):
    """A worker died. The message says how."""


class _Worker:
    def __init__(self, options: Options) -> None:
        self.is_ready = False
        self._options = options
        self._process: Any = subprocess.Popen(
            # -P keeps a user's own json.py, say, from being imported from the current folder.
            [sys.executable, "-P", "-m", "compend.batch.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1"} | dict(os.environ),
            start_new_session=True,  # out of the reach of Ctrl-C
        )

    def ask(self, request: object) -> Any:
        """compend.batch.worker says what may be asked."""
        if not self.is_ready:
            self._exchange(self._options)
            self.is_ready = True
        return self._exchange(request)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()

    def _exchange(self, request: object) -> Any:
        try:
            # Pickled twice, so that the thread that listens has only bytes to unpack.
            pickle.dump(pickle.dumps(request), self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self._process.wait()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise _CrashError(cause) from None
        if isinstance(answer, CompendError):
            raise answer
        return answer


class Pool:
    """Up to `size` workers, each one driven by a thread."""

    def __init__(self, job: Job, size: int) -> None:
        self._options, self._size = job.options, size
        self._threads = ThreadPoolExecutor(size)
        self._lock = Lock()
        self._is_closed = False
        self._workers: set[_Worker] = set()
        # With several takers, SimpleQueue can miss a timeout and wait for ever.
        self._idle: Queue[_Worker] = Queue()
        self._idle.put(self._start())
        self._alone_until = time.monotonic() + (0 if job.is_surely_large else _MOST_ALONE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def rows(self, items: Iterable[Item]) -> Iterator[Row]:
        """A row for each item. If reading fails, the rows of what was read come first."""
        pending: deque[tuple[Future[list[Row]], int]] = deque()
        chunks, failure = _chunks(items), None
        while True:
            try:
                chunk, chars = next(chunks)
            except StopIteration:
                break
            except CompendError as error:
                failure = error
                break
            pending.append((self._threads.submit(self._summarize, chunk), chars))
            while pending and (pending[0][0].done() or self._is_far_ahead(pending)):
                yield from pending.popleft()[0].result()
        while pending:
            yield from pending.popleft()[0].result()
        if failure:
            raise failure

    def _is_far_ahead(self, pending: deque[tuple[Any, int]]) -> bool:
        held = sum(max(chars, _CHUNK_CHARS) for _, chars in pending)
        return len(pending) > self._size and held > self._size * _AHEAD_CHUNKS * _CHUNK_CHARS

    def _summarize(self, chunk: list[Item]) -> list[Row]:
        try:
            return self._attempt(chunk)
        except _CrashError:
            # Alone, the record at fault shows itself; and if none was, none is lost.
            return [self._summarize_alone(item) for item in chunk]

    def _summarize_alone(self, item: Item) -> Row:
        try:
            if isinstance(item, Unread):  # read first, so that an error has the record's own id
                item = self._attempt(item, is_last=True)
            return self._attempt([item], is_last=True)[0]
        except _CrashError as crash:
            return error_row(item.id, f"The worker died on this record ({crash}).")

    def _attempt(self, request: object, is_last: bool = False) -> Any:
        worker = self._take()
        try:
            answer = worker.ask(request)
        except BaseException as error:
            with self._lock:
                self._workers.discard(worker)
            worker.close()
            self._alone_until = 0.0
            if is_last and isinstance(error, _CrashError) and not worker.is_ready:
                raise CompendError(
                    f"A worker died as it started ({error}). If memory is short, use fewer "
                    "--workers."
                ) from None
            raise
        self._alone_until = min(self._alone_until, time.monotonic() + _ALONE_SECONDS)
        self._idle.put(worker)
        return answer

    def _take(self) -> _Worker:
        while time.monotonic() < self._alone_until and not self._is_closed:
            with suppress(Empty):
                return self._idle.get(timeout=0.05)
        with suppress(Empty):
            return self._idle.get_nowait()
        return self._start()

    def _start(self) -> _Worker:
        with self._lock:
            if self._is_closed:
                raise CompendError("The job has ended.")
            try:
                worker = _Worker(self._options)
            except OSError as error:
                raise CompendError(
                    f"A worker cannot be started ({error.strerror}). Use fewer --workers."
                ) from error
            self._workers.add(worker)
        return worker


def _chunks(items: Iterable[Item]) -> Iterator[tuple[list[Item], int]]:
    """Chunks, with their lengths. The first are short, so that even a few records are shared."""
    chunk: list[Item] = []
    chars = count = 0
    try:
        for count, item in enumerate(items, 1):
            chunk.append(item)
            chars += _length(item)
            if len(chunk) >= min(_CHUNK_ITEMS, count // 16) or chars >= _CHUNK_CHARS:
                yield chunk, chars
                chunk, chars = [], 0
    except CompendError:
        if chunk:
            yield chunk, chars
        raise
    if chunk:
        yield chunk, chars


def _length(item: Item) -> int:
    if isinstance(item, Record):
        return characters_in(item.documents)
    return 0 if isinstance(item, BadRecord) else item.size
