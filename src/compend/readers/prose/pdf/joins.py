"""Joining the parts of a paragraph that a column's end, a figure or a footnote came between."""

from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.pdf.asides import is_caption
from compend.readers.prose.pdf.breaks import NARROWEST_WRAP, opens_item, stops_short
from compend.readers.prose.pdf.paragraphs import Body, Paragraph, has_moved, is_about
from compend.text.characters import STOP, is_terminated, is_unspaced
from compend.text.layout import breaks_off
from compend.text.numbering import without_number

# Tables and figures may fill whole pages between the two parts.
_MOST_PAGES = 4
_MOST_BETWEEN = 400


def rejoined(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """What came between the parts follows the whole."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        at = _start_of(paragraph, joined, body)
        if at is None:
            joined.append(paragraph)
            continue
        for between in joined[at + 1 :] if not paragraph.aside else ():
            between.aside = between.aside or _is_aside(between, joined[at])
        joined[at].lines += paragraph.lines
    return joined


def _is_aside(between: Paragraph, start: Paragraph) -> bool:
    """Labels and notes are. An abstract or a box that is drawn out of its turn is not."""
    first, last = between.first, start.last
    is_note = between.size < start.size and first.page == last.page and first.depth > last.depth
    return between.kind == "prose" and (is_note or not holds_sentence(between.text))


def _start_of(rest: Paragraph, earlier: list[Paragraph], body: Body) -> int | None:
    """The index of the paragraph that this one is the rest of."""
    if rest.kind == "code" and earlier and earlier[-1].kind == "code":
        return len(earlier) - 1 if has_moved(earlier[-1].last, rest.first) else None
    is_lower = rest.first.text[0].islower()
    if rest.kind != "prose" or not (is_lower or _is_running(rest)):
        return None
    # Only the body goes on past anything, so that a page of small labels takes no search.
    reach = _MOST_BETWEEN if is_about(rest.size, body.size) and not rest.aside else 10
    has_float = False
    for at in range(len(earlier) - 1, max(-1, len(earlier) - 1 - reach), -1):
        other = earlier[at]
        if rest.first.page - other.last.page > _MOST_PAGES or other.kind == "heading":
            return None
        is_alike = is_about(other.size, rest.size) and other.aside == rest.aside
        is_float = other.kind == "table" or _is_figure(earlier, at)
        if is_float or (other.aside and not (is_alike and rest.aside)):
            has_float = True
        elif is_alike and _shares_font(other, rest) and not (has_float and _is_label(other)):
            is_parted = has_float or has_moved(other.last, rest.first)
            return at if is_parted and _goes_on(other, rest) else None
        elif not _may_come_between(other, rest, body, has_float):
            return None
        elif is_alike and not has_float and not has_moved(other.last, rest.first):
            return None  # a formula, which the sentence cannot do without
    return None


def _is_figure(paragraphs: list[Paragraph], at: int) -> bool:
    """Whether this is a listing that heads a column and has a caption, as a figure does."""
    if paragraphs[at].kind != "code" or not 0 < at < len(paragraphs) - 1:
        return False
    above, code, below = paragraphs[at - 1 : at + 2]
    return has_moved(above.last, code.first) and below.aside and is_caption(below.first.text)


def _may_come_between(other: Paragraph, rest: Paragraph, body: Body, has_float: bool) -> bool:
    if other.kind == "code" or (body.sets(other) and not _is_label(other)):
        return False
    is_smaller = other.size < 0.95 * rest.size
    return rest.first.text[0].islower() or is_smaller or (has_float and _is_label(other))


def _is_running(paragraph: Paragraph) -> bool:
    is_worded = STOP.search(without_number(paragraph.text)) or len(paragraph.lines) > 1
    return bool(is_worded) and not all(font.is_bold for font in paragraph.first.fonts)


def _is_label(paragraph: Paragraph) -> bool:
    return len(paragraph.text) < NARROWEST_WRAP and not paragraph.has_stop


def _shares_font(start: Paragraph, rest: Paragraph) -> bool:
    return any(start.font in line.fonts for line in rest.lines[:3]) or rest.font in start.last.fonts


def _goes_on(start: Paragraph, rest: Paragraph) -> bool:
    last, line = start.last, rest.first
    if start.kind != "prose" or line.is_aside != last.is_aside or opens_item(start.lines, line):
        return False
    if line.opens_cell:
        return False
    if is_terminated(last.text):
        # The stop may be that of "et al." or "e.g.".
        return line.text[0].islower() and not stops_short(start.lines, line)
    is_wide = len(start.lines) > 1 or last.width > 10 * last.size
    if line.text[0].islower():
        return is_wide or is_about(last.width, line.width) or breaks_off(last.text)
    if breaks_off(last.text) and not is_unspaced(last.text):
        return is_wide
    # One line over a table, or one that does not fill its column, is more likely a title.
    if len(start.lines) == 1 and not (has_moved(last, line) and last.width > 0.8 * line.width):
        return False
    return is_wide and last.text[-1] not in ":：" and not stops_short(start.lines, line)
