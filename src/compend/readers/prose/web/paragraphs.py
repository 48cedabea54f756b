"""The blocks of an HTML tree, each with the lines that it is on."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from compend.attributes import cached_property
from compend.document import LISTINGS, RUNNING_TEXT, UNSHOWN
from compend.readers.builder import Draft, single_spaced, space_between
from compend.readers.prose.gaps import CLOSING, is_hole
from compend.readers.prose.labels import holds_sentence, with_rows
from compend.readers.prose.lettering import LETTER, number_or
from compend.readers.prose.web import inline
from compend.readers.prose.web.trees import line_of
from compend.text.characters import STOP, has_cjk, is_terminated

# The attribute of a block that is a row already written out as "a | b", as Markdown's are.
ROW = "data-compend-row"
HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LISTS = ("ul", "ol")
# A word outside the links, other than a separator or a label such as "Next:".
_OWN_WORD = re.compile(r"\b[a-zà-ÿа-я]{2,}+\b(?!:)|[ぁ-ん]")
_CODE_CLASS = re.compile(r"code|highlight|lang|brush|pretty|listing|screen|example|literal|rust")
_ASIDE_NAME = re.compile(r"(?:^|\s)(?:doc-)?(?:foot|end|rear)notes?(?:-list)?(?!\S)")
_PLAIN_WORD = re.compile(r"[(\"“‘']?(?:[^\W_]++[-'’.,、。]?)++[)\"”’.,;:!?]*")


@dataclass(eq=False)
class Paragraph(Draft):
    # The innermost block element that it is in, and the innermost element that holds all of it.
    block: Any = None
    holder: Any = None
    # How many of its characters are in links, and where the first of those leads.
    linked: int = 0
    link: str = ""
    has_own_words: bool = False
    is_formula: bool = True
    is_bold: bool = True
    # Its pieces with all their white space, in case it turns out to be code.
    typed: list[str] = field(default_factory=list)
    index: int = 0  # among those from which the article is chosen

    @cached_property
    def weight(self) -> int:
        """How many characters of prose it holds."""
        if self.kind == "heading" or self.is_link or not holds_sentence(self.text):
            return 0
        return max(1, len(self.text) - self.linked)

    @property
    def is_indented(self) -> bool:
        return "".join(self.typed[:9]).lstrip("\n")[:1].isspace()

    @property
    def is_link(self) -> bool:
        """Whether it is a link or a row of them, and not a sentence that happens to hold some."""
        if self.has_own_words or self.linked < 0.7 * len(self.text):
            return False
        is_all_link = self.linked >= len(self.text)
        return not is_terminated(self.text) or (is_all_link and self.block.tag != "p")


class _Context(NamedTuple):
    """What the elements around a piece of text say of it."""

    block: Any
    cell: Any = None
    link: str | None = None
    level: int = 0
    keeps_lines: bool = False
    is_code: bool = False
    is_aside: bool = False
    is_bold: bool = False

    def within(self, element: Any, is_code: bool) -> "_Context":
        tag = element.tag
        return _Context(
            element if tag in inline.BLOCKS else self.block,
            element if tag in ("td", "th") else self.cell,
            element.get("href", self.link) if tag == "a" else self.link,
            self.level or _level(element),
            self.keeps_lines or inline.KEEPS_LINES in element.attrib,
            self.is_code or is_code,
            self.is_aside or _is_aside(element),
            self.is_bold or tag in ("b", "strong"),
        )


def paragraphs_of(root: Any) -> list[Paragraph]:
    """All that a person sees, but for formulas on their own, and labels outside tables of data."""
    shown = shown_paragraphs(root, partial(_is_code, has_only_pre=root.find(".//p") is None))
    found = [_as_code(each) if each.kind == "code" or _is_listing(each) else each for each in shown]
    found = [each for each in _with_formulas_in_sentences(found) if not _is_gutter(each)]
    return with_rows(found, RUNNING_TEXT)


def shown_paragraphs(root: Any, is_code: Callable[[Any], bool]) -> list[Paragraph]:
    """All that a person sees. `is_code` is asked of each `pre`, which is then one paragraph."""
    inline.spell_out(root)
    reader = _Reader(is_code)
    reader.read(root, _Context(root))
    return reader.found


def _is_aside(element: Any) -> bool:
    """Whether its markup calls it a caption or a note."""
    if element.tag not in inline.BLOCKS:
        return False
    names = " ".join(element.get(key, "") for key in ("class", "role", "epub:type"))
    return element.tag in ("figcaption", "caption") or _ASIDE_NAME.search(names) is not None


def _level(element: Any) -> int:
    tag = element.tag
    # A `pre` may hold no headings, so its spans are named for them.
    if tag == "span" and element.get("class") in HEADING_TAGS and element.getparent().tag == "pre":
        tag = element.get("class")
    usual = int(tag[1]) if tag in HEADING_TAGS else 2 * (element.get("role") == "heading")
    return usual and (number_or(element.get("aria-level"), 0) or usual)


def _item_level(item: Any) -> int:
    """How many lists an item is in, or 0 if that may not be how deep it looks."""
    lists = list(item.iterancestors(*_LISTS))
    # Google Docs writes an inner list after the outer one, as Markdown does if it is indented
    # too little.
    before = lists[0].getprevious() if lists else None
    is_beside_list = before is not None and before.tag in _LISTS and not (before.tail or "").strip()
    return number_or(item.get("aria-level"), 0 if is_beside_list else len(lists))


def _is_code(pre: Any, has_only_pre: bool) -> bool:
    if pre.find("code") is not None:
        return True
    if has_only_pre:
        return False
    if _CODE_CLASS.search(pre.get("class", "") + pre.getparent().get("class", "")[:200]):
        return True
    text = pre.text_content()
    return _plain_share(text) < 0.85 or not STOP.search(text)


def _is_listing(paragraph: Paragraph) -> bool:
    """Code or a table amid the prose of a page that is all preformatted."""
    if paragraph.block.tag != "pre" or "\n" not in (text := paragraph.text) or has_cjk(text):
        return False
    return _plain_share(text) < 0.6 and not is_terminated(text)


def _as_code(paragraph: Paragraph) -> Paragraph:
    return paragraph.as_listing("code", re.sub(r"\A\s*\n", "", "".join(paragraph.typed)).rstrip())


def _is_gutter(paragraph: Paragraph) -> bool:
    """The numbers of a listing's lines, which highlighters put in a cell beside it."""
    is_beside = paragraph.kind == "code" and paragraph.cell is not None
    return is_beside and "".join(paragraph.text.split()).isdecimal()


