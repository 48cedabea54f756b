"""Which reader a file goes to. Only that reader is imported."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import PurePath

from compend.decoding import MediaError
from compend.errors import InputError, NoTextError, OptionError
from compend.readers.conversion import UNREAD, needs_converting
from compend.readers.items import Item
from compend.readers.source import COMPOUND, ZIP, Source
from compend.readers.tables.columns import has_header

# Each format's module, its reader there, and its file name extensions besides its own name.
_FORMATS = {
    "text": ("prose.plain", "read_text", "txt"),
    "markdown": ("prose.web.markdown", "read_markdown", "md mdx"),
    "html": ("prose.web.html", "read_html", "htm xhtml"),
    "rst": ("prose.rst.reader", "read_rst", "rest"),
    "pdf": ("prose.pdf.reader", "read_pdf", ""),
    "word": ("prose.word.reader", "read_word", "docx docm dotx dotm"),
    "powerpoint": ("prose.slides.reader", "read_slides", "pptx pptm ppsx ppsm potx potm"),
    "epub": ("prose.epub.reader", "read_epub", ""),
    "email": ("prose.mail.reader", "read_mail", "eml"),
    "csv": ("tables.delimited", "read_delimited", "tsv"),
    "excel": ("tables.excel", "read_excel", "xlsx xlsm xlsb xls ods"),
    "parquet": ("tables.parquet", "read_parquet", ""),
    "json": ("json_file", "read_json", ""),
    "jsonl": ("json_file", "read_json_lines", "ndjson"),
    "captions": ("conversations.captions", "read_captions", "vtt srt sbv"),
    "log": ("conversations.logs", "read_log", ""),
}
FORMATS = tuple(_FORMATS)
_PROSE = ("markdown", "html", "rst", "pdf", "word", "powerpoint", "epub", "email")
PAGED = ("pdf", "powerpoint")  # whose readers ask `ReadOptions.wanted_pages`
_BY_EXTENSION = {
    extension: name
    for name, (*_, extensions) in _FORMATS.items()
    for extension in (name, *extensions.split())
}

# How each format of text opens, for input whose name does not tell.
_OPENINGS = {
    "svg": r"(?is)(?:(?><\?.*?\?>|<!--.*?-->|<!doctype svg[^>\[]*(?:\[.*?\]\s*)?>)\s*)*+"
    r"<svg(?:>\s*<|\s+[\w:-]+\s*=)",
    "captions": r"WEBVTT\b|(\d+ *\n)?\d+:[\d:,.]+ *--> *[\d:,.]+ *\n",
    "html": r"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|article)\b"
    r"|<(p|div|h1|meta|title)[ >].*</\w+>\s*\Z",
    "json": r'\{\s*"|\[\s*\{\s*"|\[\s*"[^\n]*"\s*(,\s*"|\]\s*\Z)',
    "email": r"(?i)(?=[\w-]+: )(.+\n)*?(message-id|mime-version|received): ",
    "latex": r"(%.*\n\s*+)*+\\document(class|style)\b",
}
_MARKDOWN = r"(?m)\A---\n\w+:|^```|\]\(https?://"
# A directive or a link's target, or text with a role.
_RST = r"(?m)(?:\A|\n\n)\.\. (?:[\w:-]+::(?: |$)|_[^:\n]+:)|(?<![\w`]):[a-z]+:`[^`\s]"
# A line that might open a message: a bracket, a time, or a few words and a colon.
_LABELLED = (
    r"(?m)^[ \t\u200e\u200f]{0,20}+"
    r"(?:[\[<【]|.{0,80}\d:\d\d?|\d.{0,40}\d - |(?:\S{1,40}+ ){0,7}\S{0,40}[:：]).*"
)


def format_of(source: Source) -> str:
    """The format that was asked for or is detected, if it can be read."""
    asked = source.options.format
    if asked and asked.lower() not in _BY_EXTENSION:
        raise OptionError(f"Unknown format {asked!r}. Use one of: {', '.join(FORMATS)}.")
    if not source.head:
        raise NoTextError("is empty, so there is no text to summarize.")
    name = _BY_EXTENSION[asked.lower()] if asked else _detect(source)
    if name in UNREAD:
        raise needs_converting(name, source.name)
    if name == "svg":
        raise MediaError("is a picture (SVG), so there is no text to summarize.")
    return name


def reader_for(source: Source) -> Callable[[Source], Iterator[Item]]:
    name = format_of(source)
    if source.options.pages and name not in PAGED:
        raise InputError(
            f"is read as {name}, which has no fixed pages. --pages is for PDF and slides."
        )
    return _reader(name)


def is_one_document(name: str) -> bool:
    """Whether a file's name promises prose, and not rows or records."""
    return _BY_EXTENSION.get(_extension(name)) in _PROSE


