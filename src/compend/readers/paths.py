"""From a path, which may be a folder, to everything that its files hold."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import IO

from compend.decoding import MediaError
from compend.document import Document, Record
from compend.errors import BadRecord, InputError, NoTextError
from compend.readers.formats import is_one_document, reader_for
from compend.readers.items import Item, Unread, notify
from compend.readers.options import ReadOptions
from compend.readers.source import STDIN, open_source, printable_name

# What Windows, macOS, Spark and Office leave in a folder.
_HIDDEN_NAMES = "Thumbs.db desktop.ini __MACOSX _SUCCESS _metadata _common_metadata".split()
_HIDDEN_PREFIXES = (".", "~$")


@dataclass(frozen=True, slots=True)
class _UnreadFile(Unread):
    path: str
    options: ReadOptions

    def read(self) -> Record | BadRecord:
        try:
            items = list(file_contents(self.path, self.options))
        except InputError as error:
            return BadRecord(self.id, str(error))
        if len(items) > 1 or not isinstance(items[0], Document):
            return BadRecord(self.id, f"{self.id}: holds a table. Give it a table's extension.")
        return Record(self.id, [items[0]])


def contents(path: str, options: ReadOptions) -> Iterator[tuple[str, Item]]:
    """Each item, after its file's name.

    A folder's unreadable files, like a file's unreadable rows, come as BadRecords.
    """
    if not is_folder(path):
        yield from zip(repeat(name_of(path)), file_contents(path, options))
        return
    is_empty = True
    for file in walk(path, visited=set()):
        is_empty = False
        if isinstance(file, BadRecord):
            yield file.id, file
        elif options.as_records and not options.format and is_one_document(file):
            name = name_of(file)
            yield name, _UnreadFile(name, _size(file), file, options)
        else:
            yield from zip(repeat(name_of(file)), _member_contents(file, options))
    if is_empty:
        raise InputError(f"{path}: the folder has no files, hidden ones aside.")


def name_of(file: str) -> str:
    """What ids and messages call a file."""
    return "stdin" if file == STDIN else printable_name(file)


def files_in(path: str) -> Iterator[str]:
    """The files that reading a path opens, in order."""
    found = walk(path, visited=set()) if is_folder(path) else [path]
    return (file for file in found if isinstance(file, str))


def is_hidden(name: str) -> bool:
    """Whether reading a folder passes over a file or folder of this name."""
    return name.startswith(_HIDDEN_PREFIXES) or name in _HIDDEN_NAMES


def file_contents(
    path: str, options: ReadOptions, stream: IO[bytes] | None = None
) -> Iterator[Item]:
    with open_source(path, options, stream) as source:
        has_text = False
        for item in reader_for(source)(source):
            has_text = has_text or not isinstance(item, Document) or _has_text(item)
            if isinstance(item, BadRecord):
                item = BadRecord(item.id, f"{source.name}: {item.error}")
            # A row may be blank, but a file that is one blank document is only an error.
            if has_text or item.id != source.name:
                yield item
        if not has_text:
            raise NoTextError("holds no text to summarize.")


def _member_contents(file: str, options: ReadOptions) -> Iterator[Item]:
    try:
        yield from file_contents(file, options)
    except InputError as error:
        # A summary of the folder loses nothing by an empty file or a picture.
        if isinstance(error, NoTextError | MediaError) and not options.as_records:
            notify(printable_name(file), "holds no text, and is left out.")
        else:
            yield BadRecord(printable_name(file), str(error))


def _has_text(document: Document) -> bool:
    return bool(document.text.strip()) or any(turn.text.strip() for turn in document.turns)


def is_folder(path: str) -> bool:
    # Unlike Path.is_dir, this never raises, and does not take "" for the current folder.
    return path != STDIN and os.path.isdir(path)  # noqa: PTH112


def _size(file: str) -> int:
    with suppress(OSError):
        return Path(file).stat().st_size
    return 0


def walk(folder: str, visited: set[Path]) -> Iterator[str | BadRecord]:
    """The files under a folder. Links to folders are followed, once each, so that a loop ends."""
    if (real := Path(folder).resolve()) in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        name = printable_name(folder)
        yield BadRecord(name, f"{name}: cannot be listed ({error.strerror}).")
        return
    for entry in entries:
        if is_hidden(entry.name):
            continue
        if os.path.isfile(entry.path):  # noqa: PTH113
            yield entry.path
        elif is_folder(entry.path):
            yield from walk(entry.path, visited)
        else:
            name = printable_name(entry.path)
            yield BadRecord(name, f"{name}: is a broken link, a pipe or a device.")
