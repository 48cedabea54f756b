"""Cover the opinions that most reviewers share (Nishikawa, 2013, chapter 4).

To the chapter's model this adds gains for words, so that of the many sentences that hold an
opinion the most typical is chosen, and three rules: no opinion twice, the common complaints
always, and nothing that reads badly alone. With `--concepts opinions` it is the chapter's alone.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from compend.annotate.flaws import flaws_of
from compend.annotate.views import Views
from compend.arrays import Floats, Indices
from compend.candidates.rules import Rules, may_be_alone
from compend.candidates.table import Candidates
from compend.kinds import REVIEWS, Kind
from compend.methods.concepts import find_concepts
from compend.methods.method import sums_of
from compend.methods.reviews import word_gains
from compend.methods.reviews.aspects import ReviewMethod
from compend.methods.reviews.repeats import capped_concepts
from compend.solvers import Problem
from compend.text.languages.rules import SERIOUS

_OUTVOTED = 3  # an uncommon opinion is an outlier if so many times as many hold another
# In units of the gain of a good sentence's words:
_OPINION_WEIGHT = 0.3  # for an opinion that every review shares
# Shares of a sentence's gain that it loses:
_FLAW_PRICE = 0.2  # for a serious flaw
_NO_OPINION_PRICE = 0.1
_OUTLIER_PRICE = 0.15

_SOUND_BUDGETS_KEPT = 20
_VIEWS_KEPT = 16  # for each of these, a few sentences that hold it
_HOLDERS_KEPT = 4


class SharedOpinions(ReviewMethod):
    settings = ("query", "concepts", *ReviewMethod.settings)
    order = "joint"

    @property
    def kind(self) -> Kind:
        return REVIEWS

    def score(self) -> Problem:
        words, views = self._words, self.task.views
        if self._is_plain:
            return words
        gains = np.zeros((len(self._weights), words.gains.shape[1]))
        gains[:, 0] = self._weights
        problem = replace(words, scores=words.scores - self._prices)
        problem = problem.with_concepts(
            views.offsets, views.ids, np.ones(len(gains), np.int32), gains
        )
        problem = problem.with_concepts(*capped_concepts(self.analysis, views))
        if len(self._required) and self.task.options.solver in ("auto", *self.solvers("floors")):
            floors = np.zeros(len(problem.caps), np.int32)
            floors[len(words.caps) + self._required] = 1
            problem = replace(problem, floors=floors)
        return problem

    def rules(self) -> Rules:
        """Every sentence is ranked. The shortlist leaves out those that cannot be alone."""
        if self._is_plain:
            return super().rules()
        return Rules.singly(np.ones(len(self.analysis), np.bool_))

    def shortlist(self, candidates: Candidates) -> Indices:
        """The best sentences of all, and the best for each of the main opinions."""
        if self._is_plain:
            return super().shortlist(candidates)
        views, sentences, capacity = self.task.views, candidates.first, self.budget.capacity
        flaws = flaws_of(self.analysis)[sentences]
        density = (self._gains + self.scored.scores)[sentences] / candidates.costs
        ranked = candidates.best(np.lexsort((-density, flaws // SERIOUS)))
        is_sound = flaws[ranked] < SERIOUS
        kept = [
            candidates.best(ranked[is_sound], _SOUND_BUDGETS_KEPT * capacity),
            # Flawed sentences are let in only where sound ones would leave the budget unfilled.
            candidates.best(ranked[flaws[ranked] < 2 * SERIOUS], capacity),
        ]
        main = np.argsort(-self._weights, kind="stable")[:_VIEWS_KEPT]
        for view in np.union1d(main, self._required):
            holds = np.isin(sentences[ranked], views.holders_of(view))
            holders = ranked[holds & is_sound]
            if view in self._required:
                holders = holders if len(holders) else ranked[holds]
                # Short ones, and ones that say nothing else, can join whatever else must be said.
                others = np.diff(views.offsets)[sentences[holders]]
                kept.append(holders[np.lexsort((candidates.costs[holders], others))[:2]])
            kept.append(holders[:_HOLDERS_KEPT])
        rows = np.concatenate(kept)
        return rows[may_be_alone(self.analysis)[sentences[rows]]]

    @property
    def _is_plain(self) -> bool:
        return self.task.options.concepts == "opinions"

    @cached_property
    def _words(self) -> Problem:
        if self.task.options.concepts is None:
            return word_gains.problem(self.task)
        return find_concepts(self.task).coverage(self.task)

    @cached_property
    def _word_gains(self) -> Floats:
        return sums_of(self._words.gains[:, 0][self._words.concepts], self._words.offsets)

    @cached_property
    def _weights(self) -> Floats:
        """For each view, by the share of reviews that hold it. One review alone gives a little."""
        views, unit = self.task.views, np.quantile(self._word_gains, 0.9) or 1.0
        pertinence = views.pertinence(self.task.relevance)
        return _OPINION_WEIGHT * (views.agree - 0.9) / views.reviews * pertinence * unit

    @cached_property
    def _gains(self) -> Floats:
        """What each sentence's words and opinions are worth."""
        views = self.task.views
        return self._word_gains + sums_of(self._weights[views.ids], views.offsets)

    @property
    def _prices(self) -> Floats:
        shares = _FLAW_PRICE * flaws_of(self.analysis) + _disagreement(self.task.views)
        return np.minimum(shares, 0.95) * self._gains

    @cached_property
    def _required(self) -> Indices:
        """The common complaints, as many as leave a sentence for the most shared praise."""
        views, budget = self.task.views, self.budget
        is_common = views.agree >= max(2, views.reviews / 10)
        is_common &= views.pertinence(self.task.relevance) > 0.5
        # A low opinion of the whole names no fault, so it is no complaint.
        ranked = np.argsort(-views.agree, kind="stable")
        ranked = ranked[(is_common & views.is_named)[ranked]]
        complaints = ranked[views.polarity[ranked] < 0]
        if not len(complaints):
            return complaints
        sentences = int(budget.capacity // np.quantile(budget.costs[views.holder], 0.25))
        if sentences < 2:
            return complaints[:0]
        praise = ranked[views.polarity[ranked] > 0][:1]
        return np.concatenate((complaints[: sentences - len(praise)], praise))


def _disagreement(views: Views) -> Floats:
    """A summary speaks for many, so a sentence loses by having no opinion, or an outlying one."""
    rival = np.zeros(len(views.all), np.int32)
    np.maximum.at(rival, views.topic, views.agree)
    # Among few reviews one voice on an aspect is worth hearing, but not as the verdict on all.
    is_rare = np.where(views.is_named, 10 * views.agree < views.reviews, True)
    is_outlier = is_rare & (rival[views.topic] >= _OUTVOTED * views.agree)
    contradicts = np.bincount(views.holder, is_outlier[views.ids], len(views.review)) > 0
    return _NO_OPINION_PRICE * (np.diff(views.offsets) == 0) + _OUTLIER_PRICE * contradicts
