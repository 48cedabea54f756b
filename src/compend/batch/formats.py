"""The forms that a batch's rows can take. They are made as JSON Lines, and tables from that."""

import codecs
import csv
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import PurePath
from typing import IO, Literal

from compend.errors import import_extra
from compend.output.csv import cell
from compend.output.inert import label

Format = Literal["jsonl", "csv", "parquet"]

_COLUMN_TYPES = {"id": "string", "summary": "string", "error": "string", "matched": "bool"}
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


def write_rows(format: Format, lines: Iterable[bytes], stream: IO[bytes]) -> None:
    if format == "csv":
        _write_csv(lines, stream)
    elif format == "parquet":
        _write_parquet(lines, stream)
    else:
        stream.writelines(lines)


def _values(line: bytes) -> tuple[str | None, str | None, str | None, bool | None]:
    row = json.loads(line)
    brief = "\n\n".join(
        f"## {label(section['heading'])}\n{section['text']}"
        if section["heading"]
        else section["text"]
        for section in row.get("sections", ())
    )
    return row["id"], brief or row.get("text"), row.get("error"), row.get("matched")


def _write_csv(lines: Iterable[bytes], stream: IO[bytes]) -> None:
    writer = csv.writer(codecs.getwriter("utf-8")(stream))
    writer.writerow(_COLUMN_TYPES)
    for name, summary, error, matched in map(_values, lines):
        # Where a sentence has no full stop, only a line break shows its end.
        sentences = summary and "\n".join(str(cell(line)) for line in summary.split("\n"))
        writer.writerow([cell(name), sentences, cell(error), matched])


def _write_parquet(lines: Iterable[bytes], stream: IO[bytes]) -> None:
    import pyarrow.parquet

    schema = pyarrow.schema(_COLUMN_TYPES)
    rows = map(_values, lines)
    with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_GROUP)):
            writer.write_table(pyarrow.table(list(zip(*group, strict=True)), schema=schema))
