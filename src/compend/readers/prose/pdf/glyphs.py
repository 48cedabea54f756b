"""What PDFium finds on a page: pieces of text, each in one type and on one baseline."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, groupby, pairwise, repeat
from typing import Any, NamedTuple

from pypdfium2 import raw

from compend.document import UNSHOWN
from compend.readers.grouping import commonest
from compend.readers.prose.pdf.boxes import Box, Turn, around, turned
from compend.readers.prose.pdf.fonts import Font, font_of
from compend.readers.prose.pdf.overprints import STRUCK, thin_boxes, with_accents_placed
from compend.readers.prose.pdf.tags import UNTAGGED, Tag, Tags
from compend.readers.prose.symbol_fonts import in_font, signs_of
from compend.text.characters import is_unspaced

# A character's font, and its extent across the writing, which its size and baseline decide.
_Look = tuple[bytes, float, float]
# start, end, box, look
_Stretch = tuple[int, int, Box, _Look]

# PDFium puts one of these for a hyphen that ends a line, and leaves the line break out.
_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?|[{_HYPHENS}]")
_LINE = re.compile(rf"[^\s{_HYPHENS}]++(?: ++[^\s{_HYPHENS}]++)*+[{_HYPHENS}]?|[{_HYPHENS}]")
# If its first and last letters are set alike, so are those between.
_PLAIN_WORD = re.compile("[A-Za-z][a-z]+")
_SPACES = re.compile(" +")
_MEANINGLESS = re.compile("[\0\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ufffd\uffff]")
# Ligatures, radicals that look like kanji, and the punctuation of vertical type.
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf\ufe10-\ufe19\ufe30-\ufe44]")
_CODE_OF_A_SYMBOL = re.compile("[A-Za-z\ue000-\uf8ff]+")
_NEIGHBOURS = re.compile(r"\S\s*\S")
_MOST_RULES_IN_A_LINE = 100
_DARKEST_COLOUR = 80  # of 255. Black ink is often stated as a dark grey.
_SAMPLES = 30
_OBJECT_SAMPLES = 150


class Type(NamedTuple):
    """How a character is set. `baseline` is its depth, at right angles to its own `turn`."""

    font: Font
    size: float
    turn: Turn
    baseline: float
    is_coloured: bool


class Piece(NamedTuple):
    text: str
    follows_space: bool
    box: Box
    type: Type
    tag: Tag


class Glyphs:
    """The characters of a page. `turn` is the way that most of its writing runs."""

    def __init__(self, page: Any, tags: Tags | None) -> None:
        self._rect, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(128)
        self._flags = ctypes.c_int()
        self._colour = [ctypes.c_uint() for _ in "rgba"]
        self._tags = tags
        self._types: dict[_Look, Type] = {}
        _outline_blank_text(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
        self._load(page)
        self.turn = commonest(self._sampled_turns(), 0)
        # PDFium sorts what is level on the page as displayed, which reverses lines on their side.
        if page.get_rotation() != 90 * self.turn:
            page.set_rotation(90 * self.turn)
            self._load(page)
        # The depth and the ends of each rule that runs along the writing.
        self._rules = sorted(
            ((top + bottom) / 2, left, right)
            for left, top, right, bottom in map(turned, thin_boxes(page.raw), repeat(self.turn))
            if right - left > bottom - top
        )

    def pieces(self) -> Iterator[Piece]:
        """Words and parts of words, in the order in which they were drawn."""
        text = self._meant_text()
        characters = with_accents_placed(text, self._box)
        for line in _LINE.finditer(text):
            # Most lines are drawn in one go, and so are set alike throughout.
            is_alike = not is_unspaced(line[0]) and self._is_one_object(*line.span())
            for start, end, box, look in (self._phrases if is_alike else self._words)(line):
                type_ = self._type(start, look)
                if strikes := self._strikes(box, type_):
                    words = "".join(self._marked(characters, range(start, end), strikes, type_))
                else:
                    words = _readable("".join(characters[start:end]), type_.font.name)
                # PDFium takes the step back from an accent to its letter for a space.
                follows_space = text[start - 1 : start] == " " and characters[start] == text[start]
                if words.strip():
                    yield Piece(words, follows_space, box, type_, self._tag(start))

    def _tag(self, at: int) -> Tag:
        if self._tags and (drawn := raw.FPDFText_GetTextObject(self._page, at)):
            return self._tags.of(drawn)
        return UNTAGGED

    def _strikes(self, box: Box, type_: Type) -> list[tuple[float, float]]:
        """The ends of each rule through some text, at the height of its small letters."""
        if not self._rules or type_.turn != self.turn:
            return []
        size, baseline = type_.size, type_.baseline
        first = bisect_left(self._rules, (baseline - 0.55 * size,))
        last = bisect_left(self._rules, (baseline - 0.12 * size,), first)
        if first == last:
            return []
        start, _, end, _ = turned(box, self.turn)
        return [
            (left, right)
            for depth, left, right in self._rules[first : min(last, first + _MOST_RULES_IN_A_LINE)]
            if left < end and start < right
            # A chart's grid runs on past the words.
            if all(self._has_character_near(tip, depth, size) for tip in (left, right))
        ]

    def _has_character_near(self, along: float, depth: float, size: float) -> bool:
        x, y = ((along, -depth), (depth, along), (-along, depth), (-depth, -along))[self.turn]
        reach = (size, 2 * size) if self.turn % 2 else (2 * size, size)
        return raw.FPDFText_GetCharIndexAtPos(self._page, x, y, *reach) >= 0

    def _marked(
        self, characters: list[str], span: range, strikes: list[tuple[float, float]], type_: Type
    ) -> Iterator[str]:
        def is_struck(at: int) -> bool:
            left, _, right, _ = turned(self._box(at), self.turn)
            return any(start < (left + right) / 2 < end for start, end in strikes)

        for struck, places in groupby(span, is_struck):
            text = _readable("".join(map(characters.__getitem__, places)), type_.font.name)
            # The bar of a root's sign is no stroke through it.
            yield re.sub(rf"[^\s√{UNSHOWN}]", rf"\g<0>{STRUCK}", text) if struck else text

    def _load(self, page: Any) -> None:
        self._text_page = page.get_textpage()
        self._page = self._text_page.raw
        count = self._text_page.count_chars()
        self.text: str = self._text_page.get_text_range(0, count) if count else ""
        if len(self.text) != count:
            # Boxes are asked for by position, so there must be exactly one character for each.
            codes = map(raw.FPDFText_GetUnicode, repeat(self._page), range(count))
            self.text = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)

    def _meant_text(self) -> str:
        """Where a font does not say what a glyph means, PDFium gives the glyph's number."""
        text, indices = self.text, range(len(self.text))
        errors = map(raw.FPDFText_HasUnicodeMapError, repeat(self._page), indices)
        unknown = list(compress(indices, errors))
        # The bitmap fonts of old TeX files say nothing, but number their glyphs as ASCII does.
        if len(unknown) > 20 and sum(text[at] in "etaoin" for at in unknown) > len(unknown) / 4:
            unknown = [at for at in unknown if not " " <= text[at] <= "z"]
        bounds = [-1, *(at for at in unknown if text[at] != " "), len(text)]
        text = UNSHOWN.join(text[start + 1 : end] for start, end in pairwise(bounds))
        return _MEANINGLESS.sub(UNSHOWN, text)

    def _sampled_turns(self) -> Iterator[tuple[Turn, float]]:
        """From all over the page, since what is drawn first may be a stamp up its side."""
        text = self.text
        for start in range(0, len(text), len(text) // _SAMPLES + 1):
            if not (pair := _NEIGHBOURS.search(text, start, start + 20)):
                continue
            turn = self._measured(pair.start()).turn
            if is_unspaced(pair[0]):
                a, b = (turned(self._box(at), turn) for at in (pair.start(), pair.end() - 1))
                # Vertical type stacks upright characters.
                turn -= abs(b[1] - a[1]) > abs(b[0] - a[0])
            # PDFium may put a line break after each character of a column.
            yield turn % 4, 1 / (len(pair[0]) - 1)

    def _phrases(self, line: re.Match[str]) -> Iterator[_Stretch]:
        """A line in one type, cut where its words stand apart."""
        start = line.start()
        first = self._box(start)
        look = self._look(start, first)
        for space in _SPACES.finditer(line.string, *line.span()):
            last, box = self._box(space.start() - 1), self._box(space.end())
            if _are_apart(last, box) or len(space[0]) > 1:
                yield start, space.start(), around(first, last), look
                start, first = space.end(), box
        yield start, line.end(), around(first, self._box(line.end() - 1)), look

    def _words(self, line: re.Match[str]) -> Iterator[_Stretch]:
        for word in _WORD.finditer(line.string, *line.span()):
            start, end = word.span()
            first = self._box(start)
            look = self._look(start, first)
            if end - start == 1:
                yield start, end, first, look
                continue
            last = self._box(end - 1)
            if look[1:] == self._level(last) and (
                self._is_one_object(start, end)
                or (_PLAIN_WORD.fullmatch(word[0]) and look == self._look(end - 1, last))
            ):
                yield start, end, around(first, last), look
            else:
                yield from self._parts(start, end, first, look)

    def _parts(self, start: int, end: int, first: Box, look: _Look) -> Iterator[_Stretch]:
        """A word, cut where its type changes or its characters stand apart."""
        last = first
        for at in range(start + 1, end):
            box, character = self._box(at), self.text[at]
            # No symbol font holds kana or kanji, so their font need not be asked for.
            is_alike = "\u3000" < character < "\ua000" and self._level(box) == look[1:]
            next_look = look if is_alike else self._look(at, box)
            is_second_half = "\udc00" <= character <= "\udfff"
            if not is_second_half and (next_look != look or _are_apart(last, box)):
                yield start, at, around(first, last), look
                start, first, look = at, box, next_look
            last = box
        yield start, end, around(first, last), look

    def _is_one_object(self, start: int, end: int) -> bool:
        return raw.FPDFText_CountRects(self._page, start, end - start) == 1

    def _look(self, at: int, box: Box) -> _Look:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._page, at, self._name, len(self._name), None)
        return self._name.value, *self._level(box)

    def _level(self, box: Box) -> tuple[float, float]:
        return (box[0], box[2]) if self.turn % 2 else (box[1], box[3])

    def _box(self, at: int) -> Box:
        raw.FPDFText_GetLooseCharBox(self._page, at, rect := self._rect)
        bottom, top = rect.bottom, rect.top
        # Older versions of PDFium give the boxes of vertical type upside down.
        if top < bottom:
            bottom, top = top, bottom
        return rect.left, bottom, rect.right, top

    def _type(self, at: int, look: _Look) -> Type:
        """Measuring is slow, and the words of a line mostly look alike."""
        type_ = self._types.get(look) or self._measured(at, look[0].decode("latin-1"))
        # Thickened text has the same look as the plain text beside it.
        if type_.turn == self.turn and not type_.font.is_thickened:
            self._types[look] = type_
        return type_

    def _measured(self, at: int, font: str = "") -> Type:
        page, matrix = self._page, self._matrix
        raw.FPDFText_GetMatrix(page, at, matrix)
        raw.FPDFText_GetCharOrigin(page, at, self._x, self._y)
        scale: float = raw.FPDFText_GetFontSize(page, at)
        turn = round(math.atan2(scale * matrix.b, scale * matrix.a) / (math.pi / 2)) % 4
        raw.FPDFText_GetFontInfo(page, at, None, 0, self._flags)
        raw.FPDFText_GetFillColor(page, at, *self._colour)
        red, green, blue, _ = self._colour
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(page, at))
        return Type(
            font_of(font, self._flags.value, mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE),
            max(1.0, round(abs(scale) * math.hypot(matrix.c, matrix.d), 1)),
            turn,
            turned((self._x.value, self._y.value) * 2, turn)[1],
            max(red.value, green.value, blue.value) > _DARKEST_COLOUR,
        )


