"""Teasers: boxes that open with a link to another page, and have a paragraph or two about it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from compend.readers.prose.web.paragraphs import Paragraph

_PROFILE = re.compile(r"(?i)user|member|profile|author|people|/u/|/@")
# In paragraphs, with its title, date and links.
_LONGEST_TEASER = 6


def teasers_among(paragraphs: list[Paragraph]) -> Iterator[list[Paragraph]]:
    """The paragraphs of each teaser."""
    within: dict[Any, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        for box in paragraph.block.iterancestors():
            within[box].append(paragraph)
    for title in paragraphs:
        if leads_away(title) and title.cell is None and not title.text.startswith("Re:"):
            boxes = (within[box] for box in title.block.iterancestors())
            teaser = next((held for held in boxes if held[-1] is not title), [])
            if len(teaser) <= _LONGEST_TEASER:
                prose = [each for each in teaser if each.weight]
                if 1 <= len(prose) <= 2 and prose[0].index > title.index:
                    yield teaser


def leads_away(paragraph: Paragraph) -> bool:
    """A post in a thread opens with a link too, but to its writer or to itself."""
    return paragraph.is_link and "#" not in paragraph.link and not _PROFILE.search(paragraph.link)
