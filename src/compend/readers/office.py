"""The containers of Word and Excel files: a zip archive, or the older compound file."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from compend.errors import CompendError, InputError
from compend.readers import limits
from compend.readers.source import COMPOUND, damaged, password_protected

_CONTENT_TYPES = "[Content_Types].xml"
_WORD_PART = re.compile(rb"(?:wordprocessingml|ms-word)\.[\w.]{1,40}\.main\+xml")


def office_format(data: bytes) -> str:
    """Whether a container holds a "word" or an "excel" file."""
    if data.startswith(COMPOUND):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise password_protected()
        if (
            "Workbook".encode("utf-16-le") in data
            and "WordDocument".encode("utf-16-le") not in data
        ):
            return "excel"
        raise InputError("is in an old Office format, such as .doc. Save it as .docx or as text.")
    with damage_reported("Word or Excel file"), open_zip(data) as archive:
        names = archive.namelist()
        if any(name.startswith("word/") for name in names):
            return "word"
        if any(name.startswith("xl/") for name in names) or (
            "mimetype" in names and b"spreadsheet" in archive.read("mimetype")
        ):
            return "excel"
        # Word keeps its parts under word/ by habit alone.
        if _CONTENT_TYPES in names and _WORD_PART.search(archive.read(_CONTENT_TYPES)):
            return "word"
    raise InputError("is a zip archive, but not Word or Excel. Unpack it, or save it as .docx.")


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


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    """Libraries that parse binary files raise whatever the damage happens to cause."""
    try:
        yield
    except (CompendError, MemoryError, KeyboardInterrupt):
        raise
    # A panic in a Rust library is not an Exception.
    except BaseException as error:
        raise damaged(kind, error) from error
