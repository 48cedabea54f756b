"""From named cells to documents: one for each row, or one conversation for each group."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from compend.document import Document, Places, Turn
from compend.errors import InputError
from compend.readers.builder import ends_sentence, tidy
from compend.readers.dates import day_comes_first, iso_date
from compend.readers.items import BadRecord
from compend.readers.options import ReadOptions
from compend.readers.ratings import rating_of
from compend.readers.source import check_unicode, with_newlines
from compend.readers.tables.columns import Columns, find_columns

_SAMPLE_ROWS = 1000
_NO_GROUP = "(blank)"
_MISSING = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")


class Row(NamedTuple):
    number: int
    cells: Mapping[str, object]
    # What a line of CSV holds beyond the last column, separators included.
    overflow: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    """`known` rows settle what the columns mean. They are all of `rows`, unless those stream."""

    name: str
    header: Sequence[str]
    known: Sequence[Row]
    rows: Iterable[Row | BadRecord]


def table_documents(table: Table, options: ReadOptions) -> Iterator[Document | BadRecord]:
    if not table.header:
        yield from (row for row in table.rows if isinstance(row, BadRecord))
        return
    step = len(table.known) // _SAMPLE_ROWS + 1
    columns = find_columns(table.header, [row.cells for row in table.known[::step]], options)
    day_first = day_comes_first(row.cells.get(columns.date or "") for row in table.known)
    reader = _RowReader(table, columns, options, day_first)
    conversations: dict[str | None, list[Turn]] = {}
    for row in table.rows:
        if isinstance(row, BadRecord):
            yield row
            continue
        try:
            if columns.speaker:
                conversations.setdefault(reader.group(row), []).append(reader.turn(row))
            else:
                yield reader.document(row)
        except InputError as error:
            yield BadRecord(reader.id(row), f"row {row.number}: {error}")
    for group, turns in conversations.items():
        name = table.name if group is None else f"{table.name}:{group}"
        yield Document(id=name, group=group, turns=turns)


def flattened(cells: Mapping[str, object]) -> Mapping[str, object]:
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


def cell_text(cell: object) -> str:
    """A cell as its spreadsheet shows it, so that the id 7 is not "7.0"."""
    if isinstance(cell, float):
        return "" if cell != cell else str(cell).removesuffix(".0")
    if isinstance(cell, bytes):
        return cell.decode(errors="surrogateescape")
    return "" if cell is None else str(cell)


@dataclass(frozen=True, slots=True)
class _RowReader:
    table: Table
    columns: Columns
    options: ReadOptions
    day_first: bool | None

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
        return column and (tidy(self._cell(row, column)) or None)

    def _text(self, row: Row) -> str:
        text = with_newlines(self._cell(row, self.columns.text))
        # After a whole sentence, a cell under no heading is a stray note and not more text.
        if not row.overflow or ends_sentence(text):
            return text
        if self.columns.text == self.table.header[-1]:
            return text + row.overflow
        raise InputError(
            f"has more cells than the header's {len(self.table.header)}. "
            f"Put quotes around any cell that holds {row.overflow[0]!r}."
        )

    def _date(self, row: Row) -> str | None:
        cell = self._label(row, self.columns.date)
        date = iso_date(cell, self.day_first) if cell else None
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
    if cell and cell.lower() not in _MISSING:
        raise InputError(f"{cell[:80]!r} is not {wanted}.")
