"""Conversations made ready to learn from: features, a target extract, and a quick decoder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from statistics import fmean

import numpy as np

from compend.api import Summarizer
from compend.arrays import Floats
from compend.budget import Budget, set_budget
from compend.candidates.table import Candidates
from compend.document import Record
from compend.errors import InputError
from compend.evaluation.comparison import prepare
from compend.methods.method import Method
from compend.methods.structured.linear import SparseFeatures, sparse_features
from compend.methods.task import Task
from compend.options import Options
from compend.solvers import Problem, solve
from compend.training.extracts import best_extract
from compend.training.references import References


@dataclass(frozen=True, eq=False)
class Example:
    task: Task
    summaries: list[str]
    references: References
    candidates: Candidates
    problem: Problem  # with no scores or gains yet
    target: list[int]
    best_rouge: float  # the target's

    @property
    def domain(self) -> str | None:
        return self.task.domain

    @property
    def features(self) -> SparseFeatures:
        return sparse_features(self.task.analysis)

    def decode(self, weights: Floats) -> list[int]:
        """Algorithm 3's summary, given the weight of each entry of the features."""
        scores, gains = self.features.apply(weights)
        all_gains = self.problem.gains.copy()
        all_gains[: len(gains)] = gains
        problem = replace(self.problem, scores=self.candidates.sums(scores), gains=all_gains)
        return self.candidates.sentences(solve(problem, "greedy").chosen)

    def loss(self, guess: Sequence[int]) -> float:
        """The ROUGE-1 that a guess gives up. No extract of an abstract could reach 1."""
        return self.best_rouge - self.references.rouge_1(guess)


def example_of(record: Record, summarizer: Summarizer) -> Example | None:
    """None if there is nothing to learn: no summary, or no sentence as short as the budget."""
    summaries = summaries_of(record)
    if not summaries:
        return None
    task = prepare(summarizer, record)
    if task.budget.is_default:
        task = replace(task, budget=_length_of(summaries, task))
    method = _Unweighted(task)
    references = References.of(task.analysis, summaries).without_blanks()
    if not (candidates := method.candidates) or not references.words:
        return None
    target = best_extract(task, references)
    problem, best_rouge = method.pose(candidates), references.rouge_1(target)
    return Example(task, summaries, references, candidates, problem, target, best_rouge)


class _Unweighted(Method):
    """The structured method's concepts over every candidate, before anything is learned."""

    budgets_kept = inf

    def score(self) -> Problem:
        features = sparse_features(self.analysis)
        gains = np.zeros((features.concept_count, 1))
        return self.task.problem(offsets=features.offsets, concepts=features.concepts, gains=gains)


def summaries_of(record: Record) -> list[str]:
    """The record's abstracts, or else the text of its extracts."""
    if abstracts := [text for text in record.references if text.strip()]:
        return abstracts
    turns = [turn.text for document in record.documents for turn in document.turns]
    for extract in record.extracts:
        check_turns(record, "extracts", extract, len(turns))
    return [" ".join(turns[index] for index in extract) for extract in record.extracts if extract]


def check_turns(record: Record, key: str, named: Sequence[int], count: int) -> None:
    if stray := [turn for turn in named if not 0 <= turn < count]:
        raise InputError(
            f'Record {record.id}: "{key}" names turn {stray[0]}, and there are {count} '
            "turns, counted from 0. Correct it."
        )


def _length_of(summaries: Sequence[str], task: Task) -> Budget:
    limit = max(1, round(fmean(map(task.budget.count, summaries))))
    options = Options(words=limit) if task.budget.unit == "words" else Options(chars=limit)
    return set_budget(task.analysis, options, None)
