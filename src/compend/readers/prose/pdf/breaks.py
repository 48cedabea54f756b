"""Cutting lines into paragraphs, none of which goes on past the end of its column."""

import re
import unicodedata

from compend.document import UNSHOWN
from compend.readers.grouping import chained
from compend.readers.prose.pdf.lines import Line
from compend.readers.prose.pdf.overprints import without_struck
from compend.readers.prose.pdf.paragraphs import Body, Paragraph, has_moved, is_words
from compend.text.characters import STOP, has_cjk, is_terminated, is_unspaced
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.layout import breaks_off
from compend.text.numbering import BULLET, CLAUSE_NUMBER, ITEM_NUMBER, scheme_of

_INTRODUCTION = re.compile(r"(?:[:：;]|; and|; or)\Z")
_RUN_IN_HEADING = re.compile(r"[A-Z][^.:,;]{2,60}(?::|(?P<stop>\.))(?: |$)")
# In characters. Prose is seldom set in a narrower column.
NARROWEST_WRAP = 22


def paragraphs_of(lines: list[Line], body: Body) -> list[Paragraph]:
    paragraphs = []
    for group in chained(lines, lambda group, line: not _starts_paragraph(group, line, body)):
        kept = [line._replace(text=text) for line in group if (text := without_struck(line.text))]
        if kept and _is_listing(group, body):
            paragraphs.append(Paragraph(kept, "code"))
        elif any(character.isalnum() for line in kept for character in line.text):
            paragraphs.append(Paragraph(kept, "table" if kept[0].is_row else "prose"))
    return paragraphs


def _is_listing(lines: list[Line], body: Body) -> bool:
    """A typed letter may be bound in with printed pages, and is prose all the same."""
    if lines[0].is_row or not body.is_code(lines[0]):
        return False
    if not all(
        body.is_code(line) or (line.opening.is_fixed and has_cjk(line.text)) for line in lines
    ):
        return False
    is_typed = len(lines) > 2 and 4 * sum(map(is_words, lines)) >= 3 * len(lines)
    return not (is_typed and any(is_terminated(line.text) for line in lines))


def opens_item(paragraph: list[Line], line: Line) -> bool:
    if BULLET.match(line.text):
        return line.text[0] != UNSHOWN or not _goes_on(paragraph[-1], line)
    is_numbered = ITEM_NUMBER.match(line.text) or CLAUSE_NUMBER.match(line.text)
    return bool(is_numbered) and _awaits_item(paragraph, line)


def _goes_on(last: Line, line: Line) -> bool:
    # In a table, a dash by itself stands for no amount.
    is_broken = breaks_off(last.text) and not last.text.endswith((" —", " –"))
    return not is_terminated(last.text) and (line.text[0].islower() or is_broken)


def _starts_paragraph(paragraph: list[Line], line: Line, body: Body) -> bool:
    last = paragraph[-1]
    if line.is_aside != last.is_aside or line.is_row or last.is_row or line.opens_cell:
        return True
    if has_moved(last, line):
        return True
    steps = (line.depth - last.depth) / max(line.size, last.size) / body.leading
    goes_on = _goes_on(last, line)
    if body.is_code(paragraph[0]) and last.opening.is_fixed:
        if body.is_code(line):
            return steps > 3.5
        # A line of prose may open with a long name of code, and a line of code may hold Japanese.
        is_listed = line.opening.is_fixed and is_unspaced(line.text) and not STOP.search(line.text)
        return steps > 1.25 or not (is_listed or (goes_on and len(paragraph) == 1))
    if line.tag.block and last.tag.block:
        if line.tag.block != last.tag.block and not (goes_on and line.tag.role == last.tag.role):
            return True
        if line.tag.block == last.tag.block and line.tag.role == last.tag.role == "heading":
            return False
    if body.is_code(line):
        is_led_in = is_terminated(last.text) or last.text[-1] in ":："
        return steps > 1.25 or is_led_in or stops_short(paragraph, line)
    if opens_item(paragraph, line) or _ends_heading(paragraph, line):
        return True
    # OCR guesses at the size of each line.
    is_alike = line.fonts == last.fonts and abs(line.size - last.size) < 0.25 * last.size
    is_same_type = line.size == last.size or (is_alike and last.width > 0.9 * line.width)
    if goes_on and 0 < steps < 1.25 and (line.text[0].islower() or is_same_type):
        return False
    return _changes_size(last, line, steps) or _is_set_apart(paragraph, line, steps, body)


def _changes_size(last: Line, line: Line, steps: float) -> bool:
    tolerance = 0.08
    if not is_terminated(last.text):
        if steps < 1.1 and len(last.fonts | line.fonts) > 1 and last.fonts & line.fonts:
            tolerance = 0.25  # Small capitals may fill most of a line.
        elif is_unspaced(last.text + line.text):
            tolerance = 0.15  # Japanese and the Latin in it often differ in size.
    return abs(line.size - last.size) > tolerance * last.size


def _is_set_apart(paragraph: list[Line], line: Line, steps: float, body: Body) -> bool:
    """Whether a font, a gap, an indent or a short line parts two lines of one size."""
    last = paragraph[-1]
    finished, goes_on = is_terminated(last.text), _goes_on(last, line)
    if not finished and steps < 1.25 and _is_same_heading(paragraph, line, body):
        return False
    if not goes_on and _changes_font(paragraph, line):
        return True
    # Ruby or an exponent may push a line down.
    is_pushed = steps < 1.7 and not line.text.isascii() and not line.text[0].isupper()
    if steps > _widest_step(paragraph, body) and (finished or not is_pushed):
        return not goes_on or steps > (2.5 if line.text[0].islower() else 1.6)
    if finished and _is_indented(paragraph, line):
        return True
    return not (goes_on or line.text[0].islower()) and stops_short(paragraph, line)


