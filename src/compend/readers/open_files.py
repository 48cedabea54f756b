"""A file that the caller has already opened: anything whose `read` gives bytes."""

import inspect
import io
import os
from typing import IO, Any, Protocol

from compend.errors import InputError

UNNAMED = "stream"


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


def name_and_stream(file: BinaryFile) -> tuple[str, IO[bytes]]:
    """What to call a file, and the rest of its bytes. It is never rewound or closed."""
    if not hasattr(file, "read"):
        raise InputError(
            f"Cannot read a {type(file).__name__}. Give a path or an open binary file, "
            "such as io.BytesIO(data)."
        )
    if inspect.iscoroutinefunction(file.read):
        raise InputError("Cannot wait for an async file. Give io.BytesIO(await file.read()).")
    if getattr(file, "closed", False):
        raise InputError("Cannot read a closed file. Read it while it is still open.")
    # An upload's `name` may be that of its form's field, and a temporary file's a number.
    names = (getattr(file, attribute, None) for attribute in ("filename", "name"))
    named = (os.fsdecode(name) for name in names if name and isinstance(name, str | os.PathLike))
    return next(named, UNNAMED), io.BufferedReader(_Raw(file))


class _Raw(io.RawIOBase):
    def __init__(self, file: BinaryFile) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer: a format is told by one look, and a socket gives what has come."""
        size = 0
        while size < len(buffer) and (data := self._read(len(buffer) - size)):
            buffer[size : size + len(data)] = data
            size += len(data)
        return size

    def _read(self, most: int) -> bytes:
        data: bytes | str | None = (
            "" if isinstance(self._file, io.TextIOBase) else self._file.read(most)
        )
        if isinstance(data, str):
            raise InputError('is open as text. Open it in binary mode, as open(path, "rb") does.')
        if data is None:
            raise InputError("has no bytes ready. Open it in blocking mode.")
        return data
