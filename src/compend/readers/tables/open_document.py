"""OpenDocument spreadsheets.

calamine lays out every repeated row and column as it opens one, and does not know its merged cells.
"""

import zipfile
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lxml import etree

from compend.readers import limits
from compend.readers.notation import lowered, raised
from compend.readers.office import unpacked
from compend.readers.source import password_protected
from compend.readers.tables.grid import Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SHEET, _ROW = _TABLE + "table", _TABLE + "table-row"
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
# Comments, drawings, readings above kanji and tracked changes hold text that is no cell's own.
_ASIDES = (
    *(_OFFICE + "annotation", _TEXT + "ruby-text", _TABLE + "tracked-changes"),
    *(_TABLE + "dde-links", "{urn:oasis:names:tc:opendocument:xmlns:drawing:"),
)


def open_document_sheets(archive: zipfile.ZipFile) -> list[Sheet]:
    manifest = "META-INF/manifest.xml"
    if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
        raise password_protected()
    book = _Workbook()
    adders = {_STYLE + "style": book.add_style, _ROW: book.add_row, _SHEET: book.add_sheet}
    for element in _elements(archive, list(adders)):
        adders[element.tag](element)
    return book.sheets


def _elements(archive: zipfile.ZipFile, tags: list[str]) -> Iterator[Any]:
    """Each element with one of these tags, as it ends. What came before it is then freed."""
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False, remove_comments=True)
    held = 0
    for piece in unpacked(archive, archive.getinfo("content.xml")):
        limits.XML_TAGS.check(held := held + piece.count(b"<"))
        parser.feed(piece)
        ended = [element for _, element in parser.read_events() if not _is_in_aside(element)]
        yield from ended
        if ended:
            for inner, outer in pairwise((ended[-1], *ended[-1].iterancestors())):
                del outer[: outer.index(inner)]
            held = 0
    parser.close()


def _is_in_aside(element: Any) -> bool:
    return any(outer.tag.startswith(_ASIDES) for outer in element.iterancestors())


class _Workbook:
    """Empty rows and cells are only counted, until a value after them shows that they matter."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._styles: dict[str, dict[str, str]] = {}
        self._cells: list[list[object]] = []
        self._merged: list[tuple[int, int, int]] = []
        self._height = self._width = self._earlier_cells = self._characters = 0

    def add_style(self, style: Any) -> None:
        self._styles[style.get(_STYLE + "name")] = dict(p for part in style for p in part.items())

    def add_row(self, row: Any) -> None:
        top, column = self._height, 0
        self._height += (copies := _count(row, _TABLE + "number-rows-repeated"))
        values: list[object] = []
        for cell in row:
            count = _count(cell, _TABLE + "number-columns-repeated")
            if (value := self._value(cell)) != "":
                self._width = max(self._width, column + count)
                limits.CELLS.check(self._earlier_cells + self._height * self._width)
                self._counted(len(str(value)) * (count * copies - 1))
                values += [""] * (column - len(values)) + [value] * count
                if (span := _count(cell, _TABLE + "number-rows-spanned")) > 1:
                    self._merged.append((top, top + span - 1, column))
            column += count
        if values:
            limits.ROWS.check(self._height)
            self._cells += [[]] * (top - len(self._cells)) + [values.copy() for _ in range(copies)]

    def add_sheet(self, table: Any) -> None:
        for row in filter(None, self._cells):
            row += [""] * (self._width - len(row))
        style = self._styles.get(table.get(_TABLE + "style-name"), {})
        is_visible = style.get(_TABLE + "display") != "false"
        name = table.get(_TABLE + "name", "")
        self.sheets.append(Sheet(name, is_visible, self._cells, self._merged))
        self._earlier_cells += len(self._cells) * self._width
        self._cells, self._merged, self._height, self._width = [], [], 0, 0

    def _value(self, cell: Any) -> object:
        """Numbers and dates are shown in the writer's locale, but stored in one way."""
        if not (kind := cell.get(_OFFICE + "value-type")) and not len(cell):
            return ""
        if kind in ("float", "percentage", "currency") and (number := cell.get(_OFFICE + "value")):
            return float(number)
        # A formula that fails shows "#N/A", and stores an empty string.
        stored = cell.get(f"{_OFFICE}{kind if kind in ('date', 'boolean') else 'string'}-value")
        paragraphs = [self._shown(part) for part in cell if part.tag.startswith(_TEXT)]
        return "\n".join(paragraphs) if stored is None else stored

    def _shown(self, element: Any) -> str:
        """The text of a paragraph or a part of one, with its style spelled out."""
        if (tag := str(element.tag)) in _SPACES:
            return _SPACES[tag] * self._counted(_count(element, _TEXT + "c"))
        style = self._styles.get(element.get(_TEXT + "style-name"), {})
        is_struck = style.get(_STYLE + "text-line-through-style", "none") != "none"
        if is_struck or tag.startswith(_ASIDES):
            return ""
        text = "".join([element.text or "", *[self._shown(e) + (e.tail or "") for e in element]])
        position = style.get(_STYLE + "text-position", "0")
        if position.startswith(("sub", "-")):
            return lowered(text)
        return text if position.startswith("0") else raised(text)

    def _counted(self, characters: int) -> int:
        """Count characters that the file gives only as a number of repeats."""
        self._characters += characters
        limits.UNPACKED_BYTES.check(self._characters)
        return characters


def _count(element: Any, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
