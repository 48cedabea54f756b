"""From the pieces of text on a page to its lines, with exponents raised and without ruby."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from compend.document import UNSHOWN
from compend.readers.builder import is_unspaced
from compend.readers.notation import lowered, raised
from compend.readers.prose.glyphs import Box, Piece, Turn, around, turned

# A gap of this many times the type size may be the gutter between columns.
_GUTTER = 0.9
# A gap of this many is a space.
_SPACE = 0.15
# A first letter of this many times the size reaches down over the next lines.
_DROPPED = 1.8
_KANA = re.compile("[\u3041-\u30ff•●﹅﹆、]+")
_NUMBERS = r"\d{1,3}(?: ?[,–-] ?\d{1,3})*"
_NOTE_MARK = re.compile(rf"{_NUMBERS}|[a-z*∗†‡]")
_CITATION = re.compile(rf"\[{_NUMBERS}\]")
_MOST_NEIGHBOURS = 200


class Line(NamedTuple):
    """A run of words. `depth` is that of its middle, and grows down the page. All in points."""

    text: str
    page: int
    left: float
    right: float
    depth: float
    size: float
    is_aside: bool = False
    has_cells: bool = False


class Page(NamedTuple):
    """`asides` run another way than `lines`, as a stamp up the margin does."""

    lines: list[Line]
    asides: list[Line]
    top: float
    bottom: float


class _Word(NamedTuple):
    text: str
    follows_space: bool
    left: float
    right: float
    depth: float
    size: float
    baseline: float


_Run = list[_Word]
_depth = attrgetter("depth")


class _Part(NamedTuple):
    """Words that are all raised (1), all lowered (-1), or all on the line (0)."""

    shift: int
    words: _Run


def page_of(pieces: Iterable[Piece], main_turn: Turn, visible: Box, number: int) -> Page:
    words: dict[Turn, list[_Word]] = {main_turn: []}
    for piece, turn in _with_turns(list(pieces), main_turn):
        words.setdefault(turn, []).append(_word(piece, turn))
    lines = list(_lines(words.pop(main_turn), turned(visible, main_turn), number))
    asides = [
        line._replace(is_aside=True)
        for turn, aside in words.items()
        for line in _lines(_in_order(aside), turned(visible, turn), number)
    ]
    _, top, _, bottom = turned(visible, main_turn)
    return Page(lines, asides, top, bottom)


def space_at(before: str, after: str) -> str:
    """What a gap stands for. Justified Japanese has gaps, and no spaces."""
    return "" if is_unspaced(before[-1:]) and is_unspaced(after[:1]) else " "


def _with_turns(pieces: list[Piece], main_turn: Turn) -> Iterator[tuple[Piece, Turn]]:
    """Each piece, with the way that its line runs, which need not be the way that it faces."""
    facing: Counter[Turn] = Counter()
    for piece in pieces:
        if not piece.text.isascii() and is_unspaced(piece.text):
            facing[piece.type.turn] += len(piece.text)
    upright = max(facing, key=lambda turn: facing[turn]) if facing else main_turn
    # Upright Japanese runs across or down, and only the next character shows which.
    is_vertical = upright == (main_turn + 1) % 4
    crosswise = upright if is_vertical else (main_turn - 1) % 4
    chains = list(_chains(pieces, crosswise)) if facing else [[piece] for piece in pieces]
    last, last_turn = None, main_turn
    for chain, following in zip(chains, [*chains[1:], None], strict=False):
        first, turn = chain[0], chain[0].type.turn
        if is_vertical and turn == upright:
            # Digits may share one square of a column. By themselves, they number the page.
            is_alone = not (is_unspaced(first.text) or _touches(last, chain, following, main_turn))
            if not is_alone and not _is_long(chain, crosswise):
                chain, turn = [_merged(chain)], main_turn
        elif len(chain) > 2 and _is_long(chain, crosswise) and is_unspaced(_merged(chain).text):
            turn = crosswise
        if turn != last_turn and len(chain) == 1 and len(first.text) < 4:
            # A sign may stand upright in a line that lies on its side.
            turn = last_turn if _touches(last, chain, None, last_turn) else turn
        for last in chain:
            yield last, turn
        last_turn = turn


def _merged(chain: list[Piece]) -> Piece:
    text = "".join(piece.text for piece in chain)
    return chain[0]._replace(text=text, box=reduce(around, (piece.box for piece in chain)))


def _is_long(chain: list[Piece], turn: Turn) -> bool:
    start, _, end, _ = turned(around(chain[0].box, chain[-1].box), turn)
    return end - start > 2.2 * chain[0].type.size


def _touches(
    last: Piece | None, chain: list[Piece], following: list[Piece] | None, turn: Turn
) -> bool:
    if last and _is_next(last, chain[0], turn):
        return True
    return bool(following and _is_next(chain[-1], following[0], turn))


def _chains(pieces: list[Piece], turn: Turn) -> Iterator[list[Piece]]:
    """Single characters that follow one another this way. Any other piece is a chain of one."""
    chain: list[Piece] = []
    for piece in pieces:
        if chain and not (
            len(piece.text) == len(chain[-1].text) == 1 and _is_next(chain[-1], piece, turn)
        ):
            yield chain
            chain = []
        chain.append(piece)
    if chain:
        yield chain


def _is_next(last: Piece, piece: Piece, turn: Turn) -> bool:
    a, b, size = turned(last.box, turn), turned(piece.box, turn), piece.type.size
    return a[0] < b[0] < a[2] + 1.2 * size and max(a[1], b[1]) < min(a[3], b[3]) - 0.1 * size


def _word(piece: Piece, turn: Turn) -> _Word:
    left, top, right, bottom = turned(piece.box, turn)
    _, size, own_turn, baseline = piece.type
    if own_turn != turn:  # Vertical type has a centre line, and no baseline.
        baseline = (top + bottom) / 2 + 0.35 * size
    return _Word(
        piece.text, piece.follows_space, left, right, baseline - 0.35 * size, size, baseline
    )


def _in_order(words: list[_Word]) -> list[_Word]:
    """Line by line, as PDFium keeps the drawn order only of what runs the page's way."""
    rows: list[_Run] = []
    for word in sorted(words, key=_depth):
        if not rows or not _are_level(rows[-1][0], word):
            rows.append([])
        rows[-1].append(word)
    return [word for row in rows for word in sorted(row, key=lambda word: word.left)]


