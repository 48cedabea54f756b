"""The three models of Nishikawa (2013), chapter 6, over concepts weighted by tf-idf."""

from dataclasses import replace

import numpy as np

from compend.arrays import Ints
from compend.candidates.rules import Rules, one_by_one, reads_alone
from compend.candidates.table import Candidates
from compend.methods.concepts import Concepts, find_concepts
from compend.methods.method import Method
from compend.solvers import Problem

_SETTINGS = ("query", "concepts", "lexicon", "parser")


class Coverage(Method):
    """The maximum coverage model: each concept counts once (section 6.3.1)."""

    settings = _SETTINGS

    def score(self) -> Problem:
        return find_concepts(self.task, default="bigrams").coverage(self.task)


class Knapsack(Method):
    """The knapsack model: each sentence is worth its concepts (section 6.3.2)."""

    settings = _SETTINGS
    needs = frozenset()
    forbids_repeats = False

    def score(self) -> Problem:
        return self.task.problem(scores=find_concepts(self.task).sentence_scores())

    def rules(self) -> Rules:
        return one_by_one(self.analysis, reads_alone(self.analysis))


class RedundancyConstrainedKnapsack(Method):
    """The knapsack with a cap on the uses of each concept (sections 6.4 and 6.6.4)."""

    settings = (*_SETTINGS, "cap")
    needs = frozenset({"caps"})

    def score(self) -> Problem:
        concepts = find_concepts(self.task)
        return self.task.problem(
            scores=concepts.sentence_scores(),
            offsets=concepts.offsets,
            concepts=concepts.ids,
            caps=self._caps(concepts),
        )

    def pose(self, candidates: Candidates) -> Problem:
        """In a short text every candidate may break a cap by itself. Then the caps must rise."""
        problem = super().pose(candidates)
        size = len(problem.caps)
        owners = np.arange(len(candidates), dtype=np.int64).repeat(np.diff(problem.offsets))
        held, counts = np.unique(owners * size + problem.concepts, return_counts=True)
        owners, concepts = np.divmod(held, max(size, 1))
        if len(np.unique(owners[counts > problem.caps[concepts]])) < len(candidates):
            return problem
        caps = problem.caps.copy()
        np.maximum.at(caps, concepts, counts.astype(np.int32))
        return replace(problem, caps=caps)

    def _caps(self, concepts: Concepts) -> Ints:
        counts, budget = np.bincount(concepts.ids, minlength=len(concepts.weights)), self.budget
        match self.task.options.cap:
            case "one":
                caps = np.ones(len(counts))
            case "proportional":
                caps = -(-counts * budget.capacity // budget.costs.sum())
            case "references":
                uses = np.mean([concepts.count_in(text) for text in self.task.references], axis=0)
                # A cap of 0 would forbid every sentence that has one word the references lack.
                caps = np.maximum(np.ceil(uses), 1)
            case _:
                caps = np.floor(np.sqrt(counts))
        return caps.astype(np.int32)
