"""From lines in reading order to paragraphs, headings and list items."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import multimode

from compend.document import UNSHOWN
from compend.readers.builder import Draft, space_between
from compend.readers.prose.pdf.lines import Line
from compend.readers.prose.pdf.overprints import without_struck
from compend.text.authors import is_all_names, is_credit_line
from compend.text.characters import STOP, is_terminated, is_unspaced
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.layout import breaks_off

_BULLET = re.compile(rf"[•◦▪■●‣・❑❖➢] ?|[○□◆✓] |{UNSHOWN} (?=[^a-z\d])")
# These may as well be a part of a sentence that wrapping happened to put first.
_ITEM_NUMBER = re.compile(
    r"(?:[-*–]|\d{1,2}[.)]|\(\d{1,2}\)|\(?[a-z]\)|\([ivx]{2,4}\)) "
    r"|[○※①-⑳]|[（(]?\d{1,2}[．）](?!\d)"
)
_INTRODUCTION = re.compile(r"(?:[:：;]|; and|; or)\Z")
# In characters. Prose is seldom set in a narrower column.
_NARROWEST_WRAP = 22

_Paragraph = list[Line]


def drafts_of(lines: list[Line], body_size: float) -> Iterator[Draft]:
    """A heading's level is the rank of its type size."""
    unstruck = (
        [line._replace(text=text) for line in paragraph if (text := without_struck(line.text))]
        for paragraph in _paragraphs(lines, body_size)
    )
    paragraphs = [each for each in unstruck if any(map(str.isalnum, _text(each)))]
    under_title = _names_under_title(paragraphs, body_size)
    byline = {index for index in under_title if is_credit_line(_text(paragraphs[index]))}
    # The analysis finds a byline only above a text's first sentence. If a sentence comes earlier,
    # as where a sidebar is drawn first, the byline is made a heading, so that it is not quoted.
    is_late = any(is_terminated(each[-1].text) for each in paragraphs[: min(byline, default=0)])
    large = {at: each[0] for at, each in enumerate(paragraphs) if _is_heading(each, body_size)}
    # A stamp up the margin may be larger than the title, but heads nothing.
    sizes = {at: round(large[at].size) for at in large.keys() - byline if not large[at].is_aside}
    levels = {size: rank for rank, size in enumerate(sorted({*sizes.values()}, reverse=True), 1)}
    for index, paragraph in enumerate(paragraphs):
        first, bullet = paragraph[0], _BULLET.match(paragraph[0].text)
        draft = Draft([(first.page, first.text[bullet.end() if bullet else 0 :])])
        is_one_line = index in large or index in under_title
        if is_one_line and (is_late or index not in byline):
            draft.kind, draft.level = "heading", levels.get(sizes.get(index, 0), 0)
        elif bullet:
            draft.kind = "item"
        # Lines with no sentence among them may be notes or an address, one to a line.
        runs_on = is_one_line or bullet or any(STOP.search(line.text) for line in paragraph)
        for last, line in pairwise(paragraph):
            between = _line_break(last.text, line.text, is_one_line) if runs_on else "\n"
            draft.pieces.append((line.page, between + line.text))
        yield draft


def _text(paragraph: _Paragraph) -> str:
    return " ".join(line.text for line in paragraph)


def _names_under_title(paragraphs: list[_Paragraph], body_size: float) -> set[int]:
    """The paragraphs of names that stand between the first page's title and its first sentence."""
    opening = list(takewhile(lambda each: each[0].page == paragraphs[0][0].page, paragraphs))
    title = max(range(len(opening)), key=lambda index: opening[index][0].size, default=0)
    names: set[int] = set()
    if opening and _is_heading(opening[title], body_size):
        for index, text in enumerate(map(_text, opening[title + 1 :]), title + 1):
            is_named = is_credit_line(text) or (is_all_names(text) and not is_terminated(text))
            if is_named and not (_BULLET.match(text) or is_unspaced(text) or ":" in text):
                names.add(index)
            elif STOP.search(text):
                return names
    return set()


def _is_heading(paragraph: _Paragraph, body_size: float) -> bool:
    scale = paragraph[0].size / body_size
    is_brief = len(paragraph) < (4 if scale < 1.5 else 7)
    return scale > 1.15 and is_brief and not paragraph[-1].text.endswith((".", "。"))


def _line_break(before: str, after: str, is_heading: bool) -> str:
    if re.fullmatch(r"\w-", before[-2:]):
        # Only the words can tell whether the hyphen is their own. A heading is one line.
        return "" if is_heading else "\n"
    return "" if re.fullmatch(r"\S[–—]", before[-2:]) else space_between(before, after)


