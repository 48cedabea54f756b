"""JSON Lines."""

import json
from collections.abc import Iterator

from compend.document import Document, Record
from compend.errors import InputError
from compend.readers.records import BadRecord, id_of, record_from_json
from compend.readers.source import Source


def read_json_lines(source: Source) -> Iterator[Document | Record | BadRecord]:
    lines = (
        (number, line)
        for number, line in enumerate(source.lines(), 1)
        if isinstance(line, InputError) or not line.isspace()
    )
    for index, (number, line) in enumerate(lines):
        value = None
        try:
            if isinstance(line, InputError):
                raise line
            value = _decode(line)
            record = record_from_json(value, str(index))
        except InputError as error:
            yield BadRecord(id_of(value, str(index)), f"line {number}: {error}")
        else:
            yield from [record] if source.options.as_records else record.documents


def _decode(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON ({error}).") from None
