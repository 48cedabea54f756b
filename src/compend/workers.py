"""The pool of worker processes that `batch` and the server share.

A worker that dies or runs too long costs only the call that it had, and no worker outlives its
parent. No library promises both (pebble 5.2 and loky 3.7 were tried):

- In loky and in the standard library, one death fails every call in the pool.
- pebble fails only that call, but its pool breaks for good if a worker dies while all are idle.
- In both, a busy worker goes on after its parent is killed.
- Both build on `multiprocessing`, so a Dask worker, which is a daemon, may not start them, and
  their workers import a user's own pickle.py, say, from the current folder.

So each worker is a plain subprocess. It reads pickled calls from its standard input and answers on
its standard output, which works alike on Linux, macOS and Windows, and shares no lock.
"""

import math
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Condition, Event, Thread
from typing import IO, Any, TypeVar

from compend.errors import CompendError

T = TypeVar("T")

_WATCH_SECONDS = 0.1
_PATIENCE_SECONDS = 2.0  # for the worker that a call prefers


class WorkerDiedError(Exception):
    """A worker died during a call. The message says how."""


class WorkerStartError(CompendError):
    """No worker could be started, which is no fault of the call that needed one."""


class Ticket:
    """A caller's hold on one call.

    `place` is the number of the worker that the call prefers, and then of the one that took it.
    """

    def __init__(self, place: int | None = None) -> None:
        self.place = place
        self.stop_at = math.inf

    def abandon(self, grace: float) -> None:
        """Nobody waits for the answer. Unless it comes within `grace` seconds, stop the worker."""
        self.stop_at = time.monotonic() + grace


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Pool:
    """Up to `size` workers. The first starts at once, and another only when all are busy.

    Each worker calls `prepare` once, and gives what it returns to every function that it runs.
    A call may take `seconds`, not counting its wait for a worker.
    """

    def __init__(self, size: int, prepare: Callable[[], object], seconds: float = math.inf) -> None:
        self.size = size
        self._workers = [_Worker(prepare, seconds) for _ in range(size)]
        # A stack: the worker used last is the likeliest to have a parser loaded.
        self._idle = deque(self._workers)
        self._freed = Condition()
        # As many threads as workers, so that a thread always finds one idle.
        self._threads = ThreadPoolExecutor(size)
        self._idle[-1].start()
        self._closed = Event()
        Thread(target=self._watch, daemon=True).start()

    def submit(
        self, function: Callable[..., T], *arguments: Any, ticket: Ticket | None = None
    ) -> Future[T]:
        """Run `function(state, *arguments)` in a worker.

        The future raises WorkerStartError, WorkerDiedError, TimeoutError, or a CompendError from
        the function or from `prepare`. Any other exception there ends the worker.
        """
        return self._threads.submit(self._call, (function, *arguments), ticket or Ticket())

    def start_all(self) -> list[Future[None]]:
        """Start every worker before it is needed. The futures are done when all are ready."""
        return [self.submit(_nothing) for _ in range(self.size)]

    def close(self) -> None:
        """End the workers at once, whatever they are doing."""
        self._closed.set()
        # Cancelled first, or each waiting call would start a process only to have it killed.
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()

    def _watch(self) -> None:
        """Stops late calls. A timer for each call would add a thread's start to its latency."""
        while not self._closed.wait(_WATCH_SECONDS):
            for worker in self._workers:
                worker.kill_if_late()

    def _call(self, call: tuple[Any, ...], ticket: Ticket) -> Any:
        worker, put_back = self._take(ticket.place), self._idle.append
        ticket.place = self._workers.index(worker)
        try:
            return worker.run(call, ticket)
        except (WorkerDiedError, TimeoutError):
            put_back = self._idle.appendleft  # where it has longest to get ready
            with suppress(WorkerStartError):
                worker.start()
            raise
        finally:
            with self._freed:
                put_back(worker)
                self._freed.notify_all()

    def _take(self, place: int | None) -> "_Worker":
        """The worker at that place if it is soon free, and otherwise any."""
        with self._freed:
            if place is not None and place < self.size:
                preferred = self._workers[place]
                if self._freed.wait_for(lambda: preferred in self._idle, _PATIENCE_SECONDS):
                    self._idle.remove(preferred)
                    return preferred
            return self._idle.pop()


