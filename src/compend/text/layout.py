"""Blocks of text: paragraphs, headings and list items. No sentence crosses from one to the next."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache
from itertools import pairwise

from compend.text.characters import CJK, OPENERS, has_cjk, is_terminated
from compend.text.stopwords import ENGLISH


class Role(IntEnum):
    PROSE = 0
    HEADING = 1
    ITEM = 2


Block = tuple[int, int, Role]

_PARAGRAPH_BREAK = re.compile(r"\n(?:[^\S\n]*\n)+")
_MARKER = re.compile(
    r"(?P<heading>#{1,6} +|[■□◆◇▼▽]+ *)"
    # An empty box is kept, since it says that the item is not so.
    r"|[-*+–•◦▪‣·●○] +(?:\[[xX]\] +)?|[・•●○※①-⑳] *|_ ?(?=[A-Z][^_]*$)"
    r"|(?P<doubtful>\d{1,2})\. +|\(?\d{1,2}\) +|(?:\d{1,2}[．）]|（\d{1,2}）)(?!\d) *"
    # A letter is kept too: contracts refer to their clauses by it.
    r"|(?=(?:\(?(?:[a-z]|[ivx]{2,4})\)|(?![pv]\.)(?:[a-z]|[ivx]{2,4})\.) )"
)
_NUMBERED_LINE = re.compile(r"^[^\S\n]*(\d{1,2})\. ", re.MULTILINE)
# A note's sentence with no full stop. Headings do without such openings, or have more capitals.
_STATEMENT = re.compile(r"(?:The|An?|I|We|My|Our) [a-z]\S* (?:\S+ ){5}")
_RULE = re.compile(r"[-=_*~─━＝]{3,}")
_ENDS_MID_SENTENCE = tuple(",;-–—(&/、，はがをにのとでもへや")

_WIDEST_WRAP = 130  # columns; longer lines were never wrapped
_NARROWEST_WRAP = 28
_LONGEST_HEADING = 80
_MOST_STACKED_HEADINGS = 3


def blocks(text: str) -> list[Block]:
    """The blocks of a text, without their bullets, numbers and surrounding white space."""
    found: list[Block] = []
    numbers = cache(lambda: set(map(int, _NUMBERED_LINE.findall(text))))
    start = 0
    for paragraph_break in _PARAGRAPH_BREAK.finditer(text):
        found += _paragraph_blocks(text[start : paragraph_break.start()], start, numbers)
        start = paragraph_break.end()
    found += _paragraph_blocks(text[start:], start, numbers)
    _find_unmarked_headings(text, found)
    return found


def _paragraph_blocks(
    paragraph: str, offset: int, numbers: Callable[[], set[int]]
) -> Iterator[Block]:
    for piece in _unwrapped(paragraph) if "\n" in paragraph else (paragraph,):
        content = piece.lstrip()
        start = offset + len(piece) - len(content)
        end = start + len(content.rstrip())
        offset += len(piece) + 1
        role = Role.PROSE
        if marker := _MARKER.match(content):
            # With no neighbour, "3. " may belong to its sentence, as in a German date.
            number = int(marker["doubtful"] or 0)
            if not number or numbers() & {number - 1, number + 1}:
                start += marker.end()
            role = Role.HEADING if marker["heading"] else Role.ITEM
        if start < end:
            yield start, end, role


def _unwrapped(paragraph: str) -> Iterator[str]:
    """The paragraph cut at the line breaks that its writer meant, and not at those of wrapping."""
    lines = paragraph.split("\n")
    contents = [line.strip() for line in lines]
    width = max(map(_columns, contents))
    is_list = sum(_MARKER.match(content) is not None for content in contents) > 1
    is_punctuated = any(map(is_terminated, contents)) or contents[-1].endswith(":")
    # Wrapping would have filled the lines. Notes and reviews often come one to a line like this.
    is_ragged = not is_punctuated and _is_ragged(contents, width)
    first = 0
    for number, (line, following) in enumerate(pairwise(contents), 1):
        if (is_ragged and not _breaks_off(line)) or _is_meant(
            line, following, width, is_list, is_punctuated
        ):
            yield "\n".join(lines[first:number])
            first = number
    yield "\n".join(lines[first:])


def _is_meant(line: str, following: str, width: int, is_list: bool, is_punctuated: bool) -> bool:
    if not line or not following or _RULE.fullmatch(line) or _RULE.fullmatch(following):
        return True
    if (marker := _MARKER.match(line)) and marker["heading"]:
        return True
    columns = _columns(line)
    is_full = max(_NARROWEST_WRAP, 0.7 * width) <= columns <= _WIDEST_WRAP
    if line[-1] == "-" and line[-2:-1].isalnum():
        return False  # a broken word
    if _MARKER.match(following):
        return is_list or not is_full or is_terminated(line) or line.endswith((":", "："))
    if is_terminated(line):
        # The splitter will decide, unless this is the last line of a list.
        return marker is not None or not is_full
    if _breaks_off(line):
        return marker is not None and not is_full
    if CJK.match(line[-1]):
        return not (is_full and is_punctuated and columns >= width - 6)
    next_word = following.lstrip(OPENERS).partition(" ")[0].rstrip(",")
    if next_word[:1].islower():
        return columns > _WIDEST_WRAP and not is_punctuated
    opens_sentence = next_word.istitle() and next_word != "I" and next_word.lower() in ENGLISH
    return opens_sentence or not (is_full and is_punctuated)


def _is_ragged(lines: list[str], width: int) -> bool:
    """Whether most lines had room for the next one's first word."""
    spare = (_columns(a) + len(b.partition(" ")[0]) + 1 < width for a, b in pairwise(lines))
    return len(lines) > 2 and 2 * sum(spare) >= len(lines) - 1


def _breaks_off(line: str) -> bool:
    return line.endswith(_ENDS_MID_SENTENCE) or line.rpartition(" ")[2] in ENGLISH


def _columns(line: str) -> int:
    return len(line) + len(CJK.findall(line)) if has_cjk(line) else len(line)


def _find_unmarked_headings(text: str, found: list[Block]) -> None:
    """A short line with no full stop is a heading if sentences or a list follow it."""
    headings_allowed = 0
    for index in reversed(range(len(found))):
        start, end, role = found[index]
        if end - start > _LONGEST_HEADING or role is Role.ITEM:
            headings_allowed = _MOST_STACKED_HEADINGS
        elif role is Role.PROSE:
            line = text[start:end]
            if is_terminated(line) or (index and _STATEMENT.match(line)):
                headings_allowed = _MOST_STACKED_HEADINGS
            elif headings_allowed and _columns(line) <= _LONGEST_HEADING and not _has_stop(line):
                found[index] = start, end, Role.HEADING
                headings_allowed -= 1


def _has_stop(line: str) -> bool:
    return re.search(r"[^\W\d]{4}[.!?] |。", line) is not None
