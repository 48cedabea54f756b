"""Sentence spans. Each language proposes stops; quotations stay whole; run-on speech is cut."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from compend._native import enclosed_stretches, is_tidy
from compend.document import RUNNING_TEXT, Block
from compend.text.characters import is_terminated
from compend.text.datelines import dateline_lengths
from compend.text.languages import for_script
from compend.text.layout import blanked, parse_blocks
from compend.text.speech import spoken_stops

# In Latin letters; a Japanese or Chinese character counts as three.
_LONGEST_SENTENCE = 1200
_LONGEST_WITHOUT_COMMA = 600
_LONGEST_UNTERMINATED = 200

_UNWRAP = str.maketrans(dict.fromkeys("\n\r\t\f\v\xa0\u202f", " "))
_HAS_WORD = re.compile(r"\w")
_PAUSE = re.compile(r"[,;:、，]")


class Span(NamedTuple):
    """Where a sentence is. Only a conversation's splitter sets the last two fields."""

    start: int
    end: int
    block: Block
    speaker: str | None = None  # as a label in the text names them
    is_chatter: bool = False  # it is all greeting or filler


def split_sentences(text: str, lang: str, blocks: Sequence[Block] | None = None) -> Iterator[Span]:
    """Each sentence of a text, without bullets, datelines, notes' numbers or white space.

    A heading, a listing of code and a row of a table each count as one sentence.
    """
    text = blanked(text)
    blocks = parse_blocks(text) if blocks is None else blocks
    datelines = dateline_lengths(text, blocks, lang)
    for block in blocks:
        offset = block.start + datelines.get(block.start, 0)
        words, start = text[offset : block.end], 0
        for end in _ends(words, lang) if block.kind in RUNNING_TEXT else (len(words),):
            if span := span_of_words(text, offset + start, offset + end, block):
                yield span
            start = end


def span_of_words(text: str, start: int, end: int, block: Block) -> Span | None:
    """A stretch without the white space at its ends, unless it holds no word."""
    piece = text[start:end]
    if not (piece[1:2].isalnum() or _HAS_WORD.search(piece)):
        return None
    left = start if block.kind == "code" else end - len(piece.lstrip())
    return Span(left, start + len(piece.rstrip()), block)


def _ends(block: str, lang: str) -> list[int]:
    flat = block if is_tidy(block) else block.translate(_UNWRAP)
    rules = for_script(block, lang)
    ends = [at for at in rules.stops(flat) if at < len(block)]
    if ends and (stretches := enclosed_stretches(flat)):
        ends = [at for at in ends if not _is_inside(at, stretches)]
    ends.append(len(block))
    scale = 3 if rules.is_unspaced else 1
    if len(block) * scale > _LONGEST_UNTERMINATED:
        for start, end in pairwise([0, *ends]):
            size = (end - start) * scale
            if size > _LONGEST_UNTERMINATED and _is_run_on(flat[start:end], size):
                ends += (start + at for at in spoken_stops(block[start:end], lang))
        ends.sort()
    return ends


def _is_inside(at: int, stretches: list[tuple[int, int]]) -> bool:
    index = bisect_left(stretches, (at, 0)) - 1
    return index >= 0 and at < stretches[index][1]


def _is_run_on(sentence: str, size: int) -> bool:
    if size > _LONGEST_SENTENCE:
        return True
    if is_terminated(sentence):
        # Contracts and regulations run this long, and a piece would lose its conditions.
        return size > _LONGEST_WITHOUT_COMMA and len(_PAUSE.findall(sentence)) < 2
    return len(_PAUSE.findall(sentence)) < size / _LONGEST_UNTERMINATED
