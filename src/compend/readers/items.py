"""What a reader gives besides documents and records."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from compend.document import Document, Record
from compend.errors import BadRecord


@dataclass(frozen=True, slots=True)
class Unread(ABC):
    """A record still to be parsed, perhaps in another process. `id` is its default one.

    A piped batch saves a checksum of each one's repr, so subclasses keep their names and fields.
    """

    id: str
    size: int

    @abstractmethod
    def read(self) -> Record | BadRecord: ...


Item = Document | Record | BadRecord | Unread

_IS_SILENT = ContextVar("is_silent", default=False)


@contextmanager
def unnotified() -> Iterator[None]:
    """Silence `notify` in this thread, for a first look at files that will be read again."""
    before = _IS_SILENT.set(True)
    try:
        yield
    finally:
        _IS_SILENT.reset(before)


def notify(name: str, message: str) -> None:
    """Say what was left out of a file. Unless logging is set up, it goes to standard error."""
    import logging

    from compend.masking import masked

    if not _IS_SILENT.get():
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in f"{name}: {message}")
        logging.getLogger("compend.readers").warning(masked(shown))
