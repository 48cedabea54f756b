"""reStructuredText, without its markup.

As Markdown is, it is turned into HTML, line for line, and then read as any HTML is.
"""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import document_of, single_spaced
from compend.readers.dates import stated_date
from compend.readers.items import notify
from compend.readers.prose.labels import holds_sentence, row_of
from compend.readers.prose.rst.directives import CHANGES, LABELS, Kind
from compend.readers.prose.rst.parsing import Directive, parse
from compend.readers.prose.rst.phrases import Phrases
from compend.readers.prose.web.formulas import tex_as_html
from compend.readers.prose.web.paragraphs import ROW, paragraphs_of
from compend.readers.prose.web.trees import parse_own_html
from compend.readers.source import Source
from compend.text.characters import is_terminated

_UNSEEN = (nodes.comment, nodes.target, nodes.substitution_definition, nodes.label)
_LETTERS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_ADORNMENT = re.compile(r"^([!-/:-@\[-`{-~])\1+$", re.MULTILINE)


def read_rst(source: Source) -> Iterator[Document]:
    limits.RST_CHARS.check(len(source.text))
    limits.RST_LINES.check(source.text.count("\n"))
    # docutils would count these as ends of lines, and no editor does.
    text = re.sub("[\0\x1c-\x1e\x85\u2028\u2029]", " ", source.text)
    document = parse(text)
    fields = _front_matter(document)
    writer = _Writer(document)
    if writer.inserting:
        names = ", ".join(sorted(writer.inserting))
        notify(source.name, f"what these directives would insert is left out: {names}.")
    paragraphs = paragraphs_of(parse_own_html("".join(writer.pieces)))
    tops = (each.text for each in paragraphs if each.kind == "heading" and each.level == 1)
    title, date = fields.get("title") or next(tops, None), stated_date(fields.get("date"))
    yield document_of(
        paragraphs,
        "line",
        has_all_headings=True,
        lines="joined",
        id=source.name,
        title=title,
        date=date,
    )


def _front_matter(document: Any) -> dict[str, str]:
    """Take out the fields, such as ":Date:", that stand above all the text."""
    opening = (nodes.Structural, nodes.Titular, nodes.Invisible, nodes.document, nodes.Inline)
    first = document.next_node(lambda node: not isinstance(node, (*opening, nodes.Text)))
    if not isinstance(first, nodes.field_list):
        return {}
    fields = {name.astext().lower(): single_spaced(body.astext()) for name, body in first}
    first.children = [field for field in first if holds_sentence(field[1].astext())]
    return fields


def _describes(node: Any) -> bool:
    return isinstance(node, Directive) and node["kind"] is Kind.DESCRIPTION


def _is_text(node: Any) -> bool:
    is_unseen = isinstance(node, Directive) and not node.children
    others = (*_UNSEEN, nodes.section, nodes.system_message, nodes.footnote, nodes.transition)
    return not (is_unseen or _describes(node) or isinstance(node, others))


def _passages(node: Any) -> Iterator[Any]:
    for inner in node.children:
        if not isinstance(inner, (*_UNSEEN, nodes.system_message)):
            yield from [inner] if isinstance(inner, nodes.TextElement) else _passages(inner)


