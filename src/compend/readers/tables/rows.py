"""From named cells to documents: one for each row, or one conversation for each group."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from compend.document import Document, Places, Turn
from compend.errors import BadRecord, InputError
from compend.readers.builder import single_spaced
from compend.readers.conversations.layouts import conversation_turns
from compend.readers.dates import AmbiguousDateError, day_comes_first, iso_date
from compend.readers.items import notify
from compend.readers.options import ReadOptions
from compend.readers.ratings import rating_of
from compend.readers.source import check_unicode, with_newlines
from compend.readers.tables.cells import cell_text
from compend.readers.tables.columns import MISSING, Cells, Columns, find_columns
from compend.text.characters import is_terminated

_SAMPLE_ROWS = 1000
_NO_GROUP = "(blank)"
_UNCLEAR_DATES = "dates that could have the day or the month first are left out. Use YYYY-MM-DD."


class Row(NamedTuple):
    number: int
    cells: Cells
    # What a line of CSV holds beyond the last column.
    extra: Sequence[str] = ()


class Table(NamedTuple):
    """The `known` rows settle what the columns mean: all of `rows`, or a stream's first ones."""

    name: str
    header: Sequence[str]
    known: Sequence[Row]
    rows: Iterable[Row | BadRecord]
    separator: str = ""

    def is_well_formed(self, row: Row) -> bool:
        return len(row.cells) == len(self.header) and not row.extra


def table_documents(table: Table, options: ReadOptions) -> Iterator[Document | BadRecord]:
    if not table.header:
        yield from (row for row in table.rows if isinstance(row, BadRecord))
        return
    if _is_timed(table) and not options.named_columns():
        segments = [
            {name: cell_text(cell) for name, cell in row.cells.items()} for row in table.known
        ]
        yield Document(id=table.name, turns=conversation_turns({"segments": segments}) or ())
        return
    columns = columns_of(table, options)
    reader = _RowReader(table, columns, options)
    conversations: dict[str | None, list[Turn]] = {}
    for row in table.rows:
        if isinstance(row, BadRecord):
            yield row
            continue
        try:
            row = reader.aligned(row)
            if columns.speaker:
                conversations.setdefault(reader.group(row), []).append(reader.turn(row))
            else:
                yield reader.document(row)
        except InputError as error:
            yield BadRecord(reader.id(row), f"row {row.number}: {error}")
    for group, turns in conversations.items():
        name = table.name if group is None else f"{table.name}:{group}"
        yield Document(id=name, group=group, turns=turns)
    for what, numbers in reader.left_out.items():
        more = f" and {len(numbers) - 1:,} more" * (len(numbers) > 1)
        notify(table.name, f"row {numbers[0]}{more}: {what}")


def columns_of(table: Table, options: ReadOptions) -> Columns:
    step = len(table.known) // _SAMPLE_ROWS + 1
    return find_columns(table.header, [row.cells for row in table.known[::step]], options)


def _is_timed(table: Table) -> bool:
    """Whether a table is a recognizer's segments, as in Whisper's TSV."""
    return (
        set(table.header) - {"speaker"} == {"start", "end", "text"}
        and table.rows is table.known
        and all(map(table.is_well_formed, table.known))
        and all(re.fullmatch(r"\d+(\.\d+)?", cell_text(row.cells["start"])) for row in table.known)
    )


def flattened(cells: Cells) -> Cells:
    """The fields of a nested object become columns, such as "review.text"."""
    flat: dict[str, object] = {}
    for name, cell in cells.items():
        if isinstance(cell, dict):
            flat.update((f"{name}.{inner}", value) for inner, value in cell.items())
        else:
            flat[name] = cell
    return flat


def header_of(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.cells))


def is_figure(text: str) -> bool:
    """A number, a date or a time."""
    return re.fullmatch(r"[-+\d.,:/T ]*\dZ?", text.strip()[:40]) is not None


