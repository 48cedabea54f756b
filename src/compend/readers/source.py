"""One open input: its name, its bytes with any gzip undone, and its text."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from compend import decoding
from compend.attributes import cached_property
from compend.errors import CompendError, InputError
from compend.readers import limits
from compend.readers.options import ReadOptions

STDIN = "-"
ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"
_HEAD_BYTES = 1 << 16
_SURROGATE = re.compile("[\ud800-\udfff]")


class Source:
    """An input that is read once, either whole (`data`, `text`) or by `lines`."""

    def __init__(self, name: str, stream: IO[bytes], options: ReadOptions) -> None:
        self.name = name
        self.options = options
        self._label = options.encoding
        # The codec that `opening` found, if it saw the whole file.
        self._found: str | None = None
        self.head, self._stream = _look_ahead(stream)
        if self.head.startswith(b"\x1f\x8b"):
            self.head, self._stream = _look_ahead(gzip.GzipFile(fileobj=self._stream))

    def declare(self, label: str) -> None:
        """Take the charset that a text names for itself, before `text` is read.

        The caller's encoding and a byte order mark outrank it, and an unknown label is ignored.
        """
        if not self.options.encoding and (codec := decoding.codec_named(label)):
            # A label that could be read as ASCII is not in UTF-16, whatever it says.
            self._label = "utf-8" if codec.startswith(("utf-16", "utf-32")) else label

    @cached_property
    def data(self) -> bytes:
        return self._read(limits.FILE_BYTES)

    @cached_property
    def text(self) -> str:
        data = self._read(limits.TEXT_BYTES)
        return with_newlines(decoding.decode(data, self._label or self._found))

    @cached_property
    def opening(self) -> str:
        """The start of the text, near enough to tell its format by."""
        codec, is_sure = decoding.codec_for(self.head, self._label)
        self._found = codec if is_sure and len(self.head) < _HEAD_BYTES else None
        text = self.head.decode(codec, errors="replace")
        return with_newlines(text).lstrip("\ufeff \t\n")

    def lines(self) -> Iterator[str | InputError]:
        """Each line of JSON Lines, or what is wrong with it. Memory stays constant."""
        # The format is UTF-8 by its standard. A guess would let one damaged line decide for all.
        encoding, _ = decoding.codec_for(self.head, self._label or "utf-8")
        longest = limits.RECORD_CHARS.most
        stream = io.TextIOWrapper(self._stream, encoding, errors=decoding.ESCAPING)
        while line := stream.readline(longest + 1):
            if len(line) > longest and not line.endswith("\n"):
                yield limits.RECORD_CHARS.error()
                while (rest := stream.readline(_HEAD_BYTES)) and not rest.endswith("\n"):
                    pass
            elif _has_surrogate(line):
                yield InputError(f"is not valid {encoding}. Name the encoding with --encoding.")
            else:
                yield line.removeprefix("\ufeff")

    def _read(self, limit: limits.Limit) -> bytes:
        data = self._stream.read(limit.most + 1)
        limit.check(len(data))
        return data


@contextmanager
def open_source(path: str, options: ReadOptions, stream: IO[bytes] | None) -> Iterator[Source]:
    """Open a file, unless its stream is given. What goes wrong is reported under its name."""
    name = printable_name(path)
    if stream is None and path == STDIN:
        name, stream = "stdin", sys.stdin.buffer
    try:
        with nullcontext(stream) if stream else (options.opener or _open)(path) as file:
            yield Source(name, file, options)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error.__cause__
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: {damaged('gzip file', error)}") from error
    except UnicodeError as error:
        raise InputError(f"{name}: {invalid_text(error)}") from error
    except RecursionError:
        raise limits.LimitError(f"{name}: {limits.NESTING.error()}") from None
    except MemoryError:
        raise InputError(f"{name}: does not fit in memory. Split it into smaller files.") from None
    except OSError as error:
        raise unreadable(name, error) from error


def _open(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def printable_name(path: str) -> str:
    """A file's name need not be valid UTF-8, but its document's id must be."""
    return os.fsencode(path).decode(errors="backslashreplace")


def unreadable(name: object, error: OSError) -> InputError:
    cause = error.strerror or error
    return InputError(f"{name}: cannot be read ({cause}). Check its path and permissions.")


def damaged(kind: str, cause: object) -> InputError:
    return InputError(f"is a damaged {kind} ({cause}). Save or download it again.")


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    """Libraries that parse binary files raise whatever the damage happens to cause."""
    try:
        yield
    except (CompendError, MemoryError, KeyboardInterrupt):
        raise
    # A panic in a Rust library is not an Exception.
    except BaseException as error:
        raise damaged(kind, error) from error


def invalid_text(error: UnicodeError) -> InputError:
    return InputError(f"is not valid text ({error}). Name its encoding with --encoding.")


def password_protected() -> InputError:
    return InputError("is protected by a password. Save a copy without one.")


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_unicode(text: str, what: str) -> str:
    """JSON can spell half of a surrogate pair, which no output could hold."""
    if _has_surrogate(text):
        raise InputError(f"{what} holds a lone surrogate, as in an emoji cut in half. Remove it.")
    return text


def _has_surrogate(text: str) -> bool:
    return not text.isascii() and _SURROGATE.search(text) is not None


def _look_ahead(stream: Any) -> tuple[bytes, IO[bytes]]:
    """The first bytes of a stream, and the stream as it was. A pipe cannot be rewound."""
    buffered = _Borrowed(stream, _HEAD_BYTES)
    head = buffered.peek()
    # Asked for more after its end, a terminal would wait for the user again.
    return head, buffered if len(head) == _HEAD_BYTES else io.BytesIO(head)


class _Borrowed(io.BufferedReader):
    def close(self) -> None:
        """Leave the stream to whoever opened it, as it may be standard input."""
