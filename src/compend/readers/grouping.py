"""Gathering neighbours, such as words into lines, and finding what most of them share."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def chained(items: Iterable[T], joins: Callable[[list[T], T], bool]) -> list[list[T]]:
    """Groups of neighbours. `joins` says whether an item belongs to the group before it."""
    groups: list[list[T]] = []
    for item in items:
        if not groups or not joins(groups[-1], item):
            groups.append([])
        groups[-1].append(item)
    return groups


def commonest(weighted: Iterable[tuple[T, float]], default: T) -> T:
    """The value whose weights add up to the most."""
    totals: dict[T, float] = defaultdict(float)
    for value, weight in weighted:
        totals[value] += weight
    return max(totals, key=totals.__getitem__, default=default)
