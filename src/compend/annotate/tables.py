"""Which rows make up each table, and which of them name its columns or head a part of it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from compend.arrays import Bools
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.cells import cells_of

_FIGURE = r"\W*(?!(?:19|20)\d\d\W*$)\d[\d.,]*\W*"  # but a year may name a column
_TALLEST_HEADER = 4  # rows


class Table(NamedTuple):
    """Indices of sentences."""

    header: range
    body: range
    labels: tuple[int, ...]  # lines in the body that head the rows below them


@kept_on_analysis
def tables_in(analysis: Analysis) -> list[Table]:
    return [_table(analysis, rows) for rows in _stretches(analysis)]


@kept_on_analysis
def announces_listing(analysis: Analysis) -> Bools:
    """Whether each sentence ends in a colon, and has code or a table after it."""
    announces = np.append((analysis.is_listing & ~analysis.opens_document)[1:], False)
    for index in announces.nonzero()[0].tolist():
        announces[index] = analysis.texts[index][-1] in ":：" and not analysis.is_listing[index]
    return announces


def _stretches(analysis: Analysis) -> Iterator[range]:
    first = last = -1
    for row in np.flatnonzero(analysis.block == "table").tolist():
        if first < 0 or not _carries_on(analysis, last, row):
            if first >= 0:
                yield range(first, last + 1)
            first = row
        last = row
    if first >= 0:
        yield range(first, last + 1)


def _carries_on(analysis: Analysis, last: int, row: int) -> bool:
    """Whether a row is in the same table as the last one before it."""
    if analysis.source(last) is not analysis.source(row) or _is_ruled_off(analysis, row):
        return False
    if row == last + 1:
        if _is_set_apart(analysis, row) or _changes_width(analysis, row):
            return False
        # Words between two rows of figures name the columns of another table.
        near = [cells_of(text)[1:] for text in analysis.texts[last : row + 2]]
        shapes = [{bool(re.match(_FIGURE + r"\w*$", cell)) for cell in cells} for cells in near]
        return shapes != [{True}, {False}, {True}] or not all(map(_is_wordy, near[1]))
    # A row of figures names no columns, so the one line before it is a label within the table.
    before, cells = cells_of(analysis.texts[last]), cells_of(analysis.texts[row])
    has_figures = len(cells) == len(before) > 1 and re.fullmatch(_FIGURE, cells[-1]) is not None
    return row == last + 2 and has_figures and not analysis.is_heading[last + 1]


def _is_set_apart(analysis: Analysis, row: int) -> bool:
    """Whether a blank line comes before it, among rows that have none between them."""
    if row < 2 or analysis.block[row - 2] != "table":
        return False
    text, spans = analysis.source(row).text, analysis.spans[row - 2 : row + 1]
    gaps = (text[above.end : below.start] for above, below in pairwise(spans))
    earlier, own = (re.search(r"\n\s*\n", gap) is not None for gap in gaps)
    return own and not earlier and analysis.source(row - 2) is analysis.source(row)


def _changes_width(analysis: Analysis, row: int) -> bool:
    """Whether it could name columns, and a steady number of cells gives way to another at it.

    One row that is wider or narrower than its neighbours only has cells that are merged or lost.
    """
    if row < 2 or (analysis.block[row - 2 : row + 2] == "table").sum() < 4:
        return False
    rows = [cells_of(text) for text in analysis.texts[row - 2 : row + 2]]
    first, before, own, after = map(len, rows)
    has_figures = any(re.fullmatch(_FIGURE, cell) for cell in rows[2])
    is_body_above = bool(rows[1][0])  # a row with no name may be the last line of a header
    return (
        first == before != own == after
        and min(before, own) > 1
        and is_body_above
        and not has_figures
    )


def _is_wordy(cell: str) -> bool:
    """A dash or "n/a" only stands for a missing figure."""
    return sum(map(str.isalnum, cell)) > 2


def _is_ruled_off(analysis: Analysis, row: int) -> bool:
    """Whether a line such as "|---|---|" follows it."""
    end = analysis.spans[row].end
    return re.match(r"[ |\r]*\n[ |:]*--", analysis.source(row).text[end : end + 20]) is not None


def _table(analysis: Analysis, rows: range) -> Table:
    """A header goes on for as long as the corner above the rows' names is empty, or a unit."""
    height = 1
    for row in rows[1:_TALLEST_HEADER]:
        name, *others = cells_of(analysis.texts[row])
        is_unit = re.fullmatch(r"[| ]*[(（].*[a-z円].*[)）][| ]*", analysis.texts[row]) is not None
        if (name and not is_unit) or any(re.fullmatch(_FIGURE, cell) for cell in others):
            break
        height += 1
    labels = (row for row in rows[height:] if _is_label(analysis, row))
    return Table(rows[:height], rows[height:], tuple(labels))


def _is_label(analysis: Analysis, row: int) -> bool:
    name, *others = cells_of(analysis.texts[row])
    if analysis.block[row] != "table" or not any(others):
        return True
    return name.endswith(":") and all(cell[:1] in "(" for cell in others)  # "(In millions)"
