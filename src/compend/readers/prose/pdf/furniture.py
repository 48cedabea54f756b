"""What pages carry besides their text: running heads, page numbers and stamps."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from compend.readers.prose.pdf.columns import level_rows, row_text
from compend.readers.prose.pdf.lines import Line, Page
from compend.text.characters import is_terminated

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*((page|p\.) ?)?(\d{1,4}|[ivx]{1,6})( ?(/|of) ?\d{1,4})?( ?(ページ|頁))?[-–—)\] ]*",
    re.IGNORECASE,
)
_TYPED_RULE = re.compile(r"(?:[.·_—─-] ?){60,}+")
# The share of a page's height, at its top and at its bottom, where running heads are looked for.
_MARGIN = 0.2
_MARGIN_ROWS = 3
_EDGE = 0.07


def furniture_of(pages: list[Page], body_size: float) -> set[Line]:
    upright = [line for page in pages for line in page.lines]
    furniture = _page_numbers(pages) | _side_stamps(pages) | _stamps(upright, len(pages))
    furniture.update(
        _running_heads(pages, body_size), *(_lone_heads(page, body_size) for page in pages)
    )
    furniture.update(line for line in upright if _TYPED_RULE.fullmatch(line.text))
    return furniture.union(*map(_artifacts, pages), *map(_line_numbers, pages))


def _artifacts(page: Page) -> Iterator[Line]:
    """What is in a margin, and is tagged as no part of the text."""
    margin = 2 * _EDGE * page.height
    for line in page.lines:
        if (
            line.tag.role == "artifact"
            and not page.top + margin < line.depth < page.bottom - margin
        ):
            yield line


def _line_numbers(page: Page) -> list[Line]:
    """Those in the margin of a manuscript or a pleading, beside sentences that run on past them."""
    wide = [line for line in page.lines if line.width > 15 * line.size]
    if 3 * sum(line.text[0].islower() for line in wide) <= len(wide):
        return []
    columns = {(round(line.left), round(line.right)) for line in wide[:200]}
    numbers = [
        line
        for line in page.lines
        if re.fullmatch(r"\d{1,4}", line.text)
        and not any(left < line.right and line.left < right for left, right in columns)
    ]
    steps = Counter(b - a for a, b in pairwise(sorted(int(line.text) for line in numbers)))
    # Every line is numbered, or every fifth.
    is_numbered = steps[1] >= max(8, 0.8 * len(wide)) or steps[5] >= max(3, 0.1 * len(wide))
    return numbers if is_numbered else []


def _page_numbers(pages: list[Page]) -> set[Line]:
    """Numbers that keep step with the pages at their top or bottom, however near to the text."""
    in_step, in_place = defaultdict(list), defaultdict(list)
    for page in pages:
        downwards = sorted(page.lines, key=lambda line: line.depth)
        for line in downwards[:1] + downwards[1:][-1:]:
            if re.fullmatch(r"\d{1,4}", line.text):
                in_step[int(line.text) - line.page, round(line.left / 30)].append(line)
        # One in a side margin need be neither the highest nor the lowest.
        for line in page.lines:
            if line.text == str(line.page):
                in_place[round(line.left / 30), round(line.depth / 3)].append(line)
    found = [lines for lines in in_step.values() if len(lines) > 1]
    found += (lines for lines in in_place.values() if len(lines) > max(2, len(pages) / 2))
    return {line for lines in found for line in lines}


def _side_stamps(pages: list[Page]) -> set[Line]:
    """Of what runs another way than its page's text, the page numbers and whatever recurs."""
    asides = [(re.sub(r"\d+", "", line.text), line) for page in pages for line in page.asides]
    seen = Counter(words for words, _ in {(words, line.page) for words, line in asides})
    return {line for words, line in asides if seen[words] > 1 or _PAGE_NUMBER.fullmatch(line.text)}


def _stamps(lines: list[Line], page_count: int) -> set[Line]:
    """The few short lines that stand in one place on most pages, such as a watermark."""
    alike = defaultdict(list)
    for line in lines:
        if len(line.text) < 60:
            key = re.sub(r"\d+", "", line.text), round(line.left / 9), round(line.depth / 9)
            alike[key].append(line)
    stamps = {
        line for same in alike.values() if len(same) > max(2, page_count / 2) for line in same
    }
    return stamps if 5 * len(stamps) < len(lines) else set()


def _running_heads(pages: list[Page], body_size: float) -> Iterator[Line]:
    """Page numbers, and the rows in a margin that recur from page to page."""
    margins = [rows for page in pages for rows in _margins(page)]
    seen = Counter(key for rows in margins for row in rows for key in _likenesses(row))
    for rows in margins:
        for row in rows:
            alike = [key for key in _likenesses(row) if seen[key] > 1]
            recurs = bool(alike)
            if min(line.size for line in row) > 1.25 * body_size:
                # Chapters' headings stand in one place too, and may share their words or be in
                # step with the pages, but not both.
                recurs = len(alike) > 1 or any(words == row_text(row) for _, words in alike)
            if not (recurs or _PAGE_NUMBER.fullmatch(row_text(row))):
                break
            yield from row


def _lone_heads(page: Page, body_size: float) -> Iterator[Line]:
    """A head that may not recur: a few words at the very edge, in small type or set far off."""
    rows = level_rows(page.lines)
    if len(rows) < 3:
        return
    spacing = median_low(b[0].depth - a[0].depth for a, b in pairwise(rows))
    for edge, row, inner in ((page.top, rows[0], rows[1]), (page.bottom, rows[-1], rows[-2])):
        size, text = max(line.size for line in row), row_text(row)
        is_set_off = size <= body_size and abs(row[0].depth - inner[0].depth) > 2 * spacing
        at_edge = abs(row[0].depth - edge) < _EDGE * page.height
        is_brief = text.count(" ") < 15 and not is_terminated(text) and "。" not in text
        if at_edge and is_brief and (is_set_off or size < 0.85 * body_size):
            yield from row


def _margins(page: Page) -> Iterator[list[list[Line]]]:
    """The rows at the top and at the bottom that a gap sets off, the outermost first."""
    rows = level_rows(page.lines)
    for edge, inwards in ((page.top, rows), (page.bottom, rows[::-1])):
        count = 0
        for index, (row, inner) in enumerate(pairwise(inwards[: _MARGIN_ROWS + 1]), 1):
            in_margin = abs(row[0].depth - edge) < _MARGIN * page.height
            if in_margin and abs(row[0].depth - inner[0].depth) > 1.6 * row[0].size:
                count = index
        yield inwards[:count]


def _likenesses(row: list[Line]) -> set[tuple[int, object]]:
    """What a running head repeats on other pages: its words, or a number in step with the page."""
    text, depth = row_text(row), round(row[0].depth / 3)
    if is_terminated(text):
        return {(depth, text)}
    offsets = (int(number) - row[0].page for number in re.findall(r"^\d{1,4}\b|\b\d{1,4}$", text))
    return {(depth, key) for key in (text, re.sub(r"\d+", "", text), *offsets)}
