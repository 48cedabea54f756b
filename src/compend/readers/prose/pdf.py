"""PDF files: their text, with where each piece of it stands on its page."""

import math
import re
import threading
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import median_high
from typing import Any, NamedTuple

from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import HEADING, UNSPACED, single_spaced
from compend.readers.dates import stated_date
from compend.readers.prose.page_layout import Line, Page, flowing_text
from compend.readers.source import Source, damaged, password_protected

# PDFium may be used by only one thread at a time, even on different files.
_PDFIUM = threading.Lock()
# PDFium puts one of these for a hyphen that ends a line, and leaves the line break out.
_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?")
# After a word or a stop, and so not the power in "m2".
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=[.,;”’)。]))\s{0,2}(\d{1,3}(?:,\d{1,3})*)")
# A gap of this many times the type size may be the gutter between columns.
_GUTTER = 0.9
_MADE_UP_TITLE = re.compile(r"untitled|\(anonymous\)|Microsoft \w+ - .*|.*\.\w{3,4}", re.I)


def read_pdf(source: Source) -> Iterator[Document]:
    import pypdfium2 as pdfium

    _check_streams(source.data)
    try:
        with _PDFIUM:
            file = pdfium.PdfDocument(source.data)
            try:
                pages = list(_pages(file))
                title, created = map(file.get_metadata_value, ("Title", "CreationDate"))
            finally:
                file.close()
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) == pdfium.raw.FPDF_ERR_PASSWORD:
            raise password_protected() from None
        raise damaged("PDF", error) from error
    if not any(page.lines for page in pages):
        raise InputError("has no text, only pictures, as a scan has. Run OCR on it first.")
    builder = flowing_text(pages)
    text = builder.text()
    if not title.strip() or _MADE_UP_TITLE.fullmatch(title):
        title = text.partition("\n")[0].removeprefix(HEADING) if text.startswith(HEADING) else ""
    yield Document(
        text,
        id=source.name,
        title=single_spaced(title) or None,
        date=stated_date(created.removeprefix("D:")[:8]),
        places=builder.places(),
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


def _pages(file: Any) -> Iterator[Page]:
    size = 0
    for index in range(len(file)):
        page = file[index]
        text_page = page.get_textpage()
        limits.TEXT_BYTES.check(size := size + text_page.count_chars())
        glyphs = _Glyphs(text_page)
        lines = (glyphs.line(words, index + 1) for words in glyphs.runs())
        left, bottom, right, top = page.get_bbox()
        edges = sorted((glyphs.across(left, top), glyphs.across(right, bottom)))
        yield Page([line for line in lines if line.text], *edges)
        page.close()


class _Word(NamedTuple):
    start: int
    end: int
    left: float
    right: float
    depth: float


class _Glyphs:
    """A page's characters, measured along and across the writing, whichever way that runs."""

    def __init__(self, text_page: Any) -> None:
        from pypdfium2 import raw

        self._raw, self._page = raw, text_page.raw
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._text: str = text_page.get_text_range()
        if len(self._text) != (count := text_page.count_chars()):
            # Boxes are asked for by position, so there must be exactly one character for each.
            codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self._text = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
        self._cos, self._sin = self._direction()

    def across(self, x: float, y: float) -> float:
        return x * self._sin - y * self._cos

    def runs(self) -> Iterator[list[_Word]]:
        """Words that follow one another closely, in the order in which they were drawn."""
        run: list[_Word] = []
        size = 0.0
        for match in _WORD.finditer(self._text):
            start, end = match.span()
            (low, high, depth), (last_low, last_high, _) = (
                self._extent(start),
                self._extent(end - 1),
            )
            ends = (low, high, last_low, last_high)
            word = _Word(start, end, min(ends), max(ends), depth)
            if run and (
                max(word.left - run[-1].right, run[-1].left - word.right) > _GUTTER * size
                or abs(depth - run[0].depth) > 0.7 * size
            ):
                yield run
                run = []
            if not run:
                size = self._size(start)
            run.append(word)
        if run:
            yield run

    def line(self, run: list[_Word], page: int) -> Line:
        # A bullet, a footnote's mark or a word of code must not speak for the whole line.
        samples = run[len(run) > 1 :: len(run) // 3 + 1]
        return Line(
            _readable(self._without_note_marks(run[0].start, run[-1].end)),
            page,
            min(word.left for word in run),
            max(word.right for word in run),
            median_high(word.depth for word in run),
            median_high(self._size(word.start) for word in samples),
        )

    def _without_note_marks(self, start: int, end: int) -> str:
        """A footnote's number is small and raised. Left in, it would hide the end of a sentence."""
        pieces = []
        for mark in _NOTE_MARK.finditer(self._text, start, end):
            digit, letter = mark.start(1), mark.start() - 1
            is_raised = self._extent(digit)[2] < self._extent(letter)[2]
            if is_raised and self._size(digit) < 0.85 * self._size(letter):
                pieces.append(self._text[start : mark.start()])
                start = mark.end()
        return "".join(pieces) + self._text[start:end]

    def _direction(self) -> tuple[int, int]:
        """Rightwards, unless most characters lead up or down: a turned page, or vertical type."""
        shown = [match.start() for match in islice(re.finditer(r"\S", self._text), 150)]
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(map(self._centre, shown))]
        rises = [rise for run, rise in steps if abs(rise) > abs(run)]
        if 2 * len(rises) <= len(steps):
            return 1, 0
        return 0, 1 if median_high(rises) > 0 else -1

    def _centre(self, index: int) -> tuple[float, float]:
        self._raw.FPDFText_GetLooseCharBox(self._page, index, box := self._box)
        return (box.left + box.right) / 2, (box.top + box.bottom) / 2

    def _extent(self, index: int) -> tuple[float, float, float]:
        """Where a character begins and ends along the writing, and its depth across it."""
        self._raw.FPDFText_GetLooseCharBox(self._page, index, box := self._box)
        if self._cos:
            return box.left, box.right, -(box.top + box.bottom) / 2
        return box.bottom * self._sin, box.top * self._sin, (box.left + box.right) / 2 * self._sin

    def _size(self, index: int) -> float:
        self._raw.FPDFText_GetMatrix(self._page, index, matrix := self._matrix)
        size: float = self._raw.FPDFText_GetFontSize(self._page, index)
        return max(1.0, round(abs(size) * math.hypot(matrix.c, matrix.d), 1))


def _readable(text: str) -> str:
    text = re.sub(f"[{_HYPHENS}\xad]$", "-", text)
    if not text.isascii():
        # Fonts give ligatures, and for some kanji the radicals that look the same.
        looks = "[\ufb00-\ufb06\u2f00-\u2fdf]"
        text = re.sub(looks, lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        # PDFium takes the stretched gaps of justified Japanese for spaces.
        text = re.sub(rf"(?<={UNSPACED})\s+(?={UNSPACED})", "", text)
    return single_spaced(re.sub(f"[\0-\x08\x0e-\x1f{_HYPHENS}]", "", text))
