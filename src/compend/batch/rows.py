"""A row of the output, and the count of rows."""

from typing import Any, NamedTuple

from compend.output.json import json_line


class Row(NamedTuple):
    line: bytes
    failed: bool = False
    # The message, if what failed is the options and not the text: they may fail every record.
    unsuited: str | None = None


class RecordCounts(NamedTuple):
    records: int = 0
    failed: int = 0
    earlier: int = 0  # how many of the records an earlier run had done


def summary_row(summary: dict[str, Any]) -> Row:
    return Row(json_line(summary).encode())


def error_row(id: str | None, error: str, *, unsuited: bool = False) -> Row:
    return Row(json_line({"id": id, "error": error}).encode(), True, error if unsuited else None)
