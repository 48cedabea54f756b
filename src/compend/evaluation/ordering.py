"""How near an order is to the true one. A path lists each sentence's true place."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean


def kendall_tau(path: Sequence[int]) -> float:
    """From 1 if the numbers ascend to -1 if they descend (equation 4.8)."""
    swaps = sum(first > second for first, second in combinations(path, 2))
    return 1 - 4 * swaps / (len(path) * (len(path) - 1))


def neighbours_kept(path: Sequence[int]) -> float:
    return fmean(second == first + 1 for first, second in pairwise(path))
