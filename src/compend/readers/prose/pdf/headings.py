"""Finding headings by their tags, their type and their numbers."""

import re
from collections import Counter
from typing import NamedTuple

from compend.document import UNSHOWN
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.pdf.fonts import Font
from compend.readers.prose.pdf.numbering import (
    BULLET,
    DECIMAL_SCHEMES,
    NAMED_SCHEMES,
    scheme_of,
    without_number,
)
from compend.readers.prose.pdf.paragraphs import Body, Paragraph, has_moved
from compend.text.characters import CJK, is_terminated, is_unspaced
from compend.text.layout import breaks_off

_MOST_LINES = 3
_LONGEST = 220  # in bytes, so that a kanji counts for three letters
_LONGEST_PLAIN = 90
_WORD = re.compile(rf"[^\W\d]{{3}}|{CJK.pattern}")
_FORMULA = re.compile(f"[=≤≥∑∫@{UNSHOWN}]|://")
_BRACKETED = re.compile(r"[（(【〔［＜〈《][^（(【。]+[）)】〕］＞〉》]")
_MOST_STACKED = 4


class Style(NamedTuple):
    """What headings of one rank have in common."""

    size: float
    font: Font
    is_upper: bool
    is_coloured: bool


def style_of(paragraph: Paragraph) -> Style:
    is_upper = paragraph.text.isupper() and not is_unspaced(paragraph.text)
    return Style(
        round(2 * paragraph.size) / 2, paragraph.font, is_upper, paragraph.first.is_coloured
    )


def mark_headings(paragraphs: list[Paragraph], body: Body) -> None:
    """A heading is a few words that stand out, with prose or another heading after them."""
    flow = [each for each in paragraphs if not each.aside]
    for each in flow:
        is_tagged = each.first.tag.role == "heading" and each.kind in ("prose", "heading")
        if is_tagged and len(each.text.encode()) <= _LONGEST and not _is_sentence(each.text):
            each.kind = "heading"
            each.stated_level = each.stated_level or each.first.tag.level
    doubtful = []
    following: Paragraph | None = None  # the next that is not a heading
    stacked = 0
    for at in reversed(range(len(flow))):
        each, above = flow[at], flow[at - 1] if at else None
        if each.kind == "prose" and _is_brief(each) and _stands_out(each, above, following, body):
            if following and _is_text(following, each, body) and stacked < _MOST_STACKED:
                each.kind = "heading"
            else:
                doubtful.append(each)
        following, stacked = (following, stacked + 1) if each.kind == "heading" else (each, 0)
    # Over a table or a figure, a heading is known by being set as others are.
    known = Counter(style_of(each) for each in flow if each.kind == "heading")
    unknown = Counter(map(style_of, doubtful))
    for each in doubtful:
        style = style_of(each)
        is_usual = known[style] > (0 if each.size > 1.1 * body.size else unknown[style])
        if is_usual and (each.font != body.font or each.size > body.size or scheme_of(each.text)):
            each.kind = "heading"


def _is_sentence(text: str) -> bool:
    return is_terminated(text) and text[-1] not in "?？" and holds_sentence(without_number(text))


def _is_brief(paragraph: Paragraph) -> bool:
    if len(paragraph.lines) > _MOST_LINES:
        return False
    text = paragraph.text
    words = without_number(text)
    return (
        len(text.encode()) <= _LONGEST
        and _WORD.search(text) is not None
        and not (_is_sentence(text) or _FORMULA.search(text) or text[-1] in ",;、，")
        and not (BULLET.match(text) and text[0] not in "■□◆●")
        and 2 * sum(map(str.isalpha, words)) >= len(words)
    )


def _stands_out(
    paragraph: Paragraph, above: Paragraph | None, below: Paragraph | None, body: Body
) -> bool:
    text, first = paragraph.text, paragraph.first
    if paragraph.size > 1.12 * body.size:
        return below is None or paragraph.size > 1.05 * below.size or paragraph.font != below.font
    if paragraph.size < 0.8 * body.size or (text[0].islower() and text.split()[0].islower()):
        return False
    if ": " in text and first.opening != paragraph.last.font and first.opening != first.font:
        return False  # a label, and what it labels
    is_set_off = (
        above is None
        or above.kind == "heading"
        or has_moved(above.last, first)
        or first.depth - above.last.depth > 1.15 * body.leading * min(first.size, body.size)
    )
    fonts = frozenset().union(*(line.fonts for line in paragraph.lines))
    is_own_font = body.font not in fonts and not (below and _is_prose_in(below, fonts))
    if is_own_font and (paragraph.font.is_bold or is_unspaced(text) == _is_japanese(below)):
        is_emphatic = all(font.is_bold for font in fonts)
        return is_emphatic or (is_set_off and text[-1] not in ".:：")
    return _is_plain_heading(paragraph, below, is_set_off)


def _is_japanese(paragraph: Paragraph | None) -> bool:
    return paragraph is not None and is_unspaced(paragraph.text)


def _is_prose_in(paragraph: Paragraph, fonts: frozenset[Font]) -> bool:
    return paragraph.font in fonts and holds_sentence(paragraph.text)


def _is_plain_heading(paragraph: Paragraph, below: Paragraph | None, is_set_off: bool) -> bool:
    """In the type of the body, only its number, brackets, capitals or colour can show one."""
    text = paragraph.text
    if len(paragraph.lines) > 1 or len(text.encode()) > _LONGEST_PLAIN or paragraph.first.has_gaps:
        return False
    if is_unspaced(text) and _BRACKETED.fullmatch(text):
        return is_set_off or (below is not None and scheme_of(below.text) > 0)
    if is_terminated(text) or text[-1] in ":：" or breaks_off(text) or below is None:
        return False
    scheme = scheme_of(text)
    if scheme in NAMED_SCHEMES:
        return is_set_off
    # The next item of a list would be numbered in the same way.
    is_numbered = scheme in DECIMAL_SCHEMES and scheme != scheme_of(below.text)
    is_coloured = paragraph.first.is_coloured and not below.first.is_coloured
    is_upper = text.isupper() and not is_unspaced(text) and not below.text.isupper()
    return is_set_off and (is_numbered or is_coloured or is_upper) and holds_sentence(below.text)


def _is_text(paragraph: Paragraph, heading: Paragraph, body: Body) -> bool:
    """Whether it is such as a heading heads."""
    if paragraph.kind == "table":
        return heading.size > 1.12 * body.size or scheme_of(heading.text) > 0
    if paragraph.kind == "code" or BULLET.match(paragraph.text):
        return True
    # Small words over larger prose are the last labels of a figure.
    is_fit = heading.size > (0.84 if heading.font.is_bold else 0.93) * paragraph.size
    is_wide = paragraph.first.width > 12 * paragraph.size and paragraph.font != heading.font
    return is_fit and (holds_sentence(paragraph.text) or is_wide or paragraph.text[-1] in ":：")
