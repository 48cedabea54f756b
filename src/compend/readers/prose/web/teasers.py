"""Teasers: boxes that open with a link to another page, and have a paragraph or two about it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from compend.readers.prose.web.paragraphs import Paragraph

_PROFILE = re.compile(r"(?i)user|member|profile|author|people|/u/|/@")
# In paragraphs, with its title, date and links.
_LONGEST_TEASER = 6


def teasers_among(paragraphs: list[Paragraph], weights: list[int]) -> Iterator[range]:
    """The indices of each one's paragraphs. Only prose has a weight."""
    spans = _spans(paragraphs)
    for index, title in enumerate(paragraphs):
        if leads_away(title) and title.cell is None and not title.text.startswith("Re:"):
            boxes = map(spans.__getitem__, title.block.iterancestors())
            span = next((span for span in boxes if span.stop > index + 1), range(0))
            if len(span) <= _LONGEST_TEASER:
                prose = [at for at in span if weights[at]]
                if 1 <= len(prose) <= 2 and prose[0] > index:
                    yield span


def leads_away(paragraph: Paragraph) -> bool:
    """A post in a thread opens with a link too, but to its writer or to itself."""
    return paragraph.is_link and "#" not in paragraph.link and not _PROFILE.search(paragraph.link)


def _spans(paragraphs: list[Paragraph]) -> dict[Any, range]:
    """The run of paragraphs that each element holds."""
    starts, lasts = _first_held(enumerate(paragraphs)), _first_held([*enumerate(paragraphs)][::-1])
    return {element: range(start, lasts[element] + 1) for element, start in starts.items()}


def _first_held(paragraphs: Iterable[tuple[int, Paragraph]]) -> dict[Any, int]:
    firsts: dict[Any, int] = {}
    for index, paragraph in paragraphs:
        element = paragraph.block
        while element is not None and element not in firsts:
            firsts[element] = index
            element = element.getparent()
    return firsts
