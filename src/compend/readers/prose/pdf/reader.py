"""PDF files: their text, with where each piece of it stands on its page."""

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium

from compend.document import UNSHOWN, Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import document_of, single_spaced
from compend.readers.dates import stated_date
from compend.readers.items import notify
from compend.readers.prose.pdf.glyphs import Glyphs
from compend.readers.prose.pdf.layout import flowing_text
from compend.readers.prose.pdf.lines import Line, Page, page_of
from compend.readers.prose.pdf.outline import entries_of
from compend.readers.prose.pdf.tags import Tags
from compend.readers.source import Source, damaged, password_protected

# PDFium may be used by only one thread at a time, even on different files.
_PDFIUM = threading.Lock()
# For each page, PDFium goes through the tags of the whole file, so that time grows as the square.
_MOST_TAGGED_PAGES = 80
_MADE_UP_TITLE = re.compile(r"untitled|\(anonymous\)|Microsoft \w+ - .*|.*\.\w{3,4}", re.I)


def read_pdf(source: Source) -> Iterator[Document]:
    _check_streams(source.data)
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(source.data)) as file:
            pages = list(_pages(file, source.options.wanted_pages(len(file))))
            outline = list(entries_of(file))
            title, created = _property(file, "Title"), _property(file, "CreationDate")
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise password_protected() from None
        raise damaged("PDF", error) from error
    _drop_illegible(source.name, pages)
    if _MADE_UP_TITLE.fullmatch(title) or 2 * sum(map(str.isalpha, title)) <= len(title):
        title = ""
    drafts = flowing_text(pages, outline, title)
    headings = [draft for draft in drafts if draft.kind == "heading"]
    title = title or next((draft.text for draft in headings if draft.level == 1), "")
    yield document_of(
        drafts,
        "page",
        has_all_headings=bool(headings),
        id=source.name,
        title=None if UNSHOWN in title else single_spaced(title) or None,
        date=stated_date(created.removeprefix("D:")[:8]),
    )


def _check_streams(data: bytes) -> None:
    """PDFium unpacks a page whole, and ends the process if memory runs out."""
    total = 0
    for stream in re.finditer(rb"stream\r?\n(?=x)", data):
        description = data[max(0, stream.start() - 500) : stream.start()].rpartition(b"obj")[2]
        if re.search(rb"/Subtype ?/Image|/EmbeddedFile", description):
            continue
        inflater, size = zlib.decompressobj(), 0
        try:
            for start in range(stream.end(), len(data), 1 << 14):
                size += len(inflater.decompress(data[start : start + (1 << 14)]))
                limits.PDF_STREAM_BYTES.check(size)
                if inflater.eof:
                    break
        except zlib.error:
            continue
        limits.UNPACKED_BYTES.check(total := total + size)


def _pages(file: Any, numbers: list[int]) -> Iterator[Page]:
    size = 0
    for number in numbers:
        page = file[number - 1]
        glyphs = Glyphs(page, Tags(page.raw) if len(file) <= _MOST_TAGGED_PAGES else None)
        limits.TEXT_BYTES.check(size := size + len(glyphs.text))
        yield page_of(glyphs.pieces(), glyphs.turn, page.get_bbox(), number)
        page.close()


def _property(file: Any, name: str) -> str:
    try:
        return file.get_metadata_value(name)
    except UnicodeDecodeError:  # A title that was cut short, in the middle of a character.
        return ""


def _drop_illegible(name: str, pages: list[Page]) -> None:
    """Take the lines out of pages that are mostly glyphs with no meaning."""
    written = [page for page in pages if page.lines]
    if not written:
        raise InputError("has no text, only pictures, as a scan has. Run OCR on it first.")
    illegible = [page for page in written if _is_illegible(page.lines)]
    cause = "fonts that do not say which characters they draw. Run OCR on it first."
    if len(illegible) == len(written):
        raise InputError(f"is set in {cause}")
    if illegible:
        count = f"{len(illegible)} of {len(pages)} pages, from page {illegible[0].lines[0].page}"
        notify(name, f"text is left out of {count}, as it is set in {cause}")
    for page in illegible:
        page.lines[:] = (line for line in page.lines if not _is_illegible([line]))


def _is_illegible(lines: list[Line]) -> bool:
    text = "".join(line.text for line in lines)
    return 2 * text.count(UNSHOWN) > len(text) - text.count(" ")
