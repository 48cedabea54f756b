"""A PDF's outline, or bookmarks, and the paragraphs that its entries name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from compend.readers.prose.pdf.paragraphs import Paragraph
from compend.text.numbering import without_number

_MOST_ENTRIES = 20_000
_MOST_LINES = 4  # of a heading
_NOT_INK = re.compile(r"[\W_]+")
# Where a heading that shares its line with a paragraph may end.
_RUN_IN_END = re.compile(r"[.:：]? (?![a-z])")


class Entry(NamedTuple):
    title: str
    level: int
    page: int


def entries_of(file: Any) -> Iterator[Entry]:
    for mark in islice(file.get_toc(), _MOST_ENTRIES):
        place = mark.get_dest()
        if place and (index := place.get_index()) is not None:
            try:
                yield Entry(mark.get_title(), mark.level + 1, index + 1)
            except UnicodeDecodeError:  # It was cut short, in the middle of a character.
                continue


def ink(text: str) -> str:
    """What two spellings of a heading share. Only one of them may have its number."""
    return _NOT_INK.sub("", without_number(unicodedata.normalize("NFKC", text)).casefold())


def with_outline(paragraphs: list[Paragraph], entries: list[Entry]) -> list[Paragraph]:
    """Make headings of the words that the outline names, cutting them from what follows."""
    waiting: dict[tuple[int, str], list[int]] = defaultdict(list)
    for entry in reversed(entries):
        if words := ink(entry.title):
            waiting[entry.page, words].append(entry.level)
    pages = {page for page, _ in waiting}
    marked = []
    for paragraph in paragraphs:
        page = paragraph.first.page
        is_possible = page in pages and paragraph.kind != "table" and not paragraph.aside
        is_possible = is_possible and (paragraph.kind != "code" or len(paragraph.lines) == 1)
        for heading, rest in _openings(paragraph) if is_possible else ():
            if levels := waiting.get((page, ink(heading.text))):
                heading.kind, heading.stated_level = "heading", levels.pop()
                marked += [heading, rest] if rest.lines else [heading]
                break
        else:
            marked.append(paragraph)
    return marked


def _openings(paragraph: Paragraph) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Each way to cut a heading from the start of a paragraph, the longest first."""
    lines, first = paragraph.lines, paragraph.first
    for count in range(min(len(lines), _MOST_LINES), 0, -1):
        if count == len(lines) or not lines[count].text[0].islower():
            yield Paragraph(lines[:count]), Paragraph(lines[count:])
    if first.opening != paragraph.font:
        for end in _RUN_IN_END.finditer(first.text):
            heading = first._replace(text=first.text[: end.start()], font=first.opening)
            rest = first._replace(text=first.text[end.end() :])
            yield Paragraph([heading]), Paragraph([rest, *lines[1:]])
