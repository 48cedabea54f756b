"""What a batch is asked to do, and how to tell one batch from another."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from gzip import BadGzipFile
from itertools import chain
from pathlib import Path
from typing import IO, Any

from compend.document import Document, Record
from compend.errors import InputError
from compend.options import FILE_OPTIONS, Options
from compend.readers import BadRecord, ReadOptions, Unread, files_in, scan_records
from compend.readers.source import printable_name, unreadable

Item = Record | BadRecord | Unread

_SHIPPED_WEIGHTS = Path(__file__).parents[1] / "models" / "weights"
_LARGE_BYTES = 1 << 20


@dataclass(frozen=True)
class Job:
    paths: Sequence[str]
    reading: ReadOptions
    options: Options
    is_part: bool = False  # of a folder whose other files are read by other jobs

    @property
    def is_piped(self) -> bool:
        """Whether some input can be read only once."""
        return not self.reading.opener and any(map(_is_pipe, self.paths))

    @property
    def is_surely_large(self) -> bool:
        files = filter(os.path.isfile, self.paths)
        return sum(map(os.path.getsize, files)) > _LARGE_BYTES

    def items(self) -> Iterator[Item]:
        """One for each row of the output."""
        if self.reading.group_by and len(self.paths) > 1:
            return self._joined_groups()
        return chain.from_iterable(map(self._items_in, self.paths))

    def _items_in(self, path: str) -> Iterator[Item]:
        """Among several files, a bad one is one bad record, as it is in a folder."""
        try:
            yield from scan_records(path, self.reading)
        except InputError as error:
            # A disk or a network that fails may work again, and a damaged file will not.
            cause = error.__cause__
            may_pass = isinstance(cause, OSError) and not isinstance(cause, BadGzipFile)
            if may_pass or not (self.is_part or len(self.paths) > 1):
                raise
            yield BadRecord(printable_name(path), str(error))

    def _joined_groups(self) -> Iterator[Item]:
        from compend.groups import pooled

        groups: dict[str | None, dict[str, list[Document]]] = {}
        for path in self.paths:
            for item in self._items_in(path):
                if isinstance(item, Record) and any(each.group for each in item.documents):
                    groups.setdefault(item.id, {})[path] = list(item.documents)
                else:
                    yield item
        yield from (Record(group, pooled(files)) for group, files in groups.items())

    def input_digest(self) -> str:
        """Of the files' names, which rows cite, and their contents. A pipe gives only its name."""
        digest = hashlib.sha256()
        for path in self.paths:
            if self.is_piped and _is_pipe(path):
                digest.update(b"pipe")
                continue
            for name in files_in(path):
                try:
                    with self._open(name) as stream:
                        contents = _digest(stream)
                except OSError as error:
                    if name == path:
                        raise unreadable(name, error) from error
                    contents = b"unreadable"
                digest.update(os.fsencode(name) + b"\0" + contents)
        return digest.hexdigest()

    def settings(self) -> dict[str, Any]:
        """All else that the rows depend on. A model counts by what it holds, not by its name."""
        settings = _given(self.options, Options()) | _given(self.reading, ReadOptions())
        settings.pop("opener", None)
        files = self.option_files() | {"shipped_weights": _SHIPPED_WEIGHTS}
        return settings | {name: _tree_digest(path) for name, path in files.items()}

    def option_files(self) -> dict[str, Path]:
        values = {name: getattr(self.options, name) for name in FILE_OPTIONS}
        return {
            name: Path(value)
            for name, value in values.items()
            if value and os.path.exists(value)  # noqa: PTH110
        }

    def _open(self, name: str) -> IO[bytes]:
        return self.reading.opener(name) if self.reading.opener else Path(name).open("rb")


def _is_pipe(path: str) -> bool:
    # Unlike Path's methods, these never raise.
    is_stored = os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113
    return path == "-" or (os.path.exists(path) and not is_stored)  # noqa: PTH110


def _given(options: Options | ReadOptions, defaults: Options | ReadOptions) -> dict[str, Any]:
    """Defaults are left out, so that an option added in a later release changes nothing."""
    values = {field.name: getattr(options, field.name) for field in fields(options)}
    return {name: value for name, value in values.items() if value != getattr(defaults, name)}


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
