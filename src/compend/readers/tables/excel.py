"""Excel and OpenDocument spreadsheets."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.items import BadRecord, notify
from compend.readers.office import damage_reported, open_zip, unpacked
from compend.readers.source import ZIP, Source, password_protected
from compend.readers.tables.columns import names_text
from compend.readers.tables.grid import grid_table
from compend.readers.tables.rows import Table, columns_of, table_documents

# A cell's address, unless the cell is empty and there only for its formatting.
_ADDRESS = re.compile(rb'\sr="([A-Z]{1,3})(\d{1,7})"[^<>/]{0,99}>')
_SHARED_STRING = re.compile(rb't="s"[^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,9})<')


def read_excel(source: Source) -> Iterator[Document | BadRecord]:
    with damage_reported("spreadsheet"):
        sheets = [sheet for sheet in _sheets(source) if sheet.table.known]
    # Beside the data, a workbook often has a cover or a sheet of totals.
    shown = [sheet for sheet in sheets if sheet.is_visible]
    named = [sheet for sheet in shown if names_text(sheet.table.header, source.options)]
    names = {name for sheet in named for name in sheet.table.header if not name.isdigit()}
    alike = [
        sheet
        for sheet in shown
        if sheet in named or (len(names & set(sheet.table.header)) > 1 and _has_text(sheet, source))
    ]
    chosen = alike or [sheet for sheet in shown if _has_text(sheet, source)] or shown
    for sheet in sheets:
        if sheet in chosen:
            table = sheet.table if len(chosen) > 1 else replace(sheet.table, name=source.name)
            yield from table_documents(table, source.options)
        else:
            cause = "has no column of text like the others" if sheet.is_visible else "is hidden"
            notify(source.name, f"the sheet {sheet.name!r} {cause}, and is left out.")


@dataclass(frozen=True, slots=True, eq=False)
class _Sheet:
    name: str
    is_visible: bool
    table: Table


def _has_text(sheet: _Sheet, source: Source) -> bool:
    try:
        columns_of(sheet.table, source.options)
    except InputError:
        return False
    return True


def _sheets(source: Source) -> Iterator[_Sheet]:
    import python_calamine as calamine

    if source.data.startswith(ZIP):
        _check_extent(source.data)
    try:
        workbook = calamine.load_workbook(io.BytesIO(source.data))
    except calamine.PasswordError:
        raise password_protected() from None
    cell_count = 0
    for about in workbook.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            last_row, last_column = sheet.end or (0, 0)
            limits.CELLS.check(cell_count := cell_count + (last_row + 1) * (last_column + 1))
            cells = sheet.to_python(skip_empty_area=False)
            # A cell that is merged down several rows, such as their product, belongs to each.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                rows = [row for row in cells[top : bottom + 1] if left < len(row)]
                limits.CELLS.check(cell_count := cell_count + len(rows))
                for row in rows:
                    row[left] = rows[0][left]
            table = grid_table(f"{source.name}:{about.name}", cells, source.options)
            yield _Sheet(about.name, about.visible == calamine.SheetVisibleEnum.Visible, table)


def _check_extent(data: bytes) -> None:
    """calamine allots the whole rectangle at once, and copies a shared string into each cell."""
    with open_zip(data) as archive:
        shared = (m for m in archive.infolist() if m.filename.lower().endswith("sharedstrings.xml"))
        strings = b"".join(piece for member in shared for piece in unpacked(archive, member))
        limits.CELLS.check(strings.count(b"si>") // 2)
        sizes = [len(string) for string in re.split(rb"</(?:\w+:)?si>", strings)]
        size = 0
        for member in archive.infolist():
            height = width = 0
            for piece in unpacked(archive, member):
                addresses = _ADDRESS.findall(piece)
                height = max([height, *(int(row) for _, row in addresses)])
                width = max([width, *map(_column_number, {column for column, _ in addresses})])
                limits.CELLS.check(height * width)
                indices = map(int, _SHARED_STRING.findall(piece))
                size += sum(sizes[index] for index in indices if index < len(sizes))
                limits.UNPACKED_BYTES.check(size)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)
