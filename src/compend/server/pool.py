"""The workers, and the queue for them. A request that goes wrong costs no other request."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any, TypeVar

from compend.server.refusal import Refusal
from compend.server.service import Endpoint, Service
from compend.server.settings import Settings
from compend.server.worker import Fault, Worker

T = TypeVar("T")

LARGE_BYTES = 250_000
_LARGE_SHARE = 4  # large requests may fill a quarter of the queue
_RESTART_PAUSE_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Places:
    """A fixed number of places, taken at once or not at all."""

    def __init__(self, count: int, message_when_full: str) -> None:
        self._free = count
        self._message = message_when_full

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free:
            raise Refusal(429, self._message)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._service = Service(settings)
        self._workers: set[Worker] = set()
        # Last in, first out: the worker used last is the likeliest to have a parser loaded.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._restarts: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(settings.workers)

        self.places = Places(
            settings.workers + settings.queue,
            f"The server is busy, with {settings.queue} requests waiting. Try again shortly.",
        )
        # Memory for bodies that are still arriving: a place for each LARGE_BYTES past the first.
        self.upload_room = Places(
            (settings.workers + settings.queue) * (settings.max_bytes // LARGE_BYTES),
            "The server is busy with other large uploads. Try again shortly.",
        )
        # Large requests leave one worker, and most of the queue, to the rest.
        large_at_once = max(1, settings.workers - 1)
        self._large_turns = asyncio.Semaphore(large_at_once)
        self._large_places = Places(
            large_at_once + settings.queue // _LARGE_SHARE,
            "The server is busy with other large requests. Try again shortly.",
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await asyncio.gather(*(self._start() for _ in range(self._settings.workers)))
            yield
        finally:
            for restart in self._restarts:
                restart.cancel()
            for worker in self._workers:
                worker.kill()
            self._threads.shutdown()

    async def answer(self, endpoint: Endpoint, body: bytes) -> bytes:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._settings.timeout):
                    if len(body) > LARGE_BYTES:
                        held.enter_context(self._large_places.taken())
                        await held.enter_async_context(self._large_turns)
                    while not (worker := await self._idle.get()).is_alive:
                        self._replace(worker)
            except TimeoutError:
                message = f"No worker came free within {self._settings.timeout:g} s. Try again."
                raise Refusal(503, message) from None
            outcome = await self._outcome(worker, endpoint, body)
        if isinstance(outcome, Fault):
            _log.error("A request failed:\n%s", outcome.trace)
            raise Refusal(500, "compend failed on this request. The server's log says where.")
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _outcome(
        self, worker: Worker, endpoint: Endpoint, body: bytes
    ) -> bytes | Refusal | Fault:
        seconds = self._settings.timeout
        try:
            async with asyncio.timeout(seconds):
                outcome = await self._in_thread(worker.answer, endpoint, body)
        except TimeoutError:
            _log.warning("A request ran past %g s, and its worker is being replaced.", seconds)
            outcome = Refusal(
                422, f"Summarizing ran past this server's {seconds:g} s. Send less text."
            )
        except (EOFError, OSError):
            _log.error("A worker died during a request, and is being replaced.")
            outcome = Refusal(
                500, "The worker died during this request, perhaps for lack of memory."
            )
        else:
            self._idle.put_nowait(worker)
            return outcome
        self._replace(worker)
        return outcome

    def _replace(self, worker: Worker) -> None:
        worker.kill()
        self._workers.remove(worker)
        restart = asyncio.create_task(self._restart())
        self._restarts.add(restart)
        restart.add_done_callback(self._restarts.discard)

    async def _restart(self) -> None:
        while True:
            try:
                return await self._start()
            except (EOFError, OSError):
                _log.error("A worker could not start. Trying again.")
                await asyncio.sleep(_RESTART_PAUSE_SECONDS)

    async def _start(self) -> None:
        worker = await self._in_thread(Worker)
        self._workers.add(worker)
        await self._in_thread(worker.prepare, self._service)
        self._idle.put_nowait(worker)

    async def _in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)
