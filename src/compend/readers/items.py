"""What a reader gives besides documents and records."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import get_ident

from compend.document import Document, Record
from compend.errors import BadRecord


@dataclass(frozen=True, slots=True)
class Unread:
    """A record still to be parsed, perhaps in another process. `id` is its default one."""

    id: str
    size: int
    read: Callable[[], Record | BadRecord]


Item = Document | Record | BadRecord | Unread


@contextmanager
def unnotified() -> Iterator[None]:
    """Silence `notify` in this thread, for a first look at files that will be read again."""
    import logging

    log, thread = logging.getLogger("compend.readers"), get_ident()

    def is_from_another_thread(record: logging.LogRecord) -> bool:
        return record.thread != thread

    log.addFilter(is_from_another_thread)
    try:
        yield
    finally:
        log.removeFilter(is_from_another_thread)


def notify(name: str, message: str) -> None:
    """Say what was left out of a file. Unless logging is set up, it goes to standard error."""
    import logging

    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in f"{name}: {message}")
    logging.getLogger("compend.readers").warning(shown)
