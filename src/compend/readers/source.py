"""One open input: its name, its bytes with any gzip undone, and its text."""

import gzip
import io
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
_HEAD_BYTES = 1 << 16

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_JAPANESE = ("cp932", "euc_jis_2004", "iso2022_jp_2")
# Code pages that look like Windows-1252 are left out: on short text they turn "£5" into "Ł5".
_OTHERS = ("cp1252", "cp1251", "gb18030", "big5hkscs", "cp949")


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
        return self._read(limits.MAX_FILE_BYTES, "bytes in a file")

    @cached_property
    def text(self) -> str:
        """The whole input, decoded, with every line ending made "\\n"."""
        data = self._read(limits.MAX_TEXT_BYTES, "bytes of text")
        encoding = self.options.encoding or _detect(data, _UNICODE + _JAPANESE + _OTHERS, "cp1252")
        try:
            text = data.decode(encoding)
        except UnicodeError as error:
            raise InputError(
                f"is not valid {encoding} ({error}). Name its encoding with --encoding."
            ) from None
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str | InputError]:
        """Each line in turn, or what is wrong with it. Memory does not grow with the input."""
        # Any bytes are valid in a one-byte code page, so one damaged line would decide for all.
        encoding = self.options.encoding or _detect(self.head, _UNICODE + _JAPANESE, "utf-8")
        stream = io.TextIOWrapper(self._stream, encoding, errors="surrogateescape")
        while line := stream.readline(limits.MAX_RECORD_CHARS + 1):
            if len(line) > limits.MAX_RECORD_CHARS and not line.endswith("\n"):
                yield InputError(
                    f"is past the limit of {limits.MAX_RECORD_CHARS:,} characters in a record. "
                    "Split it into smaller records."
                )
                while (rest := stream.readline(_HEAD_BYTES)) and not rest.endswith("\n"):
                    pass
            elif not is_unicode(line):
                yield InputError(f"is not valid {encoding}. Name the encoding with --encoding.")
            else:
                yield line.removeprefix("\ufeff")

    def _read(self, limit: int, what: str) -> bytes:
        whole = io.BytesIO()
        while chunk := self._stream.read(1 << 20):
            whole.write(chunk)
            limits.check(whole.tell(), limit, what)
        return whole.getvalue()


@contextmanager
def open_source(path: str, options: ReadOptions) -> Iterator[Source]:
    """Open a file or standard input. Whatever goes wrong inside is reported under its name."""
    name = "stdin" if path == STDIN else path
    try:
        with ExitStack() as stack:
            stream = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
            )
            yield Source(name, stream, options)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error.__cause__
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: {damaged('gzip file', error)}") from error
    except OSError as error:
        raise InputError(
            f"{name}: cannot be read ({error.strerror or error}). Check its path and permissions."
        ) from error


def damaged(kind: str, cause: object) -> InputError:
    return InputError(f"is a damaged {kind} ({cause}). Save or download it again.")


def is_unicode(text: str) -> bool:
    """Whether a text is free of lone surrogates, which no output could hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _detect(data: bytes, candidates: tuple[str, ...], otherwise: str) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        compat_names=False,
        include_encodings=candidates,
        no_match_encoding=otherwise,
    )
    if found["encoding"] is None:
        raise InputError(
            f"is binary data ({found['mime_type']}), not text. "
            "Save it as text, PDF, Word (.docx) or a table."
        )
    return found["encoding"]


def _look_ahead(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The first bytes of a stream, and the stream as it was. A pipe cannot be rewound."""
    head = stream.read(_HEAD_BYTES)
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
