"""What a method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from compend.models import Model
from compend.options import Options
from compend.progress import Progress, silent
from compend.solvers.problem import UNCAPPED, Floats, Ints, Problem
from compend.text.analysis import Analysis


@dataclass(frozen=True, eq=False)
class Task:
    """Choose sentences whose `costs` add up to at most `capacity`."""

    analysis: Analysis
    costs: Ints
    capacity: int
    options: Options
    counts_sentences: bool = False  # then a long sentence costs no more than a short one
    model: Model | None = None  # the user's; without one, a method takes its shipped weights
    query: str | None = None
    domain: str | None = None
    progress: Progress = silent
    references: Sequence[str] = ()  # only ever for the reference caps of `evaluate`

    def own_model(self, method: str) -> Model | None:
        """The user's model, if it holds weights for this method."""
        return self.model if self.model and self.model.method == method else None

    @property
    def share(self) -> float:
        """The part of the input that the summary can hold."""
        return min(1.0, self.capacity / int(self.costs.sum()))

    def problem(
        self,
        *,
        scores: Floats | None = None,
        offsets: Ints | None = None,
        concepts: Ints | None = None,
        gains: Floats | None = None,
        caps: Ints | None = None,
    ) -> Problem:
        """A problem with one candidate for each sentence. What is not given plays no part."""
        size = len(self.analysis)
        concept_count = len(gains) if gains is not None else len(caps) if caps is not None else 0
        return Problem(
            budget=self.capacity,
            lengths=self.costs,
            scores=np.zeros(size) if scores is None else scores,
            offsets=np.zeros(size + 1, np.int32) if offsets is None else offsets,
            concepts=np.zeros(0, np.int32) if concepts is None else concepts,
            gains=np.zeros((concept_count, 0)) if gains is None else gains,
            caps=np.full(concept_count, UNCAPPED, np.int32) if caps is None else caps,
        )


@dataclass(frozen=True, eq=False)
class Posed:
    """A problem whose candidate i is the run of sentences from `first[i]` to `last[i]`."""

    problem: Problem
    first: Ints
    last: Ints
    worth: Floats  # each sentence's value when it stands alone

    def sentences(self, chosen: Sequence[int]) -> list[int]:
        return [index for i in chosen for index in range(self.first[i], self.last[i] + 1)]
