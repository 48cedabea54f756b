"""Teasers: boxes that open with a link to another page, and have a paragraph or two about it."""

import re
from collections.abc import Iterator
from typing import Any

from compend.readers.prose.web.paragraphs import Paragraph

_PROFILE = re.compile(r"(?i)user|member|profile|author|people|/u/|/@")
# In paragraphs, with its title, date and links.
_LONGEST_TEASER = 6


def teasers_among(paragraphs: list[Paragraph], weights: list[int]) -> Iterator[range]:
    """The indices of each teaser's paragraphs. Only prose has a weight."""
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
    spans: dict[Any, range] = {}
    for index, paragraph in enumerate(paragraphs):
        for box in paragraph.block.iterancestors():
            spans[box] = range(spans[box].start if box in spans else index, index + 1)
    return spans
