"""From words placed on pages to flowing text: no running heads, columns in order, paragraphs."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from compend.readers.builder import (
    HEADING,
    ITEM,
    TextBuilder,
    ends_sentence,
    is_unspaced,
    space_between,
)

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*((page|p\.) ?)?(\d{1,4}|[ivx]{1,6})( ?(/|of) ?\d{1,4})?( ?(ページ|頁))?[-–—)\] ]*",
    re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"([.·…] ?){5} ?\w{1,5}$")
_BULLET = re.compile("[•◦▪■●‣・\ue000-\uf8ff] ?|○ ")
# The share of a page's height, at its top and at its bottom, where running heads are looked for.
_MARGIN = 0.2
_MARGIN_ROWS = 3
_EDGE = 0.07


class Line(NamedTuple):
    """A run of words. `depth` is that of its middle, and grows down the page. All in points."""

    text: str
    page: int
    left: float
    right: float
    depth: float
    size: float


class Page(NamedTuple):
    lines: list[Line]
    top: float
    bottom: float


def flowing_text(pages: Sequence[Page]) -> TextBuilder:
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text)
    body_size = max(sizes, key=lambda size: sizes[size], default=0.0)
    furniture = _running_heads(pages) | _stamps(pages)
    furniture.update(line for page in pages for line in _lone_heads(page, body_size))
    lines = [
        line
        for page in pages
        for line in _whole_lines(_by_column([line for line in page.lines if line not in furniture]))
        if not _CONTENTS_ENTRY.search(line.text[-40:])
    ]
    builder = TextBuilder("page")
    for first, *rest in _paragraphs(lines, body_size):
        if first.size > 1.15 * body_size and len(rest) < 3:
            words = first.text + "".join(
                space_between(a.text, b.text) + b.text for a, b in pairwise([first, *rest])
            )
            if not words.endswith((".", "。")):
                builder.paragraph(HEADING + words, first.page)
                continue
        bullet = _BULLET.match(first.text)
        builder.paragraph(ITEM + first.text[bullet.end() :] if bullet else first.text, first.page)
        for line in rest:
            builder.add("\n" + line.text, line.page)
    return builder


def _stamps(pages: Sequence[Page]) -> set[Line]:
    """The few short lines that stand in one place on most pages, such as a watermark."""
    alike: dict[tuple[str, int, int], list[Line]] = {}
    for page in pages:
        for line in page.lines:
            if len(line.text) < 60:
                key = (re.sub(r"\d+", "", line.text), round(line.left / 9), round(line.depth / 9))
                alike.setdefault(key, []).append(line)
    common = (lines for lines in alike.values() if len(lines) > max(2, len(pages) / 2))
    stamps = {line for lines in common for line in lines}
    return stamps if 5 * len(stamps) < sum(len(page.lines) for page in pages) else set()


def _running_heads(pages: Sequence[Page]) -> set[Line]:
    """Page numbers, and the rows in a margin that recur from page to page."""
    margins = [rows for page in pages for rows in _margins(page)]
    seen = Counter(key for rows in margins for row in rows for key in _likenesses(row))
    furniture: set[Line] = set()
    for rows in margins:
        for row in rows:
            if not _PAGE_NUMBER.fullmatch(_text(row)) and all(
                seen[key] < 2 for key in _likenesses(row)
            ):
                break
            furniture.update(row)
    return furniture


def _lone_heads(page: Page, body_size: float) -> Iterator[Line]:
    """A head that may not recur: a few words at the very edge, in small type or set far off."""
    rows = _rows(page)
    if len(rows) < 3:
        return
    spacing = median_low(b[0].depth - a[0].depth for a, b in pairwise(rows))
    for edge, row, inner in ((page.top, rows[0], rows[1]), (page.bottom, rows[-1], rows[-2])):
        size, text = max(line.size for line in row), _text(row)
        is_set_off = size <= body_size and abs(row[0].depth - inner[0].depth) > 2 * spacing
        at_edge = abs(row[0].depth - edge) < _EDGE * (page.bottom - page.top)
        is_brief = text.count(" ") < 15 and not ends_sentence(text) and "。" not in text
        if at_edge and is_brief and (is_set_off or size < 0.85 * body_size):
            yield from row


def _rows(page: Page) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: line.depth):
        if not rows or not _are_level(rows[-1][0], line):
            rows.append([])
        rows[-1].append(line)
    return rows


def _margins(page: Page) -> Iterator[list[list[Line]]]:
    """The rows at the top and at the bottom that a gap sets off, the outermost first."""
    rows = _rows(page)
    for edge, inwards in ((page.top, rows), (page.bottom, rows[::-1])):
        count = 0
        for index, (row, inner) in enumerate(pairwise(inwards[: _MARGIN_ROWS + 1]), 1):
            in_margin = abs(row[0].depth - edge) < _MARGIN * (page.bottom - page.top)
            if in_margin and abs(row[0].depth - inner[0].depth) > 1.6 * row[0].size:
                count = index
        yield inwards[:count]


def _likenesses(row: list[Line]) -> set[tuple[int, str | int]]:
    """What a running head shares with its like: its words, or a number in step with the page."""
    text, depth = _text(row), round(row[0].depth / 3)
    keys: set[tuple[int, str | int]] = {(depth, text)}
    if not ends_sentence(text):
        keys.add((depth, re.sub(r"\d+", "", text)))
        numbers = re.findall(r"^\d{1,4}\b|\b\d{1,4}$", text)
        keys.update((depth, int(number) - row[0].page) for number in numbers)
    return keys


def _text(row: list[Line]) -> str:
    return " ".join(line.text for line in sorted(row, key=lambda line: line.left))


def _are_level(a: Line, b: Line) -> bool:
    return a.page == b.page and abs(a.depth - b.depth) < 0.6 * max(a.size, b.size)


def _by_column(lines: list[Line], columns: int = 6) -> list[Line]:
    """Each column in turn, between the lines that span them; otherwise, in the order drawn."""
    gutter = _gutter(lines) if columns > 1 else None
    if gutter is None:
        return lines
    spanning = sorted(line.depth for line in lines if line.left < gutter < line.right)
    parts: dict[tuple[int, bool], list[Line]] = {}
    for line in lines:
        band = bisect_right(spanning, line.depth + line.size / 2)
        spans = band > 0 and line.depth - spanning[band - 1] < line.size / 2
        parts.setdefault((2 * band - spans, line.left > gutter and not spans), []).append(line)
    return [line for key in sorted(parts) for line in _by_column(parts[key], columns - 1)]


def _gutter(lines: list[Line]) -> float | None:
    """The first place with a column of prose on its right, and another beside it on its left."""
    wide = [line for line in lines if line.right - line.left > 7 * line.size]
    for left, count in sorted(Counter(round(line.left) for line in wide).most_common(8)):
        depths = [line.depth for line in wide if round(line.left) == left]
        top, bottom = min(depths) - 5, max(depths) + 5
        beside = [line for line in wide if line.left < left - 2 and top < line.depth < bottom]
        clear = sum(line.right < left - 2 for line in beside)
        if min(count, clear) >= 2 and clear > len(beside) / 2:
            return left - 2
    return None


def _whole_lines(lines: list[Line]) -> Iterator[Line]:
    """Join the runs that a wide space parted within one column."""
    row: list[Line] = []
    for line in lines:
        if row and not (_are_level(row[-1], line) and line.left > row[-1].left):
            yield _joined(row)
            row = []
        row.append(line)
    if row:
        yield _joined(row)


def _joined(row: list[Line]) -> Line:
    longest = max(row, key=lambda line: len(line.text))
    return longest._replace(text=_text(row), left=row[0].left, right=row[-1].right)


def _paragraphs(lines: list[Line], body_size: float) -> list[list[Line]]:
    steps = Counter(
        round((b.depth - a.depth) / b.size, 1)
        for a, b in pairwise(lines)
        if a.size == b.size and 0.8 < (b.depth - a.depth) / b.size < 3 and not ends_sentence(a.text)
    )
    leading = max(steps, key=lambda step: (steps[step], -step), default=1.2)
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    body: list[Line] = []
    for line in lines:
        is_body = abs(line.size - body_size) < 0.05 * body_size
        if not current or _starts_paragraph(current, line, leading):
            if is_body and body and current is not body and _resumes(body[-1], line):
                current = body
            else:
                paragraphs.append(current := [])
        current.append(line)
        if is_body or line.size > body_size:
            body = current if is_body else []
    return paragraphs


def _resumes(last: Line, line: Line) -> bool:
    """Whether a sentence goes on in a new column or page, past the footnotes in between."""
    moved = line.page > last.page or line.depth < last.depth
    goes_on = line.text[0].islower() or is_unspaced(line.text[0])
    return moved and goes_on and not ends_sentence(last.text)


def _starts_paragraph(paragraph: list[Line], line: Line, leading: float) -> bool:
    last = paragraph[-1]
    finished = ends_sentence(last.text)
    step = (line.depth - last.depth) / line.size
    if line.text[0].islower() and not finished and 0 < step < 1.25 * leading:
        return False
    if abs(line.size - last.size) > 0.08 * last.size or _BULLET.match(line.text):
        return True
    if line.page == last.page and step > 1.25 * leading:
        return finished or step > 2.5 * leading or not line.text[0].islower()
    if line.text[0].islower():
        return False
    # A line that stops short, with room to spare for the next word, ended its paragraph.
    near = (*paragraph[-3:], line)
    if not finished:
        return len(last.text) < 0.6 * max(len(other.text) for other in near)
    letters = 2 if is_unspaced(line.text[0]) else len(line.text.split()[0]) + 1
    next_word = (line.right - line.left) * letters / len(line.text)
    room = max(other.right - other.left for other in near) - (last.right - last.left)
    return room > next_word + line.size
