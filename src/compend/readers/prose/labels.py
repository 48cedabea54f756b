"""Telling prose from the labels and figures that tables and drawings are full of."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from compend.readers.builder import Draft, single_spaced
from compend.text.characters import has_cjk, is_terminated

INNER_STOP = re.compile(r"\w[.!?][\"'”’)]?\s|[。！？।؟]")
# No label or figure runs to so many words, so a text that does is prose even with no full stop.
_LONGEST_LABEL = 7
_TABLE = ("{*}table", "{*}tbl")  # in HTML and in Word

D = TypeVar("D", bound=Draft)


def holds_sentence(text: str) -> bool:
    opening = text[:400]
    words = len(opening) // 3 if has_cjk(opening) else len(re.findall(r"[^\W\d]\S*", opening))
    if words > _LONGEST_LABEL or (words > 1 and is_terminated(text)):
        return True
    return words > 4 and INNER_STOP.search(opening) is not None


def with_rows(
    drafts: list[D], kinds: Collection[str], is_link: Callable[[D], bool] = lambda _: False
) -> Iterator[D]:
    """Join the labels of each row of a table into one block.

    A label is a draft of one of these `kinds`, in a cell that holds no sentence. A table of data
    has at least two rows of several labels. Other labels are menus or layout, and are left out.
    """
    in_cells = [draft for draft in drafts if draft.cell is not None and draft.kind != "code"]
    prose = {draft.cell for draft in in_cells if holds_sentence(draft.text)} | {None}
    rows: dict[Any, list[D]] = defaultdict(list)
    for draft in drafts:
        if draft.cell not in prose and draft.kind in kinds:
            rows[_around(draft.cell, "{*}tr")].append(draft)
    data = {row: labels for row, labels in rows.items() if _is_data(labels, is_link)}
    tables = Counter(_around(row, *_TABLE) for row in data)
    for draft in drafts:
        if draft.cell in prose or draft.kind not in kinds:
            yield draft
        elif (row := _around(draft.cell, "{*}tr")) in data and data[row][0] is draft:
            table = _around(row, *_TABLE)
            if tables[table] > 1 and table.get("role") != "presentation":
                pieces = [(draft.pieces[0][0], _row_text(row, data[row]))]
                yield replace(draft, pieces=pieces, kind="table", level=0, letter="")


def _around(element: Any, *tags: str) -> Any:
    return next(element.iterancestors(*tags), element)


def _is_data(labels: list[D], is_link: Callable[[D], bool]) -> bool:
    is_menu = 2 * sum(map(is_link, labels)) > len(labels)
    return labels[0].cell is not labels[-1].cell and not is_menu


def _row_text(row: Any, labels: list[D]) -> str:
    """An empty cell keeps its place, so that the next is not read under the wrong heading."""
    cells: dict[Any, list[str]] = {cell: [] for cell in row.iter("{*}td", "{*}th", "{*}tc")}
    for label in labels:
        cells[label.cell].append(label.letter + label.text)
    return single_spaced(" | ".join(map(" ".join, cells.values()))).rstrip(" |")
