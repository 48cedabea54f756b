"""Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from compend.document import Document
from compend.errors import BadRecord, InputError
from compend.readers import limits
from compend.readers.items import notify
from compend.readers.office import damage_reported, open_zip
from compend.readers.source import COMPOUND, ZIP, Source, password_protected
from compend.readers.tables.columns import NoTextColumnError, names_text
from compend.readers.tables.extents import check_xls, check_zipped
from compend.readers.tables.grid import Sheet, grid_table
from compend.readers.tables.open_document import open_document_sheets
from compend.readers.tables.rich_text import with_runs_spelled_out
from compend.readers.tables.rows import Table, columns_of, table_documents


def read_excel(source: Source) -> Iterator[Document | BadRecord]:
    with damage_reported("spreadsheet"):
        sheets = [sheet for sheet in _tables(source) if sheet.table.known]
    # Beside the data, a workbook often has a cover or a sheet of totals.
    shown = [sheet for sheet in sheets if sheet.is_visible]
    named = [sheet for sheet in shown if _names_its_text(sheet, source)]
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
class _SheetTable:
    name: str
    is_visible: bool
    table: Table


def _names_its_text(sheet: _SheetTable, source: Source) -> bool:
    """A sheet of totals may have a column of "comments" that only counts them."""
    try:
        columns_of(sheet.table, source.options)
    except NoTextColumnError:
        return False
    except InputError:
        pass  # which is reported when the sheet is read
    return names_text(sheet.table.header, source.options)


def _has_text(sheet: _SheetTable, source: Source) -> bool:
    try:
        columns_of(sheet.table, source.options)
    except InputError:
        return False
    return True


def _tables(source: Source) -> Iterator[_SheetTable]:
    merged_count = 0
    for sheet in _sheets(source.data):
        # A cell that is merged down several rows, such as their product, belongs to each.
        for top, bottom, left in sheet.merged:
            rows = sheet.cells[top : bottom + 1]
            limits.CELLS.check(merged_count := merged_count + len(rows))
            if rows and left < len(rows[0]):
                for row in filter(None, rows):
                    row[left] = rows[0][left]
        table = grid_table(f"{source.name}:{sheet.name}", sheet.cells, source.options)
        yield _SheetTable(sheet.name, sheet.is_visible, table)


def _sheets(data: bytes) -> Iterable[Sheet]:
    if data.startswith(COMPOUND):
        check_xls(data)
    elif data.startswith(ZIP):
        with open_zip(data) as archive:
            if "mimetype" in archive.namelist() or "content.xml" in archive.namelist():
                return open_document_sheets(archive)
            check_zipped(archive)
            data = with_runs_spelled_out(archive) or data
    return _excel_sheets(data)


def _excel_sheets(data: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine

    try:
        workbook = calamine.load_workbook(io.BytesIO(data))
    except calamine.PasswordError:
        raise password_protected() from None
    cell_count = 0
    for about in workbook.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            last_row, last_column = sheet.end or (0, 0)
            limits.CELLS.check(cell_count := cell_count + (last_row + 1) * (last_column + 1))
            yield Sheet(
                about.name,
                about.visible == calamine.SheetVisibleEnum.Visible,
                sheet.to_python(skip_empty_area=False),
                [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges],
            )
