"""The headings of plain text, which only their length, numbers and underlining show."""

import re
from collections.abc import Iterator

from compend.document import RUNNING_TEXT, Block
from compend.text.characters import columns_of, has_stop, is_terminated
from compend.text.patterns import Pattern

SQUARE_LEVEL = 7  # of a heading marked "■", which is below any marked "#"
_LONGEST = 80
_MOST_STACKED = 3
_FEWEST_NUMBERED = 3
_MOST_PLAIN_WORDS = 3  # a longer numbered line is an item of a list, unless it has capitals
# A note's sentence with no full stop. Headings do without such openings, or have more capitals.
_STATEMENT = re.compile(r"(?:The|An?|I|We|My|Our) [a-z]\S* (?:\S+ ){5}")
_DOUBLE_RULE, _SINGLE_RULE = Pattern("==="), Pattern("---")
_NUMBERED_LINE = re.compile(r"\n[^\S\n]*(?:\d{1,2}[. ．]|第)")


def find_unmarked(text: str, found: list[Block]) -> None:
    """A short line with no full stop is a heading if sentences or a list follow it."""
    headings_allowed = 0
    for index in reversed(range(len(found))):
        start, end, kind, _, aside = found[index]
        if aside:
            continue
        if end - start > _LONGEST or kind not in ("prose", "heading"):
            headings_allowed = _MOST_STACKED
        elif kind == "prose":
            line = text[start:end]
            if is_terminated(line) or (index and _STATEMENT.match(line)):
                headings_allowed = _MOST_STACKED
            elif headings_allowed and columns_of(line) <= _LONGEST and not has_stop(line):
                found[index] = Block(start, end, "heading")
                headings_allowed -= 1


def find_typed(text: str, found: list[Block]) -> None:
    """Make headings, with levels, of lines that are underlined or numbered in a series."""
    if len(_NUMBERED_LINE.findall(text)) >= _FEWEST_NUMBERED - 1:
        numbered = dict(_numbered(text, found))
        for index in numbered if len(numbered) >= _FEWEST_NUMBERED else ():
            found[index] = numbered[index]
    if _DOUBLE_RULE.is_in(text) or _SINGLE_RULE.is_in(text):
        for index, line in _lines(text, found):
            start, end, *_ = found[index + 1]
            rule, is_next = text[start:end], text.count("\n", line.end, start) == 1
            is_as_long = abs(len(rule) - columns_of(text[line.start : line.end])) <= len(rule) / 4
            if is_next and is_as_long and re.fullmatch("={3,}|-{3,}", rule):
                found[index] = line._replace(level=1 + (rule[0] == "-"))


def _numbered(text: str, found: list[Block]) -> Iterator[tuple[int, Block]]:
    from compend.text.numbering import scheme_of, without_number  # which few texts need

    def scheme_at(block: Block) -> int:
        return scheme_of(text[_whole_line(text, block).start : block.end])

    for index, line in _lines(text, found):
        scheme, below = scheme_at(line), found[index + 1]
        # Beside its like, it is an item of a list or of the contents.
        neighbours = [each for each in found[max(0, index - 1) : index + 2] if _is_short(each)]
        if not scheme or sum(scheme_at(each) == scheme for each in neighbours) > 1:
            continue
        title = without_number(text[line.start : line.end])
        words = [word for word in title.split() if len(word) > 3]
        is_terse = len(title.split()) <= _MOST_PLAIN_WORDS and not title[:1].islower()
        has_capitals = bool(words) and all(word[0].isupper() for word in words)
        is_title = has_capitals or (is_terse and not is_terminated(title))
        is_known = found[index].kind == "heading"
        if (is_known or is_title) and (below.kind != "item" or scheme_at(below) != scheme):
            yield index, line._replace(level=SQUARE_LEVEL + scheme)


def _lines(text: str, found: list[Block]) -> Iterator[tuple[int, Block]]:
    """Each short line but the last that is not marked as a heading, as if it were one."""
    for index, block in enumerate(found[:-1]):
        is_unmarked = block.kind in RUNNING_TEXT or (block.kind == "heading" and not block.level)
        if is_unmarked and _is_short(block) and "\n" not in text[block.start : block.end]:
            yield index, _whole_line(text, block)


def _whole_line(text: str, block: Block) -> Block:
    """With its number, which a list's item is without."""
    before = text[max(0, block.start - _LONGEST) : block.start].rpartition("\n")[2].lstrip()
    return Block(block.start - len(before) * before[:1].isdigit(), block.end, "heading")


def _is_short(block: Block) -> bool:
    return block.end - block.start <= _LONGEST
