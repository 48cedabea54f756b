"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from compend.errors import InputError
from compend.readers import limits
from compend.readers.items import Item
from compend.readers.options import ReadOptions
from compend.readers.source import Source
from compend.readers.tables.columns import SEPARATORS, TOP_ROWS, known_names
from compend.readers.tables.grid import grid_table, usual_width
from compend.readers.tables.rows import table_documents

_SAMPLE_CHARS = 1 << 16


def read_delimited(source: Source) -> Iterator[Item]:
    text, options = source.text, source.options
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES.most))
    tops = {separator: _top(text, separator) for separator in SEPARATORS}
    separator = max(tops, key=lambda each: _evidence(each, tops[each], options))
    spaced = _is_spaced(tops[separator])
    # Read leniently, one stray quote would swallow the rows after it.
    rows = _rows(text, separator, skipinitialspace=spaced, strict=True, **_quoting(text, separator))
    table = grid_table(source.name, rows, options, separator + " " * spaced)
    return table_documents(table, options)


def _top(text: str, separator: str) -> list[list[str]]:
    return list(islice(filter(None, _rows(text[:_SAMPLE_CHARS], separator)), TOP_ROWS))


def _evidence(separator: str, top: list[list[str]], options: ReadOptions) -> tuple[int, ...]:
    """The right separator uncovers known column names, and then gives most rows the same width.

    Sentences may all have two commas by chance, but hardly a tab.
    """
    widths = [len(cells) for cells in top if len(cells) > 1]
    width = usual_width(widths or [1])
    return (
        max((known_names(cells, options) for cells in top), default=0),
        widths.count(width),
        separator == "\t" and bool(widths),
        width,
    )


def _is_spaced(top: list[list[str]]) -> bool:
    """Whether cells are set apart as in "id, rating, text", the header's included."""
    most_are_split = 2 * sum(len(cells) > 1 for cells in top) > len(top)
    return most_are_split and {cell[:1] for cell in top[0][1:]} == {" "}


def _quoting(text: str, separator: str) -> dict[str, Any]:
    """A file's quotes are standard, unless a cell opens with one and does not end at the next."""
    opening = rf'"(?<![^{separator}\n]")(?=[^"\s{separator}])'
    odd = re.search(rf'(?m){opening}(?:[^"]++|"")*+(?!"(?:[{separator}]|$))', text)
    if odd and odd[0].endswith("\\"):
        return {"escapechar": "\\"}
    # Many programs that separate by tabs quote nothing, not even the header.
    return {"quoting": csv.QUOTE_NONE} if odd and separator == "\t" and text[0] != '"' else {}


def _rows(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    """A line whose inner quotes were not doubled keeps them as they were typed."""
    line = ""
    lines = (line := match[0] for match in re.finditer(r".*\n|.+", text))
    reader = csv.reader(lines, delimiter=separator, **dialect)
    while True:
        start = reader.line_num + 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > start or line.count('"') % 2:
                raise InputError(
                    f"line {start}: a quoted cell is not closed properly ({error}). "
                    'Put quotes around the whole cell, and write "" for a quote inside it.'
                ) from None
            yield _as_typed(line.rstrip("\n"), separator)


def _as_typed(line: str, separator: str) -> list[str]:
    """Cut at the separators that no pair of quotes encloses."""
    cells = re.findall(rf'[{separator}]((?:"[^"]*+"|[^{separator}])*+)', separator + line)
    return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
