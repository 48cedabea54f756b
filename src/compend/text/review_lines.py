"""The line breaks that reviewers mean. They often do without full stops and capitals."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from compend.document import RUNNING_TEXT, Block, Document
from compend.text.characters import columns_of, has_cjk, has_stop, is_terminated
from compend.text.composition import composed
from compend.text.layout import NARROWEST_WRAP, WIDEST_WRAP, blanked, blocks_of, breaks_off

# Stricter than `breaks_off`, since a review may well end in "love it" or "いまいちかも".
_DANGLES = re.compile(
    r"(?:[,、，(（&を]|\w-|[^\Wぁ-ゖ][がはの]|\b(?:an?|the|and|or|but|of|my|your|because|than|very))$"
)
_USUAL_WRAP = 60  # columns; lines narrower than this may be alike by chance
_FULL = 0.9  # of the width, as not every tool fills each line
_HANGING = 2  # columns, by which a stop may overhang a line of Japanese
_FEWEST_FULL = 1 / 3  # of the lines; the rest are titles and the ends of reviews


class _Break(NamedTuple):
    end: int  # of the words before it
    start: int  # of the words after it
    line: str
    following: str

    def is_forced(self, width: int) -> bool:
        """Whether the next word had no room."""
        word = self.following.partition(" ")[0]
        if has_cjk(word):
            return columns_of(self.line) >= width - _HANGING
        return columns_of(self.line) + 1 + len(word) > _FULL * width


def written_lines(document: Document, *, is_one_review: bool) -> list[Block]:
    """A document's blocks, parted at just those line breaks that do not wrap a sentence."""
    text, blocks = blanked(document.text), blocks_of(document)
    breaks = list(_breaks(document, text))
    width = _wrapping(breaks)
    meant = [each for each in breaks if _is_meant(each, width, is_one_review)]
    starts = [each.start for each in meant]
    wraps = {(each.end, each.start) for each in breaks if width and each.is_forced(width)}
    lines: list[Block] = []
    for block in blocks:
        # A wrapped line that opens with a capital can pass for a new block.
        is_wrapped = bool(lines) and (lines[-1].end, block.start) in wraps
        if is_wrapped and block.kind == "prose" and lines[-1].kind in RUNNING_TEXT:
            block = lines.pop()._replace(end=block.end)
        inner = meant[bisect_right(starts, block.start) : bisect_left(starts, block.end)]
        if inner and is_guessed_heading(block):
            block = block._replace(kind="prose")
        for each in inner if block.kind in RUNNING_TEXT else ():
            lines.append(block._replace(end=max(block.start, each.end)))
            # The rest of an item is no new item.
            block = block._replace(start=each.start, level=block.level + (block.kind == "item"))
        lines.append(block)
    return lines


def is_guessed_heading(block: Block) -> bool:
    """Whether it was taken for one only for being short, with no full stop."""
    return block.kind == "heading" and not block.level


def _breaks(document: Document, text: str) -> Iterator[_Break]:
    """Those within paragraphs. Markdown has joined its lines, and only its places show them."""
    starts = {0, len(text), *(ending.end() for ending in re.finditer("\n", text))}
    if document.blocks and document.blocks.lines == "joined" and document.places:
        starts.update(document.places.offsets)
    for (start, middle), (_, end) in pairwise(pairwise(sorted(starts))):
        line, following = text[start:middle].rstrip(), text[middle:end].lstrip()
        if line and following:
            words = composed(line), composed(following.rstrip())
            yield _Break(start + len(line), end - len(following), *words)


def _wrapping(breaks: Sequence[_Break]) -> int | None:
    """The width at which a text was wrapped, if it was."""
    spaced = (each.line for each in breaks if " " in each.line or has_cjk(each.line))  # no address
    width = max(map(columns_of, spaced), default=0)
    if not NARROWEST_WRAP <= width <= WIDEST_WRAP:
        return None
    full = [each for each in breaks if each.is_forced(width) and not is_terminated(each.line)]
    if len(full) < _FEWEST_FULL * len(breaks):
        return None
    # Reviews of much the same length fill their lines too, but no sentence runs on among them.
    is_punctuated = any(is_terminated(each.following) for each in breaks)
    # The longest line is always full, and Japanese has no capital to show that a sentence opens.
    is_telling = is_punctuated and not (len(full) == 1 and has_cjk(full[0].line))
    runs_on = (_dangles(each.line) or (is_telling and _ends_below(each, width)) for each in full)
    return width if sum(runs_on) >= len(full) / 5 else None


def _ends_below(at: _Break, width: int) -> bool:
    ends_later = has_stop(at.following) or (width >= _USUAL_WRAP and is_terminated(at.following))
    return ends_later and not at.following[0].isupper()


def _is_meant(at: _Break, width: int | None, is_one_review: bool) -> bool:
    if width and at.is_forced(width):
        return False
    # Within a review, Japanese is often broken after a particle, for ease of reading.
    return not (_dangles(at.line) or (is_one_review and has_cjk(at.line) and breaks_off(at.line)))


def _dangles(line: str) -> bool:
    return _DANGLES.search(line, max(0, len(line) - len("because"))) is not None
