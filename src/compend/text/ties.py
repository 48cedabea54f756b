"""Sentences that would mislead if they were quoted apart."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from compend.arrays import Bools, Ints

Stretch = tuple[int, int]  # its first and last sentences

NOTHING = -1  # in a column of sentences' indices


class Scope(NamedTuple):
    """The sentences after `head`, as far as `last`, lean on it. It needs them up to `needed`."""

    head: int
    needed: int
    last: int
    reverses: bool  # whether they would mislead without it


class Ties:
    """Leaning is waived for an answer, or when nothing else fits. `is_free` never is."""

    def __init__(
        self, first_copy: Ints, claims: Iterable[Stretch], scopes: Iterable[Scope] = ()
    ) -> None:
        count = len(first_copy)
        # For each sentence: whether it cannot end a quotation, comes with the one before,
        # and opens a scope; and the sentence whose scope reverses it.
        self.needs_next, self.joined, self.governs = np.zeros((3, count), np.bool_)
        self._head = np.full(count, NOTHING, np.int32)
        self.lead_in = np.full(count, NOTHING, np.int32)
        for first, last in claims:
            if first_copy[last - 1] != first_copy[last]:  # nothing refutes itself
                self.needs_next[first:last] = self.joined[first + 1 : last + 1] = True
        for head, needed, last, reverses in scopes:
            self.needs_next[head:needed] = self.joined[head + 1 : last + 1] = True
            self.governs[head] = True
            if reverses:
                self._head[head + 1 : last + 1] = head
        self.is_free: Bools = ~self.needs_next & (self._head == NOTHING)

    def sound(self, is_kept: Bools) -> Bools:
        """The kept sentences, less those that need one that is not kept."""
        is_kept = is_kept.copy()
        for index in np.flatnonzero(self.needs_next)[::-1].tolist():
            is_kept[index] &= is_kept[index + 1]
        return is_kept & ((self._head == NOTHING) | is_kept[self._head])