def _ends_heading(paragraph: list[Line], line: Line) -> bool:
    """A heading may end as "はじめに" does, and what it heads may open in lower case."""
    first, last = paragraph[0], paragraph[-1]
    if len(paragraph) > 3 or first.text[0].islower():
        return False
    if len(paragraph) == 1 and is_unspaced(last.text[-1]) and last.width < 0.5 * line.width:
        return last.text[-1] not in "、，" and last.right < line.right - 4 * line.size
    is_larger = min(above.size for above in paragraph) > 1.12 * line.size
    is_short = last.width < (0.4 if breaks_off(last.text) else 0.7) * line.width
    is_other = all(line.font not in above.fonts for above in paragraph)
    return is_other and (is_larger or (is_short and line.depth - last.depth > line.size))


def _is_same_heading(paragraph: list[Line], line: Line, body: Body) -> bool:
    """The lines of a heading are often broken short, to balance them."""
    last = paragraph[-1]
    stands_out = line.size > 1.25 * body.size or (line.font.is_bold and not body.font.is_bold)
    is_alike = all(above.fonts == line.fonts for above in paragraph[-6:]) and len(line.fonts) == 1
    is_new = scheme_of(line.text) or line.text[0] in "(（【" or last.text[-1] in ":：】"
    return stands_out and is_alike and not (is_new or line.has_gaps)


def _widest_step(paragraph: list[Line], body: Body) -> float:
    """A paragraph may be spaced more widely than the body is."""
    if len(paragraph) < 2:
        return 1.25
    above, last = paragraph[-2:]
    return max(1.25, 1.1 * (last.depth - above.depth) / last.size / body.leading)


def _changes_font(paragraph: list[Line], line: Line) -> bool:
    """Whether a heading starts or ends here, be it on a line of its own or run in."""
    last = paragraph[-1]
    finished = is_terminated(last.text)
    run_in = line.opening not in last.fonts and _RUN_IN_HEADING.match(line.text)
    if run_in and (finished or (line.opening.is_bold and not run_in["stop"])):
        return True
    if not line.fonts.isdisjoint(last.fonts) or line.text[0].islower():
        return False
    if finished:
        return True
    # A line of Japanese may be all in Latin letters, and a sentence may hold a title in italics.
    is_mixed = is_unspaced(last.text) != is_unspaced(line.text)
    is_uniform = len(paragraph) < 4 and all(line.font not in above.fonts for above in paragraph)
    return last.font.is_bold != line.font.is_bold if is_mixed else is_uniform


def _is_indented(paragraph: list[Line], line: Line) -> bool:
    last = paragraph[-1]
    return len(paragraph) > 1 and 0.7 * line.size < line.left - last.left < 5 * line.size


def _awaits_item(paragraph: list[Line], line: Line) -> bool:
    last = paragraph[-1].text
    # In a full line of prose, a lettered clause that follows is a part of the same sentence.
    is_run_in = len(paragraph) > 1 and line.text.lstrip("(")[0].islower()
    if is_terminated(last) or (_INTRODUCTION.search(last[-5:]) and not is_run_in):
        return True
    # The next item of a list stands where the first does.
    is_listed = ITEM_NUMBER.match(paragraph[0].text) and abs(paragraph[0].left - line.left) < 3
    is_outer = line.left < paragraph[0].left - 3 and paragraph[-1].width < 10 * line.size
    return bool(is_listed) or is_outer or stops_short(paragraph, line)


def stops_short(paragraph: list[Line], line: Line) -> bool:
    """Whether the last line left room for the next one's first word, and so ended its paragraph."""
    last = paragraph[-1]
    word = line.text[:2] if is_unspaced(line.text[0]) else line.text.partition(" ")[0] + " "
    needed = line.width * len(word) / len(line.text) + line.size
    width = max(other.width for other in (*paragraph[-3:], line))
    room = width - last.width
    is_indented = 0 < last.left - line.left < room and last.page == line.page
    if is_indented and unicodedata.bidirectional(line.text[0]) not in ("R", "AL"):
        room -= last.left - line.left
    if is_terminated(last.text):
        return room > needed
    is_hanging = line.left > last.left + 3 * line.size and not line.has_gaps
    # Gaps in a full line come of justifying, or are blanks to be filled in.
    is_full = room < 2 * line.size and (len(paragraph) > 1 or is_unspaced(last.text[-1]))
    if (last.has_gaps or line.has_gaps) and not (is_hanging or is_full):
        return True
    if len(paragraph) == 1 and len(last.text) < NARROWEST_WRAP and line.text[0].isupper():
        return room > needed or not is_unspaced(last.text)
    opens_sentence = len(word) > 2 and word.istitle() and word.lower().rstrip(", ") in ENGLISH
    if opens_sentence and last.text.rpartition(" ")[2][:1].isupper() and len(paragraph) < 3:
        return True
    # A ragged edge must not end a sentence, so more is asked where there is no other sign.
    return room > needed + (0 if opens_sentence else 0.2 * width)
