"""Learned sentence scores plus learned word gains (Nishikawa, 2013, section 5.3)."""

import numpy as np

from compend.annotate.conversation import Conversation
from compend.annotate.notes.acts import Act
from compend.annotate.notes.tagger import has_tagger
from compend.arrays import Floats, Indices
from compend.attributes import cached_property
from compend.candidates.table import Candidates
from compend.errors import OptionError
from compend.methods.method import Method
from compend.methods.structured.linear import SparseFeatures, sparse_features
from compend.methods.structured.note import Place, places_in, with_places
from compend.methods.structured.weights import METHOD, ONLY_LABELS, weights_of
from compend.models import Model
from compend.options import Options
from compend.solvers import Problem

_BUDGETS_WORTH_TAKING = 1.3
_GAIN_OF_A_PART = 0.5  # of the most that sentences which fill the budget could gain or lose


class Structured(Method):
    settings = ("domain",)
    budgets_kept = 20

    @classmethod
    def check(cls, options: Options, model: Model | None) -> None:
        """Refuse a domain that the user asked for, if the model has no block for it."""
        own = model if model and model.method == METHOD else None
        if options.domain and options.domain not in (known := weights_of(own).domains):
            name = own.name if own else "The shipped model"
            remedy = (
                f"It knows: {', '.join(known)}."
                if known
                else "It has no domains. Leave out --domain, or teach it one with `compend train`."
            )
            raise OptionError(f"{name} does not know the domain {options.domain!r}. {remedy}")

    def score(self) -> Problem:
        task, features = self.task, sparse_features(self.analysis)
        weights = weights_of(task.own_model(METHOD))
        is_known = task.domain in weights.domains
        domain = task.domain if is_known else task.options.domain or task.domain
        scores, gains = features.apply(weights.at(features.places(weights.numbers), domain))
        return task.problem(
            scores=scores - self._price(features, scores, gains) * self.budget.costs,
            offsets=features.offsets,
            concepts=features.concepts,
            gains=gains,
        )

    def shortlist(self, candidates: Candidates) -> Indices:
        kept = super().shortlist(candidates)
        if len(kept) == len(candidates) or not self.places:
            return kept
        has_place = np.zeros(len(self.analysis))
        has_place[[index for place in self.places for index in place.sentences]] = 1
        return np.append(kept, candidates.sums(has_place).nonzero()[0])

    def pose(self, candidates: Candidates) -> Problem:
        problem = super().pose(candidates)
        if not self.places:
            return problem
        extremes = np.maximum(np.abs(self.worth), np.abs(self.scored.scores))
        rate = (extremes / self.budget.costs).max() or 1.0  # a model may have learned nothing
        return with_places(
            problem, candidates, self.places, _GAIN_OF_A_PART * rate * self.budget.capacity
        )

    @property
    def room_needed(self) -> int:
        """That of the parts of the note, with all that they need."""
        if not self.places:
            return 0
        rules, costs = self.rules(), self.budget.costs
        parts = rules._replace(may_end=np.array(list(map(bool, self.analysis.labels))))
        found = parts.candidates(self.analysis, self.budget.raised_to(int(costs.sum())))
        return int(costs[np.unique(found.members)].sum())

    @property
    def never_repeated(self) -> list[int]:
        """An outcome often echoes its reason: "Please close my account", "I've closed it"."""
        acts = {place.act for place in self.places}
        return self.places[0].sentences if acts >= {Act.REASON, Act.OUTCOME} else []

    @cached_property
    def places(self) -> list[Place]:
        """A user's weights say what their own notes hold. Only their own labels overrule that."""
        talk, own = self.analysis, self.task.own_model(METHOD)
        has_its_say = own and not (own.settings.get(ONLY_LABELS) or has_tagger(own, talk.lang))
        if has_its_say or not isinstance(talk, Conversation):
            return []
        return places_in(talk.notes, self.budget.costs, self.budget.capacity)

    def _price(self, features: SparseFeatures, scores: Floats, gains: Floats) -> float:
        """A price on length, at which only about a budget's worth of sentences still score above 0.

        Without it, weights learned from short references would leave a large budget unspent, and
        a solver would pad a small one with scraps.
        """
        costs, capacity = self.budget.costs, self.budget.capacity
        holders = np.bincount(features.concepts, minlength=len(gains))
        shares = (gains[:, 0] / np.maximum(1, holders))[features.concepts]
        densities = (scores + np.bincount(features.holders, shares, len(scores))) / costs
        (whole,) = self.analysis.is_whole.nonzero()
        ranked = whole[(-densities[whole]).argsort(kind="stable")]
        enough = costs[ranked].cumsum().searchsorted(_BUDGETS_WORTH_TAKING * capacity)
        return float(densities[ranked[: enough + 1]].min()) if len(ranked) else 0.0
