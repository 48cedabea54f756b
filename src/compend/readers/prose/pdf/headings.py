"""Finding headings by their tags, their type and their numbers."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from compend.document import UNSHOWN
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.pdf.fonts import Font
from compend.readers.prose.pdf.paragraphs import Body, Paragraph, has_moved
from compend.text.authors import is_all_names
from compend.text.characters import CJK, is_terminated, is_unspaced
from compend.text.layout import breaks_off
from compend.text.numbering import (
    BULLET,
    DECIMAL_SCHEMES,
    ITEM_NUMBER,
    NAMED_SCHEMES,
    is_heading_number,
    scheme_of,
    without_number,
)

_MOST_LINES = 3
_LONGEST = 220  # in bytes, so that a kanji counts for three letters
_LONGEST_PLAIN = 90
_LONG_WORD = re.compile(rf"[^\W\d]{{3}}|{CJK.pattern}")
# A formula, an address, a menu, or a field with its date or its list.
_NO_HEADING = re.compile(rf"[=≤≥∑∫@|{UNSHOWN}]|://|[a-z]: (?:\d|[^,]+,[^,]+,)")
_BRACKETED = re.compile(r"[（(【〔［＜〈《][^（(【。]+[）)】〕］＞〉》]")
_INNER_STOP = re.compile(r"[a-z]{4}\.[\"”]? ")
_CONTENTS_ROW = re.compile(r"(?:[^|]*\| ){1,3}\d{1,3}")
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
    flow = [each for each in paragraphs if not each.aside and not _is_remark(each.text)]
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
    _unmark_front_matter(flow)
    _unmark_entries(flow, body)


def _unmark_front_matter(flow: list[Paragraph]) -> None:
    """A first page has names and dates in styles of their own, with no prose under them."""
    if not flow or flow[-1].first.page - flow[0].first.page < 2:
        return
    later = {style_of(each) for each in flow if each.kind == "heading" and each.first.page > 1}
    for each, below in pairwise(flow):
        is_known = each.stated_level or each.level or scheme_of(each.text)
        if each.kind != "heading" or each.first.page > 1 or is_known or style_of(each) in later:
            continue
        if below.kind == "heading":
            heads = style_of(below) in later and below.font == each.font and below.size < each.size
        else:
            heads = below.kind == "prose" and below.has_stop
        if not (heads and below.first.page == 1):
            each.kind, each.aside = "prose", True


def _unmark_entries(flow: list[Paragraph], body: Body) -> None:
    """Numbered lines may be the entries of the contents, or a list among bolder headings."""
    numbered = [each for each in flow if each.kind == "heading" and scheme_of(each.text)]
    styled = sum(not body.sets(each) for each in numbered)
    for each in numbered if 2 * styled > len(numbered) else ():
        is_item = ITEM_NUMBER.match(each.text) or scheme_of(each.text) == DECIMAL_SCHEMES[0]
        if is_item and body.sets(each) and not each.stated_level:
            each.kind = "prose"
    for each, below in reversed(list(pairwise(flow))):
        is_listed = below.kind == "table" and _CONTENTS_ROW.fullmatch(below.text)
        if is_listed and each.kind == "heading" and scheme_of(each.text) and not each.stated_level:
            each.kind = "table"


def with_numbers_joined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A chapter's number often stands on a line of its own, over its name."""
    joined: list[Paragraph] = []
    for each in paragraphs:
        last = joined[-1] if joined else None
        is_named = last and each.kind == "heading" and each.first.page == last.first.page
        if (
            last
            and is_named
            and scheme_of(last.text) in NAMED_SCHEMES
            and is_heading_number(last.text)
            and not scheme_of(each.text)
        ):
            level = each.stated_level or last.stated_level
            joined[-1] = Paragraph(
                last.lines + each.lines, "heading", stated_level=level, level=each.level
            )
        else:
            joined.append(each)
    return joined


def _is_remark(text: str) -> bool:
    """Such as "(in millions)", between a heading and its table."""
    return text[0] + text[-1] == "()" and text.count("(") == 1 and not is_unspaced(text)


def _is_sentence(text: str) -> bool:
    words = without_number(text)
    # Contracts put a stop after a clause's name: "9. Term and Termination."
    is_name = words != text and words.count(" ") < 8 and is_all_names(words) and words.isascii()
    return is_terminated(text) and text[-1] not in "?？" and holds_sentence(words) and not is_name


def _is_brief(paragraph: Paragraph) -> bool:
    if len(paragraph.lines) > _MOST_LINES:
        return False
    text = paragraph.text
    words = without_number(text)
    return (
        len(text.encode()) <= _LONGEST
        and _LONG_WORD.search(text) is not None
        and not (_is_sentence(text) or _NO_HEADING.search(text) or text[-1] in ",;、，")
        and not (len(text) > _LONGEST_PLAIN and (_INNER_STOP.search(text) or breaks_off(text)))
        and not (BULLET.match(text) and text[0] not in "■□◆●")
        and 2 * sum(map(str.isalpha, words)) >= len(words)
    )


def _stands_out(
    paragraph: Paragraph, above: Paragraph | None, below: Paragraph | None, body: Body
) -> bool:
    text, first = paragraph.text, paragraph.first
    is_set_off = (
        above is None
        or above.kind == "heading"
        or has_moved(above.last, first)
        or (len(above.lines) == 1 and above.font.is_bold and not paragraph.font.is_bold)
        or first.depth - above.last.depth > 1.15 * body.leading * min(first.size, above.size)
    )
    if paragraph.size > 1.12 * body.size:
        if (
            above
            and not is_set_off
            and (above.size, above.font) == (paragraph.size, paragraph.font)
        ):
            return False
        return below is None or paragraph.size > 1.05 * below.size or paragraph.font != below.font
    is_tiny = paragraph.size < 0.8 * body.size and not (
        below and below.size <= paragraph.size and text[-1] != ":" and not first.is_coloured
    )
    opening = without_number(text).partition(" ")[0]
    if is_tiny or (opening.islower() and opening.isascii()):
        return False
    if ": " in text and first.opening != paragraph.last.font and first.opening != first.font:
        return False  # a label, and what it labels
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
    if is_terminated(text) or text[-1] in ":：" or below is None:
        return False
    if breaks_off(text) and not is_unspaced(text):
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
        is_strong = heading.font.is_bold and heading.size > 1.02 * min(body.size, paragraph.size)
        return is_strong or heading.size > 1.12 * body.size or scheme_of(heading.text) > 0
    if paragraph.kind == "code" or BULLET.match(paragraph.text):
        return True
    # Small words over larger prose are the last labels of a figure.
    is_fit = heading.size > (0.84 if heading.font.is_bold else 0.93) * paragraph.size
    is_wide = paragraph.first.width > 12 * paragraph.size and paragraph.font != heading.font
    return is_fit and (holds_sentence(paragraph.text) or is_wide or paragraph.text[-1] in ":：")
