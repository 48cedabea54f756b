"""From a path, which may be a folder, to everything that its files hold."""

import os
from collections.abc import Iterator
from pathlib import Path

from compend.document import Document, Record
from compend.errors import InputError
from compend.readers.formats import reader_for
from compend.readers.options import ReadOptions
from compend.readers.records import BadRecord
from compend.readers.source import STDIN, open_source


def contents(path: str, options: ReadOptions) -> Iterator[Document | Record | BadRecord]:
    """A folder's unreadable files, like a file's unreadable rows, come as BadRecords."""
    if path == STDIN or not _is_folder(path):
        yield from _file_contents(path, options)
        return
    files = list(_files(path, visited=set()))
    if not files:
        raise InputError(f"{path}: the folder has no files, hidden ones aside.")
    for file in files:
        if isinstance(file, BadRecord):
            yield file
            continue
        try:
            yield from _file_contents(file, options)
        except InputError as error:
            yield BadRecord(file, str(error))


def _file_contents(path: str, options: ReadOptions) -> Iterator[Document | Record | BadRecord]:
    with open_source(path, options) as source:
        has_text = False
        for item in reader_for(source)(source):
            has_text = has_text or not isinstance(item, Document) or _has_text(item)
            if isinstance(item, BadRecord):
                item = BadRecord(item.id, f"{source.name}: {item.error}")
            yield item
        if not has_text:
            raise InputError("holds no text to summarize.")


def _has_text(document: Document) -> bool:
    return bool(document.text.strip()) or any(turn.text.strip() for turn in document.turns)


def _is_folder(path: str) -> bool:
    # Unlike Path.is_dir, this never raises, and does not take "" for the current folder.
    return os.path.isdir(path)  # noqa: PTH112


def _files(folder: str, visited: set[Path]) -> Iterator[str | BadRecord]:
    """Links to folders are followed, once each, so that a loop ends."""
    if (real := Path(folder).resolve()) in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield BadRecord(folder, f"{folder}: cannot be listed ({error.strerror}).")
        return
    for entry in entries:
        # Word and Excel keep a hidden "~$" file beside each one that is open.
        if entry.name.startswith((".", "~$")):
            continue
        if _is_folder(entry.path):
            yield from _files(entry.path, visited)
        elif os.path.isfile(entry.path):  # noqa: PTH113
            yield entry.path
        else:
            yield BadRecord(entry.path, f"{entry.path}: is a broken link, a pipe or a device.")
