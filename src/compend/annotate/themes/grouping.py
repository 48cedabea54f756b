"""Which points are one. Those with a topic or a facet go by it, and the rest by their words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from compend.annotate.themes.likeness import normalised
from compend.annotate.themes.point import Point
from compend.arrays import Bools, Indices, Matrix
from compend.text.opinions.facets import NO_FACET, ROLES, Role

UNGROUPED = -1

_MOST_CENTRES = 1500
_AT_ONCE = 4096  # points
_WITNESSES = 3  # sure points, by which a group's doubtful ones can be judged


class Key(NamedTuple):
    polarity: int
    facet: int = NO_FACET
    topic: str = ""


class Nearness(NamedTuple):
    """The least cosine for a point to do each thing."""

    to_stay: float  # in a group, when its facet is doubtful
    to_join: float  # a group that has a key
    to_gather: float  # around another point
    to_merge: float  # with all its group, into a larger one


BY_WORDS, BY_ENCODER = Nearness(0.42, 0.68, 0.62, 0.8), Nearness(0.5, 0.68, 0.62, 0.84)


def grouped(
    points: Sequence[Point], vectors: Matrix, is_sure: Bools, near: Nearness
) -> tuple[Indices, list[Key]]:
    """Each point's group, and each group's key. One with no key and no vector is in none."""
    numbers: dict[Key, int] = {Key(1): UNGROUPED, Key(-1): UNGROUPED}
    found = (numbers.setdefault(_key(each), len(numbers) - 2) for each in points)
    groups, keys = np.fromiter(found, np.int64), list(numbers)[2:]
    of_sure = np.where(is_sure, groups, UNGROUPED)
    centres = centres_of(of_sure, vectors, len(keys))
    sizes, is_open = _sizes(of_sure, len(keys)), _is_open(keys)

    (doubtful,) = (~is_sure & np.append(is_open & (sizes >= _WITNESSES), False)[groups]).nonzero()
    likeness = np.einsum("ij,ij->i", vectors[doubtful], centres[groups[doubtful]])
    groups[doubtful[likeness < near.to_stay]] = UNGROUPED

    polarity, signs = ([each.polarity for each in some] for some in (points, keys))
    for sign in (-1, 1):
        (free,) = ((groups == UNGROUPED) & np.equal(polarity, sign) & vectors.any(axis=1)).nonzero()
        (hosts,) = (is_open & np.equal(signs, sign)).nonzero()
        if len(hosts := hosts[np.argsort(-sizes[hosts], kind="stable")[:_MOST_CENTRES]]):
            nearest = _nearest(vectors[free], centres[hosts], near.to_join)
            groups[free] = np.where(nearest == UNGROUPED, UNGROUPED, hosts[nearest])
        free = free[groups[free] == UNGROUPED]
        leaders, gathered = np.unique(_gathered(vectors[free], near.to_gather), return_inverse=True)
        groups[free] = len(keys) + gathered
        keys += [Key(sign)] * len(leaders)
    return _merged(groups, keys, vectors, near.to_merge), keys


def _merged(groups: Indices, keys: Sequence[Key], vectors: Matrix, least: float) -> Indices:
    """Dented cans are a fault of the cans, and of the packaging. Two facets are never one."""
    sizes = _sizes(groups, len(keys))
    is_open = (sizes >= _WITNESSES) & _is_open(keys)
    ranked = np.argsort(-sizes, kind="stable")
    ranked = ranked[is_open[ranked]][:_MOST_CENTRES]
    centres = centres_of(groups, vectors, len(keys))[ranked]
    into = np.append(np.arange(len(keys)), UNGROUPED)
    for small, large in ranked[np.argwhere(np.tril(centres @ centres.T >= least, -1))].tolist():
        is_free = into[small] == small and into[large] == large
        is_like = keys[small].polarity == keys[large].polarity and keys[small].facet == NO_FACET
        if is_free and is_like:
            into[small] = large
    return into[groups]


def centres_of(groups: Indices, vectors: Matrix, count: int) -> Matrix:
    sums = np.zeros((count + 1, vectors.shape[1]), np.float32)  # the last is for those in no group
    for group, vector in zip(groups.tolist(), vectors, strict=True):
        sums[group] += vector
    return normalised(sums[:-1])


def _sizes(groups: Indices, count: int) -> Indices:
    return np.bincount(groups[groups != UNGROUPED], minlength=count)


def _is_open(keys: Sequence[Key]) -> Bools:
    """Whether likeness has a say in each group. It has none in a verdict or a serious report."""
    return ~np.isin(ROLES[[key.facet for key in keys]], (Role.VERDICT, Role.SERIOUS))


def _key(point: Point) -> Key:
    return (
        Key(point.polarity)
        if point.goes_by_words
        else Key(point.polarity, point.facet, point.topic)
    )


def _nearest(vectors: Matrix, centres: Matrix, least: float) -> Indices:
    found = np.full(len(vectors), UNGROUPED)
    for start in range(0, len(vectors), _AT_ONCE):
        cosines = vectors[start : start + _AT_ONCE] @ centres.T
        is_near = cosines.max(axis=1) >= least
        found[start : start + _AT_ONCE] = np.where(is_near, cosines.argmax(axis=1), UNGROUPED)
    return found


def _gathered(vectors: Matrix, least: float) -> Indices:
    """For each point, the one that it gathers around: first the one with most near it, and so on.

    All of a group are near its centre, so no chain of likenesses joins what is unlike.
    """
    sample = np.arange(0, len(vectors), 1 + len(vectors) // _MOST_CENTRES)
    cosines = vectors[sample] @ vectors[sample].T
    support = np.where(cosines >= least, cosines, 0)
    totals, is_left, chosen = support.sum(axis=1), np.ones(len(sample), np.bool_), []
    while is_left.any():
        chosen.append(centre := int(np.where(is_left, totals, -np.inf).argmax()))
        taken = is_left & (support[centre] > 0)
        totals -= support[taken].sum(axis=0)
        is_left &= ~taken
    if not chosen:
        return sample
    nearest = _nearest(vectors, vectors[sample[chosen]], least)
    return np.where(nearest == UNGROUPED, np.arange(len(vectors)), sample[chosen][nearest])
