"""The one problem that every method poses, and what a solver answers.

    maximise    the sum of the chosen candidates' scores
              + for each concept, the gain of its 1st + 2nd + ... occurrence
              + the arc scores between neighbours, from a start mark to an end mark
    subject to  total length <= budget, and each concept's count between its floor and its cap

The choice is empty only if no candidate is feasible alone, and its objective is then 0. Where not
every floor can be met, a choice that meets more of them is better, whatever its objective.
"""

from dataclasses import dataclass

import numpy as np

from compend._native import sum_groups
from compend.arrays import Floats, Ints
from compend.summary import SolverReport

UNCAPPED = int(np.iinfo(np.int32).max)


@dataclass(frozen=True, eq=False)
class Problem:
    """A choice among n candidates that hold m concepts.

    Candidate i holds `concepts[offsets[i]:offsets[i + 1]]`, in any order, a concept being listed
    once for each time that it occurs. Scores, gains and arcs may have either sign.
    """

    budget: int
    lengths: Ints  # (n,), each at least 1
    scores: Floats  # (n,)
    offsets: Ints  # (n + 1,)
    concepts: Ints
    gains: Floats  # (m, depth); occurrences past the depth gain nothing, and the depth may be 0
    caps: Ints  # (m,), UNCAPPED where there is none
    floors: Ints | None = None  # (m,)
    arcs: Floats | None = None  # (n + 1, n + 1), from row to column; index n is the mark

    def first_gains(self) -> Floats:
        """What each candidate's concepts would gain if every occurrence were the first."""
        if not self.gains.shape[1]:
            return np.zeros(len(self.scores))
        return sum_groups(self.offsets, self.concepts, self.gains[:, 0].copy())

    def with_scores(self, scores: Floats) -> "Problem":
        rest = self.offsets, self.concepts, self.gains, self.caps, self.floors, self.arcs
        return Problem(self.budget, self.lengths, scores, *rest)

    def with_concepts(
        self, offsets: Ints, concepts: Ints, caps: Ints, gains: Floats | None = None
    ) -> "Problem":
        """The problem with more concepts, which are numbered from 0 here."""
        places = self.offsets[1:].repeat(np.diff(offsets))
        merged = np.insert(self.concepts, places, concepts + len(self.caps))
        return self.widened(self.offsets + offsets, merged, caps, gains)

    def widened(
        self, offsets: Ints, concepts: Ints, caps: Ints, gains: Floats | None = None
    ) -> "Problem":
        """As `with_concepts`, given lists that hold both the old concepts and the new."""
        gains = np.zeros((len(caps), self.gains.shape[1])) if gains is None else gains
        return Problem(
            budget=self.budget,
            lengths=self.lengths,
            scores=self.scores,
            offsets=offsets,
            concepts=concepts,
            gains=np.concatenate((self.gains, gains)),
            caps=np.concatenate((self.caps, caps)),
            floors=None if self.floors is None else np.concatenate((self.floors, 0 * caps)),
            arcs=self.arcs,
        )


@dataclass(frozen=True)
class Solution:
    """The chosen candidates: in reading order if the problem has arcs, else ascending."""

    chosen: tuple[int, ...]
    report: SolverReport
