"""Telling the rows of tables, forms and contents from lines of prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from compend.readers.grouping import chained
from compend.readers.prose.labels import row_of
from compend.readers.prose.pdf.asides import is_caption
from compend.readers.prose.pdf.cells import (
    AMOUNT,
    LEADER,
    LONGEST_LABEL,
    Cell,
    Row,
    drawn_rows,
    tagged_rows,
)
from compend.readers.prose.pdf.columns import whole_lines
from compend.readers.prose.pdf.lines import Line
from compend.readers.prose.pdf.paragraphs import Body
from compend.text.characters import is_terminated, is_unspaced
from compend.text.layout import breaks_off

_PAGE = re.compile(r"\w{1,5}|[$(\d][\d,.) ]+")
_FIGURE = re.compile(r"(?:[$€£¥] ?)?[(−-]?\d[\d,.]*+(?<![,.])[%)]*")
_STRAY_SIGN = re.compile(r" ([$€£¥]) \|(?= [(\d—])")
_OPEN_QUOTE = re.compile(r"[「（“(]\Z")
_MOST_LINES_BETWEEN_ROWS = 4
_MOST_COLUMNS = 60


def with_rows(runs: list[Line], body: Body) -> Iterator[Line]:
    """A page's whole lines, where each row of a table is one.

    As in other formats, a cell that holds a sentence is prose.
    """
    for stretch in chained(runs, lambda last, run: bool(run.tag.cell) == bool(last[0].tag.cell)):
        is_tagged = stretch[0].tag.cell > 0
        rows = list(tagged_rows(stretch) if is_tagged else drawn_rows(stretch, body))
        done = 0
        for start, end in _tables(rows, is_tagged):
            while start > done and _is_header(rows[start - 1], rows[start], rows[end - 1]):
                start -= 1
            yield from _prose(rows[done:start])
            yield from _table(rows[start:end])
            done = end
        yield from _prose(rows[done:])


def _tables(rows: list[Row], is_tagged: bool) -> Iterator[tuple[int, int]]:
    """Where each table starts and ends. A line or two of words may stand between its rows."""

    def goes_on(table: list[int], at: int) -> bool:
        between = rows[table[-1] + 1 : at]
        if len(between) > _MOST_LINES_BETWEEN_ROWS:
            return False
        steps = pairwise(row[0].runs[0] for row in rows[table[-1] : at + 1])
        return (
            all(_is_subhead(row[0], rows[at][0]) for row in between)
            and (not between or all(-b.size < b.depth - a.depth < 3.6 * b.size for a, b in steps))
            and (is_tagged or _share_a_gutter(rows[table[-1]], rows[at]))
        )

    several = (at for at, row in enumerate(rows) if len(row) > 1 and (is_tagged or _labels(row)))
    for table in chained(several, goes_on):
        if is_tagged or _is_table([rows[at] for at in table]):
            yield table[0], table[-1] + 1


def _labels(row: Row) -> Row:
    """However long it is, what names a row of figures is a label."""
    first = row[0].text
    is_name = not (first[0].islower() or is_terminated(first)) and len(first) < 2 * LONGEST_LABEL
    if len(row) > 1 and is_name and all(AMOUNT.fullmatch(cell.text) for cell in row[1:]):
        return row
    return [cell for cell in row if cell.is_label]


def _is_subhead(cell: Cell, below: Cell) -> bool:
    """Whether a line between two rows may be a part of their table."""
    is_larger = cell.runs[0].size > 1.08 * below.runs[0].size
    is_sentence = not cell.is_label and (is_terminated(cell.text) or cell.text[0].islower())
    return not (is_larger or is_sentence or is_caption(cell.text))


def _is_header(row: Row, below: Row, last: Row) -> bool:
    """Whether what stands right over a table names its columns, though it may span several."""
    run, under = row[-1].runs[-1], below[0].runs[0]
    is_near = -run.size < under.depth - run.depth < 2.4 * run.size
    is_over_data = row[0].left > max(last[0].right, 0.6 * last[0].left + 0.4 * last[-1].right)
    is_labels = all(cell.is_label and _is_subhead(cell, below[0]) for cell in row)
    return is_near and is_labels and (len(row) > 1 or is_over_data)


def _share_a_gutter(above: Row, below: Row) -> bool:
    return any(
        max(a.right, c.right) < min(b.left, d.left)
        for a, b in pairwise(above[:_MOST_COLUMNS])
        for c, d in pairwise(below[:_MOST_COLUMNS])
    )


def _is_table(rows: list[Row]) -> bool:
    """Justified prose has wide spaces too, but they are even, and seldom lie between figures."""
    size = rows[0][0].runs[0].size
    gaps = [max(b.left - a.right for a, b in pairwise(row)) / size for row in rows]
    amounts = sum(bool(AMOUNT.fullmatch(cell.text)) for row in rows for cell in row[1:])
    cells = sum(map(len, rows))
    if len(rows) == 1:
        if _OPEN_QUOTE.search(rows[0][0].text):
            return False  # a sentence with a blank to be filled in
        is_labelled = rows[0][0].is_label and not rows[0][0].text[0].islower()
        is_stacked = any(len(cell.runs) > 2 for cell in rows[0])
        return is_labelled and (amounts > 1 or (gaps[0] > 4 and (cells > 2 or is_stacked)))
    if 4 * amounts >= cells:
        return True
    running = sum(cell.text[0].islower() for row in rows for cell in row)
    is_japanese = is_unspaced(rows[0][0].text)
    if is_japanese and 3 * sum(breaks_off(cell.text) for row in rows for cell in row) > cells:
        return False  # sentences with blanks to be filled in
    if 2 * running > cells:
        return max(gaps) > 4 or (len(rows) > 3 and min(gaps) > 1.5)
    return max(gaps) > 2.5 or (len(rows) > 2 and not is_japanese)


def _table(rows: list[Row]) -> Iterator[Line]:
    fullest = max(rows, key=len)[:_MOST_COLUMNS]
    for row in rows:
        labels = _labels(row)
        if len(labels) == 1 and row[0].text.endswith((":", "：")) and len(row) == 2:
            yield from _prose([row])  # such as a speaker, and what they said
            continue
        is_row = len(labels) > 1 or len(labels) == len(row)
        if is_row:
            text = _row_text(labels, fullest)
            yield labels[0].runs[0]._replace(text=text, right=labels[-1].right, is_row=True)
        for cell in row:
            if not (is_row and cell in labels):
                first, *rest = whole_lines(cell.runs)
                yield from (first._replace(opens_cell=len(row) > 1), *rest)


def _row_text(labels: Row, fullest: Row) -> str:
    """An empty cell keeps its place, so that the next is not read under the wrong heading."""
    texts: list[str] = []
    for index, cell in enumerate(labels):
        # The cells still to come need a column each.
        free = range(len(texts), len(fullest) - (len(labels) - index) + 1)
        if free and len(labels) > 1:
            column = min(free, key=lambda at: _distance(cell, fullest[at]))
            texts += [""] * (column - len(texts))
        texts.append(cell.text)
    # A currency's sign may stand nearer to the figure before it than to its own.
    return _STRAY_SIGN.sub(r" | \1", row_of(texts))


def _distance(a: Cell, b: Cell) -> float:
    return max(0, a.left - b.right, b.left - a.right)


def _prose(rows: list[Row]) -> Iterator[Line]:
    """Whole lines, of which those that dots or single spaces part into cells are rows."""
    lines = list(whole_lines(run for row in rows for cell in row for run in cell.runs))
    figures = [[], *(_last_figures(line.text) for line in lines), []]
    for at, line in enumerate(lines, 1):
        *words, number = LEADER.split(line.text)
        count = len(figures[at])
        if (
            count > 1
            and count in (len(figures[at - 1]), len(figures[at + 1]))
            and not line.font.is_fixed
        ):
            name = line.text.removesuffix(" ".join(figures[at])).rstrip()
            yield line._replace(text=row_of([LEADER.sub(" ", name), *figures[at]]), is_row=True)
        elif words and _PAGE.fullmatch(number):
            yield line._replace(text=row_of([" ".join(words), number]), is_row=True)
        else:
            yield line._replace(is_row=True) if line.tag.role == "contents" else line


def _last_figures(text: str) -> list[str]:
    """The figures that end a line which opens with a name."""
    if not (text[-1].isdigit() or text[-1] in "%)") or not text[0].isupper():
        return []
    figures: list[str] = []
    end = len(text) + 1
    for figure in reversed(list(_FIGURE.finditer(text))):
        if figure.end() != end - 1 or text[figure.start() - 1] != " ":
            break
        figures.append(figure[0])
        end = figure.start()
    return figures[::-1]
