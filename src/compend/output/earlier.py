"""Telling an earlier output, which may be replaced, from a file of the user's own.

With the output's name forgotten, as in `-o *.md`, the first input stands in its place.
"""

import codecs
import gzip
import json
import re
import zlib
from typing import IO, Any

from compend.errors import OptionError, import_extra

TABLE_COLUMNS = ("id", "summary", "error")  # of a batch

_HEAD_BYTES = 1 << 16
_LONGEST_LINE = 1 << 26

# Of CSV, of a page, and of the table that `evaluate` prints.
_OPENINGS = re.compile(
    rf"id,text,document,turn,|{','.join(TABLE_COLUMNS)}(?:\n|$)"
    r"|<!doctype html>\n(?:.*\n){4}.*Content-Security-Policy.*default-src 'none'"
    r"|\s+ROUGE-"
)
_MARKDOWN_LINE = re.compile(
    r"|## .*|- .* \(.*\)|\|.*\||Not summarized: .*|The \d+ most discussed .*"
)
_SPOKEN_LINE = re.compile(r"(?m)^(?:\[[\d:]+\] |.{1,80}: )")
# Control codes, or the opening of JSON or of a page.
_NOT_PROSE = re.compile(r"[\x00-\x09\x0b-\x1f]|\A(?:[\[{]\s*[{\"]|<[!?a-z])")


def check_replaceable(name: object, file: IO[bytes], *, may_be_text: bool = False) -> None:
    """Refuse a file that compend could not have written, in any of its formats."""
    if not _is_output(file, may_be_text):
        raise OptionError(
            f"{name} exists, and is not an earlier output. If it is an input, give -o a name of "
            "its own; to replace it, remove it first."
        )


def _is_output(file: IO[bytes], may_be_text: bool) -> bool:
    magic = file.read(4)
    file.seek(0)
    try:
        if magic == b"PAR1":
            parquet = import_extra("pyarrow.parquet", extra="parquet", purpose="Reading Parquet")
            return tuple(parquet.read_schema(file).names) == TABLE_COLUMNS
        unpacked: Any = gzip.GzipFile(fileobj=file) if magic.startswith(b"\x1f\x8b") else file
        head = unpacked.read(_HEAD_BYTES)
        if head.startswith(b'{"'):
            return _is_written_json((head + unpacked.readline(_LONGEST_LINE)).partition(b"\n")[0])
        text = codecs.getincrementaldecoder("utf-8-sig")().decode(head).replace("\r\n", "\n")
    except (ValueError, RecursionError, gzip.BadGzipFile, EOFError, zlib.error):
        return False
    if len(head) == _HEAD_BYTES:
        text = text.rpartition("\n")[0] or text[:-1]
    return _is_written_text(text.rstrip(), may_be_text)


def _is_written_json(line: bytes) -> bool:
    """Whether it is a failure, a summary or a comparison."""
    keys = json.loads(line).keys()
    is_whole = keys >= {"budget", "solver"} or keys >= {"estimates", "signatures"}
    return is_whole or keys == {"id", "error"}


def _is_written_text(text: str, may_be_text: bool) -> bool:
    if _OPENINGS.match(text) or _is_written_markdown(text):
        return True
    if _NOT_PROSE.search(text):
        return False
    if not may_be_text:
        return "\n" not in text
    groups = re.split(r"(?:\A|\n\n)# .*\n", text) if text.startswith("# ") else [text]
    return all(map(_is_plain_summary, groups))


def _is_written_markdown(text: str) -> bool:
    return "\n- " in f"\n{text}" and all(map(_MARKDOWN_LINE.fullmatch, text.split("\n")))


def _is_plain_summary(text: str) -> bool:
    """It has no paragraphs, and only in a conversation does a line break follow a full stop."""
    if "\n\n" in f"\n{text}":
        return False
    is_spoken = 2 * len(_SPOKEN_LINE.findall(text)) >= text.count("\n")
    return is_spoken or not re.search("[.。]\n", text)