class _RowReader:
    def __init__(self, table: Table, columns: Columns, options: ReadOptions) -> None:
        self.table = table
        self.columns = columns
        self.options = options
        self.day_first = day_comes_first(row.cells.get(columns.date or "") for row in table.known)
        # A well-formed row, which shows the columns that hold figures.
        self.model = next(filter(table.is_well_formed, table.known), Row(0, {}))
        self.left_out: dict[str, array[int]] = {}

    def aligned(self, row: Row) -> Row:
        """A row with too many cells either has strays, or a text split at unquoted separators."""
        if not row.extra:
            return row
        header = self.table.header
        cells = [*map(str, row.cells.values()), *row.extra]
        start = header.index(self.columns.text)
        end = start + len(row.extra) + 1
        fits_as_it_is = self._fits(cells[start + 1 : len(header)])
        fits_joined = self._fits(cells[end:])
        is_whole = is_terminated(cells[start]) and not cells[start + 1].startswith(" ")
        if fits_as_it_is and (is_whole or not fits_joined):
            self._leave_out(row, "cells beyond the last column are left out.")
            return row
        if fits_joined and (end == len(cells) or not fits_as_it_is or cells[start + 1][:1] == " "):
            cells[start:end] = [self.table.separator.join(cells[start:end])]
            return Row(row.number, dict(zip(header, cells, strict=True)))
        raise InputError(
            f"has more cells than the header's {len(header)}. "
            f"Put quotes around any cell that holds {self.table.separator.strip(' ')!r}."
        )

    def document(self, row: Row) -> Document:
        return Document(
            self._text(row),
            id=self._label(row, self.columns.id) or self._place(row),
            title=self._label(row, self.columns.title),
            date=self._date(row),
            rating=self._rating(row),
            group=self.group(row),
            places=Places("row", (0,), (row.number,)),
        )

    def turn(self, row: Row) -> Turn:
        speaker = self._label(row, self.columns.speaker)
        return Turn(self._text(row), speaker, Places("row", (0,), (row.number,)))

    def group(self, row: Row) -> str | None:
        return self.columns.group and (self._label(row, self.columns.group) or _NO_GROUP)

    def id(self, row: Row) -> str:
        try:
            return self._label(row, self.columns.id) or self._place(row)
        except InputError:
            return self._place(row)

    def _place(self, row: Row) -> str:
        return f"{self.table.name}:{row.number}"

    def _cell(self, row: Row, column: str) -> str:
        cell = row.cells.get(column)
        if isinstance(cell, list | dict):
            raise InputError(f"{column!r} holds several values, not one. Name another column.")
        return check_unicode(cell_text(cell), repr(column))

    def _label(self, row: Row, column: str | None) -> str | None:
        return column and (single_spaced(self._cell(row, column)) or None)

    def _text(self, row: Row) -> str:
        return with_newlines(self._cell(row, self.columns.text))

    def _fits(self, last_cells: list[str]) -> bool:
        """Whether a row's last cells have figures where a well-formed row has them."""
        model = list(map(str, self.model.cells.values()))
        pairs = zip(reversed(last_cells), reversed(model), strict=False)
        return all(is_figure(cell) == is_figure(usual) for cell, usual in pairs if cell and usual)

    def _leave_out(self, row: Row, what: str) -> None:
        self.left_out.setdefault(what, array("q")).append(row.number)

    def _date(self, row: Row) -> str | None:
        cell = self._label(row, self.columns.date)
        try:
            date = iso_date(cell, self.day_first) if cell else None
        except AmbiguousDateError:
            if self.options.date_column:
                raise
            self._leave_out(row, _UNCLEAR_DATES)
            return None
        if date is None and self.options.date_column:
            _refuse(cell, "a date. Write it as YYYY-MM-DD")
        return date

    def _rating(self, row: Row) -> float | None:
        cell = self._label(row, self.columns.rating)
        rating = rating_of(cell) if cell else None
        if rating is None and self.options.rating_column:
            _refuse(cell, "a rating. Write it as a number")
        return rating


def _refuse(cell: str | None, wanted: str) -> None:
    """A column that the caller named must hold what it was named for, or nothing."""
    if cell and cell.lower() not in MISSING:
        raise InputError(f"{cell[:80]!r} is not {wanted}.")
