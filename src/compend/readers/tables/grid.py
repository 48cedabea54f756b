"""Finding the table in a grid of cells, which may have a title above it or no header at all."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from compend.readers import limits
from compend.readers.options import ReadOptions
from compend.readers.tables.columns import TOP_ROWS, known_names
from compend.readers.tables.rows import Row, Table, cell_text

_DATA = re.compile(r"[-+\d.,:/ ]*\d|.*[.!。！]|(\S+ ){8}.*[^?:)]", re.DOTALL)


def grid_table(
    name: str, grid: Iterable[Sequence[object]], options: ReadOptions, separator: str = ""
) -> Table:
    """Rows are numbered as a spreadsheet shows them. `separator` is that of a CSV file."""
    filled = ((number, cells) for number, cells in enumerate(grid, 1) if _count(cells))
    top = list(islice(filled, TOP_ROWS))
    if not top:
        return Table(name, (), (), ())
    at = _header_index([cells for _, cells in top], options)
    names = [""] * max(len(cells) for _, cells in top) if at is None else top[at][1]
    header = _distinct(names)
    rows: list[Row] = []
    cell_count = 0
    for number, cells in chain(top[0 if at is None else at + 1 :], filled):
        # Files that were joined end to end repeat their header.
        if cells == names and len(names) > 1:
            continue
        overflow = ""
        if len(cells) > len(header):
            cells = _rejoined([cell_text(cell) for cell in cells], len(header), separator)
            overflow = separator.join(["", *cells[len(header) :]]).rstrip(separator + " ")
        rows.append(Row(number, dict(zip(header, cells, strict=False)), overflow))
        cell_count += len(cells)
        limits.ROWS.check(len(rows))
        limits.CELLS.check(cell_count)
    return Table(name, header, rows, rows)


def _count(cells: Sequence[object]) -> int:
    return sum(not isinstance(cell, str) or bool(cell.strip()) for cell in cells)


def _header_index(top: list[Sequence[object]], options: ReadOptions) -> int | None:
    counts = [_count(cells) for cells in top]
    known = [known_names(cells, options) for cells in top]
    usual_count = max(Counter(counts).items(), key=lambda item: (item[1], item[0]))[0]
    first_full = next(i for i, count in enumerate(counts) if count >= usual_count)
    # Further down, one usual name may be a mere value: a row whose "type" is "comment".
    named = [i for i in range(len(top)) if known[i] > (i > first_full and counts[i] > 1)]
    if wide := [i for i in named if counts[i] > 1]:
        return max(wide, key=lambda i: (known[i], counts[i]))
    is_labels = not any(_is_data(cell) for cell in top[first_full])
    if named and not (is_labels and usual_count > 1):
        return named[0]
    return first_full if is_labels else None


def _is_data(cell: object) -> bool:
    """A number, a date, a sentence, or what follows a comma in one."""
    text = cell_text(cell)
    return text.startswith(" ") or _DATA.fullmatch(text.strip()[-300:]) is not None


def _distinct(names: Sequence[object]) -> list[str]:
    """A column with no name, or with one already taken, goes by its number."""
    header: dict[str, None] = {}
    for number, cell in enumerate(names, 1):
        name = cell_text(cell).strip() or str(number)
        while name in header:
            name = f"{name} {number}"
        header[name] = None
    return list(header)


def _rejoined(cells: list[str], width: int, separator: str) -> list[str]:
    """Undo the splits at unquoted commas in prose, known by the space that follows them."""
    starts = [i for i, cell in enumerate(cells) if i == 0 or not cell.startswith(" ")]
    if len(starts) != width:
        return cells
    ends = [*starts[1:], len(cells)]
    return [separator.join(cells[start:end]) for start, end in zip(starts, ends, strict=True)]
