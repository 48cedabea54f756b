"""Where each review begins and ends, however the reviews are laid out."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from compend.arrays import Ints
from compend.document import RUNNING_TEXT, Block, Blocks, Document
from compend.text.analysis import NO_TURN, Analysis, kept_on_analysis
from compend.text.characters import columns_of, has_stop, is_terminated
from compend.text.review_lines import is_guessed_heading, written_lines

# How many parts show that files hold several reviews: in the typical file, or else in one alone.
_FEW_FILES = 5
_AMONG_FEW, _AMONG_MANY = (3, 8), (10, 30)
_MOST_LINES = 4  # in a paragraph that is one review: a title, a name, the good and the bad
_WIDEST_TITLE = 50  # columns
_LETTER = re.compile(r"[^\W\d_]")
_RULE = re.compile(r"[-=_*~─━＝ ]{3,}")


class Division(NamedTuple):
    """A document as reviews. Each runs to the start of the next, and the first starts at 0."""

    document: Document  # with blocks that end where its writers' lines do
    starts: Sequence[int] = (0,)  # offsets in its text, or the indices of its turns

    def review_at(self, turn: int | None, offset: int) -> int:
        """Which of its reviews holds a place."""
        return bisect_right(self.starts, offset if turn is None else turn) - 1


def divided(documents: Sequence[Document]) -> list[Division]:
    """The reviews in each of some documents that are summarized together."""
    is_alone = sum(bool(each.turns or each.text.strip()) for each in documents) == 1
    parted = {
        number: _parted(each)
        for number, each in enumerate(documents)
        if not _is_record(each) and (is_alone or each.blocks)  # only a file has blocks
    }
    if parted and not is_alone:
        typical, least = _AMONG_FEW if len(parted) <= _FEW_FILES else _AMONG_MANY
        if median(len(each.starts) for each in parted.values()) < typical:
            parted = {number: each for number, each in parted.items() if len(each.starts) >= least}
    return [parted.get(number) or _whole(each) for number, each in enumerate(documents)]


@kept_on_analysis
def review_numbers(analysis: Analysis) -> Ints:
    """For each sentence, its review's number: from 0, ascending, with no gaps."""
    divisions = divided(analysis.documents)
    places = zip(analysis.document.tolist(), analysis.turn.tolist(), analysis.spans, strict=True)
    within = [
        divisions[document].review_at(None if turn == NO_TURN else turn, span.start)
        for document, turn, span in places
    ]
    opens = (np.diff(analysis.document) != 0) | (np.diff(within) != 0)
    return np.concatenate(([0], opens.cumsum())).astype(np.int32)


def _is_record(document: Document) -> bool:
    is_row = document.places is not None and document.places.unit == "row"
    return is_row or document.rating is not None


def _whole(document: Document) -> Division:
    is_joined = document.blocks is not None and document.blocks.lines == "joined"
    if not (is_joined or "\n" in document.text or "\r" in document.text):
        return Division(document)
    lines = written_lines(document, is_one_review=True)
    return Division(_with_lines(document, lines, titles=lines[:1]))


def _with_lines(document: Document, lines: Sequence[Block], titles: Container[Block]) -> Document:
    """Any other short line with no full stop is a sentence, though it looks like a heading."""
    blocks = [
        line._replace(kind="prose") if is_guessed_heading(line) and line not in titles else line
        for line in lines
    ]
    return replace(document, blocks=Blocks(document.text, blocks))


def _parted(document: Document) -> Division:
    if document.turns:
        return Division(document, range(len(document.turns)))
    lines = written_lines(document, is_one_review=False)
    layout = _Layout(document.text, lines)
    return Division(_with_lines(document, lines, layout.titles), [0, *layout.later_starts()])


class _Layout:
    """A text that may hold several reviews."""

    def __init__(self, text: str, lines: Sequence[Block]) -> None:
        self._text = text
        # Rules and rows of stars are no reviews.
        self._lines = [each for each in lines if _LETTER.search(text, each.start, each.end)]
        self._paragraphs = self._in_paragraphs()
        self._is_by_line = self._has_one_to_a_line()
        self.titles = self._found_titles()

    def later_starts(self) -> Iterator[int]:
        """Where each review but the first begins. A title belongs to what follows it."""
        items = [each for each in self._lines if each.kind == "item"]
        is_list = 2 * _size(items) > _size(self._lines)
        top = min((each.level for each in items), default=0)
        openers = {paragraph[0] for paragraph in self._paragraphs}
        for before, line in pairwise(self._lines):
            if line.kind == "item":
                opens = (is_list or self._is_by_line) and line.level == top
            else:
                opens = self._is_by_line or line in openers or line.kind == "table"
            if opens and before not in self.titles:
                # With its bullet or other mark, which is on the same line.
                yield self._text.rfind("\n", before.end, line.start) + 1 or line.start

    def _in_paragraphs(self) -> list[list[Block]]:
        paragraphs = [self._lines[:1]] if self._lines else []
        for before, line in pairwise(self._lines):
            between = self._text[before.end : line.start].splitlines(keepends=True)
            gaps = (each.strip() for each in between[1:] if each.endswith(("\n", "\r")))
            if any(not each or _RULE.fullmatch(each) for each in gaps):
                paragraphs.append([])
            paragraphs[-1].append(line)
        return paragraphs

    def _has_one_to_a_line(self) -> bool:
        sizes = [sum(not self._is_stated_title(line) for line in each) for each in self._paragraphs]
        if sizes[:1] == [1] and self._is_label(self._lines[0]):
            del sizes[0]
        sizes = [size for size in sizes if size]
        return bool(sizes) and median(sizes) > (1 if len(sizes) == 1 else _MOST_LINES)

    def _found_titles(self) -> set[Block]:
        lines = self._lines
        titles = {each for each in lines if self._is_stated_title(each)}
        rest = [each for each in lines if each not in titles]
        if not self._is_by_line:
            titles.update(
                each[0] for each in self._paragraphs if each[1:] and self._is_label(each[0])
            )
        # A short line is a review like any other, unless titles and texts take turns.
        turns = sum(self._is_title_of(*pair) for pair in pairwise(rest))
        if turns > 1 and turns >= 0.4 * len(rest):
            titles.update(line for line, below in pairwise(rest) if self._is_title_of(line, below))
        elif len(lines) > 1 and self._is_label(lines[0]):
            stands_apart = self._is_by_line and len(self._paragraphs[0]) == 1
            if stands_apart or all(is_terminated(self._words(each)) for each in rest[1:]):
                titles.add(lines[0])
        return titles

    def _is_stated_title(self, line: Block) -> bool:
        leads_in = self._words(line).endswith((":", "：")) and self._is_label(line)
        return leads_in or (line.kind == "heading" and line.level > 0)

    def _is_title_of(self, line: Block, below: Block) -> bool:
        is_peer = line.kind == below.kind == "item" and line.level == below.level
        is_longer = _size([below]) > 1.5 * _size([line]) and is_terminated(self._words(below))
        return is_longer and not is_peer and self._is_label(line)

    def _is_label(self, line: Block) -> bool:
        """Whether it is a heading, or could be one."""
        if line.kind not in RUNNING_TEXT and not is_guessed_heading(line):
            return line.kind == "heading"
        words = self._words(line)
        return columns_of(words) <= _WIDEST_TITLE and not (is_terminated(words) or has_stop(words))

    def _words(self, line: Block) -> str:
        return self._text[line.start : line.end]


def _size(blocks: Sequence[Block]) -> int:
    return sum(each.end - each.start for each in blocks)
