"""Ranking sentences by a support vector machine (Hirao et al., 2002)."""

from compend.candidates.rules import Rules, one_by_one, reads_alone
from compend.methods.method import Ranking
from compend.methods.svm.features import sentence_features
from compend.methods.svm.machine import Machine
from compend.models import shipped_model
from compend.solvers import Problem


class SupportVectors(Ranking):
    settings = ("parser",)
    needs_parser = True

    def score(self) -> Problem:
        model = self.task.own_model("svm") or shipped_model(f"svm-{self.analysis.lang}")
        distances = Machine.from_model(model).distances(sentence_features(self.task))
        return self.task.problem(scores=distances)

    def rules(self) -> Rules:
        return one_by_one(self.analysis, reads_alone(self.analysis))