def _plain_share(text: str) -> float:
    """How much of a text is words as prose has them, by length."""
    words = text.split()
    return sum(map(len, filter(_PLAIN_WORD.fullmatch, words))) / max(1, sum(map(len, words)))


class _Reader:
    def __init__(self, is_code: Callable[[Any], bool]) -> None:
        self.found: list[Paragraph] = []
        self._is_code = is_code
        self._open: Paragraph | None = None
        self._line = 1
        # The white space since the last words: none, " ", a line of the source, or a break.
        self._gap = ""
        # Since those words, too: the source as typed, and the tags of what was left out.
        self._typed: list[str] = []
        self._left_out: set[str] = set()
        self._last_tag = ""
        # A list item whose words have not yet begun.
        self._item: Any = None
        # The elements that are open, and how many of them have been since the paragraph began.
        self._path: list[Any] = []
        self._depth = 0

    def read(self, element: Any, context: _Context) -> None:
        self._line = max(self._line, line_of(element))
        tag = element.tag
        if is_block := tag in inline.BLOCKS and not context.is_code:
            self._open, self._typed, self._left_out = None, [], set()
            self._item = element if tag == "li" else self._item
        elif tag == "br" or (tag in inline.BLOCKS and "\n" not in self._typed):
            self._break(context)
        elif tag in (inline.GAP, inline.PICTURE):
            self._left_out.add(tag)
        elif tag == "button" and (context.is_code or self._is_control(element)):
            self._gap = self._gap or " "
            return
        context = context.within(element, tag == "pre" and self._is_code(element))
        self._path.append(element)
        self._add(element.text, context)
        for child in element:
            self.read(child, context)
            self._add(child.tail, context)
        self._path.pop()
        self._depth = min(self._depth, len(self._path))
        if is_block:
            self._open, self._left_out = None, set()
            self._item = None if tag == "li" else self._item

    def _is_control(self, button: Any) -> bool:
        """A button between sentences is there to be pressed, and not to be read."""
        goes_on = (button.tail or "").lstrip()[:1].islower()
        return len(button) == 0 and is_terminated(self._last_words()) and not goes_on

    def _last_words(self) -> str:
        return self._open.pieces[-1][1] if self._open and self._gap != "break" else ""

    def _break(self, context: _Context) -> None:
        self._typed.append("\n")
        self._left_out.clear()
        if self._gap == "break" and not context.is_code:
            self._open = None
        self._gap = " " if context.level else "break"

    def _add(self, text: str | None, context: _Context) -> None:
        for number, line in enumerate(text.split("\n") if text else ()):
            if number:
                self._line += 1
                if context.keeps_lines:
                    self._break(context)
                elif self._gap != "break":
                    self._gap = "line"
            if context.keeps_lines:
                self._typed.append(line)
            if line[:1].isspace():
                self._gap = self._gap or " "
            if words := single_spaced(line):
                self._add_words(self._joint(words) + words, context)
                self._gap = " " * line[-1].isspace()

    def _joint(self, words: str) -> str:
        """What comes between the last words and these."""
        before = self._last_words()
        if not before:
            space = "\n" if self._open else ""
        elif self._gap == "line":
            space = space_between(before, words)
        else:
            space = self._gap or " " * self._are_fused(before, words)
        if inline.PICTURE in self._left_out and is_hole(before, words):
            return space + UNSHOWN + " " * bool(self._gap and not CLOSING.match(words))
        return "" if self._left_out and before and CLOSING.match(words) else space

    def _are_fused(self, before: str, after: str) -> bool:
        """Whether only a style sheet that is not at hand kept two texts apart."""
        if not re.match(r"[A-Z][a-z ]", after):
            return False
        is_whole = self._last_tag in ("cite", "time", "label")
        ending = re.search(r"\w\Z" if is_whole else r"[a-z\d]{2}[.!?]\Z", before[-3:])
        return ending is not None and not any(box.tag in inline.CODE for box in self._path)

    def _add_words(self, words: str, context: _Context) -> None:
        paragraph = self._open or self._new_paragraph(context)
        paragraph.pieces.append((self._line, words))
        paragraph.typed += self._typed
        self._typed.clear()
        self._left_out.clear()
        self._last_tag = self._path[-1].tag
        paragraph.holder = self._path[self._depth - 1]
        paragraph.is_formula &= self._last_tag == inline.FORMULA
        paragraph.is_bold &= context.is_bold
        if context.link is not None:
            paragraph.linked += len(words)
            paragraph.link = paragraph.link or context.link
        elif _OWN_WORD.search(words):
            paragraph.has_own_words = True

    def _new_paragraph(self, context: _Context) -> Paragraph:
        self._open = paragraph = Paragraph([], cell=context.cell, block=context.block)
        paragraph.aside = context.is_aside
        if context.is_code:
            paragraph.kind = "code"
        elif ROW in context.block.attrib:
            paragraph.kind = "table"
        elif context.level:
            paragraph.kind, paragraph.level = "heading", context.level
        elif self._item is not None:
            paragraph.kind, paragraph.letter = "item", self._item.get(LETTER, "")
            paragraph.level = _item_level(self._item)
        self.found.append(paragraph)
        self._item, self._depth = None, len(self._path)
        return paragraph


def _with_formulas_in_sentences(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """A formula on a line of its own is left out, unless a sentence runs through it."""
    last = None
    runs_on = False
    for paragraph in paragraphs:
        continues = paragraph.is_formula or (runs_on and paragraph.text[0].islower())
        if (
            continues
            and paragraph.kind not in LISTINGS
            and last
            and last.kind in RUNNING_TEXT
            and not is_terminated(ending := last.pieces[-1][1])
            and not ending.endswith((":", "："))
        ):
            last.go_on_with(paragraph, " ")
        elif not paragraph.is_formula:
            yield (last := paragraph)
        runs_on = paragraph.is_formula
