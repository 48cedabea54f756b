"""The containers of Office files and e-books: a zip archive, or the older compound file."""

import io
import re
import zipfile
from collections.abc import Iterator

from compend.errors import InputError
from compend.readers import limits
from compend.readers.source import COMPOUND, damage_reported, password_protected

_CONTENT_TYPES = "[Content_Types].xml"
_BY_FOLDER = {"word/": "word", "xl/": "excel", "ppt/": "powerpoint"}
_WORD_PART = re.compile(rb"(?:wordprocessingml|ms-word)\.[\w.]{1,40}\.main\+xml")


def office_format(data: bytes) -> str:
    """The format of the file that a container holds."""
    if data.startswith(COMPOUND):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise password_protected()
        if (
            "Workbook".encode("utf-16-le") in data
            and "WordDocument".encode("utf-16-le") not in data
        ):
            return "excel"
        raise InputError("is in an old Office format, such as .doc. Save it as .docx or .pptx.")
    with damage_reported("Word, Excel, PowerPoint or EPUB file"), open_zip(data) as archive:
        names = archive.namelist()
        for folder, format in _BY_FOLDER.items():
            if any(name.startswith(folder) for name in names):
                return format
        media_type = archive.read("mimetype") if "mimetype" in names else b""
        if b"spreadsheet" in media_type:
            return "excel"
        if b"opendocument.text" in media_type:
            return "odt"
        if b"opendocument.presentation" in media_type:
            raise InputError("is an OpenDocument presentation. Save it as .pptx.")
        if b"epub" in media_type or "META-INF/container.xml" in names:
            return "epub"
        # Word keeps its parts under word/ by habit alone.
        if _CONTENT_TYPES in names and _WORD_PART.search(archive.read(_CONTENT_TYPES)):
            return "word"
    raise InputError("is a zip archive, but not Word, Excel, PowerPoint or EPUB. Unpack it.")


def open_zip(data: bytes) -> zipfile.ZipFile:
    """Open an archive, unless it would unpack to too much."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise password_protected()
    limits.UNPACKED_BYTES.check(sum(member.file_size for member in archive.infolist()))
    return archive


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member in pieces. One that is larger than it claims to be fails its checksum."""
    with archive.open(member) as stream:
        while piece := stream.read(1 << 20):
            yield piece
