"""Cover the points that most reviewers make (Nishikawa, 2013, chapter 4).

To the chapter's model this adds themes in place of the parser's opinions, gains for words, so that
of the many sentences that make a point the most typical is chosen, and three rules: no point twice,
serious reports and common complaints always, and nothing that reads badly alone. With
`--concepts opinions` it is the chapter's alone.
"""

from dataclasses import replace

import numpy as np

from compend._native import sum_groups
from compend.annotate.flaws import flaws_of
from compend.annotate.themes.table import TYPICAL
from compend.arrays import Bools, Floats, Indices
from compend.attributes import cached_property
from compend.candidates.rules import Rules, may_be_alone
from compend.candidates.table import Candidates
from compend.kinds import REVIEWS, Kind
from compend.methods.concepts import find_concepts
from compend.methods.reviews import word_gains
from compend.methods.reviews.counts import ReviewMethod
from compend.methods.reviews.repeats import capped_concepts
from compend.methods.reviews.required import required_themes
from compend.solvers import Problem
from compend.text.languages.rules import SERIOUS

_UNTYPICAL = 0.45  # below the most typical sentence of a complaint
_MANY = 30  # reviews
_WELL_SHARED = 0.08  # of the count of the most shared theme
_OUTVOTED = 3  # an uncommon theme is an outlier if so many times as many say the opposite
# In units of the gain of a good sentence's words:
_THEME_WEIGHT = 0.05  # for the most shared theme
_REPORT_WEIGHT = 3.0  # for a serious one, which even a solver that takes no floors must choose
# Shares of a sentence's gain that it loses:
_FLAW_PRICE = 0.15  # for a serious flaw
_NO_POINT_PRICE, _RARE_POINT_PRICE = 0.1, 0.2  # among few reviews, and among many
_OUTLIER_PRICE = 0.3

_SOUND_BUDGETS_KEPT = 20
_THEMES_KEPT = 16  # for each of these, a few sentences that hold it
_HOLDERS_KEPT = 4


