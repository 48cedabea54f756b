"""From the pieces of text on a page to its lines, as far as they are visible, and without ruby."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from compend.readers.grouping import chained, commonest
from compend.readers.prose.pdf.boxes import Box, Turn, turned
from compend.readers.prose.pdf.fonts import Font
from compend.readers.prose.pdf.glyphs import Piece
from compend.readers.prose.pdf.tags import Tag
from compend.readers.prose.pdf.turns import with_turns
from compend.readers.prose.pdf.words import DROPPED, Run, Word, gap, line_text
from compend.text.characters import CJK, is_unspaced

# A gap of this many times the type size may be the gutter between columns.
_GUTTER = 0.9
_KANA = re.compile("[\u3041-\u30ff•●﹅﹆、]+")
WORD = re.compile(rf"[^\W\d]{{2}}|{CJK.pattern}")
_MOST_NEIGHBOURS = 200
_depth = attrgetter("depth")


class Line(NamedTuple):
    """A run of words. `depth` is that of its middle, and grows down the page. All in points."""

    text: str
    page: int
    left: float
    right: float
    depth: float
    size: float
    font: Font  # that of most of it
    opening: Font  # that of its first word
    fonts: frozenset[Font]  # those of all its words, but not of its signs and numbers
    is_coloured: bool
    tag: Tag
    is_aside: bool = False
    has_gaps: bool = False  # wider than justifying would leave
    is_row: bool = False  # of a table, with bars between its cells
    opens_cell: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left


class Page(NamedTuple):
    """`asides` run another way than `lines`, as a stamp up the margin does."""

    lines: list[Line]
    asides: list[Line]
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


def page_of(pieces: Iterable[Piece], main_turn: Turn, visible: Box, number: int) -> Page:
    words: dict[Turn, list[Word]] = defaultdict(list)
    for piece, turn in with_turns(list(pieces), main_turn):
        words[turn].append(_word(piece, turn))
    _, top, _, bottom = upright = turned(visible, main_turn)
    lines = list(_lines(words.pop(main_turn, []), upright, number))
    asides = [
        line._replace(is_aside=True)
        for turn, aside in words.items()
        for line in _lines(_in_order(aside), turned(visible, turn), number)
    ]
    return Page(lines, asides, top, bottom)


def _word(piece: Piece, turn: Turn) -> Word:
    left, top, right, bottom = turned(piece.box, turn)
    font, size, own_turn, baseline, is_coloured = piece.type
    if own_turn != turn:
        # Vertical type has a centre line, and no baseline. Its box may reach too far to the left.
        baseline = min(top + bottom, 2 * top + size) / 2 + 0.35 * size
    place = left, right, baseline - 0.35 * size, size, baseline
    return Word(piece.text, piece.follows_space, *place, font, is_coloured, piece.tag)


def _in_order(words: list[Word]) -> list[Word]:
    """Line by line, as PDFium keeps the drawn order only of what runs the page's way."""
    rows = chained(sorted(words, key=_depth), lambda row, word: _are_level(row[0], word))
    return [word for row in rows for word in sorted(row, key=attrgetter("left"))]


def _lines(words: list[Word], visible: Box, page: int) -> Iterator[Line]:
    left, top, right, bottom = visible
    for run in _with_strays_placed(list(_runs(_without_ruby(words)))):
        main = _main_word(run)
        start, end = min(word.left for word in run), max(word.right for word in run)
        # A line that overruns the page's edge is kept whole: half of it might say something else.
        is_visible = top < main.depth < bottom and start < right and end > left
        if is_visible and (text := line_text(run, main)):
            worded = [word for word in run if WORD.search(word.text)] or [main]
            font, used = worded[0].font, frozenset(word.font for word in worded)
            if len(used) > 1:
                font = commonest(((word.font, len(word.text)) for word in worded), font)
            fonts = font, worded[0].font, used
            is_coloured = all(word.is_coloured for word in worded)
            tag = min((word.tag for word in worded), key=attrgetter("role"))
            yield Line(text, page, start, end, main.depth, main.size, *fonts, is_coloured, tag)


def _runs(words: Iterable[Word]) -> Iterator[Run]:
    """Words that follow one another closely, in the order in which they were drawn."""
    run: Run = []
    for word in words:
        if not run:
            last = largest = word
        is_far = gap(last, word) > _GUTTER * max(largest.size, word.size)
        if is_far or not _are_level(largest, word) or word.tag.cell != last.tag.cell:
            yield run
            run, largest = [], word
        elif word.size >= largest.size or (len(run) == 1 and DROPPED * word.size < largest.size):
            largest = word
        run.append(last := word)
    if run:
        yield run


def _are_level(a: Word, b: Word) -> bool:
    return abs(a.depth - b.depth) < 0.55 * max(a.size, b.size)


def _main_word(run: Run) -> Word:
    """A bullet, a footnote's mark or a word of code must not speak for the whole line."""
    if len(run) == 1:
        return run[0]
    size = commonest(((word.size, round(len(word.text) * word.size**2)) for word in run), 0.0)
    usual = sorted((word for word in run if word.size == size), key=_depth)
    return usual[len(usual) // 2]


def _without_ruby(words: list[Word]) -> list[Word]:
    """Ruby is the reading of a word, in small kana along it."""
    japanese = [word for word in words if is_unspaced(word.text)]
    sizes = Counter(word.size for word in japanese)
    if len(sizes) < 2:
        return words
    alike = [list(group) for run in _runs(words) for _, group in groupby(run, attrgetter("size"))]
    kana = [group for group in alike if all(_KANA.fullmatch(word.text) for word in group)]
    ruby: set[Word] = set()
    for size, _ in sizes.most_common(6):
        bases = sorted((word for word in japanese if word.size == size), key=_depth)
        for group in kana:
            first, last = group[0], group[-1]
            below = _between(bases, first.depth + 0.5 * size, first.depth + 1.05 * size)
            if first.size < 0.7 * size and any(
                first.left < base.right and base.left < last.right for base in below
            ):
                ruby.update(group)
    return [word for word in words if word not in ruby]


def _between(words: list[Word], top: float, bottom: float) -> list[Word]:
    start = bisect_left(words, top, key=_depth)
    return words[start : min(bisect_left(words, bottom, key=_depth), start + _MOST_NEIGHBOURS)]


def _with_strays_placed(runs: list[Run]) -> Iterable[Run]:
    """An exponent, or a sign from another font, may be drawn apart from the rest of its line."""
    strays = [run for run in runs if len(run) < 4 and sum(len(word.text) for word in run) < 12]
    words = sorted(chain(*runs), key=_depth)
    followers: dict[Word, Run] = {}
    placed: set[Word] = set()
    for stray in strays:
        first, last = stray[0], stray[-1]
        near = _between(words, first.depth - first.size, first.depth + first.size)
        level = [word for word in near if word not in stray and _are_level(word, first)]
        margin = 0.3 * first.size
        if any(
            first.left + margin < word.right and word.left < last.right - margin for word in level
        ):
            continue
        for word in level:
            is_before = word.left < first.left < word.right + 2 * margin
            if is_before and word not in placed and word not in followers:
                followers[word] = stray
                placed.update(stray)
                break
    if not placed:
        return runs
    ordered: Run = []
    waiting = [word for word in chain(*runs) if word not in placed][::-1]
    while waiting:
        ordered.append(word := waiting.pop())
        waiting += reversed(followers.pop(word, []))
    return _runs(ordered)
