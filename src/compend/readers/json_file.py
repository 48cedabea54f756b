"""JSON and JSON Lines, which may hold records, the rows of a table, or a conversation."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, starmap
from typing import Any

from compend.document import Document, Places, Record
from compend.errors import BadRecord, InputError
from compend.readers import limits
from compend.readers.conversations.chats import exported_chats
from compend.readers.conversations.layouts import conversation_turns, is_conversation
from compend.readers.items import Item, Unread
from compend.readers.json_tables import KNOWN_LAYOUTS, rows_in
from compend.readers.options import ReadOptions
from compend.readers.records import id_of, is_record, record_from_json
from compend.readers.source import Source, check_unicode
from compend.readers.tables.columns import NoTextColumnError
from compend.readers.tables.rows import Row, Table, flattened, header_of, table_documents

# How much of a stream is held at once to settle what its lines are.
_SAMPLE_LINES = 1000
_SAMPLE_CHARS = 1 << 20

# The number of a line or of an array's item, counted from 1, and its value or else its error.
_Entry = tuple[int, Any]


def read_json(source: Source) -> Iterator[Item]:
    if not source.text.strip():
        return
    value, has_columns = _decode(source.text), source.options.named_columns()
    is_table = has_columns and isinstance(value, list)
    if not is_table and (turns := conversation_turns(value)) is not None:
        yield Document(id=source.name, turns=turns)
    elif not has_columns and (chats := exported_chats(value, source.name)):
        yield from chats
    else:
        yield from read_values(source, rows_in(value, source), "item")


def read_values(source: Source, values: list[Any], unit: str) -> Iterator[Item]:
    """Decoded records, or the rows of a table."""
    limits.ROWS.check(len(values))
    read = _records if _are_records(values, source.options) else _table
    return read(source, list(enumerate(values, 1)), (), unit)


def read_json_lines(source: Source) -> Iterator[Item]:
    options, lines = source.options, _lines(source)
    sample, size = [], 0
    for number, line in islice(lines, _SAMPLE_LINES):
        sample.append((number, _value_or_error(line)))
        if (size := size + len(str(line))) > _SAMPLE_CHARS:
            break
    values = [value for _, value in sample]
    rest = ((number, _value_or_error(line)) for number, line in lines)
    if is_conversation(values) and not options.named_columns():
        yield _conversation(source, chain(sample, rest))
    elif not _are_records(values, options):
        yield from _table(source, sample, rest, "line")
    elif options.as_records and not options.group_by:
        yield from _records(source, sample, (), "line")
        for index, (number, line) in enumerate(lines, len(sample)):
            if isinstance(line, InputError):
                yield BadRecord(str(index), f"line {number}: {line}")
            else:
                yield _UnreadLine(str(index), len(line), f"{source.name}: line {number}", line)
    else:
        yield from _records(source, sample, rest, "line")


@dataclass(frozen=True, slots=True)
class _UnreadLine(Unread):
    place: str
    text: str

    def read(self) -> Record | BadRecord:
        value = _value_or_error(self.text)
        try:
            return _record(value, self.id)
        except InputError as error:
            return BadRecord(id_of(value, self.id), f"{self.place}: {error}")


def _lines(source: Source) -> Iterator[tuple[int, str | InputError]]:
    size = 0
    for number, line in enumerate(source.lines(), 1):
        # Records are streamed, so only a file read as documents is held in memory and limited.
        if not source.options.as_records:
            if isinstance(line, limits.LimitError):
                raise limits.LimitError(f"line {number}: {line}")
            limits.ROWS.check(number)
            limits.TEXT_BYTES.check(size := size + len(str(line)))
        if isinstance(line, InputError) or not line.isspace():
            yield number, line


def _conversation(source: Source, entries: Iterable[_Entry]) -> Document:
    messages = []
    for number, value in entries:
        if isinstance(value, InputError):
            raise InputError(f"line {number}: {value}")
        limits.ROWS.check(number)
        messages.append(value)
    return Document(id=source.name, turns=conversation_turns(messages) or ())


def _value_or_error(line: str | InputError) -> Any:
    try:
        return line if isinstance(line, InputError) else _decode(line.rstrip())
    except InputError as error:
        return error


def _decode(text: str) -> Any:
    if len(text) > limits.JSON_CONTAINERS.most:
        limits.JSON_CONTAINERS.check(text.count("{") + text.count("["))
        limits.CELLS.check(text.count(","))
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


def _are_records(values: list[Any], options: ReadOptions) -> bool:
    """Whether each value is a job in itself, and not a row of a table."""
    objects = [value for value in values if isinstance(value, dict)]
    if any(is_record(value) or is_conversation(value) for value in values):
        return not options.column or not any(options.column in fields for fields in objects)
    # {"text": "..."} is short for a record of one document.
    are_short = any("text" in fields and "speaker" not in fields for fields in objects)
    return options.as_records and are_short and not options.named_columns()


def _records(
    source: Source, sample: list[_Entry], rest: Iterable[_Entry], unit: str
) -> Iterator[Item]:
    """The documents of several records are told apart by their records' ids."""
    for index, (number, value) in enumerate(chain(sample, rest)):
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
            name = document.id
            if len(sample) > 1:
                name = record.id if len(record.documents) == 1 else f"{record.id}:{name}"
            turns = [replace(turn, places=turn.places or places) for turn in document.turns]
            yield replace(document, id=name, group=group, turns=turns or (), places=places)


def _record(value: Any, default_id: str) -> Record:
    if isinstance(value, InputError):
        raise value
    if is_record(value) or (turns := conversation_turns(value)) is None:
        return record_from_json(value, default_id)
    return Record(id_of(value, default_id), [Document(id="0", turns=turns)])


def _group(value: Any, key: str | None) -> str | None:
    if not key:
        return None
    if not isinstance(value, dict) or type(value.get(key)) not in (str, int):
        raise InputError(f"has no {key!r} to be grouped by.")
    return check_unicode(str(value[key]), key)


def _table(
    source: Source, sample: list[_Entry], rest: Iterable[_Entry], unit: str
) -> Iterator[Item]:
    def row(number: int, value: Any) -> Row | BadRecord:
        if isinstance(value, dict):
            return Row(number, flattened(value))
        if isinstance(value, str | None):
            return Row(number, {"text": value})
        cause = value if isinstance(value, InputError) else "is neither an object nor a string."
        return BadRecord(f"{source.name}:{number}", f"{unit} {number}: {cause}")

    rows = list(starmap(row, sample))
    sound = [row for row in rows if isinstance(row, Row)]
    table = Table(source.name, header_of(sound), sound, chain(rows, starmap(row, rest)))
    try:
        yield from table_documents(table, source.options)
    except NoTextColumnError as error:
        raise InputError(f"{error} The known JSON layouts are: {KNOWN_LAYOUTS}.") from None