def _paragraphs(lines: list[Line], body_size: float) -> list[_Paragraph]:
    leading = _leading([line for line in lines if _is_about(line.size, body_size)])
    paragraphs: list[_Paragraph] = []
    current: _Paragraph = []
    body: _Paragraph = []
    for line in lines:
        is_body = _is_about(line.size, body_size) and not line.is_aside
        if not current or _starts_paragraph(current, line, leading):
            if is_body and body and current is not body and _resumes(body[-1], line):
                current = body
            else:
                paragraphs.append(current := [])
        current.append(line)
        # The labels of a figure may come between the halves of a sentence.
        is_label = len(line.text) < _NARROWEST_WRAP and current is not body
        if not line.is_aside and (not is_label or is_unspaced(line.text)):
            body = current if is_body else [] if line.size > body_size else body
    return paragraphs


def _is_about(size: float, other: float) -> bool:
    return abs(size - other) < 0.05 * other


def _leading(lines: list[Line]) -> float:
    """The usual step from one line of a sentence to the next, over the type size."""
    steps = ((b.depth - a.depth) / b.size for a, b in pairwise(lines) if not is_terminated(a.text))
    return min(multimode(round(step, 1) for step in steps if 0.8 < step < 3), default=1.2)


def _resumes(last: Line, line: Line) -> bool:
    """Whether a sentence goes on in a new column or page, past the footnotes in between."""
    moved = line.page > last.page or line.depth < last.depth
    goes_on = line.text[0].islower() or is_unspaced(line.text[0])
    return moved and goes_on and not is_terminated(last.text)


def _starts_paragraph(paragraph: _Paragraph, line: Line, leading: float) -> bool:
    last = paragraph[-1]
    finished = is_terminated(last.text)
    if line.is_aside != last.is_aside:
        return True
    if _ITEM_NUMBER.match(line.text) and _awaits_item(paragraph, line):
        return True
    steps = (line.depth - last.depth) / line.size / leading
    # In a table, a dash by itself stands for no amount.
    is_broken = breaks_off(last.text) and not last.text.endswith((" —", " –"))
    goes_on = not finished and (line.text[0].islower() or is_broken)
    if _BULLET.match(line.text) and not (goes_on and line.text[0] == UNSHOWN):
        return True
    if goes_on and 0 < steps < 1.25 and (line.text[0].islower() or line.size == last.size):
        return False
    # Japanese and the Latin in it often differ in size.
    tolerance = 0.15 if not finished and is_unspaced(last.text + line.text) else 0.08
    if abs(line.size - last.size) > tolerance * last.size:
        return True
    # Ruby or an exponent may push a line down.
    is_pushed = steps < 1.7 and not line.text.isascii() and not line.text[0].isupper()
    if line.page == last.page and steps > 1.25 and (finished or not is_pushed):
        return not goes_on or steps > (2.5 if line.text[0].islower() else 1.6)
    return not (goes_on or line.text[0].islower()) and _stops_short(paragraph, line)


def _awaits_item(paragraph: _Paragraph, line: Line) -> bool:
    last = paragraph[-1].text
    # In a full line of prose, a lettered clause that follows is a part of the same sentence.
    is_run_in = len(paragraph) > 1 and line.text.lstrip("(")[0].islower()
    if is_terminated(last) or (_INTRODUCTION.search(last[-5:]) and not is_run_in):
        return True
    # The next item of a list stands where the first does.
    is_listed = _ITEM_NUMBER.match(paragraph[0].text) and abs(paragraph[0].left - line.left) < 3
    return bool(is_listed) or _stops_short(paragraph, line)


def _stops_short(paragraph: _Paragraph, line: Line) -> bool:
    """Whether the last line left room for the next one's first word, and so ended its paragraph."""
    last = paragraph[-1]
    word = line.text[:2] if is_unspaced(line.text[0]) else line.text.partition(" ")[0] + " "
    needed = (line.right - line.left) * len(word) / len(line.text) + line.size
    near = (*paragraph[-3:], line)
    width = max(other.right - other.left for other in near)
    room = width - (last.right - last.left)
    is_indented = 0 < last.left - line.left < room and last.page == line.page
    if is_indented and unicodedata.bidirectional(line.text[0]) not in ("R", "AL"):
        room -= last.left - line.left
    if is_terminated(last.text):
        return room > needed
    if last.has_cells or line.has_cells:
        return True
    if len(paragraph) == 1 and len(last.text) < _NARROWEST_WRAP and line.text[0].isupper():
        return room > needed or not is_unspaced(last.text)
    opens_sentence = len(word) > 2 and word.istitle() and word.lower().rstrip(", ") in ENGLISH
    if opens_sentence and last.text.rpartition(" ")[2][:1].isupper() and len(paragraph) < 3:
        return True
    # A ragged edge must not end a sentence, so more is asked where there is no other sign.
    return room > needed + (0 if opens_sentence else 0.2 * width)
