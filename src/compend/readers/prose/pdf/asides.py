"""What stands outside the running text: captions, footnotes, and the words in figures."""

import re
from itertools import groupby, pairwise

from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.pdf.lines import WORD, Page
from compend.readers.prose.pdf.paragraphs import Body, Paragraph, has_moved, is_about
from compend.text.characters import RAISED_DIGITS

_CAPTION = re.compile(
    r"(?:Supplementa\w+ )?(?i:fig(?:ure|\.)?|table|scheme|chart|graph|photo|plate|listing)"
    r" ?(?:[A-Z]?[-.]?\d{1,3}(?:[-.–]\d{1,3})*+[a-zA-Z]?|[IVX]{1,5})(?: ?[.:|—–-]| (?=[A-Z])|$)"
    r"|(?:図表?|表|写真) ?\d{1,3}(?:[-.．－]\d{1,3})*+(?: ?[.:．：]| (?![ぁ-ゖ、，,(（])|$)"
)
_NOTE_MARK = re.compile(rf"[{RAISED_DIGITS}*∗†‡§¶※]|\^|\d{{1,3}} ?[^\d.\s]|[(（]?注")
_SMALL = 0.94  # of the body's size
_FOOT = 0.2  # of a page's height
_MOST_PARAGRAPHS = 300  # a page with more is a map, and holding each against each would be slow


def mark_asides(paragraphs: list[Paragraph], body: Body, pages: dict[int, Page]) -> None:
    for paragraph in paragraphs:
        first = paragraph.first
        is_captioned = paragraph.kind != "code" and is_caption(first.text)
        # Programs that guess at tags take whole pages for figures.
        is_body = len(paragraph.lines) > 3 and body.sets(paragraph)
        is_tagged = first.tag.role in ("aside", "artifact") and not is_body
        paragraph.aside = is_captioned or is_tagged or first.is_aside
    for above, paragraph in pairwise(paragraphs):
        if paragraph.kind == "prose" and _is_legend(above, paragraph, body):
            paragraph.aside = True
    for number, on_page in groupby(paragraphs, lambda paragraph: paragraph.first.page):
        upright = [paragraph for paragraph in on_page if not paragraph.first.is_aside]
        if upright:
            _mark_footnotes(upright, body, pages[number])


def is_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None


def _is_small(paragraph: Paragraph, body: Body) -> bool:
    return paragraph.size < _SMALL * body.size


def _is_legend(above: Paragraph, paragraph: Paragraph, body: Body) -> bool:
    """Whether it is the rest of a caption, or a note under a table."""
    last, first = above.last, paragraph.first
    if has_moved(last, first) or not _is_small(paragraph, body):
        return False
    step = (first.depth - last.depth) / first.size
    if above.kind == "table":
        return step < 3 and paragraph.size < 1.05 * above.size and not paragraph.font.is_bold
    return above.aside and step < 2 and is_about(paragraph.size, above.size)


def _mark_footnotes(paragraphs: list[Paragraph], body: Body, page: Page) -> None:
    """Small type that ends a column of the body, and has a note's mark or is at the very foot."""
    full = [each for each in paragraphs if not _is_small(each, body) and not each.aside]
    foot = page.bottom - _FOOT * page.height
    small = (each for each in paragraphs if _is_small(each, body) and each.kind == "prose")
    is_noted = False
    for paragraph in sorted(small, key=_is_unmarked) if len(full) < _MOST_PARAGRAPHS else ():
        first = paragraph.first
        right = max(line.right for line in paragraph.lines)
        column = [each for each in full if each.first.left < right and first.left < _right(each)]
        lowest = max(column, key=lambda each: each.last.depth, default=None)
        if lowest is None or lowest.last.depth > first.depth:
            continue
        # Under a heading, small type is a section of its own, such as the references.
        is_under_prose = len(lowest.lines) > 2 or holds_sentence(lowest.text)
        is_low = lowest.last.depth > foot - _FOOT * page.height and first.depth > foot
        # A first page has notices at its foot. On others, a note may go on from the page before.
        is_expected = is_noted or first.page == 1
        if not _is_unmarked(paragraph) or (is_low and is_under_prose and is_expected):
            paragraph.aside = is_noted = True


def _is_unmarked(paragraph: Paragraph) -> bool:
    return _NOTE_MARK.match(paragraph.first.text) is None


def _right(paragraph: Paragraph) -> float:
    return max(line.right for line in paragraph.lines[:2])


def mark_labels(paragraphs: list[Paragraph], body: Body) -> None:
    """A few words in small type of another font, which head nothing, belong to a figure.

    So do letters and numbers that stand by themselves, unless they are the bits of a formula.
    """
    for paragraph in paragraphs:
        is_other = paragraph.size < (0.75 if paragraph.font == body.font else _SMALL) * body.size
        is_brief = all(line.width < 15 * line.size for line in paragraph.lines)
        is_wordless = not any(WORD.search(line.text) for line in paragraph.lines)
        if paragraph.kind == "prose" and is_brief and (is_other or is_wordless):
            paragraph.aside = paragraph.aside or not holds_sentence(paragraph.text)
