"""What a summary of reviews tells besides its text: the themes, and who agrees with a quotation."""

from collections import defaultdict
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
# Times a theme's count, in choosing which of its themes a sentence stands for:
_IF_DOUBTFUL, _COMPLAINT = 0.3, 4.0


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
        support *= np.where(themes.polarity[themes.ids] < 0, _COMPLAINT, 1)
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
        shown = self._listed(is_shown.nonzero()[0].tolist())
        return replace(summary, themes=tuple(shown.values()), aspects=self._aspects(shown))

    def _listed(self, numbers: list[int]) -> dict[int, Theme]:
        themes = self.task.themes
        names = {number: themes.name(number) for number in numbers}
        aspects = {number: themes.names.aspects[number] or names[number] for number in numbers}
        return {
            number: Theme(
                names[number],
                int(themes.polarity[number]),
                int(themes.count[number]),
                tuple(map(self._labelled, themes.holders_of(number).tolist())),
                None if themes.is_verdict[number] else aspects[number],
            )
            for number in numbers
        }

    def _aspects(self, shown: dict[int, Theme]) -> tuple[Aspect, ...]:
        sides = defaultdict(list)
        for number, theme in shown.items():
            sides[theme.aspect, theme.polarity].append(number)

        def side(name: str, polarity: int) -> tuple[int, Sentence | None]:
            if not (numbers := sides.get((name, polarity))):
                return 0, None
            main = shown[numbers[0]]
            quoted = replace(
                main.sentences[0], agree=main.count, theme=main.name, polarity=polarity
            )
            return self.task.themes.reviews_of(numbers), quoted

        def row(name: str) -> Aspect:
            (positive, praise), (negative, complaint) = side(name, 1), side(name, -1)
            return Aspect(name, positive, negative, praise, complaint)

        rows = map(row, dict.fromkeys(name for name, _ in sides if name))
        return tuple(sorted(rows, key=lambda each: -each.positive - each.negative)[:_ASPECTS])

    def _labelled(self, index: int, score: float | None = None) -> Sentence:
        sentence = self.analysis.cite(index, score)
        return replace(sentence, labels=("serious",)) if index in self._reports else sentence

    @cached_property
    def _reports(self) -> set[int]:
        return set(self.task.themes.sentences_in(self.task.themes.is_serious).tolist())
