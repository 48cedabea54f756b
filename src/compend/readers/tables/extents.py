"""How large an Excel workbook will be once it is laid out, found before it is.

calamine allots each sheet's whole rectangle at once, and aborts the process if it cannot.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache

from compend.readers import limits
from compend.readers.office import unpacked
from compend.readers.source import password_protected

# A cell's address, unless the cell is empty and there only for its formatting.
# The space before it is tested second, as a pattern that opens with plain letters is faster.
_ADDRESS = re.compile(rb"""r=(?<=\sr=)["']([A-Z]{1,3})(\d{1,7})["'][^<>/]{0,99}>""")
_SHARED_STRING = re.compile(rb't="s"[^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,9})<')

# The types of record in [MS-XLSB] and [MS-XLS].
_XLSB_ROW = 0
_XLSB_VALUES = (*range(2, 12), 62)
_XLS_BEGINNING, _XLS_END, _XLS_PASSWORD, _XLS_NUMBERS = 0x809, 0x0A, 0x2F, 0xBD
_XLS_VALUES = (0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _XLS_NUMBERS)

_Cell = tuple[int, int]  # its row and column, counted from 0


def check_zipped(archive: zipfile.ZipFile) -> None:
    """An .xlsx, .xlsm or .xlsb file. A shared string is copied into each cell that shows it."""
    shared = (m for m in archive.infolist() if m.filename.lower().endswith("sharedstrings.xml"))
    strings = b"".join(piece for member in shared for piece in unpacked(archive, member))
    limits.CELLS.check(strings.count(b"si>") // 2)
    sizes = [len(string) for string in re.split(rb"</(?:\w+:)?si>", strings)]
    size = 0
    for member in archive.infolist():
        part = b"".join(unpacked(archive, member))
        if re.fullmatch(r"xl/worksheets/(?!binaryindex)[^/]*\.bin", member.filename.lower()):
            _check_area(_xlsb_cells(part))
        else:
            _check_area((int(cell[2]) - 1, _column(cell[1])) for cell in _ADDRESS.finditer(part))
            indices = (int(cell[1]) for cell in _SHARED_STRING.finditer(part))
            size += sum(sizes[index] for index in indices if index < len(sizes))
            limits.UNPACKED_BYTES.check(size)


def check_xls(data: bytes) -> None:
    """All the sheets of an .xls file are laid out as it is opened."""
    from olefile import OleFileIO

    container = OleFileIO(io.BytesIO(data))
    name = "Workbook" if container.exists("Workbook") else "Book"
    # A stream whose sectors form a loop is read up to the size that it claims.
    limits.UNPACKED_BYTES.check(max(container.get_size(name), container.root.size))
    records = _xls_records(container.openstream(name))
    area = 0
    for kind, _ in records:
        if kind == _XLS_BEGINNING:
            area = _check_area(_xls_cells(records), area)


def _check_area(cells: Iterable[_Cell], earlier: int = 0) -> int:
    """The area of the rectangle around some cells, plus that of `earlier` sheets."""
    height = width = 0
    for row, column in cells:
        if row >= height or column >= width:
            height, width = max(height, row + 1), max(width, column + 1)
            limits.CELLS.check(earlier + height * width)
    return earlier + height * width


@cache
def _column(letters: bytes) -> int:
    """A is 0, and AA is 26."""
    return 26 * (_column(letters[:-1]) + 1) + letters[-1] - ord("A") if letters else -1


def _xlsb_cells(sheet: bytes) -> Iterator[_Cell]:
    stream, row = io.BytesIO(sheet), 0
    while stream.tell() < len(sheet):
        kind = _seven_bit_number(stream)
        body = stream.read(_seven_bit_number(stream))
        if kind == _XLSB_ROW:
            (row,) = struct.unpack_from("<I", body)
        elif kind in _XLSB_VALUES:
            yield row, struct.unpack_from("<I", body)[0]


def _seven_bit_number(stream: io.BytesIO) -> int:
    number = 0
    for shift in (0, 7, 14, 21):
        (byte,) = stream.read(1)
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _xls_records(stream: io.BytesIO) -> Iterator[tuple[int, bytes]]:
    while len(head := stream.read(4)) == 4:
        kind, size = struct.unpack("<HH", head)
        yield kind, stream.read(size)


def _xls_cells(records: Iterator[tuple[int, bytes]]) -> Iterator[_Cell]:
    """The row and column of each value, up to the sheet's end. A chart has an end of its own."""
    depth = 1
    for kind, body in records:
        if kind == _XLS_PASSWORD:
            raise password_protected()
        if kind in _XLS_VALUES:
            row, column = struct.unpack_from("<HH", body)
            yield row, int.from_bytes(body[-2:], "little") if kind == _XLS_NUMBERS else column
        if not (depth := depth + (kind == _XLS_BEGINNING) - (kind == _XLS_END)):
            return
