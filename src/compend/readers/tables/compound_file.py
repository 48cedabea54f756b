"""One stream out of a compound file ([MS-CFB]), the container of an .xls workbook."""

import struct
from collections.abc import Sequence

_NO_SECTOR = 0xFFFFFFFA  # and any number above it
_SMALL_SECTOR_BYTES = 64
_SMALL_STREAM_BYTES = 4096


def stream_named(data: bytes, names: Sequence[str]) -> bytes:
    """The stream with the first of these names that the file has."""
    (shift,) = struct.unpack_from("<H", data, 30)
    directory_start, small_table_start = struct.unpack_from("<I8xI", data, 48)
    size = 1 << shift
    sectors = memoryview(data)[size:]
    table = _allocation_table(data, sectors, size)
    directory = _chain(sectors, size, table, directory_start)
    entries = list(struct.iter_unpack("<64s52xII4x", directory))
    found = {name.decode("utf-16-le", "replace").split("\0")[0]: rest for name, *rest in entries}
    start, length = next((found[name] for name in names if name in found), (_NO_SECTOR, 0))
    if length < _SMALL_STREAM_BYTES:
        # Small streams share the first entry's stream, and have a table of their own.
        sectors, size, table = (
            memoryview(_chain(sectors, size, table, entries[0][1])),
            _SMALL_SECTOR_BYTES,
            _numbers(_chain(sectors, size, table, small_table_start)),
        )
    return _chain(sectors, size, table, start)[:length]


def _allocation_table(data: bytes, sectors: memoryview, size: int) -> Sequence[int]:
    """Which sector follows each. The header lists the table's sectors, and where that goes on."""
    listed, (following,) = _numbers(data[76:512]), struct.unpack_from("<I", data, 68)
    while following < _NO_SECTOR and len(listed) * size < len(data):
        *more, following = _numbers(sectors[following * size : (following + 1) * size])
        listed += more
    used = listed[: len(data) // size]
    return _numbers(b"".join(sectors[at * size : (at + 1) * size] for at in used))


def _chain(sectors: memoryview, size: int, table: Sequence[int], at: int) -> bytes:
    chain = bytearray()
    while at < _NO_SECTOR:
        if len(chain) > len(sectors) or at * size >= len(sectors):
            raise ValueError("a chain of sectors has no end")
        chain += sectors[at * size : (at + 1) * size]
        at = table[at]
    return bytes(chain)


def _numbers(data: bytes | memoryview) -> list[int]:
    return [number for (number,) in struct.iter_unpack("<I", data)]
