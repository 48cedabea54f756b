"""Raised, lowered and struck text in .xlsx cells, which calamine gives as plain: 10⁵ as 105."""

import html
import io
import re
import zipfile

from compend.readers.notation import lowered, raised

# Excel shares its strings, and libraries such as openpyxl may write them in the sheet.
_WITH_STRINGS = re.compile(r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml")
# A run's formatting, and its text.
_RUN = re.compile(rb"(<rPr>(?:<[^<>]*/>|\s)*+</rPr>\s*<t(?: [^<>]*)?>)([^<]*)")
_STRUCK = re.compile(rb'<strike(?: val="(?:1|true)")? ?/>')
_SHOWN_OTHERWISE = re.compile(rb'<vertAlign val="su|' + _STRUCK.pattern)


def with_runs_spelled_out(archive: zipfile.ZipFile) -> bytes | None:
    """The workbook with such text written as it reads, or None if it has none."""
    names = dict.fromkeys(archive.namelist())
    parts = filter(_WITH_STRINGS.fullmatch, names)
    if not (styled := {name for name in parts if _SHOWN_OTHERWISE.search(archive.read(name))}):
        return None
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in names:
            data = archive.read(name)
            copy.writestr(name, _RUN.sub(_spelled, data) if name in styled else data)
    return buffer.getvalue()


def _spelled(run: re.Match[bytes]) -> bytes:
    opening = run[1]
    if _STRUCK.search(opening):
        return opening
    for position, spell in ((b'"superscript"', raised), (b'"subscript"', lowered)):
        if position in opening:
            return opening + html.escape(spell(html.unescape(run[2].decode()))).encode()
    return run[0]
