"""The paragraphs, headings and list items of an HTML tree, each with the lines that it is on."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from compend.readers.builder import HEADING, ITEM, TextBuilder, space_between
from compend.readers.prose.labels import INNER_STOP, holds_sentence
from compend.readers.prose.lettering import letter_of
from compend.readers.prose.web.inline import BLOCKS, FORMULA, keeps_lines, spell_out
from compend.readers.prose.web.trees import line_of
from compend.text.characters import has_cjk, is_terminated

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# What parts a row of links is no word, nor is a label such as "Next:".
_OWN_WORD = re.compile(r"\b[a-zà-ÿа-я]{2,}+\b(?!:)|[ぁ-ん]")
_CODE_CLASS = re.compile(r"code|highlight|lang|brush|pretty|listing|screen|example|literal|rust")
_PLAIN_WORD = re.compile(r"[(\"“‘']?(?:[^\W_]++[-'’.,、。]?)++[)\"”’.,;:!?]*")


@dataclass(slots=True)
class Paragraph:
    # That of a heading or an item, or an item's letter.
    mark: str
    # The innermost block that it is in, and the innermost element that holds all of it.
    block: Any
    holder: Any
    cell: Any
    pieces: list[tuple[int, str]] = field(default_factory=list)
    text: str = ""
    # How many of its characters are in links, and where the first of those leads.
    linked: int = 0
    link: str = ""
    has_own_words: bool = False
    is_formula: bool = True

    @property
    def is_link(self) -> bool:
        """Whether it is a link or a row of them, and not a sentence that happens to hold some."""
        if self.has_own_words or self.linked < 0.7 * len(self.text):
            return False
        is_all_link = self.linked >= len(self.text)
        return not is_terminated(self.text) or (is_all_link and self.block.tag != "p")


@dataclass(slots=True, frozen=True)
class _Context:
    """What the elements around a piece of text say of it."""

    block: Any
    cell: Any = None
    link: str | None = None
    is_heading: bool = False
    keeps_lines: bool = False

    def within(self, element: Any) -> "_Context":
        tag = element.tag
        if tag not in BLOCKS and not element.attrib:
            return self
        return _Context(
            element if tag in BLOCKS else self.block,
            element if tag in ("td", "th") else self.cell,
            element.get("href", self.link) if tag == "a" else self.link,
            self.is_heading or tag in HEADING_TAGS or element.get("role") == "heading",
            self.keeps_lines or keeps_lines(element),
        )


def paragraphs_of(root: Any) -> list[Paragraph]:
    """All that a person sees, but for code, formulas on their own, and cells with no sentence."""
    spell_out(root)
    reader = _Reader(has_only_pre=root.find(".//p") is None)
    reader.read(root, _Context(root))
    for paragraph in reader.found:
        paragraph.text = "".join(piece for _, piece in paragraph.pieces)
    found = list(_with_formulas_in_sentences([p for p in reader.found if not _is_listing(p)]))
    prose_cells = {p.cell for p in found if p.cell is not None and holds_sentence(p.text)}
    return [p for p in found if p.cell is None or p.cell in prose_cells or p.mark == HEADING]


def written(paragraphs: Iterable[Paragraph]) -> TextBuilder:
    builder = TextBuilder("line")
    for paragraph in paragraphs:
        (line, text), *rest = paragraph.pieces
        builder.paragraph(paragraph.mark + text, line)
        for line, text in rest:
            builder.add(text, line)
    return builder


def _is_listing(paragraph: Paragraph) -> bool:
    """Code or a table amid the prose of a page that is all preformatted."""
    if paragraph.block.tag != "pre" or "\n" not in (text := paragraph.text) or has_cjk(text):
        return False
    return _plain_share(text) < 0.6 and not is_terminated(text)


def _plain_share(text: str) -> float:
    """How much of a text is words as prose has them, by length."""
    words = text.split()
    return sum(map(len, filter(_PLAIN_WORD.fullmatch, words))) / max(1, sum(map(len, words)))


class _Reader:
    def __init__(self, *, has_only_pre: bool) -> None:
        self.found: list[Paragraph] = []
        self._has_only_pre = has_only_pre
        self._open: Paragraph | None = None
        self._line = 1
        # The white space since the last words: none, " ", a line of the source, or a break.
        self._gap = ""
        # The mark or the letter of a list item whose words have not yet begun.
        self._item = ""
        # The elements that are open, and how many of them have been since the paragraph began.
        self._path: list[Any] = []
        self._depth = 0

    def read(self, element: Any, context: _Context) -> None:
        self._line = max(self._line, line_of(element))
        is_block = element.tag in BLOCKS
        if is_block:
            self._open = None
            if element.tag == "li":
                self._item = letter_of(element) or ITEM
        if element.tag == "pre" and self._is_code(element):
            return
        if element.tag == "br":
            self._break(context)
        context = context.within(element)
        self._path.append(element)
        self._add(element.text, context)
        for child in element:
            self.read(child, context)
            self._add(child.tail, context)
        self._path.pop()
        self._depth = min(self._depth, len(self._path))
        if is_block:
            self._open = None
            if element.tag == "li":
                self._item = ""

    def _is_code(self, pre: Any) -> bool:
        if pre.find("code") is not None:
            return True
        if self._has_only_pre:
            return False
        if _CODE_CLASS.search(pre.get("class", "") + pre.getparent().get("class", "")[:200]):
            return True
        text = "".join(pre.itertext())
        return _plain_share(text) < 0.85 or not INNER_STOP.search(text + " ")

    def _break(self, context: _Context) -> None:
        if context.is_heading:
            self._gap = " "
        elif self._gap == "break":
            self._open = None
        else:
            self._gap = "break"

    def _add(self, text: str | None, context: _Context) -> None:
        for number, line in enumerate(text.split("\n") if text else ()):
            if number:
                self._line += 1
                if context.keeps_lines:
                    self._break(context)
                elif self._gap != "break":
                    self._gap = "line"
            if line[:1].isspace():
                self._gap = self._gap or " "
            if words := " ".join(line.split()):
                self._add_words(words, context)
                self._gap = " " * line[-1].isspace()

    def _add_words(self, words: str, context: _Context) -> None:
        if (paragraph := self._open) is None:
            mark = HEADING if context.is_heading else self._item
            paragraph = self._open = Paragraph(mark, context.block, None, context.cell)
            self.found.append(paragraph)
            self._item, self._depth = "", len(self._path)
        elif self._gap == "line":
            words = space_between(paragraph.pieces[-1][1], words) + words
        else:
            words = ("\n" if self._gap == "break" else self._gap) + words
        paragraph.pieces.append((self._line, words))
        paragraph.holder = self._path[self._depth - 1]
        paragraph.is_formula &= self._path[-1].tag == FORMULA
        if context.link is not None:
            paragraph.linked += len(words)
            paragraph.link = paragraph.link or context.link
        elif not paragraph.has_own_words:
            paragraph.has_own_words = _OWN_WORD.search(words) is not None


def _with_formulas_in_sentences(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """A formula on a line of its own is left out, unless a sentence runs through it."""
    last = None
    runs_on = False
    for paragraph in paragraphs:
        is_unfinished = (
            last is not None
            and last.mark != HEADING
            and not is_terminated(ending := last.pieces[-1][1])
            and not ending.endswith((":", "："))
        )
        continues = paragraph.is_formula or (runs_on and paragraph.text[0].islower())
        if last and is_unfinished and continues:
            (line, text), *rest = paragraph.pieces
            last.pieces += [(line, " " + text), *rest]
        elif not paragraph.is_formula:
            yield (last := paragraph)
        runs_on = paragraph.is_formula
