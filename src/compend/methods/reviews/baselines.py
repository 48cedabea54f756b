"""The two baselines for reviews, as Nishikawa (2013) gives them."""

import numpy as np

from compend.annotate.views import Views
from compend.arrays import Floats, Indices, Ints
from compend.budget import Budget
from compend.candidates.rules import Rules, one_by_one
from compend.candidates.table import Candidates
from compend.methods.reviews.counts import ReviewMethod
from compend.solvers import Problem, Solution
from compend.summary import SolverReport

_STARTS = 100
_WORK = 5e7  # opinions weighed in a sweep, over all starts; a vast input gets fewer starts
_NEGLIGIBLE = 1e-9


class Carenini(ReviewMethod):
    """Carenini, Ng and Pauls (2006): equation 4.10.

    An aspect is worth the number of times that it is praised or faulted. The sentence that adds
    most is taken until none adds anything, and MEAD's centroid score settles ties.
    """

    needs = None
    forbids_repeats = False

    def score(self) -> Problem:
        """A sentence's concepts are its aspects."""
        views = self.task.views
        topics = views.topic[views.ids]
        weights = np.bincount(topics, np.abs(views.polarity[views.ids])).astype(np.float64)
        holders, held = np.unique(np.array((views.holder, topics)), axis=1)
        offsets = holders.searchsorted(np.arange(len(self.analysis) + 1)).astype(np.int32)
        return self.task.problem(offsets=offsets, concepts=held.copy(), gains=weights[:, None])

    def rules(self) -> Rules:
        return one_by_one(self.analysis, self.analysis.is_quotable)

    def shortlist(self, candidates: Candidates) -> Indices:
        return candidates.best(np.arange(len(candidates)))

    def choose(self, candidates: Candidates, problem: Problem) -> Solution:
        holder = np.arange(len(candidates)).repeat(np.diff(problem.offsets))
        weights = problem.gains[:, 0].copy()
        left = np.argsort(-self._centroid_scores(candidates), kind="stable")
        # Where no sentence holds an opinion, all are tied, and the centroid fills the budget.
        has_opinions = weights[problem.concepts].any()
        chosen: list[int] = []
        room, objective = problem.budget, 0.0
        while len(left):
            added = np.bincount(holder, weights[problem.concepts], len(candidates))[left]
            if has_opinions and not added.any():
                break
            best = int(left[added.argmax()])
            chosen.append(best)
            objective += float(added.max())
            room -= int(candidates.costs[best])
            weights[problem.concepts[holder == best]] = 0
            left = left[(left != best) & (candidates.costs[left] <= room)]
        return Solution(tuple(sorted(chosen)), SolverReport("greedy", objective))

    def _centroid_scores(self, candidates: Candidates) -> Floats:
        """The sum of a candidate's words' tf-idf in the whole input (Radev et al., 2004)."""
        terms, rarity = self.analysis.terms, self.task.rarity
        centroid = np.bincount(terms.ids[terms.is_content], minlength=len(rarity)) * rarity
        weights = centroid[terms.ids] * terms.is_content
        return candidates.sums(
            np.bincount(terms.sentence, weights, len(self.analysis)).astype(float)
        )


class Lerman(Carenini):
    """Lerman, Blair-Goldensohn and McDonald (2009): equation 4.11.

    A summary should mention aspects as often as the reviews do, and with the same mean and
    variance of polarity. From each of 100 random summaries, sentences are inserted, deleted and
    swapped until nothing brings it closer.
    """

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
        totals = self._totals(sentences)
        return _summed(totals, *self._terms(totals, self._aspects))

    def with_each(self, sentences: list[int]) -> tuple[float, Floats]:
        """The divergence of these sentences, and of these with each one sentence added."""
        totals = self._totals(sentences)
        frequencies, polarities = self._terms(totals, self._aspects)
        grown = self._terms(totals[:, self._aspect] + self._moments, self._aspect)
        frequency, polarity = (
            old.sum() + np.bincount(self._sentence, new - old[self._aspect], self._size)
            for old, new in zip((frequencies, polarities), grown, strict=True)
        )
        counts = totals[0].sum() + 1 + self._mentions
        return _summed(totals, frequencies, polarities), frequency / counts - np.log(
            counts
        ) + polarity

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


def _summed(totals: Floats, frequencies: Floats, polarities: Floats) -> float:
    count = totals[0].sum() + 1
    return float(frequencies.sum() / count - np.log(count) + polarities.sum())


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
