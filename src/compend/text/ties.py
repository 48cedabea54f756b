"""Sentences that would mislead if they were quoted apart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from compend.arrays import Bools, Ints

Stretch = tuple[int, int]  # its first and last sentences

NOTHING = -1  # in a column of sentences' indices
NO_NEEDS = np.zeros((2, 0), np.int32)


class Scope(NamedTuple):
    """The sentences after `head`, as far as `last`, lean on it. It needs them up to `needed`."""

    head: int
    needed: int
    last: int
    reverses: bool  # whether they would mislead without it
    items: Sequence[int] = ()  # later ones that need only the head, and nothing in between


class Ties:
    """A column each, over the sentences. Unlike leaning, a tie is never waived."""

    def __init__(
        self,
        first_copy: Ints,
        claims: Iterable[Stretch],
        scopes: Sequence[Scope] = (),
        needs: Ints = NO_NEEDS,
    ) -> None:
        count = len(first_copy)
        self.needs_next = np.zeros(count, np.bool_)  # it cannot end a quotation
        self.joined = np.zeros(count, np.bool_)  # it comes with the one before
        self.governs = np.zeros(count, np.bool_)  # it is the head of a scope
        self.lead_in = np.empty(count, np.int32)  # a head that it may follow directly
        self.lead_in.fill(NOTHING)
        self._head = self.lead_in.copy()  # a head that reverses its meaning
        for head, needed, last, reverses, items in scopes:
            self.needs_next[head:needed] = self.joined[head + 1 : last + 1] = True
            self.governs[head] = True
            self.lead_in[list(items)] = head
            if reverses:
                self._head[head + 1 : last + 1] = head
        for first, last in claims:
            if first_copy[last - 1] != first_copy[last]:  # nothing refutes itself
                self.needs_next[first:last] = self.joined[first + 1 : last + 1] = True
                self.lead_in[first + 1 : last + 1] = NOTHING
        self.is_free: Bools = ~self.needs_next
        if scopes:
            self.is_free &= self._head == NOTHING
        if needs.size:
            self.is_free[needs[0]] = False
        if needs.size and len(claiming := self.needs_next.nonzero()[0]):
            # An answer that a question brings in must bring its own correction.
            needs = np.hstack((needs, np.array((claiming, claiming + 1), np.int32)))
            needs = np.ascontiguousarray(needs[:, needs[0].argsort(kind="stable")])
        # No column, but a row of sentences, in order, over a row of those that they need.
        self.needs = needs

    def with_needs(self, indices: Iterable[int]) -> list[int]:
        """Some sentences and all that they need, directly or not, in order."""
        (needers, needed), found = self.needs, set(indices)
        while more := set(needed[np.isin(needers, list(found))].tolist()) - found:
            found |= more
        return sorted(found)

    def sound(self, is_kept: Bools) -> Bools:
        """The kept sentences, less those that need one that is not kept."""
        is_kept = is_kept.copy()
        for index in np.flatnonzero(self.needs_next)[::-1].tolist():
            is_kept[index] &= is_kept[index + 1]
        return is_kept & ((self._head == NOTHING) | is_kept[self._head])
