"""Excel and OpenDocument spreadsheets."""

import io
import re
from collections.abc import Iterator
from functools import reduce

from compend.document import Document
from compend.readers import limits
from compend.readers.items import BadRecord
from compend.readers.office import damage_reported, open_zip, unpacked
from compend.readers.source import ZIP, Source, password_protected
from compend.readers.tables.columns import names_text
from compend.readers.tables.grid import grid_table
from compend.readers.tables.rows import Table, table_documents

# A cell's address, unless the cell is empty and there only for its formatting.
_ADDRESS = re.compile(rb'\sr="([A-Z]{1,3})(\d{1,7})"[^<>/]{0,99}>')


def read_excel(source: Source) -> Iterator[Document | BadRecord]:
    with damage_reported("spreadsheet"):
        tables = [table for table in _sheets(source) if table.known]
    # Beside the data, a workbook often has a cover or a sheet of totals.
    named = [table for table in tables if names_text(table.header, source.options)]
    for table in named or tables:
        yield from table_documents(table, source.options)


def _sheets(source: Source) -> Iterator[Table]:
    import python_calamine as calamine

    if source.data.startswith(ZIP):
        _check_extent(source.data)
    try:
        workbook = calamine.load_workbook(io.BytesIO(source.data))
    except calamine.PasswordError:
        raise password_protected() from None
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        limits.CELLS.check((last_row + 1) * (last_column + 1))
        label = source.name if len(names) == 1 else f"{source.name}:{name}"
        yield grid_table(label, sheet.to_python(skip_empty_area=False), source.options)


def _check_extent(data: bytes) -> None:
    """calamine allots the whole rectangle at once, so one far cell could take gigabytes."""
    with open_zip(data) as archive:
        for member in archive.infolist():
            height = width = 0
            for piece in unpacked(archive, member):
                addresses = _ADDRESS.findall(piece)
                height = max([height, *(int(row) for _, row in addresses)])
                width = max([width, *map(_column_number, {column for column, _ in addresses})])
                limits.CELLS.check(height * width)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)
