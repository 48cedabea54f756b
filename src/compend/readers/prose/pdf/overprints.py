"""What is drawn over the characters of a page: accents, and the rules that strike text out."""

import ctypes
import re
from collections.abc import Callable, Iterator
from typing import Any
from unicodedata import normalize

from pypdfium2 import raw

from compend.readers.builder import single_spaced
from compend.readers.prose.gaps import CLOSING
from compend.readers.prose.pdf.boxes import Box

# It follows each struck character for as long as the text is needed to see the page's layout.
STRUCK = "\u0336"
_STRUCK_RUN = re.compile(rf"[_^]\((?:\S{STRUCK})++\)|\S{STRUCK}(?: *+\S{STRUCK})*+")
_ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛"
_COMBINING = str.maketrans(
    _ACCENTS, "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
)
# An accent may be drawn before or after the rest of its line.
_NEAREST_FIRST = sorted(range(-120, 121), key=abs)[1:]
_MOST_ACCENTS = 2000
_THICKEST_RULE = 3


def with_accents_placed(text: str, box_at: Callable[[int], Box]) -> list[str]:
    """The characters of a text, where each accent that TeX drew over a letter is joined to it."""
    characters = list(text)
    for accent in list(re.finditer(f"[{_ACCENTS}]", text))[:_MOST_ACCENTS]:
        left, bottom, right, top = box_at(accent.start())
        x, y = (left + right) / 2, (bottom + top) / 2
        for at in (accent.start() + step for step in _NEAREST_FIRST):
            if 0 <= at < len(text) and text[at].isalpha() and text[at] not in _ACCENTS:
                left, bottom, right, top = box_at(at)
                if left < x < right and bottom < y < top:
                    joined = characters[at].replace("ı", "i") + accent[0].translate(_COMBINING)
                    characters[accent.start()], characters[at] = "", normalize("NFC", joined)
                    break
    return characters


def thin_boxes(page: Any) -> Iterator[Box]:
    """The rules that a page draws, and those that a reviewer added to strike text out."""
    sides = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page)):
        drawn = raw.FPDFPage_GetObject(page, index)
        is_path = raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH
        if is_path and raw.FPDFPageObj_GetBounds(drawn, *sides):
            left, bottom, right, top = (side.value for side in sides)
            if min(right - left, top - bottom) <= _THICKEST_RULE:
                yield left, bottom, right, top
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if note := raw.FPDFPage_GetAnnot(page, index):
            if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
                yield from _struck_by(note)
            raw.FPDFPage_CloseAnnot(note)


def _struck_by(note: Any) -> Iterator[Box]:
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, index, quad)
        xs = quad.x1, quad.x2, quad.x3, quad.x4
        middle = (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
        yield min(xs), middle, max(xs), middle


def without_struck(text: str) -> str:
    if STRUCK not in text:
        return text
    kept, *rests = _STRUCK_RUN.split(text)
    for rest in rests:
        kept = kept.rstrip() + rest.lstrip() if CLOSING.match(rest.lstrip()) else kept + rest
    return single_spaced(kept)
