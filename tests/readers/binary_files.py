"""Small PDF, Word, Excel and Parquet files, written from scratch."""

import io
import zipfile
import zlib
from xml.sax.saxutils import escape

import docx
import pyarrow
import pyarrow.parquet

_OFFICE = "http://schemas.openxmlformats.org"


def pdf(pages, title="", trailer=""):
    """A4 pages, each a list of (x, y, text) or (x, y, text, size), with y counted from the top."""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%s] >>"
        % (len(pages), b" ".join(b"%d 0 R" % (5 + 2 * i) for i in range(len(pages)))),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        b"<< /Title (%s) /CreationDate (D:20240501120000) >>" % title.encode(),
    ]
    for page in pages:
        stream = zlib.compress("\n".join(_drawn(*piece) for piece in page).encode())
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents %d 0 R"
            b" /Resources << /Font << /F 3 0 R >> >> >>" % (len(objects) + 2)
        )
        objects.append(
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream" % (len(stream), stream)
        )
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 4 0 R {trailer} >>\n"
    return data + table + f"{ending}startxref\n{len(data)}\n%%EOF\n".encode()


def _drawn(x, y, text, size=11):
    return f"BT /F {size} Tf {x} {842 - y} Td ({text}) Tj ET"


def column(lines, x=72, y=120):
    return [(x, y + 14 * index, line) for index, line in enumerate(lines)]


def word(*paragraphs, edit=lambda file: None):
    """Each paragraph is a text, or a text and its style."""
    file = docx.Document()
    for paragraph in paragraphs:
        file.add_paragraph(*([paragraph] if isinstance(paragraph, str) else paragraph))
    edit(file)
    file.save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def excel(sheets, hidden=(), merged="A99:B99"):
    """Each sheet is a list of rows, or a mapping from addresses such as "B2" to cells."""
    relations = f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">%s</Relationships>'
    kind = f"{_OFFICE}/officeDocument/2006/relationships"
    members, listed, linked = {}, "", ""
    for number, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="s{number}"/>'
        target = f"worksheets/sheet{number}.xml"
        linked += f'<Relationship Id="s{number}" Type="{kind}/worksheet" Target="{target}"/>'
        members[f"xl/{target}"] = (
            f"<worksheet><sheetData>{_cells(rows)}</sheetData>"
            f'<mergeCells><mergeCell ref="{merged}"/></mergeCells></worksheet>'
        )
    book = f'<Relationship Id="b" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    members["_rels/.rels"] = relations % book
    members["xl/workbook.xml"] = f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>'
    members["xl/_rels/workbook.xml.rels"] = relations % linked
    return zipped(members)


def _cells(rows):
    if isinstance(rows, list):
        rows = {
            f"{'ABCDEFGH'[index]}{number}": cell
            for number, row in enumerate(rows, 1)
            for index, cell in enumerate(row)
        }
    return "".join(
        f'<row><c r="{address}" t="inlineStr"><is><t>{escape(cell)}</t></is></c></row>'
        if isinstance(cell, str)
        else f'<row><c r="{address}"><v>{cell}</v></c></row>'
        for address, cell in rows.items()
    )


def parquet(rows):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), buffer := io.BytesIO())
    return buffer.getvalue()
