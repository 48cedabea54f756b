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


def word_package(body, styles="", parts=(), main="word/document.xml", strict=False):
    """A Word file from its body's XML. Each of `parts` is a link's id, a name and a content."""
    home = "http://purl.oclc.org/ooxml" if strict else _OFFICE
    year = "" if strict else "/2006"
    kind = f"{home}/officeDocument{year}/relationships"
    spaces = (
        f'xmlns:w="{home}/wordprocessingml{year}/main" xmlns:m="{home}/officeDocument{year}/math" '
        f'xmlns:r="{kind}" xmlns:mc="{_OFFICE}/markup-compatibility/2006" xmlns:x="urn:other"'
    )

    def links(*links):
        listed = "".join(
            f'<Relationship Id="{id}" Type="{kind}/{type}" Target="{target}"/>'
            for id, type, target in links
        )
        return (
            f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{listed}</Relationships>'
        )

    folder, _, name = main.rpartition("/")
    content_type = "application/vnd.ms-word.template.macroEnabledTemplate.main+xml"
    return zipped(
        {
            "[Content_Types].xml": f'<Types><Override ContentType="{content_type}"/></Types>',
            "_rels/.rels": links(("main", "officeDocument", f"/{main}")),
            main: f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            f"{folder}/styles.xml": f"<w:styles {spaces}>{styles}</w:styles>",
            f"{folder}/_rels/{name}.rels": links(
                ("s", "styles", "styles.xml"), *((id, id, part) for id, part, _ in parts)
            ),
            **{f"{folder}/{part}": content for _, part, content in parts},
        }
    )


def drawn_pdf(*streams, page="", info="", catalog="", extra=()):
    """A page for each content stream, in the fonts named below.

    The pages are the objects 4, 6, 8 and so on, and the `extra` objects follow the last stream.
    """
    japanese = (
        "/Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /%s /DescendantFonts [<< /Type /Font"
        " /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe)"
        " /Ordering (%s) /Supplement 2 >> /FontDescriptor << /Flags 6 /Ascent 880 /Descent -120"
        " /FontBBox [0 -120 1000 880] >> >>]"
    )
    fonts = {
        "F": "/Subtype /Type1 /BaseFont /Helvetica",
        "Bold": "/Subtype /Type1 /BaseFont /Helvetica-Bold",
        "Italic": "/Subtype /Type1 /BaseFont /Helvetica-Oblique",
        "Fixed": "/Subtype /Type1 /BaseFont /Courier",
        "Symbol": "/Subtype /Type1 /BaseFont /Symbol",
        "Across": japanese % ("UniJIS-UCS2-H", "Japan1"),
        "Down": japanese % ("UniJIS-UCS2-V", "Japan1"),
        "Unknown": "/Subtype /Type1 /BaseFont /Times-Roman"
        " /Encoding << /Differences [97 /g1 /g2 /g3 /fi] >>",
    }
    resources = " ".join(f"/{name} << /Type /Font {font} >>" for name, font in fonts.items())
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(streams)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {len(streams)} /Kids [{kids}] >>",
        f"<< {info} >>",
    ]
    for stream in streams:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 800 800] {page}"
            f" /Contents {len(objects) + 2} 0 R /Resources << /Font << {resources} >> >> >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    objects += extra
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    # With no table of where its objects are, a reader looks for them.
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R /Info 3 0 R >>\n%%EOF\n".encode()
