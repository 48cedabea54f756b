"""JSON and JSON Lines, which may hold records, the rows of a table, or a conversation."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from compend.document import Document, Places, Record
from compend.errors import InputError
from compend.readers import limits
from compend.readers.conversations.layouts import conversation_turns, is_conversation
from compend.readers.records import BadRecord, id_of, record_from_json
from compend.readers.source import Source, check_unicode
from compend.readers.tables.columns import NoTextColumnError, names_text
from compend.readers.tables.rows import Row, Table, flattened, header_of, table_documents

# How much of a stream is held at once to settle what its lines are.
_SAMPLE_LINES = 1000
_SAMPLE_CHARS = 1 << 20

_LAYOUTS = (
    'records with "documents" or "text"; an array of rows or of strings; chat messages with '
    '"role" and "content"; Whisper; Amazon Transcribe; Transcribe Call Analytics; Contact Lens'
)


class _Entry(NamedTuple):
    """A line of JSON Lines or an item of an array, counted from 1."""

    number: int
    value: Any
    size: int = 0


def read_json(source: Source) -> Iterator[Document | Record | BadRecord]:
    if not source.text.strip():
        return
    value = _decode(source.text)
    if (turns := conversation_turns(value)) is not None:
        yield Document(id=source.name, turns=turns)
        return
    entries = [_Entry(number, item) for number, item in enumerate(_items(value, source), 1)]
    limits.ROWS.check(len(entries))
    yield from _contents(source, entries, iter(()), "item")


def read_json_lines(source: Source) -> Iterator[Document | Record | BadRecord]:
    entries = _lines(source)
    sample, size = [], 0
    for entry in islice(entries, _SAMPLE_LINES):
        sample.append(entry)
        if (size := size + entry.size) > _SAMPLE_CHARS:
            break
    values = [entry.value for entry in sample]
    if is_conversation(values) and not source.options.named_columns():
        sample += entries
        if not (bad := [entry for entry in sample if isinstance(entry.value, InputError)]):
            turns = conversation_turns([entry.value for entry in sample])
            return iter([Document(id=source.name, turns=turns or ())])
        raise InputError(f"line {bad[0].number}: {bad[0].value}")
    return _contents(source, sample, entries, "line")


def _lines(source: Source) -> Iterator[_Entry]:
    size = 0
    for number, line in enumerate(source.lines(), 1):
        if isinstance(line, InputError):
            yield _Entry(number, line)
            continue
        # Only records pass through; documents are all kept.
        if not source.options.as_records:
            limits.ROWS.check(number)
            limits.TEXT_BYTES.check(size := size + len(line))
        if line.strip():
            try:
                yield _Entry(number, _decode(line.rstrip()), len(line))
            except InputError as error:
                yield _Entry(number, error)


def _decode(text: str) -> Any:
    if len(text) > limits.JSON_CONTAINERS.most:
        limits.JSON_CONTAINERS.check(text.count("{") + text.count("["))
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise limits.NESTING.error() from None
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        cause = f"{error.msg.removesuffix(' at')} at {line}column {error.colno}"
    except ValueError:
        cause = "a number is too long"
    raise InputError(f"is not valid JSON ({cause}). Correct it, or export it again.")


def _items(value: Any, source: Source) -> list[Any]:
    """The records or rows that a JSON file holds."""
    if isinstance(value, list) and all(isinstance(item, dict | str | None) for item in value):
        return value
    if isinstance(value, dict):
        if "documents" in value or "turns" in value:
            return [value]
        named = [part for name, part in value.items() if names_text([name], source.options)]
        if any(isinstance(part, str) for part in named):
            return [value]
        if named and all(isinstance(part, dict) for part in value.values()):
            # pandas writes a table as {column: {index: cell}}.
            return [{name: part.get(index) for name, part in value.items()} for index in named[0]]
        # An export often wraps its rows, as in {"count": 2, "reviews": [...]}.
        arrays = [part for part in value.values() if isinstance(part, list) and part]
        tables = [part for part in arrays if all(isinstance(item, dict) for item in part)]
        if len(tables) == 1:
            return tables[0]
    raise InputError(f"is JSON in an unknown layout. The known ones are: {_LAYOUTS}.")


def _contents(
    source: Source, sample: list[_Entry], rest: Iterator[_Entry], unit: str
) -> Iterator[Document | Record | BadRecord]:
    objects = [entry.value for entry in sample if isinstance(entry.value, dict)]
    are_whole = any("documents" in o or "turns" in o or is_conversation(o) for o in objects)
    are_short = any("text" in o and "speaker" not in o for o in objects)
    options = source.options
    if are_whole and not options.column:
        return _records(source, chain(sample, rest), unit)
    if options.as_records and are_short and not options.named_columns():
        return _records(source, chain(sample, rest), unit)
    return _table(source, sample, rest, unit)


def _records(
    source: Source, entries: Iterable[_Entry], unit: str
) -> Iterator[Document | Record | BadRecord]:
    for index, (number, value, _) in enumerate(entries):
        try:
            record = _record(value, str(index))
            group = _group(value, source.options.group_by)
        except InputError as error:
            yield BadRecord(id_of(value, str(index)), f"{unit} {number}: {error}")
            continue
        if source.options.as_records and group is None:
            yield record
            continue
        places = Places("row", (0,), (number,))
        for document in record.documents:
            turns = [replace(turn, places=turn.places or places) for turn in document.turns]
            yield replace(document, group=group, turns=turns or (), places=places)


def _record(value: Any, default_id: str) -> Record:
    if isinstance(value, InputError):
        raise value
    is_record = isinstance(value, dict) and ("documents" in value or "turns" in value)
    if is_record or (turns := conversation_turns(value)) is None:
        return record_from_json(value, default_id)
    return Record(id_of(value, default_id), [Document(id="0", turns=turns)])


def _group(value: Any, key: str | None) -> str | None:
    if not key:
        return None
    if not isinstance(value, dict) or type(value.get(key)) not in (str, int):
        raise InputError(f"has no {key!r} to be grouped by.")
    return check_unicode(str(value[key]), key)


def _table(
    source: Source, sample: list[_Entry], rest: Iterator[_Entry], unit: str
) -> Iterator[Document | BadRecord]:
    def row(entry: _Entry) -> Row | BadRecord:
        number, value, _ = entry
        if isinstance(value, dict):
            return Row(number, flattened(value))
        if isinstance(value, str | None):
            return Row(number, {"text": value})
        cause = value if isinstance(value, InputError) else "is neither an object nor a string."
        return BadRecord(f"{source.name}:{number}", f"{unit} {number}: {cause}")

    rows = [row(entry) for entry in sample]
    sound = [row for row in rows if isinstance(row, Row)]
    table = Table(source.name, header_of(sound), sound, chain(rows, map(row, rest)))
    try:
        yield from table_documents(table, source.options)
    except NoTextColumnError as error:
        raise InputError(f"{error} The known JSON layouts are: {_LAYOUTS}.") from None
