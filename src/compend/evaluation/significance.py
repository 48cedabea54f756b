"""How far a mean score can be trusted, and whether two systems' scores differ."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from compend.errors import InputError

SIGNIFICANT = 0.05  # what a p must be below

_RESAMPLES = 2000
# The exact distribution takes cubic time: about 10 ms for this many differences.
_MOST_FOR_EXACT = 200


@dataclass(frozen=True)
class Difference:
    """How two systems compare on the same records."""

    first: str
    second: str
    mean: float  # the first's mean score less the second's
    p: float  # two-sided, and adjusted for the number of pairs compared


def confidence_interval(scores: Sequence[float], *, seed: int = 0) -> tuple[float, float]:
    """The ends of a 95% interval for the mean, by the percentile bootstrap.

    Args:
        scores: One for each record.
        seed: For the resampling.

    Example:
        >>> confidence_interval([1, 1, 3, 3, 3, 3, 3, 3])
        (1.75, 3.0)
    """
    values = np.sort(_checked(scores))  # so that the order of the records makes no difference
    random = np.random.default_rng(seed)
    means = [random.choice(values, len(values)).mean() for _ in range(_RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def pairwise_differences(scores: Mapping[str, Sequence[float]]) -> list[Difference]:
    """For every two systems, the mean difference, and its p by Wilcoxon's test and Holm's method.

    Args:
        scores: Each system's scores, on the same records in the same order.

    Example:
        >>> pairwise_differences({"ours": [4, 5, 6], "lead": [3, 3, 3]})
        [Difference(first='ours', second='lead', mean=2.0, p=0.25)]
    """
    pairs = list(combinations(scores, 2))
    adjusted = holm([wilcoxon(scores[first], scores[second]) for first, second in pairs])
    return [
        Difference(first, second, fmean(scores[first]) - fmean(scores[second]), p)
        for (first, second), p in zip(pairs, adjusted, strict=True)
    ]


def wilcoxon(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p of the signed-rank test (Wilcoxon, 1945) on paired scores.

    Pairs that do not differ are dropped, and equal differences share their mean rank.
    """
    signed = _signed_ranks(first, second)
    ranks = np.abs(signed)
    lesser_sum = int(min(ranks[signed > 0].sum(), ranks[signed < 0].sum()))
    if len(ranks) > _MOST_FOR_EXACT:
        # The normal approximation. A variance taken from the ranks allows for ties.
        mean, variance = ranks.sum() / 2, np.square(ranks / 2).sum()
        return math.erfc((mean - lesser_sum) / math.sqrt(2 * variance))
    # How many subsets of the ranks have each sum. By chance alone, all subsets are equally likely.
    subsets = np.zeros(lesser_sum + 1)
    subsets[0] = 1
    for rank in ranks:
        subsets[rank:] += subsets[:-rank]
    return min(1.0, 2 * math.ldexp(subsets.sum(), -len(ranks)))


def ranks_higher(first: Sequence[float], second: Sequence[float]) -> bool:
    """Whether Wilcoxon's test favours the first, which need not have the higher mean."""
    return bool(_signed_ranks(first, second).sum() > 0)


def fewest_for_significance(pairs: int) -> int:
    """How many records it takes, among so many pairs, even if one system wins on every record."""
    return next(records for records in count(1) if pairs * 2 / 2**records < SIGNIFICANT)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, in the order given, adjusted for being tested together (Holm, 1979)."""
    adjusted = [0.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(np.argsort(p_values)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def _signed_ranks(first: Sequence[float], second: Sequence[float]) -> NDArray[np.int64]:
    """Of the differences that are not 0. They are doubled, so that a mean rank is whole."""
    if len(first) != len(second):
        raise InputError(
            f"Cannot pair {len(first)} scores with {len(second)}. "
            "Score every system on the same records."
        )
    # Rounded, or 0.3 - 0.2 and 0.2 - 0.1 would not tie.
    differences = np.round(_checked(first) - _checked(second), 12)
    differences = differences[differences != 0]
    _, tie, sizes = np.unique(np.abs(differences), return_inverse=True, return_counts=True)
    ranks = (2 * np.cumsum(sizes) - sizes + 1)[tie]
    return np.where(differences > 0, ranks, -ranks)


def _checked(scores: Sequence[float]) -> NDArray[np.float64]:
    values = np.asarray(scores, dtype=np.float64)
    if not len(values) or not np.isfinite(values).all():
        raise InputError("Statistics need at least one score, and a finite number for each.")
    return values
