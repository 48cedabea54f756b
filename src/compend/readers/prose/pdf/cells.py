"""Gathering the runs of a page into cells that stand side by side, which may be a table's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from compend.attributes import cached_property
from compend.readers.builder import run_together
from compend.readers.grouping import chained
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.pdf.columns import level_rows, whole_lines
from compend.readers.prose.pdf.lines import Line
from compend.readers.prose.pdf.paragraphs import Body
from compend.text.characters import is_unspaced
from compend.text.numbering import BULLET, is_mark

LEADER = re.compile(r" ?(?:[.·…・･‥．] ?){5,}+")
_ONLY_LEADER = "…"
AMOUNT = re.compile(r"[^\w]*\d[\W\d]*|[—–-]")
_SIGN_BEFORE, _SIGN_AFTER = re.compile("[$€£¥]"), re.compile(r"\)?%|\)")
_MOST_LINES_IN_A_LABEL = 6
_MOST_LINES_IN_A_CELL = 150
LONGEST_LABEL = 200


@dataclass(eq=False)
class Cell:
    runs: list[Line]

    @cached_property
    def left(self) -> float:
        return min(run.left for run in self.runs)

    @cached_property
    def right(self) -> float:
        return max(run.right for run in self.runs)

    @cached_property
    def text(self) -> str:
        text = run_together([line.text for line in whole_lines(self.runs)])
        return LEADER.sub(" ", text).strip() or _ONLY_LEADER

    @cached_property
    def is_label(self) -> bool:
        """Whether it holds no sentence, nor a line from the middle of one."""
        text = self.text
        is_middle = text[0].islower() and text.count(" ") > 5
        return not (is_middle or len(text) > LONGEST_LABEL or holds_sentence(text))


# A row has several cells. What stands by itself is a row of one.
Row = list[Cell]


def tagged_rows(runs: list[Line]) -> Iterator[Row]:
    cells = map(Cell, chained(runs, lambda cell, run: run.tag.cell == cell[0].tag.cell))
    yield from chained(cells, lambda row, cell: cell.runs[0].tag.row == row[0].runs[0].tag.row)


def drawn_rows(runs: list[Line], body: Body) -> Iterator[Row]:
    """A row is drawn cell by cell: the pen goes down a cell, and then up and to the right."""
    loose: list[Line] = []
    at = 0
    while at < len(runs):
        count = 0 if body.is_code(runs[at]) else _first_cell(loose, runs[at])
        if not count:
            loose.append(runs[at])
            at += 1
            continue
        yield from ([Cell([run])] for run in loose[:-count])
        row, loose = [Cell(loose[-count:])], []
        top, bottom = row[0].runs[0].depth, row[0].runs[-1].depth
        while at < len(runs) and _is_beside(runs[at], row[-1].right, top, bottom):
            end = at + 1
            while end < len(runs) and _is_under(runs[end - 1], runs[end], row[-1].right, bottom):
                end += 1
            row.append(Cell(runs[at:end]))
            top, bottom, at = min(top, runs[at].depth), max(bottom, runs[end - 1].depth), end
        yield from map(_with_signs_joined, _unstacked(row))
    yield from ([Cell([run])] for run in loose)


def _first_cell(loose: list[Line], run: Line) -> int:
    """How many of the last runs are a cell on the left of this one."""
    count = 0
    for before in reversed(loose):
        wraps = count and loose[-count].text[0].islower() and _is_under(before, loose[-count])
        is_above = before.depth < run.depth - 0.6 * run.size
        if before.right > run.left + 1 or (is_above and not wraps):
            break
        if (count := count + 1) > _MOST_LINES_IN_A_CELL:
            return 0
    if not count or not _is_beside(run, loose[-1].right, loose[-count].depth, loose[-1].depth):
        return 0
    is_column = count > _MOST_LINES_IN_A_LABEL and holds_sentence(Cell(loose[-count:]).text)
    return 0 if is_column else count


def _is_beside(run: Line, edge: float, top: float, bottom: float) -> bool:
    return run.left >= edge - 1 and top - 4 * run.size < run.depth < bottom + 0.7 * run.size


def _is_under(last: Line, run: Line, edge: float = -inf, bottom: float = -inf) -> bool:
    """Whether a run goes on down a cell, which starts at `edge` in a row that ends at `bottom`."""
    is_next = last.depth + 0.6 * run.size < run.depth < max(last.depth + 2 * run.size, bottom + 1)
    return is_next and edge - 1 <= run.left < last.right and run.right > last.left


def _unstacked(row: Row) -> Iterator[Row]:
    """A table that is drawn column by column looks like one row, with figures one over another."""
    if not any(sum(bool(AMOUNT.fullmatch(run.text)) for run in cell.runs) > 2 for cell in row):
        yield row
        return
    levels = level_rows(run for cell in row for run in cell.runs)
    if not all(cell.is_label or cell.right - cell.left < 15 * levels[0][0].size for cell in row):
        yield row
        return
    for level in levels:
        yield [Cell([run]) for run in sorted(level, key=lambda run: run.left)]


def _with_signs_joined(row: Row) -> Row:
    """An item's number, a currency's sign or a letter of a spaced-out word is not a cell."""

    def belongs(cells: list[Cell], cell: Cell) -> bool:
        last, text = cells[-1].text, cell.text
        if _SIGN_BEFORE.fullmatch(last) or _SIGN_AFTER.fullmatch(text) or text == _ONLY_LEADER:
            return True
        if len(last) == len(text) == 1 and is_unspaced(last) and not text.isdigit():
            return True
        is_marked = BULLET.fullmatch(last) or (cells[-1] is row[0] and is_mark(last))
        return bool(is_marked) and not AMOUNT.fullmatch(text)

    groups = [row] if _is_justified(row) else chained(row, belongs)
    return [Cell([run for cell in group for run in cell.runs]) for group in groups]


def _is_justified(row: Row) -> bool:
    """Whether these are the words of a sentence, spread evenly to fill their line."""
    if len(row) < 4 or 2 * sum(cell.text[0].islower() for cell in row) < len(row):
        return False
    gaps = [b.left - a.right for a, b in pairwise(row)]
    return max(gaps) < 1.25 * min(gaps) and all(len(cell.runs) == 1 for cell in row)
