"""Answering a question: choose the passages that are likeliest, together, to hold the answer.

It is what the gain method does with a query that is no topic. Nothing unrelated is a candidate, so
the budget may go unspent.
"""

from dataclasses import replace

import numpy as np

from compend.annotate.relevance import Relevance
from compend.annotate.table_notes import is_table_note
from compend.arrays import Bools
from compend.attributes import cached_property
from compend.candidates.answers import Passages
from compend.candidates.rules import least_flawed
from compend.candidates.table import Candidates, lists_by_holder
from compend.methods.method import Method, Quotation
from compend.methods.task import Task
from compend.solvers import Problem

# What is left of a passage's worth without the sentence that it leans on:
_UNEXPLAINED = 0.75  # if it opens with the likes of "She"
_UNLINKED = 0.95  # or of "But"
_BEST = 0.5  # odds; with less, the likeliest answer did not fit
_BOLDNESS = 1.3  # or several doubtful passages would often push out the likeliest
_TRACE = 1e-9


def is_looked_up(task: Task) -> bool:
    return task.method == "gain" and task.relevance is not None and not task.relevance.is_topic


class Answers(Method):
    @property
    def may_quote_all(self) -> bool:
        return False

    def score(self) -> Problem:
        # The trace ranks the rest, for when no related sentence can be quoted.
        return self.task.problem(
            scores=self.passages.odds**_BOLDNESS + _TRACE * self.relevance.closeness
        )

    @cached_property
    def candidates(self) -> Candidates:
        if found := self.passages.candidates():
            return found
        # Nothing related fits. Unless a safe start of it will do, the next closest must.
        analysis = self.analysis
        others = least_flawed(analysis, self.budget).candidates(analysis, self.budget)
        is_void = (is_table_note(analysis) | self.passages.leans)[others.last]  # "This is false."
        return others.only(np.lexsort((-self.relevance.logits[others.last], is_void))[:1])

    def pose(self, candidates: Candidates) -> Problem:
        problem, passages, first = super().pose(candidates), self.passages, candidates.first
        points_back = passages.points_back(candidates)
        left = np.where(points_back, _UNEXPLAINED, np.where(passages.leans[first], _UNLINKED, 1))
        problem = problem.with_scores(problem.scores * left)
        return _with_openers(problem, candidates, points_back)

    def marked(self, quotation: Quotation) -> Quotation:
        odds = self.passages.odds
        best = max(quotation, key=lambda index: odds[index])
        query = self.relevance.query
        if not (query.is_question and (query.words or query.verbatim) and odds[best] >= _BEST):
            return quotation
        passage = self.passages.passage_of(best)
        return {i: replace(each, best_answer=i in passage) for i, each in quotation.items()}

    @property
    def room_needed(self) -> int:
        """The cost of the best passage, if it is prose."""
        best = int(self.worth.argmax())
        is_prose = not self.analysis.is_listing[best]
        return int(self.budget.costs[self.passages.passage_of(best)].sum()) * is_prose

    @cached_property
    def passages(self) -> Passages:
        return Passages(self.relevance, self.budget)

    @cached_property
    def relevance(self) -> Relevance:
        assert self.task.relevance
        return self.task.relevance


def _with_openers(problem: Problem, candidates: Candidates, must_open: Bools) -> Problem:
    """After any other sentence, "It is unsafe" would seem to speak of that one."""
    (openers,) = must_open.nonzero()
    if not len(openers):
        return problem
    first = candidates.first
    rivals, earlier = (first < first[openers][:, None]).nonzero()
    # Each pair that cannot be chosen together is a concept with a cap of 1.
    holders, pairs = np.concatenate((openers[rivals], earlier)), np.arange(len(earlier))
    offsets, concepts = lists_by_holder(holders, np.tile(pairs, 2), len(candidates))
    return problem.with_concepts(offsets, concepts, np.ones(len(earlier), np.int32))
