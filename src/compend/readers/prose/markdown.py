"""Markdown, without its front matter, code, tables, pictures or markup."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import HEADING, ITEM, TextBuilder, space_between
from compend.readers.dates import stated_date
from compend.readers.source import Source

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n(?=[\w\"'#-].*[:=]|#)(?s:.*?)\n(?:\1|\.\.\.) *(?:\n|\Z)"
)
# Common extensions that CommonMark reads as text: footnote marks, task boxes, alerts and anchors.
_EXTENSIONS = re.compile(r"\[\^[^\s\[\]]+\]:?|^\[[ xX]\] |^\[![A-Z]+\]|^:::.*| \{#[\w-]+\}$")


def read_markdown(source: Source) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    limits.LINES.check(source.text.count("\n"))
    front = match[0] if (match := _FRONT_MATTER.match(source.text)) else ""
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING.most + 2})
    parser.enable(["table", "strikethrough"])
    tokens = parser.parse("\n" * front.count("\n") + source.text[len(front) :])
    title = _field(front, "title")
    builder = TextBuilder("line")
    for index, token in enumerate(tokens):
        limits.NESTING.check(token.level)
        if token.type != "inline" or (parent := tokens[index - 1]).tag in ("th", "td"):
            continue
        lines = list(_lines(token))
        if not lines:
            continue
        is_heading = parent.type == "heading_open"
        mark = HEADING if is_heading else ITEM * (tokens[index - 2].type == "list_item_open")
        builder.paragraph(mark + lines[0][1], lines[0][0])
        for (_, before), (number, line) in pairwise(lines):
            builder.add(space_between(before, line) + line, number)
        if parent.tag == "h1":
            title = title or " ".join(line for _, line in lines)
    date = stated_date(_field(front, "date"))
    yield Document(builder.text(), id=source.name, title=title, date=date, places=builder.places())


def _field(front_matter: str, name: str) -> str | None:
    match = re.search(rf"^{name} *[:=](.*)", front_matter, re.MULTILINE | re.IGNORECASE)
    return match[1].strip().strip("\"'") or None if match else None


def _lines(inline: "Token") -> Iterator[tuple[int, str]]:
    """The words on each line of a paragraph, with the line's number."""
    lines: list[list[str]] = [[]]
    struck = False
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak"):
            lines.append([])
        elif child.type in ("s_open", "s_close"):
            struck = child.type == "s_open"
        elif child.type == "html_inline" and child.content.startswith("<br"):
            lines[-1].append(" ")
        elif child.type in ("text", "code_inline") and not struck:
            lines[-1].append(child.content)
    first = inline.map[0] + 1 if inline.map else 1
    for number, pieces in enumerate(lines, first):
        if line := _EXTENSIONS.sub("", "".join(pieces)).strip():
            yield number, line
