"""What a summary of reviews tells besides its text: the themes, and who agrees with a quotation."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain
from typing import ClassVar

import numpy as np

from compend.annotate.relevance import OFF_TOPIC
from compend.arrays import Bools, Floats, Indices
from compend.attributes import cached_property
from compend.methods.method import Method
from compend.summary import Aspect, Sentence, Summary, Theme

_NO_THEME = -1

Sides = tuple[list[int], list[int]]  # the themes that praise an aspect, and those that fault it

_PERTINENT = 0.3  # for a theme to address the query
_THEMES, _ASPECTS = 200, 20
# Times a theme's count, in choosing which of its themes a sentence stands for:
_IF_DOUBTFUL, _COMPLAINT = 0.3, 4.0


class ReviewMethod(Method):
    """A method whose summaries come with themes, counts of agreement and a table of aspects."""

    settings: ClassVar[tuple[str, ...]] = ("lexicon", "parser", "encoder")
    needs_parser = True

    @cached_property
    def is_asked_for(self) -> Bools:
        """For each theme, whether the query names its facet."""
        themes, query = self.task.themes, self.task.query
        return themes.named_by(query) if query else np.zeros(len(themes), np.bool_)

    @cached_property
    def pertinence(self) -> Floats:
        """For each theme, up to 1: how much it has to do with the query, if there is one."""
        themes, relevance = self.task.themes, self.task.relevance
        if not relevance:
            return np.ones(len(themes))
        if self.is_asked_for.any():  # then another theme is of interest only by its aspect
            aspects = np.array(themes.names.aspects)
            return np.where(np.isin(aspects, aspects[self.is_asked_for]), 1, OFF_TOPIC)
        return relevance.of_groups(themes.ids, themes.entries.sentence)

    @cached_property
    def is_pertinent(self) -> Bools:
        return self.pertinence > _PERTINENT

    @cached_property
    def main_theme(self) -> Indices:
        """For each sentence, the theme that it would be quoted for."""
        themes, entries = self.task.themes, self.task.themes.entries
        support = themes.count[themes.ids] * np.where(entries.is_sure, 1, _IF_DOUBTFUL)
        support *= np.where(themes.polarity[themes.ids] < 0, _COMPLAINT, 1)
        # A verdict tells less than a reason for it, unless no one else gives that reason.
        support = np.where(themes.is_verdict[themes.ids], 1.5, support)
        order = np.lexsort((support, themes.is_serious[themes.ids], self.is_pertinent[themes.ids]))
        main = np.full(len(self.analysis), _NO_THEME)
        main[entries.sentence[order]] = themes.ids[order]  # the last to be written stays
        return main

    def cite(self, index: int, score: float | None = None) -> Sentence:
        themes, copies = self.task.themes, self.analysis.first_copy
        sentence = self._labelled(index, score)
        if (theme := int(self.main_theme[index])) == _NO_THEME:
            return replace(sentence, agree=len(np.unique(themes.review[copies == copies[index]])))
        agree, polarity = int(themes.count[theme]), int(themes.polarity[theme])
        return replace(sentence, agree=agree, theme=themes.name(theme), polarity=polarity)

    def finished(self, summary: Summary) -> Summary:
        themes = self.task.themes
        is_shown = self.is_pertinent & ((self.is_pertinent.cumsum() <= _THEMES) | themes.is_serious)
        quoted = {(each.theme, each.polarity) for each in summary.sentences if each.theme}
        labels = zip(themes.names.given, themes.polarity.tolist(), strict=True)
        is_shown[[number for number, label in enumerate(labels) if label in quoted]] = True
        # All that an aspect counts can be looked up.
        rows = self._rows(is_shown)
        is_shown[[number for sides in rows.values() for side in sides for number in side]] = True
        shown = {number: self._theme(number) for number in is_shown.nonzero()[0].tolist()}
        aspects = tuple(self._aspect(name, sides, shown) for name, sides in rows.items())
        return replace(summary, themes=tuple(shown.values()), aspects=aspects)

    def _rows(self, is_shown: Bools) -> dict[str, Sides]:
        """The most discussed aspects."""
        themes = self.task.themes
        rows: dict[str, Sides] = defaultdict(lambda: ([], []))
        for number in np.flatnonzero((self.is_pertinent | is_shown) & ~themes.is_verdict).tolist():
            if is_shown[number] or themes.names.aspects[number]:
                rows[self._aspect_of(number)][int(themes.polarity[number] < 0)].append(number)
        # A review may be in several themes, so their counts add up to a little more than a row's.
        likely = sorted(rows, key=lambda name: -themes.count[[*chain(*rows[name])]].sum())
        sizes = {name: sum(map(themes.reviews_of, rows[name])) for name in likely[: 2 * _ASPECTS]}
        return {name: rows[name] for name in sorted(sizes, key=lambda n: -sizes[n])[:_ASPECTS]}

    def _aspect(self, name: str, sides: Sides, shown: dict[int, Theme]) -> Aspect:
        def quotation(main: Theme) -> Sentence:
            first = main.sentences[0]
            return replace(first, agree=main.count, theme=main.name, polarity=main.polarity)

        positive, negative = map(self.task.themes.reviews_of, sides)
        praise, complaint = (quotation(shown[side[0]]) if side else None for side in sides)
        return Aspect(name, positive, negative, praise, complaint)

    def _aspect_of(self, number: int) -> str:
        return self.task.themes.names.aspects[number] or self.task.themes.name(number)

    def _theme(self, number: int) -> Theme:
        themes = self.task.themes
        return Theme(
            themes.name(number),
            int(themes.polarity[number]),
            int(themes.count[number]),
            tuple(map(self._labelled, themes.holders_of(number).tolist())),
            None if themes.is_verdict[number] else self._aspect_of(number),
            bool(themes.is_serious[number]),
        )

    def _labelled(self, index: int, score: float | None = None) -> Sentence:
        sentence = self.analysis.cite(index, score)
        return replace(sentence, labels=("serious",)) if self._is_report[index] else sentence

    @cached_property
    def _is_report(self) -> Bools:
        return self.task.themes.is_report  # which is too slow to look up for each sentence
