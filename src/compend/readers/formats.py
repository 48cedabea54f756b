"""Which reader a file goes to."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from compend.document import Document, Record
from compend.errors import InputError, OptionError
from compend.readers.conversations.captions import read_captions
from compend.readers.conversations.logs import is_log, read_log
from compend.readers.json_file import read_json, read_json_lines
from compend.readers.office import COMPOUND, ZIP, office_format
from compend.readers.prose.html import read_html
from compend.readers.prose.mail import read_mail
from compend.readers.prose.markdown import FRONT_MATTER, read_markdown
from compend.readers.prose.pdf import read_pdf
from compend.readers.prose.plain import read_text
from compend.readers.prose.word import read_word
from compend.readers.records import BadRecord
from compend.readers.source import Source
from compend.readers.tables.delimited import looks_delimited, read_delimited
from compend.readers.tables.excel import read_excel
from compend.readers.tables.parquet import read_parquet

Reader = Callable[[Source], Iterator[Document | Record | BadRecord]]

# Each format's reader and its file name extensions.
_FORMATS: dict[str, tuple[Reader, tuple[str, ...]]] = {
    "text": (read_text, ()),
    "markdown": (read_markdown, ("md", "markdown", "mdx")),
    "html": (read_html, ("htm", "xhtml")),
    "pdf": (read_pdf, ()),
    "word": (read_word, ("docx",)),
    "email": (read_mail, ("eml",)),
    "csv": (read_delimited, ("tsv",)),
    "excel": (read_excel, ("xlsx", "xlsm", "xlsb", "xls", "ods")),
    "parquet": (read_parquet, ()),
    "json": (read_json, ()),
    "jsonl": (read_json_lines, ("ndjson",)),
    "captions": (read_captions, ("vtt", "srt")),
    "log": (read_log, ()),
}
FORMATS = tuple(_FORMATS)
_BY_EXTENSION = {
    extension: name
    for name, (_, extensions) in _FORMATS.items()
    for extension in (name, *extensions)
}

# How each format of text opens, for input whose name does not tell.
_OPENINGS = {
    "captions": r"WEBVTT\b|\d+ *\n[\d:,.]+ *--> ",
    "html": r"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|article)\b",
    "json": r'\{\s*"|\[\s*\{\s*"|\[\s*"[^\n]*"\s*(,\s*"|\]\s*\Z)',
    "email": r"(?i)(?=[\w-]+: )(.+\n)*?(message-id|mime-version|received): ",
}


def reader_for(source: Source) -> Reader:
    asked = source.options.format
    if asked and asked.lower() not in (*_BY_EXTENSION, "txt"):
        raise OptionError(f"Unknown format {asked!r}. Use one of: {', '.join(FORMATS)}.")
    if not source.head:
        raise InputError("is empty, so there is no text to summarize.")
    name = _BY_EXTENSION.get(asked.lower(), "text") if asked else _detect(source)
    return _FORMATS[name][0]


def _detect(source: Source) -> str:
    """A binary file's first bytes outrank its name, which outranks the look of its text."""
    if source.head.startswith((ZIP, COMPOUND)):
        return office_format(source.data)
    if source.head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if source.head.startswith(b"PAR1\x15"):
        return "parquet"
    if source.head.startswith(b"{\\rtf"):
        raise InputError("is in Rich Text Format. Save it as .docx or as text.")
    extension = PurePath(source.name.lower().removesuffix(".gz")).suffix[1:]
    name = _BY_EXTENSION.get(extension, "text")
    if name in ("text", "log"):
        name = _by_look(source, is_named_text=extension == "txt")
    if name == "json" and _has_json_lines(source, extension):
        return "jsonl"
    return name


def _by_look(source: Source, is_named_text: bool) -> str:
    opening = source.opening
    for name, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            return name
    if looks_delimited(opening, source.options):
        return "csv"
    if is_log(source.text):
        return "log"
    is_marked = FRONT_MATTER.match(opening) or re.search(r"(?m)^```|\]\(https?://", opening)
    return "markdown" if is_marked and not is_named_text else "text"


def _has_json_lines(source: Source, extension: str) -> bool:
    """Whether a second object starts a line, or the first is too long to see past."""
    first, newline, rest = source.opening.partition("\n")
    if not newline and extension != "json":
        return first.startswith("{") and '"documents"' in first
    return first.startswith("{") and first.rstrip().endswith("}") and bool(rest.strip())
