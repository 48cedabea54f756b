"""Markdown, without its front matter, code, tables, pictures or markup."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import (
    HEADING,
    ITEM,
    UNSPACED,
    TextBuilder,
    single_spaced,
    space_between,
)
from compend.readers.dates import stated_date
from compend.readers.source import Source

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n(?=[\w\"'#-].*[:=]|#)(?s:.*?)\n(?:\1|\.\.\.) *(?:\n|\Z)"
)
# Common extensions that CommonMark reads as text.
_EXTENSIONS = re.compile(
    r"\[\^[^\s\[\]]+\]:?|^\[[ xX]\] |^\[![A-Z]+\]"  # footnote marks, task boxes and alerts
    r"|^:::.*| \{#[\w-]+\}$|\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}"  # containers, anchors and templates
    r"|^import .* from [\"'].*|\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]"  # MDX and wiki links
    rf"|(?<={UNSPACED})\*\*|\*\*(?={UNSPACED})"  # bold beside Japanese punctuation
)
# MkDocs indents the prose of a note, which would make it code.
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?) \w.*((?:\n(?:    .*|(?=\n)))*+)", re.MULTILINE)
_HTML_PROSE = re.compile(r"\s*<(?!!|\?|script|style|pre|table|svg)", re.IGNORECASE)


def read_markdown(source: Source) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    limits.MARKDOWN_LINES.check(source.text.count("\n"))
    front = match[0] if (match := _FRONT_MATTER.match(source.text)) else ""
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MARKDOWN_NESTING.most + 2})
    parser.enable(["table", "strikethrough"])
    body = _ADMONITION.sub(lambda note: note[1].replace("\n    ", "\n"), source.text[len(front) :])
    tokens = parser.parse("\n" * front.count("\n") + body)
    title = _field(front, "title")
    builder = TextBuilder("line")
    for index, token in enumerate(tokens):
        limits.MARKDOWN_NESTING.check(token.level)
        parent = tokens[index - 1]
        if token.type == "html_block" and _HTML_PROSE.match(token.content):
            _add_paragraph(builder, "", list(_html_lines(token)))
        elif (
            token.type == "inline" and parent.tag not in ("th", "td") and token.content[:2] != "$$"
        ):
            lines = list(_lines(token))
            is_item = tokens[index - 2].type == "list_item_open"
            _add_paragraph(
                builder, HEADING if parent.type == "heading_open" else ITEM * is_item, lines
            )
            if parent.tag == "h1":
                title = title or " ".join(line for _, line in lines) or None
    date = stated_date(_field(front, "date"))
    yield Document(builder.text(), id=source.name, title=title, date=date, places=builder.places())


def _add_paragraph(builder: TextBuilder, mark: str, lines: list[tuple[int, str]]) -> None:
    if lines:
        builder.paragraph(mark + lines[0][1], lines[0][0])
    for (_, before), (number, line) in pairwise(lines):
        builder.add(("" if before[-1] == "\n" else space_between(before, line)) + line, number)


def _html_lines(block: "Token") -> Iterator[tuple[int, str]]:
    bare = re.sub(
        r"<!--(?s:.*?)(?:-->|\Z)|<[^<>]*>", lambda tag: "\n" * tag[0].count("\n"), block.content
    )
    sources = block.content.split("\n")
    for number, (line, source) in enumerate(
        zip(bare.split("\n"), sources, strict=True), _first_line(block)
    ):
        if words := single_spaced(html.unescape(line)):
            yield number, words + "\n\n" * bool(re.search(r"</(p|h\d|li|div|summary)>", source))


def _first_line(token: "Token") -> int:
    return token.map[0] + 1 if token.map else 1


def _field(front_matter: str, name: str) -> str | None:
    match = re.search(rf"^{name} *[:=](.*)", front_matter, re.MULTILINE | re.IGNORECASE)
    return match[1].strip().strip("\"'") or None if match else None


def _lines(inline: "Token") -> Iterator[tuple[int, str]]:
    """The words on each line of a paragraph, with the line's number."""
    lines: list[list[str]] = [[]]
    struck = False
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak"):
            lines[-1].append("\n" * (child.type == "hardbreak"))
            lines.append([])
        elif child.type in ("s_open", "s_close"):
            struck = child.type == "s_open"
        elif child.type == "html_inline" and child.content.startswith("<br"):
            lines[-1].append(" ")
        elif child.type in ("text", "code_inline") and not struck:
            lines[-1].append(child.content)
    for number, pieces in enumerate(lines, _first_line(inline)):
        line = _EXTENSIONS.sub(r"\1", "".join(pieces)).strip(" \t")
        if line.strip():
            yield number, line
