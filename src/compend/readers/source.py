"""One open input: its name, its bytes with any gzip undone, and its text."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from compend.errors import InputError
from compend.readers import limits
from compend.readers.options import ReadOptions

STDIN = "-"
ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"
_HEAD_BYTES = 1 << 16

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_JAPANESE = ("cp932", "euc_jis_2004", "iso2022_jp_2")
# DOS and Mac code pages are left out: on short text they turn "£5" into "ú5".
_OTHERS = (*(f"cp125{n}" for n in range(7)), "cp874", "gb18030", "big5hkscs", "cp949")
_WITHOUT_BELLS = bytes.maketrans(b"\a\b", b"  ")


class NoTextError(InputError):
    """A file with nothing to read in it, such as an empty one or a picture."""


class Source:
    """An input that is read once, either whole (`data`, `text`) or by `lines`."""

    def __init__(self, name: str, stream: IO[bytes], options: ReadOptions) -> None:
        self.name = name
        self.options = options
        self.head, self._stream = _look_ahead(stream)
        if self.head.startswith(b"\x1f\x8b"):
            unzipped: Any = gzip.GzipFile(fileobj=self._stream)
            self.head, self._stream = _look_ahead(unzipped)

    @cached_property
    def data(self) -> bytes:
        return self._read(limits.FILE_BYTES)

    @cached_property
    def text(self) -> str:
        data = self._read(limits.TEXT_BYTES)
        return decode(data, self._head_encoding if data == self.head else self.options.encoding)

    @cached_property
    def opening(self) -> str:
        """The start of the text, near enough to tell its format by."""
        text = self.head.decode(self._head_encoding, errors="replace")
        return with_newlines(text).lstrip("\ufeff \t\n")

    def lines(self) -> Iterator[str | InputError]:
        """Each line in turn, or what is wrong with it. Memory does not grow with the input."""
        # Any bytes are valid in a one-byte code page, so one damaged line would decide for all.
        encoding = self.options.encoding or _detect(self.head, _UNICODE + _JAPANESE, "utf-8")
        longest = limits.RECORD_CHARS.most
        stream = io.TextIOWrapper(self._stream, encoding, errors="surrogateescape")
        while line := stream.readline(longest + 1):
            if len(line) > longest and not line.endswith("\n"):
                yield limits.RECORD_CHARS.error()
                while (rest := stream.readline(_HEAD_BYTES)) and not rest.endswith("\n"):
                    pass
            elif _has_surrogate(line):
                yield InputError(f"is not valid {encoding}. Name the encoding with --encoding.")
            else:
                yield line.removeprefix("\ufeff")

    @cached_property
    def _head_encoding(self) -> str:
        return self.options.encoding or _detect(self.head)

    def _read(self, limit: limits.Limit) -> bytes:
        whole = io.BytesIO()
        while chunk := self._stream.read(1 << 20):
            whole.write(chunk)
            limit.check(whole.tell())
        return whole.getvalue()


@contextmanager
def open_source(path: str, options: ReadOptions, stream: IO[bytes] | None) -> Iterator[Source]:
    """Open a file, unless its stream is given. What goes wrong is reported under its name."""
    name = printable_name(path)
    try:
        with ExitStack() as stack:
            if stream is None and path == STDIN:
                name, stream = "stdin", sys.stdin.buffer
            elif stream is None:
                stream = stack.enter_context((options.opener or _open)(path))
            yield Source(name, stream, options)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error.__cause__
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: {damaged('gzip file', error)}") from error
    except UnicodeError as error:
        raise InputError(
            f"{name}: is not valid text ({error}). Name its encoding with --encoding."
        ) from error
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


def password_protected() -> InputError:
    return InputError("is protected by a password. Save a copy without one.")


def decode(data: bytes, encoding: str | None) -> str:
    encoding = encoding or _detect(data)
    # Unlike bytes.decode, this bears a last character that was cut in half, as by `head -c`.
    text = codecs.getincrementaldecoder(encoding)().decode(data)
    return with_newlines(text.removeprefix("\ufeff"))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_unicode(text: str, what: str) -> str:
    """JSON can spell half of a surrogate pair, which no output could hold."""
    if _has_surrogate(text):
        raise InputError(f"{what} holds a lone surrogate, as in an emoji cut in half. Remove it.")
    return text


def _has_surrogate(text: str) -> bool:
    return not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


def _detect(
    data: bytes,
    candidates: tuple[str, ...] = _UNICODE + _JAPANESE + _OTHERS,
    otherwise: str = "cp1252",
) -> str:
    import chardet

    found = chardet.detect(
        # A terminal's log is text, whatever colours and bells are in it.
        data.replace(b"\x1b[", b"  ").replace(b"\x1b]", b"  ").translate(_WITHOUT_BELLS),
        max_bytes=max(1, len(data)),
        compat_names=False,
        include_encodings=candidates,
        no_match_encoding=otherwise,
    )
    if found["encoding"] is None:
        kind = found["mime_type"] or ""
        error = NoTextError if kind.startswith(("image/", "audio/", "video/")) else InputError
        raise error(
            f"is binary data ({kind}), not text. Save it as text, PDF, Word (.docx) or a table; "
            "if it is text, name its encoding with --encoding."
        )
    if found["encoding"] not in _UNICODE and _is_damaged_utf8(data):
        return "utf-8"  # so that decoding fails, and names the byte
    # What follows an ASCII opening is most likely UTF-8.
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _is_damaged_utf8(data: bytes) -> bool:
    """One stray byte rules UTF-8 out for chardet, and a code page would garble all the rest."""
    sound = data.decode(errors="ignore")
    strays = len(data) - len(sound.encode())
    return 0 < 2 * strays <= len(sound) - len(sound.encode("ascii", "ignore"))


def _look_ahead(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The first bytes of a stream, and the stream as it was. A pipe cannot be rewound."""
    head = stream.read(_HEAD_BYTES)
    if len(head) < _HEAD_BYTES:
        return head, io.BytesIO(head)
    return head, io.BufferedReader(_Rejoined(head, stream))


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)
