"""Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Iterable, Iterator

from compend.errors import InputError
from compend.readers import limits
from compend.readers.items import Item, notify
from compend.readers.office import open_zip
from compend.readers.options import ReadOptions
from compend.readers.source import COMPOUND, ZIP, Source, damage_reported, password_protected
from compend.readers.tables.columns import NoTextColumnError, names_text
from compend.readers.tables.extents import check_xls, check_zipped
from compend.readers.tables.grid import Sheet, grid_table
from compend.readers.tables.rich_text import with_runs_spelled_out
from compend.readers.tables.rows import Table, columns_of, table_documents


def read_excel(source: Source) -> Iterator[Item]:
    options = source.options
    with damage_reported("spreadsheet"):
        tables = dict(_visible_tables(source))
    # Beside the data, a workbook often has a cover or a sheet of totals.
    headers = {sheet: table.header for sheet, table in tables.items() if _has_text(table, options)}
    named = [sheet for sheet, header in headers.items() if names_text(header, options)]
    names = {name for sheet in named for name in headers[sheet] if not name.isdigit()}
    alike = [sheet for sheet in headers if sheet in named or len(names & set(headers[sheet])) > 1]
    chosen = alike or headers or tables
    for sheet, table in tables.items():
        if sheet in chosen:
            name = table.name if len(chosen) > 1 else source.name
            yield from table_documents(table._replace(name=name), options)
        else:
            cause = "has no column of text like the others"
            notify(source.name, f"the sheet {sheet!r} {cause}, and is left out.")


def _has_text(table: Table, options: ReadOptions) -> bool:
    """A sheet of totals may have a column of "comments" that only counts them."""
    try:
        columns_of(table, options)
    except InputError as error:
        # That a sheet with the text lacks some other column is reported when it is read.
        return not isinstance(error, NoTextColumnError) and names_text(table.header, options)
    return True


def _visible_tables(source: Source) -> Iterator[tuple[str, Table]]:
    """Each sheet's name and table, if it has any rows."""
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
        if table.known and sheet.is_visible:
            yield sheet.name, table
        elif table.known:
            notify(source.name, f"the sheet {sheet.name!r} is hidden, and is left out.")


def _sheets(data: bytes) -> Iterable[Sheet]:
    if data.startswith(COMPOUND):
        check_xls(data)
    elif data.startswith(ZIP):
        with open_zip(data) as archive:
            if {"mimetype", "content.xml"} & set(archive.namelist()):
                from compend.readers.tables.open_document import open_document_sheets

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
