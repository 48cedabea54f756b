"""Sources as a page shows them: passages with their quotations marked, and long gaps folded.

Texts are cut here, by code points, so that a browser never has to count an offset.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from compend.document import Block, Document, Turn, characters_in
from compend.errors import InputError
from compend.summary import Sentence
from compend.text.cells import BAR
from compend.text.layout import blanked, blocks_of, marked_blocks
from compend.text.tidy import tidy, tidy_code

_LONGEST_UNFOLDED = 6000  # characters in a source that is shown whole
_FEWEST_FOLDED = 3  # passages
_BULLETS = ("-", "*", "+")  # which a page draws. It keeps any other, and a number, as text


class Mark(NamedTuple):
    """A quotation. Those of the summary are numbered; those that stand for an aspect are not."""

    sentence: Sentence
    anchor: str | None = None  # None where it runs on from the passage before
    number: int | None = None
    counts: tuple[int, ...] = ()  # the numbers of the counts that it is behind


class Piece(NamedTuple):
    text: str
    mark: Mark | None = None


class Passage(NamedTuple):
    """A block of a text, or a turn. Only a table's row has more than one cell.

    A turn has no cells, but blocks of its own.
    """

    kind: str
    cells: list[list[Piece]]
    place: tuple[int | None, int]  # its turn and its start
    level: int = 0
    speaker: str | None = None
    time: float | None = None
    blocks: Sequence["Passage"] = ()

    @property
    def marks(self) -> list[Mark]:
        own = [mark for _, mark in chain(*self.cells) if mark]
        return own + [mark for block in self.blocks for mark in block.marks]


def position(sentence: Sentence) -> object:
    return sentence.document, sentence.turn, sentence.start


def stretches(
    document: Document, marks: Sequence[Mark], lang: str
) -> Iterator[tuple[list[Passage], bool]]:
    """A whole document, as runs of passages and whether each is folded.

    In a long one, only quoted passages and their neighbours lie open.
    """
    whole = list(passages(document, marks, lang))
    if not marks or characters_in([document]) <= _LONGEST_UNFOLDED:
        yield whole, False
        return
    quoted = [index for index, each in enumerate(whole) if each.marks]
    near = {index + step for index in quoted for step in (-1, 0, 1)}
    for is_near, indices in groupby(range(len(whole)), near.__contains__):
        run = [whole[index] for index in indices]
        yield run, not is_near and len(run) >= _FEWEST_FOLDED


def passages(document: Document, marks: Sequence[Mark], lang: str) -> Iterator[Passage]:
    # The next mark of each text is at the end of its list.
    waiting: dict[int | None, list[Mark]] = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: -mark.sentence.start):
        waiting[mark.sentence.turn].append(mark)
    if document.turns:
        for number, turn in enumerate(document.turns):
            blocks = _blocks_in(turn, waiting[number])
            shown = list(_shown_blocks(turn.text, blocks, waiting[number], lang))
            time = turn.places.at(0) if turn.places and turn.places.unit == "time" else None
            yield Passage("turn", [], (number, 0), speaker=turn.speaker, time=time, blocks=shown)
    else:
        yield from _shown_blocks(document.text, blocks_of(document), waiting[None], lang)
    if any(waiting.values()):
        raise InputError(
            f"Document {document.id} does not hold what the summary quotes from it. "
            "Give the documents that were summarized."
        )


def _blocks_in(turn: Turn, marks: Sequence[Mark]) -> Sequence[Block]:
    """Minutes have headings and lists. One line of speech is shown as it is, dash and all."""
    whole = [Block(0, len(turn.text))]
    if turn.speaker and "\n" not in turn.text:
        return whole
    blocks = list(marked_blocks(blanked(turn.text)))
    holds_marks = blocks and all(mark.sentence.end <= blocks[-1].end for mark in marks)
    return blocks if holds_marks else whole


def _shown_blocks(
    text: str, blocks: Sequence[Block], waiting: list[Mark], lang: str
) -> Iterator[Passage]:
    tidied, last_end = partial(_tidied, lang=lang), 0
    for start, end, kind, level, _ in blocks:
        marker = text[last_end:start].rpartition("\n")[2].lstrip() if kind == "item" else ""
        is_bulleted = marker.rstrip() in _BULLETS
        if not is_bulleted:
            start -= len(marker)
        bars = BAR.finditer(text, start, end) if kind == "table" else ()
        edges = [start, *(edge for bar in bars for edge in bar.span()), end]
        spans = zip(edges[::2], edges[1::2], strict=True)
        show = tidy_code if kind == "code" else tidied
        cells = [_pieces(text, *span, waiting, show) for span in spans]
        yield Passage("bulleted item" if is_bulleted else kind, cells, (None, start), level)
        last_end = end


def _pieces(
    text: str, start: int, end: int, waiting: list[Mark], show: Callable[[str], str]
) -> list[Piece]:
    """A passage, cut at its marks. Each mark that ends in it is taken off `waiting`."""
    pieces = []
    while waiting and waiting[-1].sentence.start < end:
        mark = waiting[-1]
        opens = max(start, mark.sentence.start)
        closes = max(opens, min(end, mark.sentence.end))
        pieces += [Piece(show(text[start:opens])), Piece(show(text[opens:closes]), mark)]
        start = closes
        if mark.sentence.end > end:
            waiting[-1] = mark._replace(anchor=None)
            break
        waiting.pop()
    return [*pieces, Piece(show(text[start:end]))]


def _tidied(text: str, lang: str) -> str:
    """Tidied as a quotation is, but still apart from the pieces on either side."""
    before = " " if text[:1].isspace() else ""
    after = " " if text.lstrip()[-1:].isspace() else ""
    return before + tidy(text.strip(), lang) + after