def prose_reader(name: str) -> Callable[[Source], Iterator[Item]]:
    """The reader that a file of text would have if it were not taken for a log."""
    return _reader("markdown" if _BY_EXTENSION.get(_extension(name)) == "markdown" else "text")


def _reader(format: str) -> Callable[[Source], Iterator[Item]]:
    module, reader, _ = _FORMATS[format]
    return getattr(import_module(f"compend.readers.{module}"), reader)


def _extension(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix[1:]


def _detect(source: Source) -> str:
    """A binary file's first bytes outrank its name, which outranks the look of its text."""
    if source.head.startswith((ZIP, COMPOUND)):
        from compend.readers.office import office_format

        return office_format(source.data)
    if source.head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if source.head.startswith(b"PAR1\x15"):
        return "parquet"
    if source.head.startswith(b"{\\rtf"):
        return "rtf"
    if _extension(source.name) in ("tex", "latex", "ltx"):
        return "latex"
    if _extension(source.name) in ("svg", "svgz"):
        return "svg"
    name = _BY_EXTENSION.get(_extension(source.name), "text")
    if name in ("text", "log"):
        name = _by_look(source)
    if name == "text" or (name == "markdown" and "```" not in source.opening):
        # A line that is said to be a sentence keeps its "Moral:", which is no speaker.
        return "log" if source.options.split != "lines" and _is_log(source.opening, name) else name
    if name == "jsonl" and re.match(r"\[\n\s*\{", source.opening):
        return "json"
    return "jsonl" if name == "json" and _has_json_lines(source.opening) else name


def _by_look(source: Source) -> str:
    opening = source.opening
    is_long_record = opening.startswith("{") and "\n" not in opening and '"documents"' in opening
    if is_long_record or _has_json_lines(opening):
        return "jsonl"
    for name, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            return name
    if has_header(opening, source.options):
        return "csv"
    if _extension(source.name) == "txt":
        # Sphinx publishes a page's source under this name.
        return "rst" if ".rst.txt" in source.name.lower() else "text"
    if re.search(_MARKDOWN, opening):
        return "markdown"
    return "rst" if re.search(_RST, opening) else "text"


def _is_log(opening: str, format: str) -> bool:
    """The parser is slow to import, so it sees only a text that may hold two labels."""
    labelled = re.findall(_LABELLED, opening)
    if len(labelled) < 2 and len(re.findall("[:：]", "".join(labelled))) < 2:
        return False
    from compend.readers.conversations.logs import layout_of
    from compend.text.speakers.minutes import is_written_up

    # If such Markdown is minutes, its own reader will find that.
    return layout_of(opening) is not None and not (format == "markdown" and is_written_up(opening))


def _has_json_lines(opening: str) -> bool:
    """Whether most of the first lines, which may be damaged, are objects."""
    lines = [line.rstrip() for line in opening.split("\n", 20)[:20] if line.strip()]
    if not lines or lines[0].endswith(("[", "},")):
        return False
    return sum(line.startswith(('{"', '{ "')) for line in lines) > max(1, len(lines) / 2)
