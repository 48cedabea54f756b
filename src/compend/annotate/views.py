"""The opinions of some reviews: which sentences hold each, and how many reviews share it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from compend.annotate.relevance import OFF_TOPIC, Relevance
from compend.arrays import Bools, Floats, Ints
from compend.options import File
from compend.progress import Progress
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.opinions import WHOLE, Opinion, find_opinions

T = TypeVar("T")


class View(NamedTuple):
    """An opinion, whichever words it comes in."""

    topic: str
    polarity: int


@dataclass(frozen=True, eq=False)
class Views:
    """Sentence i holds the views numbered `ids[offsets[i]:offsets[i + 1]]`, each once."""

    opinions: Sequence[Sequence[Opinion]]  # for each sentence
    review: Ints  # for each sentence
    reviews: int
    all: list[View]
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
        return np.bincount(pairs // self.reviews, minlength=len(self.all)).astype(np.int32)

    @cached_property
    def polarity(self) -> Ints:
        return np.array([view.polarity for view in self.all], np.int32)

    @cached_property
    def is_named(self) -> Bools:
        """For each view, whether it is of an aspect, and not of the whole product."""
        return np.array([view.topic != WHOLE for view in self.all], np.bool_)

    @cached_property
    def topic(self) -> Ints:
        """For each view, its topic's number."""
        _, topics, _ = numbered([view.topic] for view in self.all)
        return topics

    def holders_of(self, view: int) -> Ints:
        return self.holder[self.ids == view]

    def pertinence(self, relevance: Relevance | None) -> Floats:
        """For each view, up to 1: how much its sentences have to do with the query, if any."""
        if relevance is None or not self.all:
            return np.ones(len(self.all))
        mean = np.bincount(self.ids, relevance.closeness[self.holder]) / np.bincount(self.ids)
        return np.maximum(OFF_TOPIC, (mean / max(mean.max(), 0.5)) ** 3)


@kept_on_analysis
def views_in(analysis: Analysis, lexicon: File, parser: File, *, progress: Progress) -> Views:
    opinions = find_opinions(analysis.texts, analysis.lang, lexicon, parser, progress)
    offsets, ids, views = numbered(
        [View(each.topic, each.polarity) for each in held] for held in opinions
    )
    # A single text is a file of reviews, a paragraph each.
    opens = analysis.opens_document if len(analysis.documents) > 1 else analysis.opens_block
    review = (opens.cumsum() - opens[0]).astype(np.int32)
    return Views(opinions, review, int(review[-1]) + 1, views, offsets, ids)


def numbered(lists: Iterable[Iterable[T]]) -> tuple[Ints, Ints, list[T]]:
    """Offsets, the numbers of each list's distinct items, and the item that each number is."""
    numbers: dict[T, int] = {}
    ids: list[int] = []
    offsets = [0]
    for items in lists:
        ids += [numbers.setdefault(item, len(numbers)) for item in dict.fromkeys(items)]
        offsets.append(len(ids))
    return np.array(offsets, np.int32), np.array(ids, np.int32), list(numbers)
