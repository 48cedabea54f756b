"""The opinions of some reviews: which sentences hold each, and how many reviews share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from compend.methods.task import Task
from compend.solvers.problem import Ints
from compend.text.analysis import Analysis
from compend.text.opinions import WHOLE, Opinion, find_opinions


class View(NamedTuple):
    """An opinion, whichever words it comes in."""

    topic: str
    polarity: int


@dataclass(frozen=True, eq=False)
class Tally:
    """Sentence i holds the views numbered `ids[offsets[i]:offsets[i + 1]]`, each once."""

    opinions: Sequence[Sequence[Opinion]]  # for each sentence
    review: Ints  # for each sentence
    reviews: int
    views: list[View]
    offsets: Ints
    ids: Ints

    @cached_property
    def holder(self) -> Ints:
        """The sentence that each of `ids` belongs to."""
        return np.arange(len(self.review), dtype=np.int32).repeat(np.diff(self.offsets))

    @cached_property
    def agree(self) -> Ints:
        """For each view, how many reviews hold it."""
        pairs = np.unique(self.ids.astype(np.int64) * self.reviews + self.review[self.holder])
        return np.bincount(pairs // self.reviews, minlength=len(self.views)).astype(np.int32)

    @cached_property
    def polarity(self) -> Ints:
        return np.array([view.polarity for view in self.views], np.int32)

    @cached_property
    def is_named(self) -> np.ndarray:
        """For each view, whether it is of an aspect, and not of the whole product."""
        return np.array([view.topic != WHOLE for view in self.views], np.bool_)

    @cached_property
    def topic(self) -> Ints:
        """For each view, its topic's number."""
        numbers: dict[str, int] = {}
        topics = [numbers.setdefault(view.topic, len(numbers)) for view in self.views]
        return np.array(topics, np.int32)

    def held_by(self, sentence: int) -> Ints:
        return self.ids[self.offsets[sentence] : self.offsets[sentence + 1]]

    def holders_of(self, view: int) -> Ints:
        return self.holder[self.ids == view]


# One record may be posed several times, and is then annotated. It is parsed once.
_kept: WeakKeyDictionary[Analysis, dict[object, Tally]] = WeakKeyDictionary()


def tally_of(task: Task) -> Tally:
    analysis, options = task.analysis, task.options
    kept = _kept.setdefault(analysis, {})
    files = options.lexicon, options.parser
    if files not in kept:
        found = find_opinions(analysis.texts, analysis.lang, *files, task.progress)
        kept[files] = _count(analysis, found)
    return kept[files]


def _count(analysis: Analysis, opinions: Sequence[Sequence[Opinion]]) -> Tally:
    numbers: dict[View, int] = {}
    ids: list[int] = []
    offsets = [0]
    for held in opinions:
        views = dict.fromkeys(View(each.topic, each.polarity) for each in held)
        ids += [numbers.setdefault(view, len(numbers)) for view in views]
        offsets.append(len(ids))
    # A single text is a file of reviews, a paragraph each.
    opens = analysis.opens_document if len(analysis.documents) > 1 else analysis.opens_block
    review = (opens.cumsum() - opens[0]).astype(np.int32)
    return Tally(
        opinions,
        review,
        int(review[-1]) + 1,
        list(numbers),
        np.array(offsets, np.int32),
        np.array(ids, np.int32),
    )
