"""What a reader gives besides documents and records."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from compend.document import Document, Record
from compend.errors import BadRecord


@dataclass(frozen=True, slots=True)
class Unread:
    """A record still to be parsed, perhaps in another process. `id` is its default one."""

    id: str
    size: int
    read: Callable[[], Record | BadRecord]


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

    if not _IS_SILENT.get():
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in f"{name}: {message}")
        logging.getLogger("compend.readers").warning(shown)
