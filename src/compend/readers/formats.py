"""Which reader a file goes to."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from compend.document import Document, Record
from compend.errors import OptionError
from compend.readers import json_file, plain
from compend.readers.records import BadRecord
from compend.readers.source import Source

Reader = Callable[[Source], Iterator[Document | Record | BadRecord]]

# Each format's reader and file name extensions.
_FORMATS: dict[str, tuple[Reader, tuple[str, ...]]] = {
    "text": (plain.read_text, ()),
    "jsonl": (json_file.read_json_lines, (".jsonl", ".ndjson")),
}
FORMATS = tuple(_FORMATS)


def reader_for(source: Source) -> Reader:
    name = source.options.format or _by_extension(source.name) or _sniff(source)
    if name not in _FORMATS:
        raise OptionError(f"Unknown format {name!r}. Use one of: {', '.join(FORMATS)}.")
    return _FORMATS[name][0]


def _by_extension(file_name: str) -> str | None:
    extension = PurePath(file_name.lower().removesuffix(".gz")).suffix
    return next((name for name, (_, known) in _FORMATS.items() if extension in known), None)


def _sniff(source: Source) -> str:
    return "jsonl" if source.head.lstrip().startswith(b'{"') else "text"
