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
from numpy.typing import NDArray

from compend.summary import SolverReport

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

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


@dataclass(frozen=True)
class Solution:
    """The chosen candidates: in reading order if the problem has arcs, else ascending."""

    chosen: tuple[int, ...]
    report: SolverReport
