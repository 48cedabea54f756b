"""One process that answers requests in turn, and can be killed at any moment."""

import multiprocessing
import os
import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from compend.server.refusal import Refusal

# A new process must be deaf to Ctrl-C before it starts on the slow imports.
if TYPE_CHECKING:
    from compend.server.service import Endpoint, Service


class Fault(NamedTuple):
    """Where a bug struck. The exception's own message is left out, as it may quote a user."""

    trace: str


class Worker:
    """Its methods block. Each worker has its own pipe, so its death leaves no lock held."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def prepare(self, service: "Service") -> None:
        self._pipe.send(service)
        self._pipe.recv()

    def answer(self, endpoint: "Endpoint", body: bytes) -> bytes | Refusal | Fault:
        """Raises EOFError or OSError if the process dies."""
        self._pipe.send((endpoint, body))
        return self._pipe.recv()

    def kill(self) -> None:
        self._process.kill()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    with suppress(EOFError, ConnectionError):  # the server has gone
        service: Service = pipe.recv()
        service.prepare()
        # From here on, a library's warning or panic might quote a user.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
            os.dup2(nowhere.fileno(), 2)
        pipe.send(None)
        while True:
            pipe.send(_outcome(service, *pipe.recv()))


def _outcome(service: "Service", endpoint: "Endpoint", body: bytes) -> bytes | Refusal | Fault:
    try:
        return service.answer(endpoint, body)
    except Refusal as refusal:
        return refusal
    except Exception as error:
        return Fault("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
