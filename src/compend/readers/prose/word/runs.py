"""What a person sees along one paragraph of a Word file, piece by piece."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from compend.document import UNSHOWN
from compend.readers.prose.symbol_fonts import in_font
from compend.readers.prose.word.equations import equation_text
from compend.readers.prose.word.package import attribute, child, is_on, name_of
from compend.readers.prose.word.styles import Look, Styles

_CHARACTERS = {"tab": "\t", "ptab": " ", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, readings above Japanese words, and settings.
_UNSEEN = frozenset(("del", "moveFrom", "rt", "pPr", "rubyPr", "sdtPr", "sdtEndPr"))
# These mean themselves even in a symbol font, where programs other than Word leave them.
_CODES = re.compile("[^µ×\xa0]+")
_SYMBOL_FIELD = re.compile(r'SYMBOL +(\d{1,5})\b(?:.*?\\f +"?([^"\\]+))?', re.IGNORECASE)
_RUBY_FIELD = re.compile(r"EQ .*\\s\\up ?\d+\([^()]*\)[,;]([^()]+)\)", re.IGNORECASE)
# Fields that mark a place or set a value, and show nothing.
_SILENT_FIELD = re.compile(r"(XE|TC|TA|RD|SET|ASK|ADVANCE|PRIVATE|ADDIN|NEXT\w*|SKIPIF)\b|$", re.I)
_LONGEST_INSTRUCTION = 500
_DEEPEST_FIELD = 20


class Kind(Enum):
    TEXT = auto()
    RAISED = auto()
    LOWERED = auto()
    NUDGED_UP = auto()
    NUDGED_DOWN = auto()
    STRUCK = auto()
    FORMULA = auto()
    # These two matter only if they stand in a sentence. A blank is an unfilled control or field,
    # or a character with no known meaning.
    PICTURE = auto()
    BLANK = auto()


class Piece(NamedTuple):
    text: str
    kind: Kind
    place: tuple[int, int]  # the number of its paragraph, and its page


@dataclass
class _Field:
    start: Any
    instruction: str = ""
    has_result: bool = False


class RunReader:
    """Pages and fields run on from one paragraph to the next, so one reader reads them all."""

    def __init__(self, styles: Styles, counts_breaks: bool) -> None:
        self.page = 1
        self.paragraph = 0
        self.text_boxes: list[Any] = []
        self._styles = styles
        self._counts_breaks = counts_breaks
        self._style: str | None = None
        self._fields: list[_Field] = []

    @property
    def place(self) -> tuple[int, int]:
        return self.paragraph, self.page

    def pieces(self, paragraph: Any, style: str | None) -> list[Piece]:
        self.paragraph += 1
        # What is left open must not swallow the paragraphs after it.
        self._style, self._fields = style, []
        return [Piece(text, kind, self.place) for text, kind in self._contents(paragraph) if text]

    def _contents(self, parent: Any) -> Iterator[tuple[str, Kind]]:
        for element in parent:
            name = name_of(element)
            if name == "r":
                yield from self._run(element)
            elif name == "oMath":
                yield equation_text(element), Kind.FORMULA
            elif name == "sdt" and is_placeholder(element):
                yield UNSHOWN, Kind.BLANK
            elif name == "fldSimple" and not len(element):
                yield _without_result(_Field(element, attribute(element, "instr") or ""))
            elif name == "AlternateContent":
                yield from self._contents(chosen_content(element))
            elif name not in _UNSEEN:
                yield from self._contents(element)

    def _run(self, run: Any) -> Iterator[tuple[str, Kind]]:
        look = self._styles.look(self._style, child(run, "rPr"))
        for text, kind in self._run_contents(run, look):
            if look.is_hidden or self._is_in_instruction():
                continue
            if look.is_struck:
                yield text, Kind.STRUCK
            else:
                yield text, _shifted(look) if kind is Kind.TEXT else kind

    def _is_in_instruction(self) -> bool:
        return not all(field.has_result for field in self._fields[-_DEEPEST_FIELD:])

    def _run_contents(self, run: Any, look: Look) -> Iterator[tuple[str, Kind]]:
        for element in run:
            name = name_of(element)
            if name == "t":
                yield from _shown((element.text or "").replace("\xad", ""), look.font)
            elif name in _CHARACTERS:
                self.page += self._counts_breaks and attribute(element, "type") == "page"
                yield _CHARACTERS[name], Kind.TEXT
            elif name == "lastRenderedPageBreak":
                self.page += 1
            elif name == "sym":
                yield _symbol(
                    int(attribute(element, "char") or "0", 16), attribute(element, "font")
                )
            elif name == "fldChar":
                yield from self._field_mark(element)
            elif name == "instrText" and self._fields:
                field = self._fields[-1]
                field.instruction = (field.instruction + (element.text or ""))[
                    :_LONGEST_INSTRUCTION
                ]
            elif name == "ruby":
                yield from self._contents(element)
            elif name == "AlternateContent":
                yield from self._run_contents(chosen_content(element), look)
            elif name in ("drawing", "pict", "object", "contentPart") and not look.is_hidden:
                self.text_boxes += _text_boxes(element)
                if not _floats(element):
                    yield UNSHOWN, Kind.PICTURE

    def _field_mark(self, mark: Any) -> Iterator[tuple[str, Kind]]:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(mark))
        elif kind == "separate" and self._fields:
            self._fields[-1].has_result = True
        elif kind == "end" and self._fields:
            field = self._fields.pop()
            if not field.has_result or _choice(field.start):
                yield _without_result(field)


def is_placeholder(control: Any) -> bool:
    """Whether a content control shows only its prompt, such as "Click here to enter text"."""
    return is_on(child(control, "sdtPr", "showingPlcHdr"))


def chosen_content(alternatives: Any) -> Any:
    """Of the copies of something that are kept for different programs, one that can be read."""
    choice, fallback = child(alternatives, "Choice"), child(alternatives, "Fallback")
    if choice is not None and next(choice.iter("{*}drawing", "{*}t"), None) is not None:
        return choice
    return () if fallback is None else fallback


def _shifted(look: Look) -> Kind:
    if look.shift:
        return Kind.RAISED if look.shift > 0 else Kind.LOWERED
    return (Kind.TEXT, Kind.NUDGED_UP, Kind.NUDGED_DOWN)[look.nudge]


def _shown(text: str, font: str) -> Iterator[tuple[str, Kind]]:
    first, *rest = _CODES.sub(lambda codes: in_font(codes[0], font), text).split(UNSHOWN)
    yield first, Kind.TEXT
    for words in rest:
        yield UNSHOWN, Kind.BLANK
        yield words, Kind.TEXT


def _symbol(code: int, font: str | None) -> tuple[str, Kind]:
    is_character = 0x20 <= code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
    sign = in_font(chr(code), (font or "").strip()) if is_character else UNSHOWN
    return sign, Kind.BLANK if sign == UNSHOWN else Kind.TEXT


def _without_result(field: _Field) -> tuple[str, Kind]:
    """What Word shows for a field that it works out as it draws the page."""
    instruction = field.instruction.strip()[:_LONGEST_INSTRUCTION]
    if choice := _choice(field.start):
        return choice, Kind.TEXT
    if symbol := _SYMBOL_FIELD.match(instruction):
        return _symbol(int(symbol[1]), symbol[2])
    if ruby := _RUBY_FIELD.fullmatch(instruction):
        return ruby[1], Kind.TEXT
    return ("", Kind.TEXT) if _SILENT_FIELD.match(instruction) else (UNSHOWN, Kind.BLANK)


def _choice(start: Any) -> str:
    """What is chosen in a form's check box or list."""
    if (box := child(start, "ffData", "checkBox")) is not None:
        checked = child(box, "checked")
        return "☒" if is_on(child(box, "default") if checked is None else checked) else "☐"
    if (entries := child(start, "ffData", "ddList")) is None:
        return ""
    index = attribute(child(entries, "result")) or attribute(child(entries, "default")) or "0"
    names = {str(n): attribute(entry) for n, entry in enumerate(entries.iter("{*}listEntry"))}
    return names.get(index) or ""


def _text_boxes(drawing: Any) -> Iterator[Any]:
    """The boxes in a drawing, and its links to charts and SmartArt."""
    for element in drawing:
        if name_of(element) in ("txbxContent", "chart", "relIds"):
            yield element
        else:
            yield from _text_boxes(element)


def _floats(drawing: Any) -> bool:
    """Whether a drawing has a place of its own on the page, and none in the line."""
    return any(
        name_of(shape) == "anchor" or "position:absolute" in shape.get("style", "").replace(" ", "")
        for shape in drawing
    )
