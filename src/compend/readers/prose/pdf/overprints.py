"""What is drawn over the characters of a page: accents, and the rules that strike text out."""

import ctypes
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any

from compend.readers.prose.gaps import CLOSING

# left, bottom, right, top
Box = tuple[float, float, float, float]

# It follows each struck character for as long as the text is needed to see the page's layout.
STRUCK = "\u0336"
_STRUCK_RUN = re.compile(rf"[_^]\((?:\S{STRUCK})++\)|\S{STRUCK}(?: *+\S{STRUCK})*+")
_COMBINING = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
# An accent may be drawn before or after the rest of its line.
_NEAREST_FIRST = sorted(range(-120, 121), key=abs)[1:]
_MOST_ACCENTS = 2000
_THICKEST_RULE = 3
_MOST_RULES_IN_A_LINE = 100


def accents(text: str, box_at: Callable[[int], Box]) -> Iterator[tuple[int, int, str]]:
    """Where TeX drew an accent over a letter: the places of both, and the combining accent."""
    for accent in list(_ACCENT.finditer(text))[:_MOST_ACCENTS]:
        left, bottom, right, top = box_at(accent.start())
        x, y = (left + right) / 2, (bottom + top) / 2
        for at in (accent.start() + step for step in _NEAREST_FIRST):
            if 0 <= at < len(text) and text[at].isalpha() and text[at] not in _COMBINING:
                left, bottom, right, top = box_at(at)
                if left < x < right and bottom < y < top:
                    yield accent.start(), at, _COMBINING[accent[0]]
                    break


def thin_boxes(raw: Any, page: Any) -> Iterator[Box]:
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
                yield from _struck_by(raw, note)
            raw.FPDFPage_CloseAnnot(note)


def _struck_by(raw: Any, note: Any) -> Iterator[Box]:
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, index, quad)
        xs, middle = (
            (quad.x1, quad.x2, quad.x3, quad.x4),
            (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4,
        )
        yield min(xs), middle, max(xs), middle


class Rules:
    """The rules that run along a page's writing. Boxes are as its reader sees them."""

    def __init__(self, boxes: Iterator[Box]) -> None:
        self._rules = sorted(
            ((top + bottom) / 2, left, right)
            for left, top, right, bottom in boxes
            if right - left > bottom - top
        )

    def through(self, box: Box, baseline: float, size: float) -> list[tuple[float, float, float]]:
        """The depth and the ends of each that is as high on some text as its small letters."""
        start, end = (bisect_left(self._rules, (baseline - h * size,)) for h in (0.55, 0.12))
        near = self._rules[start : min(end, start + _MOST_RULES_IN_A_LINE)]
        return [rule for rule in near if rule[1] < box[2] and box[0] < rule[2]]


def without_struck(text: str) -> str:
    if STRUCK not in text:
        return text
    kept = ""
    for index, rest in enumerate(_STRUCK_RUN.split(text)):
        if index and CLOSING.match(rest.lstrip()):
            kept, rest = kept.rstrip(), rest.lstrip()
        kept += rest
    return " ".join(kept.split())
