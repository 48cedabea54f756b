"""What a summary of reviews tells besides its text: the themes, and who agrees with a quotation."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from compend.arrays import Bools, Floats, Indices
from compend.methods.method import Method
from compend.summary import Aspect, Sentence, Summary, Theme

NO_THEME = -1

_PERTINENT = 0.3  # for a theme to address the query
_THEMES, _ASPECTS = 200, 20
_IF_DOUBTFUL = 0.3  # of a theme's count, in choosing which of its themes a sentence stands for


class ReviewMethod(Method):
    """A method whose summaries come with themes, counts of agreement and a table of aspects."""

    settings: ClassVar[tuple[str, ...]] = ("lexicon", "parser", "encoder")
    needs_parser = True

    @cached_property
    def pertinence(self) -> Floats:
        return self.task.themes.pertinence(self.task.relevance, self.task.query)

    @cached_property
    def is_pertinent(self) -> Bools:
        return self.pertinence > _PERTINENT

    @cached_property
    def main_theme(self) -> Indices:
        """For each sentence, the theme that it would be quoted for."""
        themes, entries = self.task.themes, self.task.themes.entries
        support = themes.count[themes.ids] * np.where(entries.is_sure, 1, _IF_DOUBTFUL)
        # A verdict tells less than a reason for it, unless no one else gives that reason.
        support = np.where(themes.is_verdict[themes.ids], 1.5, support)
        order = np.lexsort((support, themes.is_serious[themes.ids], self.is_pertinent[themes.ids]))
        main = np.full(len(self.analysis), NO_THEME)
        main[entries.sentence[order]] = themes.ids[order]  # the last to be written stays
        return main

    def cite(self, index: int, score: float | None = None) -> Sentence:
        themes, copies = self.task.themes, self.analysis.first_copy
        sentence = self._labelled(index, score)
        if (theme := int(self.main_theme[index])) == NO_THEME:
            return replace(sentence, agree=len(np.unique(themes.review[copies == copies[index]])))
        agree, polarity = int(themes.count[theme]), int(themes.polarity[theme])
        return replace(sentence, agree=agree, theme=themes.name(theme), polarity=polarity)

    def finished(self, summary: Summary) -> Summary:
        themes = self.task.themes
        is_shown = self.is_pertinent & ((self.is_pertinent.cumsum() <= _THEMES) | themes.is_serious)
        quoted = {(each.theme, each.polarity) for each in summary.sentences if each.theme}
        labels = zip(themes.names.given, themes.polarity.tolist(), strict=True)
        is_shown[[number for number, label in enumerate(labels) if label in quoted]] = True
        shown = {number: self._theme(number) for number in is_shown.nonzero()[0].tolist()}
        aspects = _aspects([shown[number] for number in shown if not themes.is_verdict[number]])
        return replace(summary, themes=tuple(shown.values()), aspects=aspects)

    def _theme(self, number: int) -> Theme:
        themes = self.task.themes
        sentences = tuple(map(self._labelled, themes.holders_of(number).tolist()))
        polarity, count = int(themes.polarity[number]), int(themes.count[number])
        return Theme(themes.name(number), polarity, count, sentences)

    def _labelled(self, index: int, score: float | None = None) -> Sentence:
        sentence = self.analysis.cite(index, score)
        return replace(sentence, labels=("serious",)) if index in self._reports else sentence

    @cached_property
    def _reports(self) -> set[int]:
        return set(self.task.themes.sentences_in(self.task.themes.is_serious).tolist())


def _aspects(themes: list[Theme]) -> tuple[Aspect, ...]:
    sides: dict[str, dict[int, Theme]] = {}
    for theme in themes:
        sides.setdefault(theme.name, {})[theme.polarity] = theme

    def side(theme: Theme | None) -> tuple[int, Sentence | None]:
        return (theme.count, replace(theme.sentences[0], agree=theme.count)) if theme else (0, None)

    def row(name: str) -> Aspect:
        (positive, praise), (negative, complaint) = (side(sides[name].get(s)) for s in (1, -1))
        return Aspect(name, positive, negative, praise, complaint)

    rows = sorted(map(row, sides), key=lambda each: -each.positive - each.negative)
    return tuple(rows[:_ASPECTS])
