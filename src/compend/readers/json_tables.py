"""Where a JSON file keeps its rows or records."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, TypeGuard

from compend.errors import InputError
from compend.readers.conversations.layouts import is_conversation
from compend.readers.items import notify
from compend.readers.records import is_record
from compend.readers.source import Source
from compend.readers.tables.columns import names_text
from compend.readers.tables.rows import flattened

KNOWN_LAYOUTS = (
    'records with "documents" or "text"; an array of rows or of strings; a table from pandas; '
    'chat messages with "role" and "content"; Telegram, Slack and Discord; caption snippets; '
    "Whisper; Amazon Transcribe; Transcribe Call Analytics; Contact Lens"
)
_DEEPEST_WRAPPING = 3


def rows_in(value: Any, source: Source) -> list[Any]:
    if is_record(value):
        return [value]
    if isinstance(value, dict) and (rows := _by_columns(value, source) or _wrapped(value, source)):
        return rows
    if isinstance(value, list) and (
        not value or any(isinstance(item, dict | str) or is_conversation(item) for item in value)
    ):
        return value
    raise InputError(f"is JSON in an unknown layout. The known ones are: {KNOWN_LAYOUTS}.")


def _by_columns(value: dict[str, Any], source: Source) -> list[Any]:
    """A table as pandas writes one: by "split", "columns", "index", or as lists."""
    parts = list(value.values())
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and _is_list_of(data, list):
        return [dict(zip(map(str, names), cells, strict=False)) for cells in data]
    if _is_list_of(parts, dict) and names_text(list(value), source.options):
        indices = dict.fromkeys(index for part in parts for index in part)
        return [{name: part.get(index) for name, part in value.items()} for index in indices]
    if _is_list_of(parts, dict) and all(_has_text(part, source) for part in parts):
        return [{"id": index, **part} for index, part in value.items()]
    if _is_list_of(parts, list):
        rows = [dict(zip(value, cells, strict=True)) for cells in zip_longest(*parts)]
        return rows if any(_has_text(row, source) for row in rows) else []
    return []


def _wrapped(value: dict[str, Any], source: Source) -> list[Any]:
    """The object as one row, or the rows in it, as in {"count": 2, "reviews": [...]}."""
    if isinstance(value.get("text"), str) and not source.options.column:
        return [value]
    found = {"the top level": [value], **dict(_arrays(value, "", _DEEPEST_WRAPPING))}
    tables = {
        path: rows
        for path, rows in found.items()
        if any(_has_text(row, source) or "documents" in row for row in rows)
    }
    if not tables:
        return []
    largest = max(tables, key=lambda path: len(tables[path]))
    if others := [path for path in tables if path != largest]:
        notify(source.name, f"only {largest} is read, and not the text in {', '.join(others)}.")
    return tables[largest]


def _arrays(value: dict[str, Any], path: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    for name, part in value.items():
        if _is_list_of(part, dict):
            yield repr(path + name), part
        elif isinstance(part, dict) and depth > 1:
            yield from _arrays(part, f"{path}{name}.", depth - 1)


def _has_text(row: dict[str, Any], source: Source) -> bool:
    cells = flattened(row)
    return names_text([name for name in cells if isinstance(cells[name], str)], source.options)


def _is_list_of(value: object, kind: type) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
