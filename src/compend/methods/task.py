"""What a method is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from compend.annotate.rarity import idf
from compend.annotate.relevance import Relevance, relevance_to
from compend.arrays import Floats, Ints
from compend.budget import Budget
from compend.kinds import Kind
from compend.models import Model
from compend.options import Encoder, Options
from compend.progress import Progress, silent
from compend.solvers import UNCAPPED, Problem
from compend.text.analysis import Analysis

if TYPE_CHECKING:
    from compend.annotate.themes import Themes
    from compend.annotate.views import Views

_UNCAPPED = np.array([UNCAPPED], np.int32)


@dataclass(frozen=True, eq=False)
class Task:
    """A record, analysed and budgeted, and the name of the method that is to summarize it."""

    id: str | None
    kind: Kind
    analysis: Analysis
    budget: Budget
    method: str
    options: Options
    model: Model | None = None  # the user's; without one, a method takes its shipped weights
    query: str | None = None
    encoder: Encoder | None = None
    domain: str | None = None
    progress: Progress = silent
    references: Sequence[str] = ()  # only ever for the reference caps of `evaluate`

    # These are columns of the analysis that depend on the options too.

    @property
    def rarity(self) -> Floats:
        return idf(self.analysis, self.model)

    @property
    def relevance(self) -> Relevance | None:
        return relevance_to(self.analysis, self.query, self.encoder) if self.query else None

    @property
    def views(self) -> "Views":
        from compend.annotate.views import views_in  # whose rules are slow to load

        options = self.options
        # The dissertation's methods choose by the parser's opinions, so they need them all.
        of_sample = self.method == "opinion" and options.concepts != "opinions"
        arguments = options.lexicon, options.parser, of_sample
        return views_in(self.analysis, *arguments, progress=self.progress)

    @property
    def themes(self) -> "Themes":
        from compend.annotate.themes import themes_in

        return themes_in(self.analysis, self.views, self.encoder)

    def own_model(self, method: str) -> Model | None:
        """The user's model, if it holds weights for this method."""
        return self.model if self.model and self.model.method == method else None

    def problem(
        self,
        *,
        scores: Floats | None = None,
        offsets: Ints | None = None,
        concepts: Ints | None = None,
        gains: Floats | None = None,
        caps: Ints | None = None,
    ) -> Problem:
        """A problem over the sentences. What is not given plays no part."""
        size = len(self.analysis)
        concept_count = len(gains) if gains is not None else len(caps) if caps is not None else 0
        return Problem(
            budget=self.budget.capacity,
            lengths=self.budget.costs,
            scores=np.zeros(size) if scores is None else scores,
            offsets=np.zeros(size + 1, np.int32) if offsets is None else offsets,
            concepts=np.zeros(0, np.int32) if concepts is None else concepts,
            gains=np.zeros((concept_count, 0)) if gains is None else gains,
            caps=_UNCAPPED.repeat(concept_count) if caps is None else caps,
        )
