"""The baseline of Lerman, Blair-Goldensohn and McDonald (2009): equation 4.11 in Nishikawa (2013).

A summary should mention aspects as often as the reviews do, and with the same mean and variance
of polarity. From each of 100 random summaries, sentences are inserted, deleted and swapped until
nothing brings it closer.
"""

import numpy as np

from compend.annotate.views import Views
from compend.arrays import Floats, Ints
from compend.budget import Budget
from compend.candidates.table import Candidates
from compend.methods.reviews.carenini import Carenini
from compend.solvers import Problem, Solution
from compend.summary import SolverReport

_STARTS = 100
_WORK = 5e7  # opinions weighed in a sweep, over all starts; a vast input gets fewer starts
_NEGLIGIBLE = 1e-9


class Lerman(Carenini):
    def choose(self, candidates: Candidates, problem: Problem) -> Solution:
        views, budget = self.task.views, self.budget
        sentences = candidates.first[np.diff(problem.offsets) > 0]
        if not len(sentences):
            return super().choose(candidates, problem)
        divergence = Divergence(views)
        moves = budget.capacity / budget.costs[sentences].mean()
        starts = int(np.clip(_WORK / (moves * len(views.ids)), 1, _STARTS))
        random = np.random.default_rng(0)
        found = []
        for _ in range(starts):
            shuffled = random.permutation(sentences)
            start = shuffled[budget.costs[shuffled].cumsum() <= budget.capacity]
            found.append(_improve(budget, divergence, sentences, start.tolist()))
        best = min(found, key=divergence.of)
        rows = candidates.first.searchsorted(sorted(best)).tolist()
        return Solution(tuple(rows), SolverReport("restarts", -divergence.of(best)))


class Divergence:
    """How far the opinions of some sentences are from those of all.

    Maximum likelihood would give an unseen aspect no chance and a unanimous one no variance. So
    each aspect has one more polarity, of mean 0 and variance 1, and all share one more mention.
    """

    def __init__(self, views: Views) -> None:
        self._size = len(views.review)
        pairs, places = np.unique(
            np.column_stack((views.holder, views.topic[views.ids])), axis=0, return_inverse=True
        )
        # For each aspect of each sentence: its mentions, their sum, and their sum of squares.
        self._sentence, self._aspect = pairs.T
        polarity = views.polarity[views.ids]
        self._moments = np.array([np.bincount(places, polarity**power) for power in range(3)])
        self._aspects = np.arange(views.topic.max() + 1)
        self._mentions = np.diff(views.offsets)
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


def _improve(
    budget: Budget, divergence: Divergence, sentences: Ints, chosen: list[int]
) -> list[int]:
    best = divergence.of(chosen)
    improved = True
    while improved:
        improved = False
        for dropped in [*chosen, None]:
            rest = [each for each in chosen if each != dropped]
            without, with_each = divergence.with_each(rest)
            with_each[rest] = np.inf
            room = budget.capacity - int(budget.costs[rest].sum())
            values = np.where(budget.costs[sentences] <= room, with_each[sentences], np.inf)
            moves = [(float(values.min()), [*rest, int(sentences[values.argmin()])])]
            value, moved = min([*moves, (without, rest)] if rest else moves)
            if value < best - _NEGLIGIBLE:
                best, chosen, improved = value, moved, True
    return chosen
