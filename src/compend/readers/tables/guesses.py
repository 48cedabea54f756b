"""Guesses about a table, for a page that shows them and lets them be changed.

The command makes none of these, since nobody would see a wrong one.
"""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from compend.readers.options import ReadOptions
from compend.readers.tables.cells import cell_text
from compend.readers.tables.columns import (
    TOP_ROWS,
    Columns,
    NoTextColumnError,
    Sample,
    find_columns,
    fold,
    holds_figures,
    names_text,
    prose_length,
)
from compend.text.characters import is_terminated
from compend.text.speakers.names import is_role

# These four are matched with names as `fold` leaves them.
_REVIEWED = re.compile(
    r"(product|item|app|model|hotel|restaurant|business|place|listing|course|book|movie|film|game)"
    r"(name|title|id|no\.?|number|code)?|asin|sku|型番"
    r"|(商品|製品|アプリ|店舗|施設|ホテル)(名|id|番号|コード)?"
)
_NUMBERED = re.compile(r"(id|no\.?|number|code|asin|sku|番|番号|コード)$")
_CONVERSATION = re.compile(
    r"(conversation|call|chat|dialog|dialogue|session|ticket|会話|通話)(id)?"
)
_OPINIONS = re.compile(r"review|feedback|comment|opinion|verbatim|レビュー|口コミ|コメント|感想")
_MOST_GROUPS = 50
_MOST_UNNAMED_GROUPS = 12
_LONGEST_REVIEWS = 1000  # characters, on average
_LONGEST_VALUE = 40
_FEWEST_CELLS = 4  # in a column alone, with its name
# What a word processor or a transcript puts before a tab: a bullet, a number or a label.
_LEAD_IN = re.compile(r"\W*|o|\(?\w{1,4}[.)]|\d+(\.\d+)+\.?|.*[:：]|(?i:section|article|第) ?\d.*")


class Guess(NamedTuple):
    header: Sequence[str]
    text: str
    is_text_obvious: bool  # so that a reader finds it unasked
    group: str | None
    holds_reviews: bool
    speaker: str | None  # a column of roles that a reader would not know by its name


def guess_at(samples: Sequence[Sample]) -> Guess:
    """For the main one of a file's tables, since a workbook may have a cover or totals too."""
    guesses = [(_guess_at(sample), len(sample.rows)) for sample in samples]
    return max(guesses, key=lambda each: (each[0].is_text_obvious, each[1]))[0]


def are_cells(text: str) -> bool:
    """Whether a text was copied from a spreadsheet, and is not prose that holds tabs."""
    try:
        top = list(islice(filter(any, csv.reader(io.StringIO(text), "excel-tab")), TOP_ROWS))
    except csv.Error:
        return False
    if all(len(row) == 1 for row in top):
        return _is_column_of_reviews([row[0] for row in top])
    # The last row's empty cells may have been trimmed.
    rows = top[:-1] if top and 1 < len(top[-1]) < len(top[0]) else top
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    columns = [column for column in zip(*rows, strict=True) if not _are_lead_ins(column)]
    if len(columns) < 2:
        return False
    return all(map(_is_value, rows[0])) or any(all(map(_is_value, each)) for each in columns)


def _is_column_of_reviews(cells: Sequence[str]) -> bool:
    """One column has no tabs, so only its name tells. Wrapped lines begin in mid-sentence."""
    if len(cells) < _FEWEST_CELLS or not _OPINIONS.search(fold(cells[0])):
        return False
    runs_on = sum(not is_terminated(one) and other[0].islower() for one, other in pairwise(cells))
    return names_text(cells[:1], ReadOptions()) and 3 * runs_on < len(cells)


def _are_lead_ins(column: Sequence[str]) -> bool:
    return all(_LEAD_IN.fullmatch(cell.strip()) for cell in column)


def _is_value(cell: str) -> bool:
    return len(cell) <= _LONGEST_VALUE and not cell.rstrip().endswith((".", "!", "。"))


def _guess_at(sample: Sample) -> Guess:
    header, rows = sample
    try:
        columns, is_obvious = find_columns(header, rows, ReadOptions()), True
    except NoTextColumnError:
        longest = max(header, key=lambda name: sum(map(prose_length, _cells(sample, name))))
        columns, is_obvious = find_columns(header, rows, ReadOptions(column=longest)), False
    roles = None if columns.speaker else _roles(sample, columns)
    columns = columns._replace(speaker=columns.speaker or roles)
    group = _group(sample, columns)
    holds_reviews = _holds_reviews(sample, columns, group)
    return Guess(header, columns.text, is_obvious, group, holds_reviews, roles)


def _roles(sample: Sample, columns: Columns) -> str | None:
    """A column of such as "Agent" and "Customer". Rated rows are reviews, whoever wrote them."""
    free = [] if columns.rating else [name for name in sample.header if name not in columns]
    for name in free:
        labels = set(_cells(sample, name))
        if len(labels) > 1 and all(map(is_role, labels)):
            return name
    return None


def _group(sample: Sample, columns: Columns) -> str | None:
    """A column that is named for what the rows are about, or else a first one of a few labels."""
    free = [name for name in sample.header if name not in columns]
    usual = _CONVERSATION if columns.speaker else _REVIEWED
    named = [name for name in free if usual.fullmatch(fold(name))]
    # A product's name makes a better heading than its number.
    for name in sorted(named, key=lambda name: bool(_NUMBERED.search(fold(name)))):
        if 1 < len(set(_cells(sample, name))) <= min(_MOST_GROUPS, len(sample.rows) - 1):
            return name
    if named or columns.speaker or sample.header[0] not in free:
        return None
    cells = _cells(sample, sample.header[0])
    are_few = 1 < len(set(cells)) <= min(_MOST_UNNAMED_GROUPS, len(cells) / 2)
    return sample.header[0] if are_few and not holds_figures(cells) else None


def _holds_reviews(sample: Sample, columns: Columns, group: str | None) -> bool:
    if columns.speaker:
        return False
    if columns.rating or _OPINIONS.search(fold(columns.text)):
        return True
    is_of_things = group or any(_REVIEWED.fullmatch(fold(name)) for name in sample.header)
    size = sum(map(len, _cells(sample, columns.text)))
    return bool(is_of_things) and size <= _LONGEST_REVIEWS * len(sample.rows)


def _cells(sample: Sample, name: str) -> list[str]:
    return [cell_text(row.get(name)).strip() for row in sample.rows]
