"""What a summary of reviews tells besides its text: who agrees, and a table of aspects."""

from collections import Counter
from dataclasses import replace
from typing import ClassVar

import numpy as np

from compend.annotate.flaws import flaws_of
from compend.annotate.views import View, Views
from compend.methods.method import Method
from compend.summary import Aspect, Sentence
from compend.text.analysis import Analysis
from compend.text.parsers import review_rules

_ROWS = 20
_BEST_LENGTH = 10  # words in a quotation


class ReviewMethod(Method):
    """A method whose summaries come with counts of agreement and a table of aspects."""

    settings: ClassVar[tuple[str, ...]] = ("lexicon", "parser")
    needs_parser = True

    def cite(self, index: int, score: float | None = None) -> Sentence:
        agree = _agreement(self.analysis, self.task.views, index)
        return replace(super().cite(index, score), agree=agree)

    def aspects(self) -> tuple[Aspect, ...]:
        analysis, views = self.analysis, self.task.views
        mentions = np.bincount(views.topic, views.agree * views.is_named * np.abs(views.polarity))
        numbers = {view: number for number, view in enumerate(views.all)}
        names = _names(views, analysis.lang)
        topics = list(names)

        def side(topic: str, polarity: int) -> tuple[int, Sentence | None]:
            if (view := numbers.get(View(topic, polarity))) is None:
                return 0, None
            count = int(views.agree[view])
            return count, replace(analysis.cite(_quotation(analysis, views, view)), agree=count)

        rows = []
        for number in np.argsort(-mentions, kind="stable")[
            : min(_ROWS, np.count_nonzero(mentions))
        ]:
            topic = topics[number]
            (positive, praise), (negative, complaint) = side(topic, 1), side(topic, -1)
            rows.append(Aspect(names[topic], positive, negative, praise, complaint))
        return tuple(rows)


def _agreement(analysis: Analysis, views: Views, index: int) -> int:
    """How many reviews hold the sentence's most shared opinion, or else the sentence itself."""
    held = views.ids[views.offsets[index] : views.offsets[index + 1]]
    if not len(held):
        return len(np.unique(views.review[analysis.first_copy == analysis.first_copy[index]]))
    named = held[views.is_named[held]]
    return int(views.agree[named if len(named) else held].max())


def _names(views: Views, lang: str) -> dict[str, str]:
    """Each topic, in order, as the reviewers most often name it: "wifi" for "internet"."""
    written: dict[str, Counter[str]] = {topic: Counter() for topic, _ in views.all}
    for held in views.opinions:
        for opinion in held:
            name = opinion.aspect.lower()
            is_name = not opinion.implied and name not in review_rules(lang).aspect_verbs
            written[opinion.topic][name if is_name else opinion.topic] += 1
    return {
        topic: max(counts, key=lambda name: (counts[name], name == topic, -len(name)))
        for topic, counts in written.items()
    }


def _quotation(analysis: Analysis, views: Views, view: int) -> int:
    """A sentence that reads well, says little else, and uses the words that others use."""
    holders = views.holders_of(view)
    said = [
        next(
            opinion.expression.lower()
            for opinion in views.opinions[holder]
            if (opinion.topic, opinion.polarity) == views.all[view]
        )
        for holder in holders
    ]
    _, wordings, counts = np.unique(said, return_inverse=True, return_counts=True)
    is_contrary = views.polarity[views.ids] != views.polarity[view]
    faults = (
        flaws_of(analysis)[holders]
        + 0.2 * np.diff(views.offsets)[holders]
        + 0.3 * np.bincount(views.holder, is_contrary, len(analysis))[holders]
        + 0.3 * np.abs(np.log(analysis.terms.sizes[holders].clip(1) / _BEST_LENGTH))
        - 0.3 * counts[wordings] / counts.max()
    )
    return int(holders[faults.argmin()])
