"""The baseline of Lerman, Blair-Goldensohn and McDonald (2009): equation 4.11 in Nishikawa (2013).

A summary should mention aspects as often as the reviews do, and with the same mean and variance
of polarity. From each of 100 random summaries, sentences are inserted, deleted and swapped until
nothing brings it closer.
"""

import numpy as np

from compend.methods.reviews import carenini
from compend.methods.reviews.tally import Tally, tally_of
from compend.methods.task import Posed, Task
from compend.solvers import Solution
from compend.solvers.problem import Floats, Ints
from compend.summary import SolverReport

_STARTS = 100
_WORK = 5e7  # opinions weighed in a sweep, over all starts; a vast input gets fewer starts
_NEGLIGIBLE = 1e-9

pose = carenini.pose


def choose(task: Task, posed: Posed) -> Solution:
    tally = tally_of(task)
    candidates = carenini.eligible(task)
    candidates = candidates[np.diff(tally.offsets)[candidates] > 0]
    if not len(candidates):
        return carenini.choose(task, posed)
    divergence = Divergence(tally)
    moves = task.capacity / task.costs[candidates].mean()
    starts = int(np.clip(_WORK / (moves * len(tally.ids)), 1, _STARTS))
    random = np.random.default_rng(0)
    found = []
    for _ in range(starts):
        shuffled = random.permutation(candidates)
        start = shuffled[task.costs[shuffled].cumsum() <= task.capacity]
        found.append(_improve(task, divergence, candidates, start.tolist()))
    best = min(found, key=divergence.of)
    return Solution(tuple(sorted(best)), SolverReport("restarts", -divergence.of(best)))


class Divergence:
    """How far the opinions of some sentences are from those of all.

    Maximum likelihood would give an unseen aspect no chance and a unanimous one no variance. So
    each aspect has one more polarity, of mean 0 and variance 1, and all share one more mention.
    """

    def __init__(self, tally: Tally) -> None:
        self._size = len(tally.review)
        pairs, places = np.unique(
            np.column_stack((tally.holder, tally.topic[tally.ids])), axis=0, return_inverse=True
        )
        # For each aspect of each sentence: its mentions, their sum, and their sum of squares.
        self._sentence, self._aspect = pairs.T
        polarity = tally.polarity[tally.ids]
        self._moments = np.array([np.bincount(places, polarity**power) for power in range(3)])
        self._aspects = np.arange(tally.topic.max() + 1)
        self._mentions = np.diff(tally.offsets)
        everything = self._totals(list(range(self._size)))
        self._share = (everything[0] + 1 / len(self._aspects)) / (everything[0].sum() + 1)
        self._mean, self._variance = _gaussian(everything)

    def of(self, sentences: list[int]) -> float:
        return self.with_each(sentences, alone=True)[0]

    def with_each(self, sentences: list[int], *, alone: bool = False) -> tuple[float, Floats]:
        """The divergence of these sentences, and of these with each one sentence added."""
        totals = self._totals(sentences)
        frequencies, polarities = self._terms(totals, self._aspects)
        count = totals[0].sum() + 1
        now = float(frequencies.sum() / count - np.log(count) + polarities.sum())
        if alone:
            return now, np.zeros(0)
        grown = self._terms(totals[:, self._aspect] + self._moments, self._aspect)
        frequency, polarity = (
            old.sum() + np.bincount(self._sentence, new - old[self._aspect], self._size)
            for old, new in zip((frequencies, polarities), grown, strict=True)
        )
        counts = count + self._mentions
        return now, frequency / counts - np.log(counts) + polarity

    def _totals(self, sentences: list[int]) -> Floats:
        chosen = np.zeros(self._size, np.bool_)
        chosen[sentences] = True
        held = chosen[self._sentence]
        aspects, size = self._aspect[held], len(self._aspects)
        return np.array([np.bincount(aspects, row[held], size) for row in self._moments], float)

    def _terms(self, moments: Floats, aspects: np.ndarray) -> tuple[Floats, Floats]:
        """Each aspect's part in the two divergences, the first before it is normalised."""
        mentions = moments[0] + 1 / len(self._aspects)
        mean, variance = _gaussian(moments)
        ratio = variance / self._variance[aspects]
        distance = (mean - self._mean[aspects]) ** 2 / self._variance[aspects]
        return (
            mentions * np.log(mentions / self._share[aspects]),
            (ratio - np.log(ratio) + distance - 1) / 2,
        )


def _gaussian(moments: Floats) -> tuple[Floats, Floats]:
    count, total, squares = moments
    mean = total / (count + 1)
    return mean, (squares + 1) / (count + 1) - mean**2


def _improve(task: Task, divergence: Divergence, candidates: Ints, chosen: list[int]) -> list[int]:
    best = divergence.of(chosen)
    improved = True
    while improved:
        improved = False
        for dropped in [*chosen, None]:
            rest = [each for each in chosen if each != dropped]
            without, with_each = divergence.with_each(rest)
            with_each[rest] = np.inf
            room = task.capacity - int(task.costs[rest].sum())
            values = np.where(task.costs[candidates] <= room, with_each[candidates], np.inf)
            moves = [(float(values.min()), [*rest, int(candidates[values.argmin()])])]
            value, sentences = min([*moves, (without, rest)] if rest else moves)
            if value < best - _NEGLIGIBLE:
                best, chosen, improved = value, sentences, True
    return chosen
