"""Sentences where the writer has divided them already, one to a line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from compend._native import spans_between
from compend.document import RUNNING_TEXT, Block, Document, Turn
from compend.text.layout import blanked, marked_blocks
from compend.text.sentences import Span


def split_lines(source: Document | Turn) -> Iterator[Span]:
    """Each line that holds a word. Lines with no blank one between them share a paragraph."""
    text = blanked(source.text)
    blocks, breaks = _layout(source, text)
    for block in blocks:
        inner = breaks[bisect_right(breaks, block.start) : bisect_left(breaks, block.end)]
        bounds = (block.start, *(inner if block.kind in RUNNING_TEXT else ()), block.end)
        yield from spans_between(text, bounds, block, Span)


def _layout(source: Document | Turn, text: str) -> tuple[Iterable[Block], Sequence[int]]:
    """The blocks, and the offsets at which the writer's lines begin."""
    places = source.places.offsets if source.places else ()
    stated = source.blocks if isinstance(source, Document) else None
    if stated and stated.lines == "none":
        return stated.all, ()
    if stated and stated.lines == "joined":
        # A heading with no level was only guessed at, from its lack of a full stop.
        return [
            block._replace(kind="prose") if block.kind == "heading" and not block.level else block
            for block in stated.all
        ], places
    breaks = {ending.end() for ending in re.finditer("\n", text)}
    # The captions of a turn are joined, and only their times show where.
    return marked_blocks(text), sorted(breaks.union(places if isinstance(source, Turn) else ()))
