"""How large an Excel workbook will be once it is laid out, found before it is.

calamine allots each sheet's whole rectangle at once, and aborts the process if it cannot.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from functools import reduce

from compend.readers import limits
from compend.readers.office import unpacked
from compend.readers.source import password_protected

# A cell's address, unless the cell is empty and there only for its formatting.
_ADDRESS = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,7})["'][^<>/]{0,99}>""")
_SHARED_STRING = re.compile(rb't="s"[^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,9})<')

# The types of record in [MS-XLSB] and [MS-XLS].
_XLSB_ROW = 0
_XLSB_VALUES = (*range(2, 12), 62)
_XLS_BEGINNING, _XLS_END, _XLS_PASSWORD, _XLS_NUMBERS = 0x809, 0x0A, 0x2F, 0xBD
_XLS_VALUES = (0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _XLS_NUMBERS)


def check_zipped(archive: zipfile.ZipFile) -> None:
    """An .xlsx, .xlsm or .xlsb file. A shared string is copied into each cell that shows it."""
    shared = (m for m in archive.infolist() if m.filename.lower().endswith("sharedstrings.xml"))
    strings = b"".join(piece for member in shared for piece in unpacked(archive, member))
    limits.CELLS.check(strings.count(b"si>") // 2)
    sizes = [len(string) for string in re.split(rb"</(?:\w+:)?si>", strings)]
    size = 0
    for member in archive.infolist():
        if re.fullmatch(r"xl/worksheets/(?!binaryindex)[^/]*\.bin", member.filename.lower()):
            _check_area(_xlsb_cells(archive.read(member)))
            continue
        height = width = 0
        for piece in _whole_tags(unpacked(archive, member)):
            addresses = _ADDRESS.findall(piece)
            height = max([height, *(int(row) for _, row in addresses)])
            width = max([width, *map(_column_number, {column for column, _ in addresses})])
            limits.CELLS.check(height * width)
            indices = map(int, _SHARED_STRING.findall(piece))
            size += sum(sizes[index] for index in indices if index < len(sizes))
            limits.UNPACKED_BYTES.check(size)


def check_xls(data: bytes) -> None:
    """All the sheets of an .xls file are laid out as it is opened."""
    from olefile import OleFileIO

    container = OleFileIO(io.BytesIO(data))
    name = "Workbook" if container.exists("Workbook") else "Book"
    # A stream whose sectors form a loop is read up to the size that it claims.
    limits.UNPACKED_BYTES.check(max(container.get_size(name), container.root.size))
    records = _xls_records(container.openstream(name).read())
    area = 0
    for kind, _ in records:
        if kind == _XLS_BEGINNING:
            area = _check_area(_xls_cells(records), area)


def _check_area(cells: Iterable[tuple[int, int]], earlier: int = 0) -> int:
    height = width = 0
    for row, column in cells:
        if row >= height or column >= width:
            height, width = max(height, row + 1), max(width, column + 1)
            limits.CELLS.check(earlier + height * width)
    return earlier + height * width


def _whole_tags(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Pieces of XML, cut again so that no cell's tag is in two of them."""
    rest = b""
    for piece in pieces:
        piece = rest + piece
        cut = max(piece.rfind(b"<"), len(piece) - 200, 0)
        yield piece[:cut]
        rest = piece[cut:]
    yield rest


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _xlsb_cells(sheet: bytes) -> Iterator[tuple[int, int]]:
    at = row = 0
    while at < len(sheet):
        kind, at = _seven_bit_number(sheet, at)
        size, at = _seven_bit_number(sheet, at)
        if kind == _XLSB_ROW:
            (row,) = struct.unpack_from("<I", sheet, at)
        elif kind in _XLSB_VALUES:
            yield row, struct.unpack_from("<I", sheet, at)[0]
        at += size


def _seven_bit_number(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = 0
    for shift in (0, 7, 14, 21):
        number |= (data[at] & 0x7F) << shift
        at += 1
        if data[at - 1] < 0x80:
            break
    return number, at


def _xls_records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        yield kind, stream[at + 4 : (at := at + 4 + size)]


def _xls_cells(records: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, int]]:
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
