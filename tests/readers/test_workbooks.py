"""Each kind of spreadsheet. LibreOffice saved those in workbooks/; it cannot write .xlsb."""

import struct
import zipfile
from pathlib import Path

import pytest
from readers.binary_files import excel, zipped

from compend.readers import LimitError

SAVED = Path(__file__).parent / "workbooks"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.mark.parametrize("extension", ["ods", "xls", "xlsx", "xlsm"])
def test_a_workbook_that_libreoffice_saved(read, caplog, extension):
    name = f"kettles.{extension}"
    rows = read(name, (SAVED / name).read_bytes(), group_by="item")
    assert [(row.id, row.group, row.date, row.rating, row.text) for row in rows] == [
        ("1", "kettle", "2024-05-01", 5, "It boils fast, and it is quiet."),
        (
            "2",
            "kettle",
            "2024-05-23",
            1,
            "The lid broke after a week.\nA new one cost £5 at the café.",
        ),
        ("3", "mug", "2024-06-02", 4, "軽くて使いやすいです。"),
    ]
    assert [row.places.at(0) for row in rows] == [4, 5, 6]
    assert "'Old' is hidden" in caplog.text


@pytest.mark.parametrize("name", ["far.ods", "far.xls"])
def test_one_far_cell_is_refused_before_any_sheet_is_laid_out(read, name):
    with pytest.raises(LimitError, match="cells"):
        read(name, (SAVED / name).read_bytes())


@pytest.mark.parametrize("name", ["kettles.ods", "kettles.xls"])
def test_a_workbook_cut_short_is_damaged(refusal, name):
    assert "is a damaged" in refusal(name, (SAVED / name).read_bytes()[:-700])


def ods(rows, styles="", manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    table = f"<table:table>{row(cell('text'))}{rows}</table:table>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "content.xml": f"<office:document-content {spaces}>{styles}{table}"
            "</office:document-content>",
        }
    )


def row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def cell(text="", times=1):
    inside = text and f"<text:p>{text}</text:p>"
    return f'<table:table-cell table:number-columns-repeated="{times}">{inside}</table:table-cell>'


def test_repeated_rows_count_and_empty_ones_at_the_end_cost_nothing(read):
    empty = cell(times=16_384)
    rows = row(empty, 5) + row(cell("It leaks.") + empty, 2) + row(empty, 1_048_000)
    assert [found.places.at(0) for found in read("a.ods", ods(rows))] == [7, 8]


@pytest.mark.parametrize(
    "rows",
    [
        row(cell(), 1_000_000) + row(cell(times=90) + cell("x")),
        row(cell("x", 10**12)),
        row(cell("x"), 10**12),
        row(cell("x" * 1000), 1_000_000),
        row(cell('<text:s text:c="9000000000"/>')),
    ],
    ids=["far", "wide", "long", "heavy", "spaces"],
)
def test_what_repeats_past_a_limit_is_refused(read, rows):
    with pytest.raises(LimitError):
        read("a.ods", ods(rows))


def test_an_ods_cell_reads_as_it_is_shown(texts):
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:{look}/></style:style>'
        for name, look in [
            ("u", 'text-position="super 58%"'),
            ("x", 'text-line-through-style="solid"'),
        ]
    )
    text = (
        'It is <text:span text:style-name="x">not </text:span>good<text:line-break/>for<text:s/>'
        '10<text:span text:style-name="u">5</text:span> boils.'
    )
    assert texts("a.ods", ods(row(cell(text)), styles)) == ["It is good\nfor 10⁵ boils."]


def test_an_ods_cell_s_comment_is_not_its_text(texts):
    comment = "<office:annotation><text:p>Ask Ann.</text:p></office:annotation>"
    commented = cell("It leaks.").replace("<text:p>", f"{comment}<text:p>")
    assert texts("a.ods", ods(row(commented))) == ["It leaks."]


def test_an_ods_of_several_megabytes_loses_no_row(texts):
    said = [f"Kettle {number} leaks. " * 50 for number in range(3000)]
    assert texts("a.ods", ods("".join(row(cell(text)) for text in said))) == said


def test_an_xlsx_cell_reads_as_it_is_shown(texts):
    runs = [("", "It is "), ("<strike/>", "not "), ('<strike val="0"/>', "good for 10")]
    runs += [('<sz val="9"/><vertAlign val="superscript"/>', "5"), ("", " boils.")]
    rich = "".join(f'<r><rPr>{look}</rPr><t xml:space="preserve">{t}</t></r>' for look, t in runs)
    with zipfile.ZipFile(SAVED / "kettles.xlsx") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["xl/sharedStrings.xml"] = members["xl/sharedStrings.xml"].replace(
        b'<t xml:space="preserve">It boils fast, and it is quiet.</t>', rich.encode()
    )
    assert texts("a.xlsx", zipped(members))[0] == "It is good for 10⁵ boils."


def test_raised_text_that_is_written_in_the_sheet_itself(texts):
    with zipfile.ZipFile(SAVED / "kettles.xlsx") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    runs = '<r><t>It lasts 10</t></r><r><rPr><vertAlign val="superscript" /></rPr><t>5</t></r>'
    runs += '<r><t xml:space="preserve"> boils.</t></r>'
    rows = "".join(
        f'<row r="{row}"><c r="A{row}" t="inlineStr"><is>{cell}</is></c></row>'
        for row, cell in enumerate(["<t>text</t>", runs], 1)
    )
    members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    assert texts("a.xlsx", zipped(members)) == ["It lasts 10⁵ boils."]


def test_a_locked_ods_is_not_called_damaged(refusal):
    assert "password" in refusal("a.ods", ods("", manifest="<encryption-data/>"))


def test_a_sheet_that_only_counts_comments_is_left_out(texts, caplog):
    sheets = {"Totals": [["month", "comments"], ["May", 3]], "May": [["comments"], ["It leaks."]]}
    assert texts("a.xlsx", excel(sheets)) == ["It leaks."]
    assert "'Totals' has no column of text" in caplog.text


def xlsb(cells):
    """One sheet, from (row, column) to text, in the records of [MS-XLSB]."""

    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128]) + bytes(
            [len(body), *body]
        )

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    def relation(kind, target):
        link = f'<Relationship Id="r" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        return f"<Relationships>{link}</Relationships>"

    values = b"".join(
        record(0, struct.pack("<I13x", down)) + record(6, struct.pack("<I4x", across) + wide(text))
        for (down, across), text in cells.items()
    )
    sheets = (
        record(143) + record(156, struct.pack("<II", 0, 1) + wide("r") + wide("A")) + record(144)
    )
    sheet = record(148, bytes(16)) + record(145) + values + record(146)
    return zipped(
        {
            "_rels/.rels": relation("officeDocument", "xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": relation("worksheet", "worksheets/sheet1.bin"),
            "xl/workbook.bin": record(131) + sheets + record(157, bytes(26)) + record(132),
            "xl/worksheets/sheet1.bin": record(129) + sheet + record(130),
        }
    )


def test_a_binary_workbook(read):
    cells = {(0, 0): "id", (0, 1): "text", (2, 0): "k1", (2, 1): "The café’s urn leaks."}
    (found,) = read("a.xlsb", xlsb(cells))
    assert (found.id, found.text, found.places.at(0)) == ("k1", "The café’s urn leaks.", 3)
    with pytest.raises(LimitError, match="cells"):
        read("a.xlsb", xlsb({**cells, (1_048_575, 16_383): "x"}))
