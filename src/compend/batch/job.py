"""What a batch is asked to do, and how to tell one batch from another."""

import hashlib
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from gzip import BadGzipFile
from itertools import chain, groupby, repeat
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from compend.batch.ids import FileIds, Shared, file_ids, shared_ids
from compend.document import Document, Record
from compend.errors import BadRecord, InputError
from compend.files import is_device_or_pipe
from compend.masking import masked
from compend.options import FILE_OPTIONS, Options
from compend.readers import ReadOptions, Unread, files_in, scan_files
from compend.readers.formats import is_one_document
from compend.readers.items import unnotified
from compend.readers.paths import name_of
from compend.readers.reach import Reach
from compend.readers.source import STDIN, unreadable

Item = Record | BadRecord | Unread
_FromFile = tuple[str | None, Item]  # with its file's name, or None for a group

_LARGE_BYTES = 1 << 20


class JobEntry(NamedTuple):
    """What is read for one row of the output."""

    item: Item
    file: str | None  # the name of its file, if its id must take that name
    # A pipe is known only by what has come through it: this is a checksum of all that so far.
    piped_crc: int


@dataclass(frozen=True)
class Job:
    paths: Sequence[str]
    reading: ReadOptions
    options: Options
    is_part: bool = False  # whether it is one file of a folder, whose others are other jobs
    shared: Shared = field(default_factory=dict)  # the ids that it shares with those other files

    @property
    def is_piped(self) -> bool:
        """Whether some input can be read only once."""
        return not self.reading.opener and any(map(_is_pipe, self.paths))

    @property
    def is_surely_large(self) -> bool:
        files = filter(os.path.isfile, self.paths)
        return sum(map(os.path.getsize, files)) > _LARGE_BYTES

    def entries(self) -> Iterator[JobEntry]:
        files = list(dict.fromkeys(chain.from_iterable(map(files_in, self.paths))))
        # Files whose ids always take their names. A pipe cannot be read twice, and with
        # --group-by, a row that belongs to one file is only an error or the whole file.
        unseen = {name_of(file) for file in files if self.reading.group_by or _is_pipe(file)}
        shared, is_piped, crc = self.shared, self.is_piped, 0
        if len(files) < 2:
            unseen = set()
        elif seen := [self.ids_in(file) for file in files if name_of(file) not in unseen]:
            shared = shared_ids(seen)
        for name, items in groupby(self.scan(), itemgetter(0)):
            marks = repeat(1) if name in unseen else chain(shared.get(name or "", b""), repeat(0))
            shown = name and masked(name, self.options.mask)
            for mark, (_, item) in zip(marks, items, strict=False):
                if is_piped:
                    crc = zlib.crc32(repr(item).encode(errors="backslashreplace"), crc)
                yield JobEntry(item, shown if mark else None, crc)

    def ids_in(self, file: str) -> FileIds:
        with unnotified():
            return file_ids(name_of(file), self._ids_in(file))

    def _ids_in(self, file: str) -> Iterator[str | None]:
        if not self.reading.format and is_one_document(file):
            yield name_of(file)
            return
        try:
            for _, item in scan_files(file, self.reading):
                yield _id_of(item)
        except InputError as error:
            if self.is_part and _is_transient(error):
                raise
            yield name_of(file)

    def scan(self) -> Iterator[_FromFile]:
        """An item for each row of the output."""
        if self.reading.group_by and len(self.paths) > 1:
            return self._joined_groups()
        return chain.from_iterable(map(self._items_in, self.paths))

    def _items_in(self, path: str) -> Iterator[_FromFile]:
        """Among several files, a bad one is one bad record, as it is in a folder."""
        try:
            yield from scan_files(path, self.reading)
        except InputError as error:
            if _is_transient(error) or not (self.is_part or len(self.paths) > 1):
                raise
            yield name_of(path), BadRecord(name_of(path), str(error))

    def _joined_groups(self) -> Iterator[_FromFile]:
        """The groups of all the paths, with those of one name made one record."""
        from compend.groups import pooled

        groups: dict[str | None, dict[str, list[Document]]] = {}
        for path in self.paths:
            for name, item in self._items_in(path):
                if name is None and isinstance(item, Record):
                    groups.setdefault(item.id, {})[path] = list(item.documents)
                else:
                    yield name, item
        yield from ((None, Record(group, pooled(files))) for group, files in groups.items())

    def reach(self) -> Reach:
        return Reach([*self.paths, *self.option_files().values()])

    def input_digest(self) -> str:
        """A hash of the files' names, which rows cite, and their contents. A pipe adds neither."""
        digest, opener = hashlib.sha256(), self.reading.opener
        for path in self.paths:
            if not opener and _is_pipe(path):
                digest.update(b"pipe")
                continue
            for name in files_in(path):
                try:
                    with opener(name) if opener else Path(name).open("rb") as stream:
                        contents = _digest(stream)
                except OSError as error:
                    if name == path:
                        raise unreadable(name, error) from error
                    contents = b"unreadable"
                digest.update(os.fsencode(name) + b"\0" + contents)
        return digest.hexdigest()

    def settings(self) -> dict[str, Any]:
        """All else that the rows depend on. A model counts by what it holds, not by its name."""
        settings = {}
        for options in (self.options, self.reading):
            for option in fields(options):
                # Defaults are left out, so that an option added in a later release changes nothing.
                if (value := getattr(options, option.name)) != option.default:
                    settings[option.name] = value
        settings.pop("opener", None)
        settings["mask"] = self.options.mask  # without it, a job is one from before masking
        return settings | {name: _tree_digest(path) for name, path in self.option_files().items()}

    def option_files(self) -> dict[str, Path]:
        values = {name: getattr(self.options, name) for name in FILE_OPTIONS}
        return {
            name: Path(value)
            for name, value in values.items()
            if value and os.path.exists(value)  # noqa: PTH110
        }


def _id_of(item: Item) -> str | None:
    if isinstance(item, Unread):
        with suppress(Exception):  # a worker will meet the same error, and write it as a row
            return item.read().id
    return item.id


def _is_transient(error: InputError) -> bool:
    """A disk or a network that fails may work again, and a damaged file will not."""
    return isinstance(error.__cause__, OSError) and not isinstance(error.__cause__, BadGzipFile)


def _is_pipe(path: str) -> bool:
    return path == STDIN or is_device_or_pipe(path)


def _tree_digest(root: Path) -> str:
    digest = hashlib.sha256()
    try:
        for path in sorted([root, *root.rglob("*")]):
            if path.is_file() and "__pycache__" not in path.parts:
                with path.open("rb") as stream:
                    digest.update(_digest(stream))
    except OSError as error:
        raise unreadable(root, error) from error
    return digest.hexdigest()


def _digest(stream: Any) -> bytes:
    return hashlib.file_digest(stream, "sha256").digest()
