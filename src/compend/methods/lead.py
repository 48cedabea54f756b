"""The baseline: the first sentences, passing over any that do not fit."""

import numpy as np

from compend.candidates.rules import Rules, one_by_one
from compend.methods.method import Ranking
from compend.solvers import Problem


class Lead(Ranking):
    forbids_repeats = False

    def score(self) -> Problem:
        return self.task.problem(scores=1 / (1 + np.arange(len(self.analysis))))

    def rules(self) -> Rules:
        return one_by_one(self.analysis, self.analysis.is_quotable)
