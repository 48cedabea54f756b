"""The notes under a table, and the marks in its cells that call for them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from compend.annotate.tables import tables_in
from compend.arrays import Bools
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.cells import cells_of

_SURE = r"[†‡]+|※\d?"  # others may be a wildcard, a power or a negative amount
_RAISED = r"[⁰¹²³⁴-⁹]+|[ᵃᵇᶜᵈᵉᶠᵍʰ]"
_BRACKETED = r"[(（\[]注?(?:\d\d?|[a-h]|注)[)）\]]"
_MARK = rf"{_SURE}|[*＊]+|[§¶#]|{_RAISED}|{_BRACKETED}"
# "(1)" is a mark only after something that it could be a note on.
_CALL = re.compile(
    rf"{_SURE}|{_RAISED}|[*＊§¶#]+(?![\w.])|(?:(?<=[\w%)])|(?<=[\w%)] )){_BRACKETED}"
)
_REACH = 40  # sentences after a table, since its notes may wait for the foot of the page
_LONGEST_MARK = 8  # characters, with the space after it


def notes_called_for(analysis: Analysis, lines: list[int], table_end: int) -> list[int] | None:
    """The notes on some rows and titles of one table. None if one is called for but not there."""
    calls = [call for line in lines for call in _calls(analysis, line, table_end)]
    if any(not note and re.fullmatch(_SURE, mark) for mark, note in calls):
        return None
    return [index for _, note in calls for index in note]


@kept_on_analysis
def is_table_note(analysis: Analysis) -> Bools:
    """The sentences that a mark in some table calls for."""
    found = np.zeros(len(analysis), np.bool_)
    for header, body, _ in tables_in(analysis):
        for line in range(header.start, body.stop):
            for _mark, note in _calls(analysis, line, body.stop - 1):
                found[note.start : note.stop] = True
    return found


def _calls(analysis: Analysis, line: int, table_end: int) -> Iterator[tuple[str, range]]:
    """Each mark in a line, and the next note with that mark, which is empty if none is near."""
    text = analysis.texts[line]
    if not _CALL.search(text):
        return
    for mark in {mark for cell in cells_of(text) for mark in _CALL.findall(cell)}:
        notes = _notes(analysis).get(mark, [])
        after = bisect_right(notes, line, key=lambda note: note.start)
        near = (
            note
            for note in notes[after : after + 1]
            if note.start <= table_end + _REACH
            and analysis.source(note.start) is analysis.source(line)
        )
        yield mark, next(near, range(0))


@kept_on_analysis
def _notes(analysis: Analysis) -> dict[str, list[range]]:
    """By mark, in order. Each runs to the end of its paragraph, or to the next note."""
    tables = tables_in(analysis)
    labels = {label for table in tables for label in table.labels}
    near = {
        index
        for table in tables
        for index in range(table.body.start, min(table.body.stop + _REACH, len(analysis)))
        if index in labels or not analysis.is_listing[index]
    }
    marks = {index: mark for index in sorted(near) if (mark := _mark_of(analysis, index))}
    notes = defaultdict(list)
    for first, mark in marks.items():
        end = first + 1
        while end < len(analysis) and not analysis.opens_block[end] and end not in marks:
            end += 1
        notes[mark].append(range(first, end))
    return notes


def _mark_of(analysis: Analysis, index: int) -> str | None:
    if opening := re.match(_MARK, analysis.texts[index]):
        return opening[0]
    if not analysis.opens_block[index] or analysis.is_heading[index]:
        return None
    # A mark that passes for a bullet or an item's number lies before the sentence.
    start = analysis.spans[index].start
    before = analysis.source(index).text[max(0, start - _LONGEST_MARK) : start]
    if bullet := re.search(rf"(?:^|\n) *({_MARK})\s*$", before):
        return bullet[1]
    # In Markdown, an asterisk that opens a line is read as a list's, and is lost.
    return "*" if analysis.block[index] == "item" and analysis.block[index - 1] == "table" else None
