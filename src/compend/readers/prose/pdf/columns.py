"""The order of a page's lines: as they were drawn, unless that plainly cuts across columns."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from compend.readers.grouping import chained, commonest
from compend.readers.prose.pdf.lines import WORD, Line
from compend.readers.prose.pdf.words import space_at
from compend.text.characters import STOP, is_terminated
from compend.text.numbering import BULLET, is_heading_number, is_mark

_MOST_COLUMNS = 6
_MOST_SWEEPS = 100  # a page with more is a map or a chart
WIDEST_GAP = 80  # in spaces
# A number in brackets that stands alone is a formula's.
_LIST_MARK = re.compile(rf"{BULLET.pattern}|(?:\d{{1,2}}|[a-z])\.")


def in_reading_order(lines: list[Line]) -> list[Line]:
    # The stretches in which the pen moves steadily down the page.
    sweeps = chained(
        _with_marks_placed(lines),
        lambda sweep, line: -1.5 < (line.depth - sweep[-1].depth) / line.size < 3.5,
    )
    ordered: list[Line] = []
    for sweep in sweeps:
        at = _place_of(sweep, ordered) if len(sweeps) < _MOST_SWEEPS else len(ordered)
        ordered[at:at] = _by_column(sweep, _MOST_COLUMNS)
    return _left_column_first(ordered)


def _with_marks_placed(lines: list[Line]) -> list[Line]:
    """A list's bullets or numbers may all be drawn before its items, or after them."""
    strays = [
        mark
        for mark, following in zip(lines, lines[1:] + lines[-1:], strict=True)
        if _LIST_MARK.fullmatch(mark.text) and (mark is following or not are_level(mark, following))
    ]
    marks: dict[Line, Line] = {}
    for mark in strays if len(strays) < _MOST_SWEEPS else ():
        level = [line for line in lines if are_level(mark, line) and line is not mark]
        near = [line for line in level if -2 * mark.size < line.right - mark.left < mark.width]
        items = [line for line in level if 0 <= line.left - mark.right < 2 * mark.size]
        # What follows other words closely is the end of their line, or a cell.
        if items and not near and WORD.search(items[0].text):
            marks[items[0]] = mark
    placed = set(marks.values())
    return [
        each for line in lines if line not in placed for each in (marks.get(line), line) if each
    ]


def _place_of(sweep: list[Line], earlier: list[Line]) -> int:
    """A heading or a frame of text may be drawn after the lines that stand right under it."""
    left, right = min(line.left for line in sweep), max(line.right for line in sweep)
    last = sweep[-1]
    is_heading = len(sweep) < 4 and not is_terminated(last.text) and not sweep[0].text[0].islower()
    for at, line in enumerate(earlier):
        if 0.6 * last.size < line.depth - last.depth < 4 * last.size and _is_wide(line):
            overlap = min(right, line.right) - max(left, line.left)
            is_no_wider = line.width < 1.3 * (right - left)
            if overlap > 0.8 * min(line.width, right - left) and (is_heading or is_no_wider):
                # It does not belong in the middle of a paragraph that it stands beside or over.
                is_free = (
                    not at or not -last.size < line.depth - earlier[at - 1].depth < 1.8 * line.size
                )
                return at if is_free else len(earlier)
    return len(earlier)


def whole_lines(runs: Iterable[Line]) -> Iterator[Line]:
    """Join the runs that a wide space parted within one column."""
    return map(_joined, chained(runs, lambda row, run: _is_next(row[-1], run)))


def _is_next(last: Line, run: Line) -> bool:
    small, large = sorted((last.size, run.size))
    is_unrelated = large > 1.3 * small and run.left - last.right > 4 * large
    return are_level(last, run) and run.left > last.left and not is_unrelated


def are_level(a: Line, b: Line) -> bool:
    return abs(a.depth - b.depth) < 0.6 * max(a.size, b.size)


