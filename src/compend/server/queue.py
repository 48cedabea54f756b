"""The queue for the workers. A request that goes wrong costs no other request."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from typing import Self

from compend.server.refusal import Refusal
from compend.server.service import Endpoint, Service
from compend.server.settings import Settings
from compend.workers import Pool, Ticket, WorkerDiedError, WorkerStartError

LARGE_BYTES = 250_000
_LARGE_SHARE = 4  # large requests may fill a quarter of the queue
# A small request that was given up costs less to finish than a new worker does.
_GRACE_SECONDS = 2.0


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


@dataclass
class Seat:
    """The worker that holds a page's input, and whether that input is large.

    The page sends it back in a header, since only a worker parses a body.
    """

    place: int | None = None
    is_large: bool = False

    @classmethod
    def named(cls, header: str) -> Self:
        match = re.fullmatch(r"([0-9]{1,4})(-large)?", header)
        return cls(int(match[1]), bool(match[2])) if match else cls()

    def __str__(self) -> str:
        return f"{self.place}{'-large' * self.is_large}"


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

    async def answer(self, endpoint: Endpoint, body: bytes, seat: Seat) -> bytes:
        """The reply. `seat` is brought up to date. Cancelling this stops the work."""
        seat.is_large |= len(body) > LARGE_BYTES
        async with AsyncExitStack() as held:
            held.enter_context(self._places.taken())
            try:
                async with asyncio.timeout(self._settings.timeout):
                    if seat.is_large:
                        held.enter_context(self._large_places.taken())
                        await held.enter_async_context(self._large_turns)
                    await held.enter_async_context(self._turns)
            except TimeoutError:
                message = f"No worker came free within {self._settings.timeout:g} s. Try again."
                raise Refusal(503, message) from None
            return await self._from_worker(endpoint, body, seat)

    async def _from_worker(self, endpoint: Endpoint, body: bytes, seat: Seat) -> bytes:
        ticket = Ticket(seat.place)
        try:
            call = self._pool.submit(Service.answer, endpoint, body, ticket=ticket)
            return await asyncio.wrap_future(call)
        except asyncio.CancelledError:
            ticket.abandon(0 if len(body) > LARGE_BYTES else _GRACE_SECONDS)
            raise
        except TimeoutError:
            limit = f"{self._settings.timeout:g} s"
            message = f"Summarizing ran past this server's {limit}. Send less text."
            raise Refusal(422, message, f"A request ran past {limit}, and was stopped.") from None
        except WorkerDiedError as death:
            message = "The worker died during this request, perhaps for lack of memory."
            raise Refusal(500, message, f"A worker died during a request ({death}).") from None
        except WorkerStartError as error:
            raise Refusal(503, "No worker could be started. Try again.", str(error)) from None
        finally:
            seat.place = ticket.place
