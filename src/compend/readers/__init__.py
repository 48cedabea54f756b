"""Files in, Documents and Records out. docs/formats.md describes each format."""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from compend.document import Document, Record, with_unique_ids
from compend.errors import BadRecord, InputError
from compend.masking import masked_errors
from compend.options import Split
from compend.readers.formats import FORMATS
from compend.readers.items import Item, Unread
from compend.readers.limits import LimitError
from compend.readers.open_files import BinaryFile, name_and_stream
from compend.readers.options import ReadOptions
from compend.readers.paths import contents, file_contents, files_in, is_hidden
from compend.readers.records import record_from_json

__all__ = [
    "FORMATS",
    "BadRecord",
    "LimitError",
    "ReadOptions",
    "Unread",
    "files_in",
    "is_hidden",
    "read",
    "read_bytes",
    "read_records",
    "record_from_json",
    "scan_files",
]

_MOST_ERRORS_SHOWN = 50


@masked_errors()
def read(
    path: str | os.PathLike[str] | BinaryFile,
    *,
    column: str | None = None,
    group_by: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    date_column: str | None = None,
    rating_column: str | None = None,
    speaker_column: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    pages: str | int | range | None = None,
    split: Split = "sentences",
) -> list[Document]:
    """Read a file, every file under a folder, an open binary file, or "-" for standard input.

    A table gives a document for each row. Columns with their usual names are found unasked, and
    naming one "" leaves it unused.

    Args:
        path: The file, which may be gzipped, or the folder. An open file is read from where it
            stands, and left open.
        column: The column that holds the text.
        group_by: The column that gives each document its `group`.
        id_column: The column that gives each document its `id`.
        title_column: The column that gives each document its `title`.
        date_column: The column that gives each document its `date`.
        rating_column: The column that gives each document its `rating`.
        speaker_column: The column of who speaks. The rows are then the turns of a conversation.
        encoding: Such as "cp932". By default it is detected.
        format: One of `compend.readers.FORMATS`. By default it is detected.
        pages: The pages of a PDF, or the slides, to read: 5, "3-20", "3-", "1-2,7-9" or a range.
            They are counted from 1.
        split: With "lines", a text is never taken for a chat, so its lines stay whole. Give the
            summarizer the same.

    Raises:
        InputError: Naming the files and rows that cannot be read.

    Example:
        >>> [manual.title for manual in read("examples/manual.md")]
        ["Lockwren operator's manual"]
    """
    options = ReadOptions(
        column=column,
        group_by=group_by,
        id_column=id_column,
        title_column=title_column,
        date_column=date_column,
        rating_column=rating_column,
        speaker_column=speaker_column,
        encoding=encoding,
        format=format,
        pages=pages,
        split=split,
    )
    if isinstance(path, str | os.PathLike):
        return _documents(item for _, item in contents(os.fspath(path), options))
    name, stream = name_and_stream(path)
    return _documents(file_contents(name, options, stream))


def read_bytes(name: str, data: bytes, options: ReadOptions) -> list[Document]:
    """As `read`, for one file in memory. `name` labels it and hints at its format."""
    return _documents(file_contents(name, options, io.BytesIO(data)))


def read_records(path: str | os.PathLike[str], **options: Any) -> Iterator[Record | BadRecord]:
    """Read many jobs: one for each JSON record, table row, group of rows, or other file.

    JSON Lines is streamed. What cannot be read comes as a BadRecord, and reading goes on.

    Args:
        path: A file, which may be gzipped, a folder, or "-" for standard input.
        **options: Those of `read`, such as `column` and `group_by`.

    Raises:
        InputError: If the file cannot be read any further.

    Example:
        >>> [record.id for record in read_records("examples/records.jsonl")]
        ['ferry', 'orchard', 'router', 'allotments']
    """
    for file, item in scan_files(os.fspath(path), ReadOptions(**options)):
        record = item.read() if isinstance(item, Unread) else item
        if isinstance(record, Record) and record.reference_error:
            record = BadRecord(
                str(record.id), f"{file}: record {record.id}: {record.reference_error}"
            )
        yield record


def scan_files(
    path: str, options: ReadOptions
) -> Iterator[tuple[str | None, Record | BadRecord | Unread]]:
    """The jobs of `read_records`, each after the name of its file, or None if it is a group.

    This is for summarizing alone, so malformed references spoil no record. An `Unread` leaves
    its costly parsing to whoever takes it.
    """
    groups: dict[str, list[Document]] = {}
    for file, item in contents(path, replace(options, as_records=True)):
        if not isinstance(item, Document):
            yield file, item
        elif item.group is None:
            yield file, Record(str(item.id), [item])
        else:
            groups.setdefault(item.group, []).append(item)
    for group, documents in groups.items():
        yield None, Record(group, with_unique_ids(documents))


def _documents(items: Iterable[Item]) -> list[Document]:
    items = list(items)
    errors = [item.error for item in items if isinstance(item, BadRecord)]
    if len(errors) == 1:
        raise InputError(errors[0])
    if errors:
        heading = f"{len(errors):,} inputs cannot be read. Mend or remove them:"
        more = ["and more."] * (len(errors) > _MOST_ERRORS_SHOWN)
        raise InputError("\n  ".join([heading, *errors[:_MOST_ERRORS_SHOWN], *more]))
    return with_unique_ids([item for item in items if isinstance(item, Document)])
