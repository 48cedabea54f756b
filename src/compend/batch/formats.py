"""The forms that a batch's rows can take. They are made as JSON Lines, and tables from that."""

import codecs
import csv
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, Literal

from compend.errors import import_extra
from compend.output.csv import cell
from compend.output.inert import label
from compend.output.notes import part_of_note
from compend.summary import Sentence

Format = Literal["jsonl", "csv", "parquet"]
_Values = dict[str, Any]  # by column

_COLUMN_TYPES = {"id": "string", "summary": "string", "error": "string", "matched": "bool"}
_ROLE_IN_COLUMN = {
    "reason": "reason",
    "outcome": "outcome",
    "decisions": "decision",
    "actions": "action",
}
_BY_EXTENSION: dict[str, Format] = {
    "": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".parquet": "parquet",
}
_ROWS_IN_GROUP = 4000  # Parquet is written a group at a time; this is a few MB of summaries


def format_named(name: str) -> Format | None:
    """None if the name promises something that a batch does not write."""
    if name.lower().endswith(".parquet.gz"):
        return None
    return _BY_EXTENSION.get(PurePath(name.lower().removesuffix(".gz")).suffix)


def check_available(format: Format) -> None:
    if format == "parquet":
        import_extra("pyarrow.parquet", extra="parquet", purpose="Writing Parquet")


def write_rows(
    format: Format, lines: Iterable[bytes], stream: IO[bytes], *, has_notes: bool = True
) -> None:
    """Rows from before there were labels would pass for calls with no outcome, so `has_notes`."""
    columns = _COLUMN_TYPES | dict.fromkeys(_ROLE_IN_COLUMN if has_notes else (), "string")
    if format == "csv":
        _write_csv(columns, map(_values, lines), stream)
    elif format == "parquet":
        _write_parquet(columns, map(_values, lines), stream)
    else:
        stream.writelines(lines)


def _values(line: bytes) -> _Values:
    row = json.loads(line)
    brief = "\n\n".join(
        f"## {label(section['heading'])}\n{section['text']}"
        if section["heading"]
        else section["text"]
        for section in row.get("sections", ())
    )
    values = {name: row.get(name) for name in _COLUMN_TYPES} | {"summary": brief or row.get("text")}
    if any(each.get("labels") for each in row.get("sentences", ())):
        sentences = [Sentence(**each) for each in row["sentences"]]
        values |= {name: part_of_note(sentences, role) for name, role in _ROLE_IN_COLUMN.items()}
    return values


def _write_csv(columns: dict[str, str], rows: Iterator[_Values], stream: IO[bytes]) -> None:
    writer = csv.writer(codecs.getwriter("utf-8")(stream))
    writer.writerow(columns)
    writer.writerows([_csv_cell(name, row.get(name)) for name in columns] for row in rows)


def _csv_cell(column: str, value: Any) -> object:
    # Where a sentence has no full stop, only a line break shows its end.
    if value and (column == "summary" or column in _ROLE_IN_COLUMN):
        return "\n".join(str(cell(line)) for line in value.split("\n"))
    return cell(value)


def _write_parquet(columns: dict[str, str], rows: Iterator[_Values], stream: IO[bytes]) -> None:
    import pyarrow.parquet

    schema = pyarrow.schema(columns)
    with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_GROUP)):
            writer.write_table(pyarrow.Table.from_pylist(group, schema))
