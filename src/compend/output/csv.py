"""CSV: a sentence a row, with no cell that a spreadsheet would run."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields

from compend.errors import BadRecord
from compend.output.inert import one_line, quotation
from compend.output.layout import parts_of
from compend.summary import Result, Sentence, Summary

# These come last, so that the others stay where existing sheets look for them.
_LAST = ("error", "block", "section", "labels")
_OF_QUERY = ("query", "matched", "best_answer")
_OF_THEME = ("theme", "polarity")
_FIRST = (each.name for each in fields(Sentence) if each.name not in _LAST + _OF_QUERY + _OF_THEME)
_COLUMNS = ("id", *_FIRST, *_LAST)
# Where the decimal mark is a comma, Excel ignores the quotation marks around a cell. It starts a
# new one at each semicolon, and at each line of code.
_BEFORE_FORMULA = re.compile(r"(?m)^(?=[ \t]*[-=+@－＝＋＠])|(?<=[;\n])(?=\"*[-=+@－＝＋＠](?!\)))")


def write(results: Sequence[Result]) -> str:
    table = io.StringIO()
    summaries = [result for result in results if isinstance(result, Summary)]
    columns = list(_COLUMNS)
    if any(summary.sections for summary in summaries):
        columns.append("heading")
    if any(summary.query for summary in summaries):
        columns.extend(_OF_QUERY)
    if any(each.agree for summary in summaries for each in summary.sentences):
        columns.extend(_OF_THEME)
    writer = csv.DictWriter(table, columns, extrasaction="ignore")
    writer.writeheader()
    for result in results:
        if isinstance(result, BadRecord):
            writer.writerow(_cells(result.to_dict()))
        else:
            writer.writerows(_rows(result))
    return table.getvalue()


def _rows(summary: Summary) -> Iterator[dict[str, object]]:
    shared = _cells({"id": summary.id, "query": summary.query, "matched": summary.matched})
    if summary.matched is False:
        yield shared
    for part in parts_of(summary):
        yield from (shared | _row(part.heading, sentence) for sentence in part.sentences)


def _row(heading: str | None, sentence: Sentence) -> dict[str, object]:
    joined = {"section": " > ".join(sentence.section), "labels": " ".join(sentence.labels)}
    text = _BEFORE_FORMULA.sub("'", quotation(sentence))
    return _cells({"heading": heading, **vars(sentence), **joined}) | {"text": text}


def _cells(row: Mapping[str, object]) -> dict[str, object]:
    return {column: cell(value) for column, value in row.items()}


def cell(value: object) -> object:
    """A value on one line, which no spreadsheet takes for a formula."""
    return _BEFORE_FORMULA.sub("'", one_line(value)) if isinstance(value, str) else value


def as_file(text: str) -> str:
    """Without a byte order mark, Excel reads a file in the local code page."""
    return text if text.isascii() else f"\ufeff{text}"
