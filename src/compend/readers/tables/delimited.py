"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from compend.document import Document
from compend.errors import BadRecord, InputError
from compend.readers import limits
from compend.readers.options import ReadOptions
from compend.readers.source import Source
from compend.readers.tables.columns import SEPARATORS, TOP_ROWS, known_names
from compend.readers.tables.grid import grid_table
from compend.readers.tables.rows import table_documents

_SAMPLE_CHARS = 1 << 16


def read_delimited(source: Source) -> Iterator[Document | BadRecord]:
    text, options = source.text, source.options
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES.most))
    separator = _separator(text, options)
    spaced = _is_spaced(text, separator)
    # Strict quoting comes first. Read leniently, one stray quote would swallow the rows after it.
    dialects: list[dict[str, Any]] = [{}]
    if '\\"' in text:
        dialects.append({"escapechar": "\\"})
    dialects.append({"mend": True})
    if separator == "\t":
        dialects.append({"quoting": csv.QUOTE_NONE})
    errors = []
    for dialect in dialects:
        rows = _rows(text, delimiter=separator, skipinitialspace=spaced, strict=True, **dialect)
        try:
            table = grid_table(source.name, rows, options, separator + " " * spaced)
        except csv.Error as error:
            errors.append(error)
        else:
            return table_documents(table, options)
    raise InputError(str(errors[-1]))


def _rows(text: str, mend: bool = False, **dialect: Any) -> Iterator[list[str]]:
    """With `mend`, a line whose inner quotes were not doubled keeps them as they were typed."""
    line = ""
    reader = csv.reader((line := match[0] for match in re.finditer(r".*\n|.+", text)), **dialect)
    while True:
        start = reader.line_num + 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if not (mend and reader.line_num == start and line.count('"') % 2 == 0):
                raise csv.Error(
                    f"line {start}: a quoted cell is not closed properly ({error}). "
                    'Put quotes around the whole cell, and write "" for a quote inside it.'
                ) from None
            yield _as_typed(line.rstrip("\n"), dialect["delimiter"])


def _as_typed(line: str, separator: str) -> list[str]:
    """Cut at the separators that no pair of quotes encloses."""
    cells = re.findall(rf'[{separator}]((?:"[^"]*+"|[^{separator}])*+)', separator + line)
    return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]


def _top(text: str, separator: str) -> list[list[str]]:
    return list(islice(filter(None, _rows(text[:_SAMPLE_CHARS], delimiter=separator)), TOP_ROWS))


def _separator(text: str, options: ReadOptions) -> str:
    """The one that uncovers known column names, and then gives most rows the same width."""

    def evidence(separator: str) -> tuple[int, int, int]:
        top = _top(text, separator)
        widths = Counter(len(cells) for cells in top if len(cells) > 1)
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
        return max((known_names(cells, options) for cells in top), default=0), count, width

    return max(SEPARATORS, key=evidence)


def _is_spaced(text: str, separator: str) -> bool:
    """Whether cells are set apart as in "id, rating, text", the header's included."""
    top = _top(text, separator)
    header = next((cells for cells in top if len(cells) > 1), [])
    most_are_split = 2 * sum(len(cells) > 1 for cells in top) > len(top)
    titled = bool(top) and len(top[0]) == 1
    return most_are_split and not titled and all(cell.startswith(" ") for cell in header[1:])
