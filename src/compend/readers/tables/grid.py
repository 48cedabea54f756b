"""Finding the table in a grid of cells, which may have a title above it or no header at all."""

from collections.abc import Iterable
from itertools import chain, islice, pairwise
from statistics import multimode
from typing import Any, NamedTuple

from compend.readers import limits
from compend.readers.options import ReadOptions
from compend.readers.tables.cells import cell_text
from compend.readers.tables.columns import TOP_ROWS, known_names
from compend.readers.tables.rows import Row, Table, is_figure
from compend.text.characters import has_cjk, is_terminated

GridRow = list[Any]  # a row's cells, from left to right


class Sheet(NamedTuple):
    """`merged` has the first row, the last row and the first column of each merged cell."""

    name: str
    is_visible: bool
    cells: list[GridRow]
    merged: list[tuple[int, int, int]]


def grid_table(
    name: str, grid: Iterable[GridRow], options: ReadOptions, separator: str = ""
) -> Table:
    """Rows are numbered as a spreadsheet shows them. `separator` is that of a CSV file."""
    filled = ((number, cells) for number, cells in enumerate(grid, 1) if _count(cells))
    top = list(islice(filled, TOP_ROWS))
    if not top:
        return Table(name, (), (), ())
    at = _header_index([cells for _, cells in top], options)
    if at is None:
        names = [""] * max(len(_rejoined(cells, separator)) for _, cells in top)
    else:
        names = top[at][1]
    header = _distinct(names)
    rows: list[Row] = []
    cell_count = 0
    for number, cells in chain(top[0 if at is None else at + 1 :], filled):
        # Files that were joined end to end repeat their header.
        if cells == names and len(names) > 1:
            continue
        if len(cells) > len(header) and len(joined := _rejoined(cells, separator)) == len(header):
            cells = joined
        extra = cells[len(header) :]
        named = dict(zip(header, cells, strict=False))
        rows.append(Row(number, named, extra if _count(extra) else ()))
        cell_count += len(cells)
        limits.ROWS.check(len(rows))
        limits.CELLS.check(cell_count)
    return Table(name, header, rows, rows, separator)


def usual_width(widths: list[int]) -> int:
    """Of widths that are equally common, the greatest."""
    return max(multimode(widths))


def _count(cells: GridRow) -> int:
    return sum(not isinstance(cell, str) or bool(cell.strip()) for cell in cells)


def _header_index(top: list[GridRow], options: ReadOptions) -> int | None:
    counts = [_count(cells) for cells in top]
    known = [known_names(cells, options) for cells in top]
    usual_count = usual_width(counts)
    first_full = next(i for i, count in enumerate(counts) if count >= usual_count)
    # Further down, one usual name may be a mere value: a row whose "type" is "comment".
    named = [i for i in range(len(top)) if known[i] > (i > first_full and counts[i] > 1)]
    if wide := [i for i in named if counts[i] > 1]:
        return max(wide, key=lambda i: (known[i], counts[i]))
    is_labels = _are_labels(top[first_full], top[first_full + 1 :])
    if named and not (is_labels and usual_count > 1):
        return named[0]
    return first_full if is_labels else None


def _are_labels(cells: GridRow, below: list[GridRow]) -> bool:
    """Whether a row with no known name in it heads the rows below. In doubt, it is kept as data."""
    texts = [cell_text(cell) for cell in cells]
    if any(text.startswith(" ") or is_figure(text) for text in texts):
        return False
    columns = [[cell_text(row[i]) for row in below if i < len(row)] for i in range(len(texts))]
    if any(all(map(is_figure, filter(None, column))) for column in columns if any(column)):
        return True
    return all(_is_label(text.strip(), column) for text, column in zip(texts, columns, strict=True))


def _is_label(text: str, column: list[str]) -> bool:
    if not text or text.endswith(("?", ":", "？", "：")):
        return True
    if is_terminated(text) or text in column:
        return False
    words = len(text) / 8 if has_cjk(text) else len(text.split())
    return words <= (5 if 2 * sum(map(is_terminated, column)) > len(column) else 1)


def _distinct(names: GridRow) -> list[str]:
    """A column with no name, or with one already taken, goes by its number."""
    header: dict[str, None] = {}
    for number, cell in enumerate(names, 1):
        name = cell_text(cell).strip() or str(number)
        while name in header:
            name = f"{name} {number}"
        header[name] = None
    return list(header)


def _rejoined(cells: GridRow, separator: str) -> GridRow:
    """Undo the splits at unquoted commas in prose, known by the space that follows them."""
    if not separator:
        return cells
    starts = [i for i, cell in enumerate(cells) if i == 0 or not cell.startswith(" ")]
    return [separator.join(cells[start:end]) for start, end in pairwise([*starts, None])]