class _Writer:
    """Writes HTML in which each word is on the same line as in the source."""

    def __init__(self, document: Any) -> None:
        self.pieces = ["<body>"]
        self.inserting: set[str] = set()
        self._phrases = Phrases(document)
        self._line, self._size = 1, 0
        # Such as "Warning:", which opens the next paragraph so that the two are quoted together.
        self._label = ""
        self._blocks(document, 0, may_head=True)

    def _write(self, markup: str, line: int | None = None) -> None:
        markup = "\n" * ((line or 0) - self._line) + markup
        self.pieces.append(markup)
        self._line += markup.count("\n")
        self._size += len(markup)
        limits.TEXT_BYTES.check(self._size)

    def _paragraph(self, markup: str, line: int | None, tag: str = "p") -> None:
        label, self._label = self._label, ""
        self._write(f"<{tag}>{label}{markup}</{tag}>", line)

    def _end_label(self) -> None:
        if self._label:
            self._paragraph("", None)

    def _heading(self, markup: str, level: int, line: int | None) -> None:
        tag = f"h{min(level, 6)}"
        self._write(f"<{tag} aria-level={level}>{markup}</{tag}>", line)

    def _code(self, code: str, line: int | None) -> None:
        self._write(f"<pre><code>{escape(code)}</code></pre>", line)

    def _within(self, tag: str, node: Any, level: int) -> None:
        self._write(f"<{tag}>", node.line if isinstance(node, nodes.footnote) else None)
        self._blocks(node, level)
        self._write(f"</{tag.split()[0]}>")

    def _blocks(self, parent: Any, level: int, *, may_head: bool = False) -> None:
        """A signature heads its description, unless later text would seem to be under it too."""
        texts = (index for index, node in enumerate(parent.children) if _is_text(node))
        last_text = max(texts, default=-1)
        for index, node in enumerate(parent.children):
            if _describes(node):
                self._description(node, level, is_headed=may_head and index > last_text)
            elif not isinstance(node, _UNSEEN):
                self._block(node, level)

    def _block(self, node: Any, level: int) -> None:
        if not isinstance(node, nodes.paragraph | nodes.system_message | nodes.block_quote):
            self._end_label()
        match node:
            case nodes.section():
                # Its line is that of its underline.
                title = node.pop(0)
                self._heading(self._phrases.within(title), level + 1, title.line - 1)
                self._blocks(node, level + 1, may_head=True)
            case nodes.literal_block() | nodes.doctest_block():
                self._code(node.astext(), node.line)
            case nodes.caption() | nodes.title():
                self._paragraph(self._phrases.within(node), node.line, "figcaption")
            case nodes.definition_list_item():
                *names, definition = node.children
                self._write("", names[0].line)
                self._labelled(": ".join(map(self._phrases.within, names)), definition, level)
            case nodes.field() | nodes.option_list_item():
                self._item(node[0], node[1], level)
            case nodes.line_block():
                lines = list(node.findall(nodes.line))
                self._paragraph("<br>\n".join(map(self._phrases.within, lines)), lines[0].line)
            case nodes.TextElement():
                self._paragraph(self._phrases.within(node), node.line)
            case nodes.bullet_list() | nodes.field_list() | nodes.option_list():
                self._within("ul", node, level)
            case nodes.enumerated_list():
                letter = _LETTERS.get(node["enumtype"], "1")
                self._within(f"ol type={letter} start={node.get('start', 1)}", node, level)
            case nodes.list_item():
                self._within("li", node, level)
            case nodes.footnote() | nodes.citation():
                self._within("div role=doc-footnote", node, level)
            case nodes.row():
                self._row(node)
            case nodes.system_message():
                self._refused(node, level)
            case Directive():
                self._directive(node, level)
            case _:
                self._blocks(node, level)

    def _item(self, name: Any, body: Any, level: int) -> None:
        self._write("<li>")
        is_option = isinstance(name, nodes.option_group)
        shown = escape(name.astext()) if is_option else self._phrases.within(name)
        self._labelled(shown.removeprefix("param "), body, level)
        self._write("</li>")

    def _labelled(self, label: str, body: Any, level: int) -> None:
        label = single_spaced(label)
        self._write("", body.line if isinstance(body, Directive) else None)
        self._label = label and label + (" " if label[-1] in ":?!." else ": ")
        self._blocks(body, level)
        self._label = self._label.removesuffix(": ") + "." * self._label.endswith(": ")
        self._end_label()

    def _row(self, row: Any) -> None:
        cells = []
        for entry in row:
            text = " ".join(map(self._phrases.within, _passages(entry)))
            cells += [text, *[""] * entry.get("morecols", 0)]
        first = row.next_node(nodes.paragraph)
        self._write(f"<div {ROW}>{row_of(cells)}</div>", first and first.line)

    def _refused(self, message: Any, level: int) -> None:
        """What docutils could not parse, such as a crooked table, it hands back as it was typed."""
        typed = message.next_node(nodes.literal_block)
        if typed is None or message["level"] < 3:
            return
        title = _ADORNMENT.sub("", typed.astext()).strip()
        if "title" in message[0].astext().lower() and "\n" not in title:
            self._heading(escape(title), max(level, 1), message.get("line"))
        else:
            self._code(typed.astext(), message.get("line"))

    def _description(self, node: Any, level: int, *, is_headed: bool) -> None:
        self._end_label()
        if is_headed:
            self._heading(escape(node["argument"].replace("\\\n", "")), level + 1, node.line)
        else:
            self._code(node["argument"], node.line)
        self._blocks(node, level + 1, may_head=is_headed)

    def _directive(self, node: Any, level: int) -> None:
        name = node["name"]
        title = node.pop(0) if node.children and isinstance(node[0], nodes.title) else None
        shown = self._phrases.within(title) if title else ""
        match node["kind"]:
            case Kind.NOTE:
                self._labelled(LABELS[name], node, level)
            case Kind.CHANGE:
                self._labelled(f"{CHANGES[name]} {escape(node['argument'])}", node, level)
            case Kind.FORMULA:
                self._write(tex_as_html(node[-1].astext().strip(), is_displayed=True), node.line)
            case Kind.INSERTION:
                self.inserting.add(name)
            case _ if name == "figure":
                self._within("figcaption", node, level)
            case _ if name == "rubric":
                self._heading(shown, level + 1, node.line)
            case Kind.TITLED | Kind.OTHER if node.children:
                self._labelled(shown, node, level)
            case Kind.TITLED | Kind.OTHER if title and is_terminated(title.astext()):
                self._paragraph(f"{escape(name.capitalize())}: {shown}", node.line)
            case _:
                self._blocks(node, level)
