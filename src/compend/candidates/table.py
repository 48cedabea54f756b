"""The table of candidates: the sets of sentences that a summary is put together from."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from math import inf

import numpy as np

from compend._native import best_candidates, join_lists, sum_groups
from compend.arrays import Floats, Indices, Ints
from compend.solvers import Problem
from compend.text.analysis import Analysis


@dataclass(frozen=True, eq=False)
class Candidates:
    """Candidate i is the sentences `members[offsets[i]:offsets[i + 1]]`, quoted together or not
    at all. They are in source order, and need not be neighbours. Candidates may overlap.
    """

    analysis: Analysis
    offsets: Ints
    members: Ints
    costs: Ints

    @classmethod
    def of(cls, analysis: Analysis, lists: Iterable[list[int]], costs: Ints) -> "Candidates":
        """From the sentences of each candidate, and the cost of each sentence."""
        lists = list(lists)
        offsets = np.cumsum([0, *map(len, lists)], dtype=np.int32)
        members = np.fromiter(chain.from_iterable(lists), np.int32)
        totals = np.array([costs[each].sum() for each in lists], np.int32)
        return cls(analysis, offsets, members, totals)

    def __len__(self) -> int:
        return len(self.costs)

    @property
    def first(self) -> Ints:
        return self.members[self.offsets[:-1]]

    @property
    def last(self) -> Ints:
        return self.members[self.offsets[1:] - 1]

    def sentences(self, rows: Iterable[int]) -> list[int]:
        offsets, members = self.offsets.tolist(), self.members.tolist()
        return [index for row in rows for index in members[offsets[row] : offsets[row + 1]]]

    def sums(self, values: Floats) -> Floats:
        """From a value for each sentence to one for each candidate."""
        return sum_groups(self.offsets, self.members, values)

    def joined(self, offsets: Ints, items: Ints) -> tuple[Ints, Ints]:
        """From a list for each sentence to one for each candidate."""
        return join_lists(self.offsets, self.members, offsets, items)

    def problem(self, scored: Problem) -> Problem:
        """From a problem over the sentences to one over the candidates."""
        offsets, concepts = self.joined(scored.offsets, scored.concepts)
        own = self.costs, self.sums(scored.scores), offsets, concepts
        return Problem(scored.budget, *own, scored.gains, scored.caps, scored.floors)

    def by_density(self, worth: Floats) -> Indices:
        """The rows, from that whose sentences are worth most for their cost."""
        return (-self.sums(worth) / self.costs).argsort(kind="stable")

    def best(self, ranked: Indices, enough: float = inf, fewest: int = 0) -> Ints:
        """The first of some rows, copies aside, until they cost `enough` and number `fewest`."""
        copies = self.analysis.first_copy
        return best_candidates(
            self.offsets, self.members, self.costs, copies, ranked.astype(np.int32), enough, fewest
        )

    def only(self, rows: Indices) -> "Candidates":
        """A table of these rows, each once, in the order that they have here."""
        is_kept = np.zeros(len(self), np.bool_)
        is_kept[rows] = True
        (kept,) = is_kept.nonzero()
        if len(kept) == len(self):  # as in most short texts
            return self
        offsets, members = lists_at(kept, self.offsets, self.members)
        return Candidates(self.analysis, offsets, members, self.costs[kept])

    def plus(self, more: "Candidates") -> "Candidates":
        """A table of these and some more, in the order in which they end."""
        if not more:
            return self
        offsets = np.append(self.offsets, more.offsets[1:] + self.offsets[-1])
        order = np.append(self.last, more.last).argsort(kind="stable")
        lists = lists_at(order, offsets, np.append(self.members, more.members))
        return Candidates(self.analysis, *lists, np.append(self.costs, more.costs)[order])


def lists_at(rows: Indices, offsets: Ints, items: Ints) -> tuple[Ints, Ints]:
    """Some of the lists that lie end to end in `items`, in the same form."""
    singly = np.arange(len(rows) + 1, dtype=np.int32)
    return join_lists(singly, rows.astype(np.int32), offsets, items)


def lists_by_holder(holders: Indices, items: Indices, count: int) -> tuple[Ints, Ints]:
    """Offsets and items for `count` lists, from the number of the list that holds each item."""
    order = holders.argsort(kind="stable")
    offsets = holders[order].searchsorted(np.arange(count + 1))
    return offsets.astype(np.int32), items[order].astype(np.int32)
