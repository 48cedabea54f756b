"""Telling the rows of tables, forms and contents from lines of prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf

from compend.readers.builder import single_spaced, space_between
from compend.readers.prose.labels import holds_sentence, with_bars_escaped
from compend.readers.prose.pdf.asides import is_caption
from compend.readers.prose.pdf.columns import are_level, whole_lines
from compend.readers.prose.pdf.grouping import chained
from compend.readers.prose.pdf.lines import Line
from compend.readers.prose.pdf.numbering import BULLET, is_mark
from compend.readers.prose.pdf.paragraphs import Body
from compend.text.characters import is_terminated, is_unspaced
from compend.text.layout import breaks_off

_LEADER = re.compile(r" ?(?:[.·…・･‥．] ?){5,}+")
_ONLY_LEADER = "…"
_PAGE = re.compile(r"\w{1,5}|[$(\d][\d,.) ]+")
_AMOUNT = re.compile(r"[^\w]*\d[\W\d]*|[—–-]")
_FIGURE = re.compile(r"(?:[$€£¥] ?)?[(−-]?\d[\d,.]*+(?<![,.])[%)]*")
_SIGN_BEFORE, _SIGN_AFTER = re.compile("[$€£¥]"), re.compile(r"\)?%|\)")
_STRAY_SIGN = re.compile(r" ([$€£¥]) \|(?= [(\d—])")
_MOST_LINES_IN_A_LABEL = 6
_MOST_LINES_IN_A_CELL = 150
_LONGEST_LABEL = 200
_MOST_LINES_BETWEEN_ROWS = 4
_MOST_COLUMNS = 60


@dataclass(eq=False)
class _Cell:
    runs: list[Line]

    @cached_property
    def left(self) -> float:
        return min(run.left for run in self.runs)

    @cached_property
    def right(self) -> float:
        return max(run.right for run in self.runs)

    @cached_property
    def text(self) -> str:
        lines = [line.text for line in whole_lines(self.runs)]
        text = lines[0] + "".join(space_between(a, b) + b for a, b in pairwise(lines))
        return _LEADER.sub(" ", text).strip() or _ONLY_LEADER

    @cached_property
    def is_label(self) -> bool:
        """Whether it holds no sentence, nor a line from the middle of one."""
        text = self.text
        is_middle = text[0].islower() and text.count(" ") > 5
        return not (is_middle or len(text) > _LONGEST_LABEL or holds_sentence(text))


# A row has several cells. What stands by itself is a row of one.
_Row = list[_Cell]


def with_rows(runs: list[Line], body: Body) -> Iterator[Line]:
    """A page's whole lines, where each row of a table is one.

    As in other formats, a cell that holds a sentence is prose.
    """
    for stretch in chained(runs, lambda last, run: bool(run.tag.cell) == bool(last[0].tag.cell)):
        is_tagged = stretch[0].tag.cell > 0
        rows = list(_tagged_rows(stretch) if is_tagged else _drawn_rows(stretch, body))
        done = 0
        for start, end in _tables(rows, is_tagged):
            while start > done and _is_header(rows[start - 1], rows[start], rows[end - 1]):
                start -= 1
            yield from _prose(rows[done:start])
            yield from _table(rows[start:end])
            done = end
        yield from _prose(rows[done:])


def _tagged_rows(runs: list[Line]) -> Iterator[_Row]:
    cells = map(_Cell, chained(runs, lambda cell, run: run.tag.cell == cell[0].tag.cell))
    yield from chained(cells, lambda row, cell: cell.runs[0].tag.row == row[0].runs[0].tag.row)


def _drawn_rows(runs: list[Line], body: Body) -> Iterator[_Row]:
    """A row is drawn cell by cell: the pen goes down a cell, and then up and to the right."""
    loose: list[Line] = []
    at = 0
    while at < len(runs):
        count = 0 if body.is_code(runs[at]) else _first_cell(loose, runs[at])
        if not count:
            loose.append(runs[at])
            at += 1
            continue
        yield from ([_Cell([run])] for run in loose[:-count])
        row, loose = [_Cell(loose[-count:])], []
        top, bottom = row[0].runs[0].depth, row[0].runs[-1].depth
        while at < len(runs) and _is_beside(runs[at], row[-1].right, top, bottom):
            end = at + 1
            while end < len(runs) and _is_under(runs[end - 1], runs[end], row[-1].right, bottom):
                end += 1
            row.append(_Cell(runs[at:end]))
            top, bottom, at = min(top, runs[at].depth), max(bottom, runs[end - 1].depth), end
        yield from map(_with_signs_joined, _unstacked(row))
    yield from ([_Cell([run])] for run in loose)


def _first_cell(loose: list[Line], run: Line) -> int:
    """How many of the last runs are a cell on the left of this one."""
    count = 0
    for before in reversed(loose):
        wraps = count and loose[-count].text[0].islower() and _is_under(before, loose[-count])
        is_above = before.depth < run.depth - 0.6 * run.size
        if before.right > run.left + 1 or (is_above and not wraps):
            break
        if (count := count + 1) > _MOST_LINES_IN_A_CELL:
            return 0
    if not count or not _is_beside(run, loose[-1].right, loose[-count].depth, loose[-1].depth):
        return 0
    is_column = count > _MOST_LINES_IN_A_LABEL and holds_sentence(_Cell(loose[-count:]).text)
    return 0 if is_column else count


def _is_beside(run: Line, edge: float, top: float, bottom: float) -> bool:
    return run.left >= edge - 1 and top - 4 * run.size < run.depth < bottom + 0.7 * run.size


def _is_under(last: Line, run: Line, edge: float = -inf, bottom: float = -inf) -> bool:
    """Whether a run goes on down a cell, which starts at `edge` in a row that ends at `bottom`."""
    is_next = last.depth + 0.6 * run.size < run.depth < max(last.depth + 2 * run.size, bottom + 1)
    return is_next and edge - 1 <= run.left < last.right and run.right > last.left


def _unstacked(row: _Row) -> Iterator[_Row]:
    """A table that is drawn column by column looks like one row, with figures one over another."""
    if not any(sum(bool(_AMOUNT.fullmatch(run.text)) for run in cell.runs) > 2 for cell in row):
        yield row
        return
    runs = sorted((run for cell in row for run in cell.runs), key=lambda run: run.depth)
    if not all(cell.is_label or cell.right - cell.left < 15 * runs[0].size for cell in row):
        yield row
        return
    for level in chained(runs, lambda level, run: are_level(level[0], run)):
        yield [_Cell([run]) for run in sorted(level, key=lambda run: run.left)]


def _with_signs_joined(row: _Row) -> _Row:
    """An item's number, a currency's sign or a letter of a spaced-out word is not a cell."""

    def belongs(cells: list[_Cell], cell: _Cell) -> bool:
        last, text = cells[-1].text, cell.text
        if _SIGN_BEFORE.fullmatch(last) or _SIGN_AFTER.fullmatch(text) or text == _ONLY_LEADER:
            return True
        if len(last) == len(text) == 1 and is_unspaced(last) and not text.isdigit():
            return True
        is_marked = BULLET.fullmatch(last) or (cells[-1] is row[0] and is_mark(last))
        return bool(is_marked) and not _AMOUNT.fullmatch(text)

    groups = [row] if _is_justified(row) else chained(row, belongs)
    return [_Cell([run for cell in group for run in cell.runs]) for group in groups]


def _is_justified(row: _Row) -> bool:
    """Whether these are the words of a sentence, spread evenly to fill their line."""
    if len(row) < 4 or 2 * sum(cell.text[0].islower() for cell in row) < len(row):
        return False
    gaps = [b.left - a.right for a, b in pairwise(row)]
    return max(gaps) < 1.25 * min(gaps) and all(len(cell.runs) == 1 for cell in row)


def _tables(rows: list[_Row], is_tagged: bool) -> Iterator[tuple[int, int]]:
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


def _labels(row: _Row) -> _Row:
    """However long it is, what names a row of figures is a label."""
    first = row[0].text
    is_name = not (first[0].islower() or is_terminated(first)) and len(first) < 2 * _LONGEST_LABEL
    if len(row) > 1 and is_name and all(_AMOUNT.fullmatch(cell.text) for cell in row[1:]):
        return row
    return [cell for cell in row if cell.is_label]


def _is_subhead(cell: _Cell, below: _Cell) -> bool:
    """Whether a line between two rows may be a part of their table."""
    is_larger = cell.runs[0].size > 1.08 * below.runs[0].size
    is_sentence = not cell.is_label and (is_terminated(cell.text) or cell.text[0].islower())
    return not (is_larger or is_sentence or is_caption(cell.text))


def _is_header(row: _Row, below: _Row, last: _Row) -> bool:
    """Whether what stands right over a table names its columns, though it may span several."""
    run, under = row[-1].runs[-1], below[0].runs[0]
    is_near = -run.size < under.depth - run.depth < 2.4 * run.size
    is_over_data = row[0].left > max(last[0].right, 0.6 * last[0].left + 0.4 * last[-1].right)
    is_labels = all(cell.is_label and _is_subhead(cell, below[0]) for cell in row)
    return is_near and is_labels and (len(row) > 1 or is_over_data)


def _share_a_gutter(above: _Row, below: _Row) -> bool:
    return any(
        max(a.right, c.right) < min(b.left, d.left)
        for a, b in pairwise(above[:_MOST_COLUMNS])
        for c, d in pairwise(below[:_MOST_COLUMNS])
    )


def _is_table(rows: list[_Row]) -> bool:
    """Justified prose has wide spaces too, but they are even, and seldom lie between figures."""
    size = rows[0][0].runs[0].size
    gaps = [max(b.left - a.right for a, b in pairwise(row)) / size for row in rows]
    amounts = sum(bool(_AMOUNT.fullmatch(cell.text)) for row in rows for cell in row[1:])
    cells = sum(map(len, rows))
    if len(rows) == 1:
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


def _table(rows: list[_Row]) -> Iterator[Line]:
    fullest = max(rows, key=len)[:_MOST_COLUMNS]
    for row in rows:
        labels = _labels(row)
        if len(labels) == 1 and row[0].text.endswith((":", "：")) and len(row) == 2:
            yield from _prose([row])  # such as a speaker, and what they said
            continue
        is_row = len(labels) > 1 or len(labels) == len(row)
        if is_row:
            text = single_spaced(_row_text(labels, fullest))
            yield labels[0].runs[0]._replace(text=text, right=labels[-1].right, is_row=True)
        for cell in row:
            if not (is_row and cell in labels):
                first, *rest = whole_lines(cell.runs)
                yield from (first._replace(opens_cell=len(row) > 1), *rest)


def _row_text(labels: _Row, fullest: _Row) -> str:
    """An empty cell keeps its place, so that the next is not read under the wrong heading."""
    texts: list[str] = []
    for index, cell in enumerate(labels):
        # The cells still to come need a column each.
        free = range(len(texts), len(fullest) - (len(labels) - index) + 1)
        if free and len(labels) > 1:
            column = min(free, key=lambda at: _distance(cell, fullest[at]))
            texts += [""] * (column - len(texts))
        texts.append(with_bars_escaped(cell.text))
    # A currency's sign may stand nearer to the figure before it than to its own.
    return _STRAY_SIGN.sub(r" | \1", " | ".join(texts))


def _distance(a: _Cell, b: _Cell) -> float:
    return max(0, a.left - b.right, b.left - a.right)


def _prose(rows: list[_Row]) -> Iterator[Line]:
    """Whole lines, of which those that dots or single spaces part into cells are rows."""
    lines = list(whole_lines(run for row in rows for cell in row for run in cell.runs))
    figures = [[], *(_last_figures(line.text) for line in lines), []]
    for at, line in enumerate(lines, 1):
        *words, number = _LEADER.split(line.text)
        count = len(figures[at])
        if (
            count > 1
            and count in (len(figures[at - 1]), len(figures[at + 1]))
            and not line.font.is_fixed
        ):
            name = line.text.removesuffix(" ".join(figures[at])).rstrip()
            cells = [with_bars_escaped(_LEADER.sub(" ", name)), *figures[at]]
            yield line._replace(text=single_spaced(" | ".join(cells)), is_row=True)
        elif words and _PAGE.fullmatch(number):
            text = f"{with_bars_escaped(' '.join(words))} | {number}"
            yield line._replace(text=single_spaced(text), is_row=True)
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