def _outline_blank_text(holder: Any, count: Any, get: Any) -> None:
    """PDFium passes over text that has no width, as Japanese has where no font for it is at hand.

    An outline gives it one. A page may have thousands of objects, so a sample is tried first.
    """
    sides = [ctypes.c_float() for _ in range(4)]

    def is_blank(drawn: Any) -> bool:
        return (
            raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_TEXT
            and not raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(drawn))
            and raw.FPDFPageObj_GetBounds(drawn, *sides)
            and sides[2].value - sides[0].value < 0.01
        )

    indices = range(count(holder))
    sample = [get(holder, index) for index in indices[:: len(indices) // _OBJECT_SAMPLES + 1]]
    for form in sample:
        if raw.FPDFPageObj_GetType(form) == raw.FPDF_PAGEOBJ_FORM:
            _outline_blank_text(form, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
    if any(map(is_blank, sample)):
        for text in filter(is_blank, map(get, repeat(holder), indices)):
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_SetStrokeWidth(text, 1)
            # Bounds are worked out again only after a move.
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)


def _are_apart(a: Box, b: Box) -> bool:
    if a[1] == b[1] and 0 <= b[0] - a[0] < a[2] - a[0] + 1:
        return False
    gap = max(b[0] - a[2], a[0] - b[2], b[1] - a[3], a[1] - b[3])
    return gap > 0.5 * max(a[2] - a[0], a[3] - a[1])


@lru_cache(maxsize=4096)
def _readable(text: str, font: str) -> str:
    if text.isascii() and not text.endswith(tuple(_HYPHENS)) and not signs_of(font):
        return text
    # A soft hyphen is in a PDF only where it was drawn.
    text = re.sub(f"[{_HYPHENS}\xad\u2010]", "-", text)
    text = _LOOK_ALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.replace("\ufffd", UNSHOWN)
    # A symbol font's other characters, such as ×, have been given their meaning already.
    return _CODE_OF_A_SYMBOL.sub(lambda codes: in_font(codes[0], font), text)
