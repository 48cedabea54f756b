"""Telling prose from the labels and figures that tables and drawings are full of."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from compend.readers.builder import Draft, single_spaced
from compend.readers.prose.lettering import number_or
from compend.text.characters import STOP, has_cjk, is_terminated

# No label or figure runs to so many words, so a text that does is prose even with no full stop.
_LONGEST_LABEL = 7
_TABLE = ("{*}table", "{*}tbl")  # in HTML and in Word
_CELL = ("{*}td", "{*}th", "{*}tc")
_SPANS = ("string(@colspan | */*[local-name()='gridSpan']/@*)", "string(@rowspan)")
_WIDEST_MERGED = 100  # columns; merging past these is ignored, which keeps the time linear

D = TypeVar("D", bound=Draft)


def holds_sentence(text: str) -> bool:
    opening = text[:400]
    words = len(opening) // 3 if has_cjk(opening) else len(re.findall(r"[^\W\d]\S*", opening))
    if words > _LONGEST_LABEL or (words > 1 and is_terminated(text)):
        return True
    return words > 4 and STOP.search(opening) is not None


def with_rows(drafts: list[D], kinds: Collection[str]) -> list[D]:
    """Join the labels of each row of a table into one block.

    A label is a draft of one of these `kinds`, in a cell that holds no sentence. A table of data
    has at least two rows of several labels. Other labels are menus or layout, and are left out.
    """
    in_cells = [draft for draft in drafts if draft.cell is not None and draft.kind != "code"]
    prose = {draft.cell for draft in in_cells if holds_sentence(draft.text)}
    labels = [draft for draft in in_cells if draft.cell not in prose and draft.kind in kinds]
    tables: dict[Any, dict[Any, list[D]]] = defaultdict(dict)
    for label in labels:
        row = _around(label.cell, "{*}tr")
        tables[_around(row, *_TABLE)].setdefault(row, []).append(label)
    replaced: dict[D, D | None] = dict.fromkeys(labels)
    for table, rows in tables.items():
        data = list(filter(_is_data, rows.values()))
        if len(data) > 1 and table.get("role") != "presentation":
            columns = _columns(table)
            for row in data:
                replaced[row[0]] = row[0].as_listing("table", _row_text(row, columns))
    return [kept for draft in drafts if (kept := replaced.get(draft, draft))]


def row_of(cells: Iterable[str]) -> str:
    return single_spaced(" | ".join(map(with_bars_escaped, cells)))


def with_bars_escaped(cell: str) -> str:
    """A bar among a cell's words, as in "str | None", would seem to end the cell."""
    return re.sub(r"(?<![^\s>])\|(?![^\s<])", r"\\|", cell)


def _around(element: Any, *tags: str) -> Any:
    return next(element.iterancestors(*tags), element)


def _own(holder: Any, tags: Collection[str], holder_tags: Collection[str]) -> list[Any]:
    """A table's rows or a row's cells, without those of a table inside it."""
    return [part for part in holder.iter(*tags) if _around(part, *holder_tags) is holder]


def _is_data(labels: list[D]) -> bool:
    is_menu = 2 * sum(label.is_link for label in labels) > len(labels)
    return labels[0].cell is not labels[-1].cell and not is_menu


def _columns(table: Any) -> dict[Any, int]:
    """The column of each cell, allowing for those that are merged across or down."""
    columns = {}
    free_from: dict[int, int] = {}  # for each column, the first row that no cell reaches into
    for number, row in enumerate(_own(table, ["{*}tr"], _TABLE)):
        column = 0
        for cell in _own(row, _CELL, ["{*}tr"]):
            while free_from.get(column, 0) > number:
                column += 1
            columns[cell] = column
            across, down = (number_or(cell.xpath(span), 1) for span in _SPANS)
            free_from |= dict.fromkeys(range(_WIDEST_MERGED)[column:][:across], number + down)
            column += 1
    return columns


def _row_text(labels: list[D], columns: dict[Any, int]) -> str:
    """An empty cell keeps its place, so that the next is not read under the wrong heading."""
    cells = [""] * (max(columns[label.cell] for label in labels) + 1)
    for label in labels:
        cells[columns[label.cell]] += f" {label.letter}{label.text}"
    return row_of(cells)
