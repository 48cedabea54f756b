"""What a reader gives besides documents and records."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import get_ident

from compend.document import Document, Record
from compend.errors import BadRecord


@dataclass(frozen=True, slots=True)
class Unread(ABC):
    """A record still to be parsed, perhaps in another process. `id` is its default one."""

    id: str
    size: int

    @abstractmethod
    def read(self) -> Record | BadRecord: ...


Item = Document | Record | BadRecord | Unread


@contextmanager
def unnotified() -> Iterator[None]:
    """For a first look, in this thread, at files that will be read again."""
    import logging

    log, thread = logging.getLogger("compend.readers"), get_ident()

    def is_anothers(record: logging.LogRecord) -> bool:
        return record.thread != thread

    log.addFilter(is_anothers)
    try:
        yield
    finally:
        log.removeFilter(is_anothers)


def notify(name: str, message: str) -> None:
    """Say what was left out of a file. Unless logging is set up, it goes to standard error."""
    import logging

    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in f"{name}: {message}")
    logging.getLogger("compend.readers").warning(shown)
