"""CSV: a sentence a row, with no cell that a spreadsheet would run."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from compend.errors import BadRecord
from compend.output.inert import one_line
from compend.output.results import Result
from compend.summary import Sentence

_COLUMNS = ("id", *(field.name for field in fields(Sentence)), "error")
# Where the decimal mark is a comma, Excel starts a new cell at each semicolon, quoted or not.
_BEFORE_FORMULA = re.compile(r"^(?=[-=+@－＝＋＠])|(?<=;)(?=\"*[-=+@－＝＋＠](?!\)))")


def write(results: Sequence[Result]) -> str:
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS)
    writer.writeheader()
    for row in _rows(results):
        writer.writerow({column: cell(value) for column, value in row.items()})
    return table.getvalue()


def _rows(results: Sequence[Result]) -> Iterator[dict[str, Any]]:
    for result in results:
        if isinstance(result, BadRecord):
            yield result.to_dict()
        else:
            yield from ({"id": result.id, **sentence.to_dict()} for sentence in result.sentences)


def cell(value: object) -> object:
    """A value on one line, which no spreadsheet takes for a formula."""
    return _BEFORE_FORMULA.sub("'", one_line(value)) if isinstance(value, str) else value