def _lines(words: list[_Word], visible: Box, page: int) -> Iterator[Line]:
    left, top, right, bottom = visible
    for run in _with_strays_placed(list(_runs(_without_ruby(words)))):
        main = _main_word(run)
        start, end = min(word.left for word in run), max(word.right for word in run)
        # A line that overruns the page's edge is kept whole: half of it might say something else.
        is_visible = top < main.depth < bottom and start < right and end > left
        if is_visible and (text := _text(run, main)):
            yield Line(text, page, start, end, main.depth, main.size)


def _runs(words: Iterable[_Word]) -> Iterator[_Run]:
    """Words that follow one another closely, in the order in which they were drawn."""
    run: _Run = []
    for word in words:
        if not run:
            largest = word
        last = run[-1] if run else word
        gap = max(word.left - last.right, last.left - word.right)
        if gap > _GUTTER * max(largest.size, word.size) or not _are_level(largest, word):
            yield run
            run, largest = [], word
        elif word.size >= largest.size or (len(run) == 1 and _DROPPED * word.size < largest.size):
            largest = word
        run.append(word)
    if run:
        yield run


def _are_level(a: _Word, b: _Word) -> bool:
    return abs(a.depth - b.depth) < 0.55 * max(a.size, b.size)


def _main_word(run: _Run) -> _Word:
    """A bullet, a footnote's mark or a word of code must not speak for the whole line."""
    if len({word.size for word in run}) > 1:
        ink: Counter[float] = Counter()
        for word in run:
            ink[word.size] += round(len(word.text) * word.size**2)
        size = max(ink, key=lambda size: ink[size])
        run = [word for word in run if word.size == size]
    return sorted(run, key=_depth)[len(run) // 2]


def _without_ruby(words: list[_Word]) -> list[_Word]:
    """Ruby is the reading of a word, in small kana along it."""
    japanese = [word for word in words if not word.text.isascii() and is_unspaced(word.text)]
    sizes = Counter(word.size for word in japanese)
    if len(sizes) < 2:
        return words
    alike = [list(group) for run in _runs(words) for _, group in groupby(run, attrgetter("size"))]
    kana = [group for group in alike if all(_KANA.fullmatch(word.text) for word in group)]
    ruby: set[_Word] = set()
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


def _between(words: list[_Word], top: float, bottom: float) -> list[_Word]:
    start = bisect_left(words, top, key=_depth)
    return words[start : min(bisect_left(words, bottom, key=_depth), start + _MOST_NEIGHBOURS)]


def _with_strays_placed(runs: list[_Run]) -> Iterable[_Run]:
    """An exponent, or a sign from another font, may be drawn apart from the rest of its line."""
    strays = [run for run in runs if len(run) < 4 and sum(len(word.text) for word in run) < 12]
    words = sorted((word for run in runs for word in run), key=_depth) if strays else []
    followers: dict[_Word, _Run] = {}
    placed: set[_Word] = set()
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
    kept = (word for run in runs for word in run if word not in placed)
    return _runs(each for word in kept for each in _followed(word, followers))


def _followed(word: _Word, followers: dict[_Word, _Run]) -> Iterator[_Word]:
    waiting = [word]
    while waiting:
        yield (word := waiting.pop())
        waiting += reversed(followers.pop(word, []))


def _text(run: _Run, main: _Word) -> str:
    if len({word.baseline for word in run}) == 1:
        return _joined(run)
    parts = [
        _Part(shift, [word for _, word in group])
        for shift, group in groupby(zip(_shifts(run, main), run, strict=True), itemgetter(0))
    ]
    text = ""
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        # PDFium often takes a change of baseline for a space.
        is_spaced = before is not None and _gap(before, part) > _SPACE * main.size
        words = _joined(part.words)
        if not part.shift:
            text += space_at(text, words) * is_spaced + words
        elif part.shift < 0:
            text += UNSHOWN if _is_fraction(text, before, part) else lowered(words)
        else:
            is_glued = after is not None and after.words[0].text[0].isalnum()
            is_glued = is_glued and after is not None and _gap(part, after) < _SPACE * main.size
            # The 14 of "¹⁴C" belongs to what follows it.
            if (is_spaced and is_glued) or not _is_note_mark(words, text):
                text += space_at(text, words) * is_spaced + raised(words)
            elif after and is_glued:
                text += space_at(text, after.words[0].text)
    return text


def _gap(before: _Part, after: _Part) -> float:
    last, first = before.words[-1], after.words[0]
    return max(first.left - last.right, last.left - first.right)


def _is_fraction(text: str, above: _Part | None, below: _Part) -> bool:
    """One thing over another, with no letter before them whose indices they might be."""
    if above is None or below.words[0].left > above.words[-1].right - 1 or above.shift < 1:
        return False
    return not text.removesuffix(raised(_joined(above.words)))[-1:].isalpha()


def _shifts(run: _Run, main: _Word) -> Iterator[int]:
    """For each word, 1 if it is raised, -1 if it is lowered, and otherwise 0."""
    # Neither a bullet nor a dropped capital shows where the baseline is.
    full = [word for word in run if word.size < _DROPPED * main.size and word.text[0].isalnum()]
    base = max(full, key=attrgetter("size"), default=main)
    for last, word in pairwise([run[0], *run]):
        rise = (base.baseline - word.baseline) / base.size
        # Japanese is often a little smaller than the Latin beside it.
        is_small = word.size < (0.8 if is_unspaced(word.text) else 0.9) * base.size
        is_figure = word.text.lstrip("+-−–").isdigit() and abs(word.left - last.right) < 1
        if (is_small and rise > 0.15) or (is_figure and rise > 0.25):
            yield 1
        elif is_small and rise < -0.08:
            yield -1
        else:
            # The line of a scan may slope, so each word is held against the one before.
            base = word if abs(rise) < 0.25 and not is_small else base
            yield 0


def _is_note_mark(mark: str, before: str) -> bool:
    """Whether this points to a note, and would only hide where a word or a sentence ends."""
    if _CITATION.fullmatch(mark):
        return bool(before)
    if re.search(r"[.,;:!?”’。、]\Z", before[-1:]):
        return _NOTE_MARK.fullmatch(mark) is not None
    # Any unit may be squared or cubed.
    is_number = mark not in ("2", "3") and re.fullmatch(_NUMBERS, mark) is not None
    return is_number and len(before) > 3 and before[-4:].isalpha()


def _joined(words: _Run) -> str:
    texts = [words[0].text]
    for last, word in pairwise(words):
        is_wide = word.left - last.right > _SPACE * word.size
        if word.text.isascii() and last.text.isascii():
            texts.append(" " * (is_wide or word.follows_space))
        elif is_wide or (word.follows_space and not is_unspaced(last.text[-1] + word.text[0])):
            texts.append(space_at(last.text, word.text))
        texts.append(word.text)
    return "".join(texts)