def level_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that are level with each other, from the top down."""
    downwards = sorted(lines, key=attrgetter("depth"))
    return chained(downwards, lambda row, line: are_level(row[0], line))


def row_text(row: list[Line]) -> str:
    row = sorted(row, key=lambda line: line.left)
    return row[0].text + "".join(
        (" " if _are_cells(a, b) or is_heading_number(a.text) else space_at(a.text, b.text))
        + b.text
        for a, b in pairwise(row)
    )


def _are_cells(a: Line, b: Line) -> bool:
    """Whether more parts two runs than justifying would."""
    return b.left - a.right > 2 * a.size


def _joined(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    size = usual_size(row)
    main = max((line for line in row if line.size == size), key=attrgetter("width"))
    worded = [line for line in row if not is_mark(line.text)] or row
    return main._replace(
        text=_spaced_text(row) if all(line.font.is_fixed for line in row) else row_text(row),
        opening=worded[0].opening,
        fonts=frozenset().union(*(line.fonts for line in worded)),
        left=row[0].left,
        right=row[-1].right,
        # The first gap may follow an item's number.
        has_gaps=any(
            _are_cells(a, b) and (a is not row[0] or len(a.text) > 6) for a, b in pairwise(row)
        ),
    )


def _spaced_text(row: list[Line]) -> str:
    """In type of fixed pitch, a gap is so many spaces."""
    pitch = max(row[0].width / len(row[0].text), 0.4 * row[0].size)
    gaps = (min(max(1, round((b.left - a.right) / pitch)), WIDEST_GAP) for a, b in pairwise(row))
    return row[0].text + "".join(
        " " * gap + run.text for gap, run in zip(gaps, row[1:], strict=True)
    )


def usual_size(lines: Iterable[Line]) -> float:
    """The size of type that takes up the most room."""
    return commonest(((line.size, round(line.width)) for line in lines), 0.0)


def _by_column(lines: list[Line], columns: int) -> list[Line]:
    """Each column in turn, between the lines that span them."""
    wide = list(filter(_is_wide, lines))
    if columns < 2 or (gutter := _gutter(wide)) is None or not _is_drawn_across(wide, gutter):
        return lines
    if not _are_columns_of_prose(wide, gutter):
        return lines
    spanning = sorted(line.depth for line in lines if line.left < gutter < line.right)
    parts: dict[tuple[int, bool], list[Line]] = defaultdict(list)
    for line in lines:
        band = bisect_right(spanning, line.depth + line.size / 2)
        spans = band > 0 and line.depth - spanning[band - 1] < line.size / 2
        parts[2 * band - spans, line.left > gutter and not spans].append(line)
    return [line for key in sorted(parts) for line in _by_column(parts[key], columns - 1)]


def _gutter(wide: list[Line]) -> float | None:
    """The first place with a column of prose on its right, and another beside it on its left."""
    for left, count in sorted(Counter(round(line.left) for line in wide).most_common(8)):
        depths = [line.depth for line in wide if round(line.left) == left]
        top, bottom = min(depths) - 5, max(depths) + 5
        beside = [line for line in wide if line.left < left - 2 and top < line.depth < bottom]
        clear = sum(line.right < left - 2 for line in beside)
        if min(count, clear) >= 2 and clear > len(beside) / 2:
            return left - 2
    return None


def _is_wide(line: Line) -> bool:
    return line.width > 7 * line.size


def _is_drawn_across(wide: list[Line], gutter: float) -> bool:
    """Whether most rows are drawn from one column straight on into the next."""
    crossings = sum(
        a.right < gutter < b.left and abs(a.depth - b.depth) < 1.5 * a.size
        for a, b in pairwise(wide)
    )
    left = sum(line.right < gutter for line in wide)
    right = sum(0 < line.left - gutter < 3 * line.size for line in wide)
    return crossings >= max(2, min(left, right) / 2)


def _are_columns_of_prose(wide: list[Line], gutter: float) -> bool:
    """Whether sentences run down both sides, as they do not from one row of a table to the next."""
    left = [line for line in wide if line.right < gutter]
    right = [line for line in wide if line.left > gutter]
    return all(
        3 * sum(map(_runs_on, side, side[1:])) >= len(side) - 1
        and any(STOP.search(line.text) for line in side)
        for side in (left, right)
    )


def _runs_on(last: Line, line: Line) -> bool:
    is_uncased = line.text[0].isalpha() and not line.text[0].isupper()
    return is_uncased and not is_terminated(last.text) and last.width > 0.7 * line.width


def _left_column_first(lines: list[Line]) -> list[Line]:
    """Mend a right column that is drawn just before the left one that it goes on from."""
    if (gutter := _gutter(list(filter(_is_wide, lines)))) is None:
        return lines
    sides = [
        list(side)
        for _, side in groupby(lines, lambda line: (line.right < gutter, line.left > gutter))
    ]
    for at, (right, left) in enumerate(pairwise(sides)):
        start, end = right[0], left[-1]
        is_beside = end.right < gutter < start.left and abs(start.depth - left[0].depth) < end.size
        goes_on = start.text[0].islower() and not is_terminated(end.text)
        is_done = is_terminated(end.text) and left[0].text[0].isupper() and start.text[0].isupper()
        if is_beside and start.size == end.size and (goes_on or is_done):
            sides[at : at + 2] = left, right
            break
    return [line for side in sides for line in side]