class _Worker:
    """A place in the pool, held by one process after another."""

    def __init__(self, prepare: Callable[[], object], seconds: float) -> None:
        self._prepare, self._seconds = prepare, seconds
        self._process: Any = None
        self._deadline, self._ticket = math.inf, Ticket()
        self._is_ready = self._is_retired = False

    def run(self, call: tuple[Any, ...], ticket: Ticket) -> Any:
        if not self._process or self._process.poll() is not None:
            self.start()
        if not self._is_ready:
            self._is_ready = True
            try:
                self._receive()
            except WorkerDiedError as death:
                raise WorkerStartError(
                    f"A worker died as it started ({death}). If memory is short, use fewer "
                    "--workers."
                ) from None
        if ticket.stop_at < math.inf:  # abandoned before it began
            return None
        deadline = time.monotonic() + self._seconds
        self._deadline, self._ticket = deadline, ticket
        try:
            self._send(call)
            return self._receive()
        finally:
            self._deadline, self._ticket = math.inf, Ticket()
            # Answered or not, it may be about to be killed.
            if time.monotonic() > min(deadline, ticket.stop_at):
                raise TimeoutError

    def kill_if_late(self) -> None:
        process = self._process  # taken first, so that its replacement is never the one killed
        if time.monotonic() > min(self._deadline, self._ticket.stop_at):
            process.kill()

    def start(self) -> None:
        """Begin a new process. Its first answer, which `run` waits for, says that it is ready."""
        import subprocess  # here, since a worker imports this module too, and it is slow

        self.stop()
        try:
            self._process = subprocess.Popen(
                # -P keeps the current folder off the path that modules are imported from.
                [sys.executable, "-P", "-m", "compend.workers"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"OPENBLAS_NUM_THREADS": "1"} | dict(os.environ),
                start_new_session=True,  # out of the reach of Ctrl-C
            )
        except OSError as error:
            raise WorkerStartError(
                f"A worker cannot be started ({error.strerror}). Use fewer --workers."
            ) from error
        if self._is_retired:  # checked last, since `retire` may have come in between
            self._process.kill()
        self._is_ready = False
        self._send(self._prepare)
        self._send((_nothing,))

    def retire(self) -> None:
        """Kill this process and any later one. Unlike `stop`, it is safe from any thread."""
        self._is_retired = True
        if self._process:
            self._process.kill()

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:  # which closes its pipes, and waits for it
                self._process.kill()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # a death shows when the answer is read
            # Pickled twice, so that the thread that listens has only bytes to unpack.
            pickle.dump(pickle.dumps(message), self._process.stdin)
            self._process.stdin.flush()

    def _receive(self) -> Any:
        try:
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self._process.wait()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise WorkerDiedError(cause) from None
        if isinstance(answer, CompendError):
            raise answer
        return answer


def _nothing(_: object) -> None:
    """A call that is answered as soon as the worker has prepared."""


def _work() -> None:
    """The life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl-C does reach it
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # NumPy's and SciPy's libraries look at standard input as they load. On Windows, that would
    # wait for the listening thread's read to end.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # so that a library that prints cannot garble an answer
    messages: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """The pipe closes however the parent ends, so this ends the worker, even in a solver."""
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                messages.put(pickle.load(from_parent))
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    state = cache(pickle.loads(messages.get()))
    while True:
        _answer(messages.get(), state, to_parent)


def _answer(message: bytes, state: Callable[[], object], to_parent: IO[bytes]) -> None:
    """A function of its own, so that an idle worker holds nothing of its last call."""
    function, *arguments = pickle.loads(message)
    try:
        answer = pickle.dumps(function(state(), *arguments))
    except CompendError as error:
        answer = pickle.dumps(error)
    with suppress(OSError):  # the parent has gone, which `listen` sees too
        to_parent.write(answer)
        to_parent.flush()


if __name__ == "__main__":
    _work()