class SharedOpinions(ReviewMethod):
    settings = ("query", "concepts", *ReviewMethod.settings)
    order = "joint"

    @property
    def kind(self) -> Kind:
        return REVIEWS

    def score(self) -> Problem:
        words = self._words
        if self._is_plain:
            return words
        themes = self.task.themes
        gains = np.zeros((len(themes), words.gains.shape[1]))
        gains[:, 0] = self._weights
        problem = words.with_scores(words.scores - self._prices)
        problem = problem.with_concepts(
            themes.offsets, themes.ids, np.ones(len(gains), np.int32), gains
        )
        problem = problem.with_concepts(*capped_concepts(self.analysis, self.task.views, themes))
        if len(self._required) and self.task.options.solver in ("auto", *self.solvers("floors")):
            floors = np.zeros(len(problem.caps), np.int32)
            floors[len(words.caps) + self._required] = 1
            problem = replace(problem, floors=floors)
        return problem

    def rules(self) -> Rules:
        """The shortlist leaves out those that cannot be alone."""
        return super().rules() if self._is_plain else Rules.singly(self._is_considered)

    @property
    def is_matched(self) -> bool:
        return super().is_matched or self._has_theme_asked_for

    @property
    def may_quote_all(self) -> bool:
        """Not if that would pad an answer, or drop a title that tells of a fire."""
        has_all = self.analysis.is_quotable[self.task.themes.is_report].all()
        return bool(has_all) and not self._has_theme_asked_for

    def on_the_subject(self, rules: Rules) -> Rules:
        """A theme that is asked for is quoted in any words, and nothing else is."""
        if not self._has_theme_asked_for:
            return super().on_the_subject(rules)
        return Rules.singly(rules.allowed & self.task.themes.is_in(self.is_pertinent))

    def shortlist(self, candidates: Candidates) -> Indices:
        """The best sentences of all, and the best for each of the main themes."""
        if self._is_plain:
            return super().shortlist(candidates)
        themes, sentences, capacity = self.task.themes, candidates.first, self.budget.capacity
        flaws = self._flaws[sentences]
        density = (self._gains + self.scored.scores)[sentences] / candidates.costs
        ranked = candidates.best(np.lexsort((-density, flaws // SERIOUS)))
        is_sound = flaws[ranked] < SERIOUS
        kept = [
            candidates.best(ranked[is_sound], _SOUND_BUDGETS_KEPT * capacity),
            # Flawed sentences are let in only where sound ones would leave the budget unfilled.
            candidates.best(ranked[flaws[ranked] < 2 * SERIOUS], capacity),
        ]
        for theme in self._main.tolist():
            holds = np.isin(sentences[ranked], themes.holders_of(theme))
            holders = ranked[holds & is_sound]
            if theme in self._required:
                grades = flaws[ranked] // SERIOUS
                holders = ranked[holds & (grades == grades.min(where=holds, initial=np.inf))]
                # Short ones, and ones that say nothing else, can join whatever else must be said.
                others = np.diff(themes.offsets)[sentences[holders]]
                kept.append(holders[np.lexsort((candidates.costs[holders], others))[:2]])
            kept.append(holders[:_HOLDERS_KEPT])
        rows = np.concatenate(kept)
        # A title may be all that tells of a fire.
        may_stand = may_be_alone(self.analysis) | (themes.is_report & self.analysis.is_heading)
        return rows[may_stand[sentences[rows]]]

    @property
    def _is_plain(self) -> bool:
        return self.task.options.concepts == "opinions"

    @property
    def _has_theme_asked_for(self) -> bool:
        return bool(self.task.query and not self._is_plain and self.is_asked_for.any())

    @cached_property
    def _required(self) -> Indices:
        return required_themes(self.task.themes, self.is_pertinent, self.budget)

    @cached_property
    def _main(self) -> Indices:
        return np.union1d(np.argsort(-self._weights, kind="stable")[:_THEMES_KEPT], self._required)

    @cached_property
    def _is_considered(self) -> Bools:
        """The sentences that were parsed, and those most typical of the main themes."""
        considered = self.task.views.is_parsed.copy()
        for theme in self._main.tolist():
            considered[self.task.themes.holders_of(theme)[:TYPICAL]] = True
        if relevance := self.task.relevance:
            considered[np.argsort(-relevance.logits)[: _THEMES_KEPT * TYPICAL]] = True
        return considered

    @cached_property
    def _flaws(self) -> Floats:
        flaws = np.zeros(len(self.analysis))
        flaws[self._is_considered] = flaws_of(self.analysis, self._is_considered.nonzero()[0])
        # A count under a quotation vouches that the quotation makes that point.
        return flaws + 2 * SERIOUS * (self._is_untypical() | self.task.themes.is_appeal)

    def _is_untypical(self) -> Bools:
        themes, entries = self.task.themes, self.task.themes.entries
        best = np.full(len(themes), -np.inf)
        np.maximum.at(best, themes.ids, entries.typicality)
        is_weak = ~entries.is_sure & (themes.sure_count > 0)[themes.ids]
        is_fault = themes.polarity[themes.ids] < 0
        is_weak &= is_fault | themes.is_verdict[themes.ids]
        is_weak |= is_fault & (entries.typicality < best[themes.ids] - _UNTYPICAL)
        is_main = self.main_theme[entries.sentence] == themes.ids
        found = np.zeros(len(self.analysis), np.bool_)
        found[entries.sentence[is_main & is_weak]] = True
        return found

    @cached_property
    def _words(self) -> Problem:
        if self.task.options.concepts is None:
            return word_gains.problem(self.task)
        return find_concepts(self.task).coverage(self.task)

    @cached_property
    def _word_gains(self) -> Floats:
        return self._words.first_gains()

    @cached_property
    def _weights(self) -> Floats:
        """For each theme, by how many reviews hold it. One review alone gives a little."""
        themes, unit = self.task.themes, np.quantile(self._word_gains, 0.9) or 1.0
        shares = (themes.count - 0.9) / themes.count.max(initial=1)
        weights = _THEME_WEIGHT * shares * self.pertinence
        weights[self._required] += _REPORT_WEIGHT * themes.is_serious[self._required]
        return weights * unit

    @cached_property
    def _gains(self) -> Floats:
        """What each sentence's words and themes are worth."""
        themes = self.task.themes
        return self._word_gains + sum_groups(themes.offsets, themes.ids, self._weights)

    @property
    def _prices(self) -> Floats:
        shares = _FLAW_PRICE * self._flaws + self._disagreement()
        return np.minimum(shares, 0.95) * self._gains

    def _disagreement(self) -> Floats:
        """A summary speaks for many, so a sentence loses if few make its point or most deny it."""
        themes = self.task.themes
        # Among few reviews one voice on an aspect is worth hearing, but not as the verdict on all.
        is_rare = themes.is_verdict | (10 * themes.count < themes.reviews)
        is_outlier = is_rare & (themes.opposed >= _OUTVOTED * themes.count)
        counts = themes.count * self.is_pertinent
        enough = _WELL_SHARED * counts.max(where=~themes.is_verdict, initial=1)
        shared = np.append(np.where(themes.is_serious, 1, counts / enough), 0)[self.main_theme]
        # In a budget of sentences, an aside takes a whole place, and its length is no cost.
        is_lenient = themes.reviews < _MANY and not self.budget.counts_sentences
        price = _NO_POINT_PRICE if is_lenient else _RARE_POINT_PRICE
        return price * (1 - shared.clip(max=1)) + _OUTLIER_PRICE * themes.is_in(is_outlier)
