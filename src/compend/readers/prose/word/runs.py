"""What a person sees along one paragraph of a Word file, piece by piece."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from compend.document import UNSHOWN
from compend.readers.prose.lettering import number_or
from compend.readers.prose.package import attribute, child, is_on, name_of
from compend.readers.prose.symbol_fonts import in_font
from compend.readers.prose.word.equations import equation_text
from compend.readers.prose.word.spelling import Piece, PieceKind
from compend.readers.prose.word.styles import Look, Styles, style_of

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
        # The kind and the id of each footnote and endnote that was met, and the place of its mark.
        self.notes: list[tuple[str, str | None, tuple[int, int]]] = []
        self._styles = styles
        self._counts_breaks = counts_breaks
        self._style: str | None = None
        self._fields: list[_Field] = []

    @property
    def place(self) -> tuple[int, int]:
        return self.paragraph, self.page

    def pieces(self, paragraph: Any) -> list[Piece]:
        self.paragraph += 1
        # What is left open must not swallow the paragraphs after it.
        self._style, self._fields = style_of(paragraph), []
        return [Piece(text, kind, self.place) for text, kind in self._contents(paragraph) if text]

    def _contents(self, parent: Any) -> Iterator[tuple[str, PieceKind]]:
        for element in parent:
            name = name_of(element)
            if name == "r":
                yield from self._run(element)
            elif name == "oMath":
                yield equation_text(element), PieceKind.FORMULA
            elif name == "sdt" and is_placeholder(element):
                yield UNSHOWN, PieceKind.BLANK
            elif name == "fldSimple" and not len(element):
                yield from _with_blanks(_result(attribute(element, "instr") or ""))
            elif name == "AlternateContent":
                yield from self._contents(chosen_content(element))
            elif name not in _UNSEEN:
                yield from self._contents(element)

    def _run(self, run: Any) -> Iterator[tuple[str, PieceKind]]:
        look = self._styles.look(self._style, child(run, "rPr"))
        for text, kind in self._run_contents(run, look):
            is_instruction = not all(field.has_result for field in self._fields[-_DEEPEST_FIELD:])
            if not (look.is_hidden or is_instruction):
                yield (
                    text,
                    look.kind if kind is PieceKind.TEXT or look.kind is PieceKind.STRUCK else kind,
                )

    def _run_contents(self, run: Any, look: Look) -> Iterator[tuple[str, PieceKind]]:
        for element in run:
            name = name_of(element)
            if name == "AlternateContent":
                yield from self._run_contents(chosen_content(element), look)
            elif name in ("footnoteReference", "endnoteReference") and not look.is_hidden:
                if look.kind is not PieceKind.STRUCK:
                    self.notes.append(
                        (name.removesuffix("Reference"), attribute(element, "id"), self.place)
                    )
            elif name == "ruby":
                yield from self._contents(element)
            elif name in ("drawing", "pict", "object", "contentPart") and not look.is_hidden:
                self.text_boxes += _text_boxes(element)
                if not _floats(element):
                    yield UNSHOWN, PieceKind.PICTURE
            elif text := self._text(element, name, look.font):
                yield from _with_blanks(text)

    def _text(self, element: Any, name: str, font: str) -> str:
        """What an element of a run shows. Others only turn the page, or are parts of a field."""
        if name == "t":
            codes = (element.text or "").replace("\xad", "")
            return _CODES.sub(lambda found: in_font(found[0], font), codes)
        if name == "sym":
            return _symbol(int(attribute(element, "char") or "0", 16), attribute(element, "font"))
        if name == "fldChar":
            return self._field_mark(element)
        if name == "instrText" and self._fields:
            field = self._fields[-1]
            field.instruction = (field.instruction + (element.text or ""))[:_LONGEST_INSTRUCTION]
        is_break = name == "br" and attribute(element, "type") == "page"
        self.page += name == "lastRenderedPageBreak" or (is_break and self._counts_breaks)
        return _CHARACTERS.get(name, "")

    def _field_mark(self, mark: Any) -> str:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(mark))
        elif kind == "separate" and self._fields:
            self._fields[-1].has_result = True
        elif kind == "end" and self._fields:
            field = self._fields.pop()
            return _choice(field.start) or ("" if field.has_result else _result(field.instruction))
        return ""


def is_placeholder(control: Any) -> bool:
    """Whether a content control shows only its prompt, such as "Click here to enter text"."""
    return is_on(child(control, "sdtPr", "showingPlcHdr"))


def chosen_content(alternatives: Any) -> Any:
    """Of the copies of something that are kept for different programs, one that can be read."""
    choice, fallback = child(alternatives, "Choice"), child(alternatives, "Fallback")
    if choice is not None and next(choice.iter("{*}drawing", "{*}t"), None) is not None:
        return choice
    return () if fallback is None else fallback


def _with_blanks(text: str) -> Iterator[tuple[str, PieceKind]]:
    for part in re.split(f"({UNSHOWN})", text):
        yield part, PieceKind.BLANK if part == UNSHOWN else PieceKind.TEXT


def _symbol(code: int, font: str | None) -> str:
    is_character = 0x20 <= code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
    return in_font(chr(code), (font or "").strip()) if is_character else UNSHOWN


def _result(instruction: str) -> str:
    """What Word shows for a field that it works out as it draws the page."""
    instruction = instruction.strip()[:_LONGEST_INSTRUCTION]
    if symbol := _SYMBOL_FIELD.match(instruction):
        return _symbol(int(symbol[1]), symbol[2])
    if ruby := _RUBY_FIELD.fullmatch(instruction):
        return ruby[1]
    return "" if _SILENT_FIELD.match(instruction) else UNSHOWN


def _choice(start: Any) -> str:
    """What is chosen in a form's check box or list."""
    if (box := child(start, "ffData", "checkBox")) is not None:
        checked = child(box, "checked")
        return "☒" if is_on(child(box, "default") if checked is None else checked) else "☐"
    if (entries := child(start, "ffData", "ddList")) is None:
        return ""
    index = attribute(child(entries, "result")) or attribute(child(entries, "default"))
    return attribute(entries.find(f"{{*}}listEntry[{number_or(index, 0) + 1}]")) or ""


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
