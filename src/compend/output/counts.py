"""The reviews behind each count on a page.

A review is on the page once for all its counts. It bears the number of each, and a style shows
those that bear the number of the count that was followed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from compend.annotate.reviews import Reviewing
from compend.attributes import cached_property
from compend.document import Document
from compend.output.excerpts import Mark, Passage, passages, position
from compend.output.wording import Point
from compend.summary import Aspect, Sentence, Summary
from compend.text.reviews import Division, review_numbers


class Link(NamedTuple):
    """A count on the page. Each has an anchor of its own, so that the way back leads to it."""

    anchor: str
    number: int  # shared by the links to the same reviews
    point: Point


class Review(NamedTuple):
    document: Document
    first: Sentence | None  # which cites it, if its document holds other reviews too
    numbers: list[int]
    passages: list[Passage]


class Counts:
    def __init__(self, summary: Summary, anchor: str, documents: Sequence[Document]) -> None:
        self._anchor, self._documents = anchor, documents
        self._themes = {(theme.name, theme.polarity): theme for theme in summary.themes}
        self._numbers: dict[object, int] = {}
        self.marks: dict[str, dict[object, Mark]] = defaultdict(dict)  # in each document
        self.links: list[Link] = []

    def link_to_aspect(self, aspect: Aspect, polarity: int) -> Link | None:
        side = aspect.name, polarity
        themes = [each for each in self._themes.values() if (each.aspect, each.polarity) == side]
        if not themes:
            return None
        count = aspect.positive if polarity > 0 else aspect.negative
        sentences = {position(each): each for theme in themes for each in theme.sentences}
        key = tuple((theme.name, polarity) for theme in themes)
        return self._link(key, Point(count, *side), list(sentences.values()))

    def _link_to_theme(self, name: str, polarity: int | None) -> Link | None:
        theme = self._themes.get((name, polarity or 0))
        if theme is None:
            return None
        return self._link(((name, polarity),), Point(theme.count, name, polarity), theme.sentences)

    def link_under(self, quotation: Sentence) -> Link | None:
        if quotation.theme is not None:
            return self._link_to_theme(quotation.theme, quotation.polarity)
        point = Point.of(quotation)
        copies = self._copies(quotation) if point else ()
        return self._link(position(quotation), point, copies) if point and copies else None

    def reviews(self, divisions: Sequence[Division], lang: str) -> Iterator[Review]:
        """Each that is behind some link, whole."""
        for division in divisions:
            if marks := self.marks.get(str(division.document.id)):
                yield from _reviews_in(division, list(marks.values()), lang)

    def _link(self, key: object, point: Point, sentences: Sequence[Sentence]) -> Link:
        if key not in self._numbers:
            self._numbers[key] = number = len(self._numbers)
            for sentence in sentences:
                marks, place = self.marks[sentence.document], position(sentence)
                before = marks[place].counts if place in marks else ()
                marks[place] = Mark(sentence, counts=(*before, number))
        anchor = f"{self._anchor}-count-{len(self.links) + 1}"
        self.links.append(Link(anchor, self._numbers[key], point))
        return self.links[-1]

    def _copies(self, quotation: Sentence) -> list[Sentence]:
        """A summary does not list these. None are given unless they bear out its count."""
        analysis = self._analysis
        own = [index for index, text in enumerate(analysis.quotations) if text == quotation.text]
        copies = (analysis.first_copy == analysis.first_copy[own[0]]).nonzero()[0] if own else []
        if len(set(review_numbers(analysis)[copies])) != quotation.agree:
            return []
        return [analysis.cite(index) for index in copies]

    @cached_property
    def _analysis(self) -> Reviewing:
        return Reviewing.of(self._documents)


def _reviews_in(division: Division, marks: Sequence[Mark], lang: str) -> Iterator[Review]:
    document, is_shared = division.document, len(division.starts) > 1
    for _, run in groupby(
        passages(document, marks, lang), lambda at: division.review_at(*at.place)
    ):
        whole = list(run)
        if own := [mark for passage in whole for mark in passage.marks]:
            numbers = sorted({number for mark in own for number in mark.counts})
            yield Review(document, own[0].sentence if is_shared else None, numbers, whole)
