"""A document's title, and the names of its authors under it."""

import re
from itertools import dropwhile, groupby, pairwise, takewhile

from compend.document import UNSHOWN
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.pdf.fonts import Font
from compend.readers.prose.pdf.outline import ink
from compend.readers.prose.pdf.paragraphs import Body, Paragraph
from compend.text.authors import is_all_names, is_credit_line
from compend.text.characters import RAISED_DIGITS, is_unspaced
from compend.text.numbering import BULLET, DECIMAL_SCHEMES, scheme_of, without_number

_MOST_LINES = 6
_FEWEST_IN_A_SIDEBAR = 4  # paragraphs
_SERIAL_NUMBER = re.compile(r"(?=.*\d)[A-Z\d/-]+")


def mark_title(paragraphs: list[Paragraph], body: Body, stated: str) -> None:
    """The words on the first page that the file's properties give, or else the largest there."""
    opening = list(takewhile(lambda paragraph: paragraph.first.page == 1, paragraphs))
    # Bold type of the body's size makes a title only at the top.
    before_text = set(takewhile(lambda each: not (each.has_stop and _is_prose(each)), opening))
    possible = [each for each in opening if _may_be_title(each, body, each in before_text)]
    named = [each for each in possible if stated and ink(each.text) == ink(stated)]
    # A journal's name or a logo may be larger than the title, but is a word or two.
    title = max(named or possible, key=lambda each: each.size * _wordiness(each), default=None)
    if title is None or (not named and _is_one_of_many(title, paragraphs)):
        return
    title.kind, title.aside, title.level = "heading", False, 1
    at = opening.index(title)
    # Over a title stand such words as a series' name, or the kind of article.
    for paragraph in opening:
        if paragraph.kind == "prose" and not paragraph.has_stop and len(paragraph.lines) < 3:
            paragraph.aside = paragraph.aside or paragraph.last.depth < title.first.depth
    for paragraph in _sidebar(opening, title):
        paragraph.aside = paragraph.aside or not holds_sentence(paragraph.text)
    text = dropwhile(lambda each: not _is_prose(each), paragraphs[at + 1 :])
    _mark_byline(
        opening[at + 1 :], {(each.size, each.font) for each in text if not body.sets(each)}
    )
    # They may have been drawn after what they head.
    below = (each for each in opening[:at] if each.first.depth > title.last.depth)
    top = opening.index(next(below, title))
    end = at + 1 + len(list(takewhile(lambda each: each.aside, opening[at + 1 :])))
    paragraphs[top:end] = opening[at:end] + opening[top:at]


def _sidebar(opening: list[Paragraph], title: Paragraph) -> list[Paragraph]:
    """A narrow column on the left of the title and all its text, whose labels head none of that.

    Headings that hang in the margin are drawn in turn with their text, and a sidebar all at once.
    """
    edge = min(line.left for line in title.lines) - title.size / 4
    flow = [each for each in opening if not each.aside]
    stretches = groupby(flow, lambda each: all(line.right < edge for line in each.lines))
    beside = [list(stretch) for is_beside, stretch in stretches if is_beside]
    if len(beside) != 1 or len(beside[0]) < _FEWEST_IN_A_SIDEBAR:
        return []
    main = [line for each in flow for line in each.lines if line.right >= edge and line.page == 1]
    width = max(line.width for each in beside[0] for line in each.lines)
    is_narrow = any(width < 0.7 * line.width for line in main)
    return beside[0] if is_narrow and all(line.left > edge for line in main) else []


def _may_be_title(paragraph: Paragraph, body: Body, is_at_top: bool) -> bool:
    text = paragraph.text
    is_prominent = paragraph.size > 1.15 * body.size or (
        is_at_top
        and paragraph.font.is_bold
        and paragraph.size >= body.size
        and not body.font.is_bold
    )
    return (
        is_prominent
        and paragraph.kind in ("prose", "heading")
        and not paragraph.first.is_aside
        and len(paragraph.lines) <= _MOST_LINES
        and sum(map(str.isalpha, text)) > 1 + text.count(UNSHOWN)
        and not text.endswith((".", "。"))
        and not _SERIAL_NUMBER.fullmatch(text)
        and not (scheme_of(text) in DECIMAL_SCHEMES[1:] and without_number(text)[:1].isupper())
    )


def _wordiness(paragraph: Paragraph) -> float:
    length = len(paragraph.text.encode())
    return min(0.6 + length / 75, 0.97 + length / 1000, 1.06)


def _is_one_of_many(title: Paragraph, paragraphs: list[Paragraph]) -> bool:
    """Whether it is set as the headings of sections are, and so is only the first of them."""
    at = paragraphs.index(title)
    alike = [
        each
        for each in paragraphs[at + 1 :]
        if (each.size, each.font) == (title.size, title.font) and each.kind != "table"
    ]
    is_first = not any(holds_sentence(each.text) for each in paragraphs[:at])
    is_headed = at + 1 < len(paragraphs) and not holds_sentence(paragraphs[at + 1].text)
    return bool(alike) and bool(
        scheme_of(title.text) or (len(alike) > 1 and not (is_first and is_headed))
    )


def _mark_byline(below: list[Paragraph], later: set[tuple[float, Font]]) -> None:
    """Names between the title and the first sentence are neither headings nor prose.

    What is set as `later` headings are is more likely one of those.
    """
    names = []
    for paragraph, following in pairwise(below):
        text = paragraph.text
        # An initial looks like a heading's letter.
        is_numbered = scheme_of(text) and not (text[0].isalpha() and is_credit_line(text))
        if paragraph.kind == "heading" or is_numbered or BULLET.match(text):
            break
        is_like_later = (paragraph.size, paragraph.font) in later
        # The last of such lines may be the heading of the first section.
        is_over_text = _is_prose(following) or scheme_of(following.text) > 0
        if text[0] in RAISED_DIGITS:
            names.append(paragraph)
        elif is_credit_line(text) and ":" not in text and not is_unspaced(text):
            if "," in text or not (is_like_later and is_over_text):
                names.append(paragraph)
        elif _is_prose(paragraph):
            break
        elif paragraph.kind == "prose" and _is_names(paragraph) and ":" not in text:
            is_heading = is_over_text or (is_like_later and following.font.is_bold)
            if not is_heading:
                names.append(paragraph)
    for paragraph in names:
        paragraph.aside = True


def _is_prose(paragraph: Paragraph) -> bool:
    return holds_sentence(paragraph.text) and not _is_names(paragraph)


def _is_names(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if is_unspaced(text):
        return not paragraph.has_stop
    return is_all_names(text) and not (text.isupper() and paragraph.has_stop)
