"""What a worker keeps between a page's requests: little, not for long, and only in memory."""

import gc
import time
from threading import Lock, Thread
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

KEPT_MINUTES = 5
_MOST_ITEMS = 20
_SWEEPS = 30  # in an item's time


class _Entry(NamedTuple, Generic[T]):
    item: T
    size: int
    expiry: float


class Shelf(Generic[T]):
    """Items under secrets. Each goes within `seconds`, and sooner if newer ones need its room."""

    def __init__(self, room: int, seconds: float = 60 * KEPT_MINUTES) -> None:
        self._room, self._pause = room, seconds / _SWEEPS
        self._life = seconds - 2 * self._pause  # so that a sweep finds it in time
        self._entries: dict[str, _Entry[T]] = {}  # the oldest first
        self._lock = Lock()
        self._is_swept = self._has_garbage = False

    def put(self, secret: str, item: T, size: int) -> None:
        with self._lock:
            entries = self._entries
            entries.pop(secret, None)
            if size <= self._room:
                entries[secret] = _Entry(item, size, time.monotonic() + self._life)
            while len(entries) > _MOST_ITEMS or sum(e.size for e in entries.values()) > self._room:
                del entries[next(iter(entries))]
            self._note_use()

    def take(self, secret: str) -> T | None:
        """The item, which is then no longer on the shelf."""
        with self._lock:
            self._note_use()
            entry = self._entries.pop(secret, None)
        return entry.item if entry else None

    def _note_use(self) -> None:
        self._has_garbage = True
        if not self._is_swept:
            self._is_swept = True
            Thread(target=self._sweep_until_empty, daemon=True).start()

    def _sweep_until_empty(self) -> None:
        goes_on = True
        while goes_on:
            time.sleep(self._pause)
            with self._lock:
                now, count = time.monotonic(), len(self._entries)
                self._entries = {key: e for key, e in self._entries.items() if e.expiry > now}
                must_collect = self._has_garbage or len(self._entries) < count
                self._has_garbage = False
                self._is_swept = goes_on = bool(self._entries)
            if must_collect:
                gc.collect()  # an idle worker would never free what refers to itself
