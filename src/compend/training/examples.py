"""Conversations made ready to learn from: features, a target extract, and a quick decoder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from statistics import fmean

import numpy as np

from compend.annotate.conversation import as_conversation
from compend.api import Job, Summarizer
from compend.budget import set_budget
from compend.document import Record
from compend.errors import InputError
from compend.evaluation.comparison import prepare
from compend.methods.candidates import pose_runs
from compend.methods.structured.linear import Matrix, matrix_of
from compend.methods.task import Posed
from compend.options import Options
from compend.solvers import solve
from compend.solvers.problem import Floats
from compend.training.extracts import best_extract
from compend.training.references import References


@dataclass(frozen=True, eq=False)
class Example:
    job: Job
    summaries: list[str]
    references: References
    matrix: Matrix
    candidates: Posed  # with no scores or gains yet
    target: list[int]
    best_rouge: float  # the target's

    @property
    def domain(self) -> str | None:
        return self.job.task.domain

    def decode(self, weights: Floats) -> list[int]:
        """Algorithm 3's summary, given the weight of each entry of the matrix."""
        scores, gains = self.matrix.apply(weights)
        posed, totals = self.candidates, np.concatenate(([0], scores.cumsum()))
        all_gains = posed.problem.gains.copy()
        all_gains[: len(gains)] = gains
        run_scores = totals[posed.last + 1] - totals[posed.first]
        problem = replace(posed.problem, scores=run_scores, gains=all_gains)
        return posed.sentences(solve(problem, "greedy").chosen)

    def loss(self, guess: Sequence[int]) -> float:
        """The ROUGE-1 that a guess gives up. No extract of an abstract could reach 1."""
        return self.best_rouge - self.references.rouge_1(guess)


def example_of(record: Record, summarizer: Summarizer) -> Example | None:
    """None if there is nothing to learn: no summary, or no sentence as short as the budget."""
    summaries = _summaries(record)
    if not summaries:
        return None
    job = prepare(summarizer, record)
    if job.budget.is_default:
        job = _at_length_of(summaries, job)
    task = job.task
    matrix = matrix_of(as_conversation(task.analysis))
    gains = np.zeros((matrix.concept_count, 1))
    problem = task.problem(offsets=matrix.offsets, concepts=matrix.concepts, gains=gains)
    candidates = pose_runs(task, problem, budgets_kept=inf)
    references = References.of(task.analysis, summaries).without_blanks()
    if not len(candidates.first) or not references.words:
        return None
    target = best_extract(task, references)
    best_rouge = references.rouge_1(target)
    return Example(job, summaries, references, matrix, candidates, target, best_rouge)


def _summaries(record: Record) -> list[str]:
    """The record's abstracts, or else the text of its extracts."""
    if abstracts := [text for text in record.references if text.strip()]:
        return abstracts
    turns = [turn.text for document in record.documents for turn in document.turns]
    for index in (index for extract in record.extracts for index in extract):
        if not 0 <= index < len(turns):
            raise InputError(
                f'Record {record.id}: "extracts" names turn {index}, and there are {len(turns)} '
                "turns, counted from 0. Correct it."
            )
    return [" ".join(turns[index] for index in extract) for extract in record.extracts if extract]


def _at_length_of(summaries: Sequence[str], job: Job) -> Job:
    limit = max(1, round(fmean(map(job.budget.count, summaries))))
    options = Options(words=limit) if job.budget.unit == "words" else Options(chars=limit)
    budget = set_budget(job.task.analysis, options, None)
    task = replace(job.task, costs=budget.costs, capacity=budget.capacity)
    return replace(job, task=task, budget=budget)
