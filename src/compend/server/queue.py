"""The queue for the workers. A request that goes wrong costs no other request."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass

from compend.server.refusal import Refusal
from compend.server.service import Endpoint, Service
from compend.server.settings import Settings
from compend.workers import Pool, WorkerDiedError, WorkerStartError

LARGE_BYTES = 250_000
_LARGE_SHARE = 4  # large requests may fill a quarter of the queue


@dataclass
class Quota:
    """A fixed number of places, taken at once or not at all."""

    free: int
    held_by: str

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self.free:
            raise Refusal(429, f"The server is busy with {self.held_by}. Try again shortly.")
        self.free -= 1
        try:
            yield
        finally:
            self.free += 1


class Queue:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._service = settings, Service(settings)
        room = settings.workers + settings.queue
        self._places = Quota(room, f"{settings.queue} waiting requests")
        self._turns = asyncio.Semaphore(settings.workers)
        # Large requests leave one worker, and most of the queue, to the rest.
        large = max(1, settings.workers - 1)
        self._large_places = Quota(large + settings.queue // _LARGE_SHARE, "other large requests")
        self._large_turns = asyncio.Semaphore(large)
        # Memory for bodies that are still arriving: a place for each LARGE_BYTES past the first.
        self.upload_room = Quota(room * (settings.max_bytes // LARGE_BYTES), "other large uploads")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Starts the workers, so that the first requests are as quick as the rest."""
        self._pool = Pool(self._settings.workers, self._service.prepared, self._settings.timeout)
        with closing(self._pool):
            await asyncio.gather(*map(asyncio.wrap_future, self._pool.start_all()))
            yield

    async def answer(self, endpoint: Endpoint, body: bytes) -> bytes:
        async with AsyncExitStack() as held:
            held.enter_context(self._places.taken())
            try:
                async with asyncio.timeout(self._settings.timeout):
                    if len(body) > LARGE_BYTES:
                        held.enter_context(self._large_places.taken())
                        await held.enter_async_context(self._large_turns)
                    await held.enter_async_context(self._turns)
            except TimeoutError:
                message = f"No worker came free within {self._settings.timeout:g} s. Try again."
                raise Refusal(503, message) from None
            return await self._from_worker(endpoint, body)

    async def _from_worker(self, endpoint: Endpoint, body: bytes) -> bytes:
        try:
            return await asyncio.wrap_future(self._pool.submit(Service.answer, endpoint, body))
        except TimeoutError:
            limit = f"{self._settings.timeout:g} s"
            message = f"Summarizing ran past this server's {limit}. Send less text."
            raise Refusal(422, message, f"A request ran past {limit}, and was stopped.") from None
        except WorkerDiedError as death:
            message = "The worker died during this request, perhaps for lack of memory."
            raise Refusal(500, message, f"A worker died during a request ({death}).") from None
        except WorkerStartError as error:
            raise Refusal(503, "No worker could be started. Try again.", str(error)) from None
