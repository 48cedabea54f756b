"""The baseline of Carenini, Ng and Pauls (2006), as Nishikawa (2013) gives it in equation 4.10.

An aspect is worth the number of times that it is praised or faulted. The sentence that adds most
is taken until none adds anything, and MEAD's centroid score settles ties.
"""

import numpy as np

from compend.arrays import Floats, Indices
from compend.candidates.rules import Rules, one_by_one
from compend.candidates.table import Candidates
from compend.methods.reviews.aspects import ReviewMethod
from compend.solvers import Problem, Solution
from compend.summary import SolverReport
from compend.text.analysis import Grade


class Carenini(ReviewMethod):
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
        return one_by_one(self.analysis, self.analysis.grade > Grade.FURNITURE)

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
