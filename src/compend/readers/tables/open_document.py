"""OpenDocument spreadsheets.

calamine lays out every repeated row and column as it opens one, and does not know its merged cells.
"""

import zipfile
from xml.parsers import expat

from compend.readers import limits
from compend.readers.notation import lowered, raised
from compend.readers.office import unpacked
from compend.readers.source import password_protected
from compend.readers.tables.grid import Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0 "
    for name in ("office", "style", "table", "text")
)
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
# Comments, drawings, readings above kanji and tracked changes hold text that is no cell's own.
_ASIDES = (
    *(_OFFICE + "annotation", _TEXT + "ruby-text", _TABLE + "tracked-changes"),
    *(_TABLE + "dde-links", "urn:oasis:names:tc:opendocument:xmlns:drawing:"),
)

Attributes = dict[str, str]


def open_document_sheets(archive: zipfile.ZipFile) -> list[Sheet]:
    manifest = "META-INF/manifest.xml"
    if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
        raise password_protected()
    content = _Content()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler = content.start
    parser.EndElementHandler = content.end
    parser.CharacterDataHandler = content.write
    for piece in unpacked(archive, archive.getinfo("content.xml")):
        parser.Parse(piece)
    parser.Parse(b"", True)
    return content.sheets


class _Content:
    """Empty rows and cells are only counted, until a value after them shows that they matter."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._styles: dict[str, Attributes] = {}
        self._style: Attributes = {}
        self._open: list[Attributes] = []
        self._aside_depth = 0
        self._row: list[object] = []
        self._lines: list[list[str]] = []
        self._paragraph_depth = 0
        self._span_starts: list[int] = []
        self._row_number = self._column = self._width = 0
        self._earlier_cells = 0
        # Characters as they are written, and as they come to once cells and rows are repeated.
        self._characters = self._row_characters = self._size = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._aside_depth or tag.startswith(_ASIDES):
            self._aside_depth += 1
            return
        self._open.append(attributes)
        limits.NESTING.check(len(self._open))
        if tag in _PARAGRAPHS:
            self._lines.append([])
            self._paragraph_depth += 1
        elif tag in _SPACES:
            count = _count(attributes, _TEXT + "c")
            limits.UNPACKED_BYTES.check(self._characters + count)
            self.write(_SPACES[tag] * count)
        elif tag == _TEXT + "span":
            self._span_starts.append(len(self._lines[-1]))
        elif tag == _TABLE + "table":
            self._start_sheet(attributes)
        elif tag == _STYLE + "style":
            self._style = self._styles[attributes.get(_STYLE + "name", "")] = {}
        elif tag in (_STYLE + "table-properties", _STYLE + "text-properties"):
            self._style.update(attributes)

    def write(self, text: str) -> None:
        if self._paragraph_depth and not self._aside_depth:
            self._characters += len(text)
            self._lines[-1].append(text)

    def end(self, tag: str) -> None:
        if self._aside_depth:
            self._aside_depth -= 1
            return
        attributes = self._open.pop()
        if tag in _PARAGRAPHS:
            self._paragraph_depth -= 1
        elif tag in _CELLS:
            self._end_cell(attributes)
        elif tag == _TABLE + "table":
            self._end_sheet()
        elif tag == _TABLE + "table-row":
            self._end_row(_count(attributes, _TABLE + "number-rows-repeated"))
        elif tag == _TEXT + "span":
            line, start = self._lines[-1], self._span_starts.pop()
            style = self._styles.get(attributes.get(_TEXT + "style-name", ""), {})
            line[start:] = [_as_styled("".join(line[start:]), style)]

    def _start_sheet(self, attributes: Attributes) -> None:
        style = self._styles.get(attributes.get(_TABLE + "style-name", ""), {})
        is_visible = style.get(_TABLE + "display") != "false"
        self.sheets.append(Sheet(attributes.get(_TABLE + "name", ""), is_visible, [], []))
        self._row_number = self._width = 0

    def _end_sheet(self) -> None:
        cells = self.sheets[-1].cells
        self._earlier_cells += len(cells) * self._width
        for row in filter(None, cells):
            row += [""] * (self._width - len(row))

    def _end_cell(self, attributes: Attributes) -> None:
        value = _value(attributes, "\n".join(map("".join, self._lines)))
        self._lines = []
        count = _count(attributes, _TABLE + "number-columns-repeated")
        if value != "":
            self._width = max(self._width, self._column + count)
            self._check_extent(self._row_number + 1)
            self._row += [""] * (self._column - len(self._row)) + [value] * count
            self._row_characters += len(str(value)) * count
            if (span := _count(attributes, _TABLE + "number-rows-spanned")) > 1:
                bottom = self._row_number + span - 1
                self.sheets[-1].merged.append((self._row_number, bottom, self._column))
        self._column += count

    def _end_row(self, count: int) -> None:
        if self._row:
            self._check_extent(self._row_number + count)
            limits.ROWS.check(self._row_number + count)
            self._size += self._row_characters * count
            limits.UNPACKED_BYTES.check(self._size)
            cells = self.sheets[-1].cells
            cells += [[]] * (self._row_number - len(cells))
            cells += (self._row.copy() for _ in range(count))
        self._row_number += count
        self._row, self._column, self._row_characters = [], 0, 0

    def _check_extent(self, height: int) -> None:
        limits.CELLS.check(self._earlier_cells + height * self._width)


def _count(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


def _value(attributes: Attributes, shown: str) -> object:
    """Numbers and dates are shown in the writer's locale, but stored in one way."""
    kind = attributes.get(_OFFICE + "value-type")
    if kind in ("float", "percentage", "currency") and _OFFICE + "value" in attributes:
        return float(attributes[_OFFICE + "value"])
    if kind in ("date", "boolean"):
        return attributes.get(f"{_OFFICE}{kind}-value", shown)
    # A formula that fails shows "#N/A", and stores an empty string.
    return attributes.get(_OFFICE + "string-value", shown)


def _as_styled(text: str, style: Attributes) -> str:
    if style.get(_STYLE + "text-line-through-style", "none") != "none":
        return ""
    position = style.get(_STYLE + "text-position", "0")
    if position.startswith(("sub", "-")):
        return lowered(text)
    return text if position.startswith("0") else raised(text)
