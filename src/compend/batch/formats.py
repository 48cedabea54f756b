"""The forms that a batch's rows can take. They are made as JSON Lines, and tables from that."""

import codecs
import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import IO, Any, Literal

from compend.errors import OptionError, import_extra
from compend.output.csv import cell

Format = Literal["jsonl", "csv", "parquet"]

_COLUMNS = ("id", "summary", "error")
_BY_EXTENSION: dict[str, Format] = {
    **dict.fromkeys(("", ".jsonl", ".ndjson", ".json"), "jsonl"),
    ".csv": "csv",
    ".parquet": "parquet",
}
_ROW_GROUP_BYTES = 1 << 24  # of JSON Lines, of which the summaries are about a fifth


def format_named(name: str) -> Format | None:
    """None if the name promises something that a batch does not write."""
    found = _BY_EXTENSION.get(PurePath(name.lower().removesuffix(".gz")).suffix)
    return None if found == "parquet" and name.lower().endswith(".gz") else found


def unwritable(name: str) -> OptionError:
    return OptionError(
        f"{name}: a batch cannot be written under that extension. End the name in .jsonl, .csv "
        "(which Excel opens) or .parquet. The first two may have .gz after them."
    )


def check_available(format: Format) -> None:
    if format == "parquet":
        _parquet()


def write_rows(format: Format, lines: Iterable[bytes], stream: IO[bytes]) -> None:
    if format == "csv":
        _write_csv(lines, stream)
    elif format == "parquet":
        _write_parquet(lines, stream)
    else:
        stream.writelines(lines)


def _values(line: bytes) -> tuple[str | None, ...]:
    row = json.loads(line)
    return row["id"], row.get("text"), row.get("error")


def _write_csv(lines: Iterable[bytes], stream: IO[bytes]) -> None:
    writer = csv.writer(codecs.getwriter("utf-8")(stream))
    writer.writerow(_COLUMNS)
    for name, summary, error in map(_values, lines):
        # Where a sentence has no full stop, only a line break shows its end.
        sentences = summary and "\n".join(str(cell(line)) for line in summary.split("\n"))
        writer.writerow([cell(name), sentences, cell(error)])


def _write_parquet(lines: Iterable[bytes], stream: IO[bytes]) -> None:
    parquet = _parquet()
    import pyarrow

    schema = pyarrow.schema([(name, pyarrow.string()) for name in _COLUMNS])
    with parquet.ParquetWriter(stream, schema) as writer:
        for rows in _row_groups(lines):
            writer.write_table(pyarrow.table(list(zip(*rows, strict=True)), schema=schema))


def _row_groups(lines: Iterable[bytes]) -> Iterator[list[tuple[str | None, ...]]]:
    rows, size = [], 0
    for line in lines:
        rows.append(_values(line))
        if (size := size + len(line)) > _ROW_GROUP_BYTES:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _parquet() -> Any:
    return import_extra("pyarrow.parquet", extra="parquet", purpose="Writing Parquet")
