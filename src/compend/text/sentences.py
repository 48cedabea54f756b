"""Sentence spans. Each language proposes stops; quotations stay whole; run-on speech is cut."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from compend._native import enclosed_stretches, is_tidy
from compend.document import RUNNING_TEXT, Block
from compend.text import speech
from compend.text.characters import has_cjk, is_terminated
from compend.text.datelines import dateline_lengths
from compend.text.languages.en import stops as english
from compend.text.layout import blanked, parse_blocks

# In Latin letters; a Japanese or Chinese character counts as three.
_LONGEST_SENTENCE = 1200
_LONGEST_WITHOUT_COMMA = 600
_LONGEST_UNTERMINATED = 200

_UNWRAP = str.maketrans(dict.fromkeys("\n\r\t\f\v\xa0\u202f", " "))
_HAS_WORD = re.compile(r"\w")
_PAUSE = re.compile(r"[,;:、，]")
_LATIN_STOP = re.compile(r"[.!?](?<=[A-Za-z0-9)\"”].)[\"”)]? ")
_UNQUOTE = str.maketrans(dict.fromkeys("\"'`“”„‘’«»‹›()[]", " "))
_CLOSERS = re.compile(r"(?:[\"'“”’«»‹›)\]]| »(?!\w))*")
_INITIAL_OR_TITLE = re.compile(r"(?:^|[ (])(?:[A-ZÀ-ÞА-Я]|MM|Mme|Mlle|Sra?|Srta|Dra?|Prof|Sig)\.$")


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
            piece = words[start:end]
            if piece[1:2].isalnum() or _HAS_WORD.search(piece):
                left = start if block.kind == "code" else end - len(piece.lstrip())
                yield Span(offset + left, offset + start + len(piece.rstrip()), block)
            start = end


def _ends(block: str, lang: str) -> list[int]:
    flat = block if is_tidy(block) else block.translate(_UNWRAP)
    unspaced = has_cjk(block)
    ends = [at for at in _stops(flat, lang, unspaced) if at < len(block)]
    if ends and (stretches := enclosed_stretches(flat)):
        ends = [at for at in ends if not _is_inside(at, stretches)]
    ends.append(len(block))
    scale = 3 if unspaced else 1
    if len(block) * scale > _LONGEST_UNTERMINATED:
        for start, end in pairwise([0, *ends]):
            size = (end - start) * scale
            if size > _LONGEST_UNTERMINATED and _is_run_on(flat[start:end], size):
                ends += (start + at for at in speech.stops(block[start:end]))
        ends.sort()
    return ends


def _stops(text: str, lang: str, unspaced: bool) -> Iterator[int] | list[int]:
    if unspaced:
        from compend.text.languages.ja import stops as cjk  # whose patterns take long to compile

        found = cjk.stops(text)
        return sorted({*found, *english.stops(text)}) if _LATIN_STOP.search(text) else found
    return english.stops(text) if lang in ("en", "ja", "zh") else _other_stops(text, lang)


def _other_stops(text: str, lang: str) -> Iterator[int]:
    """sentencex knows each language's abbreviations, but is superlinear in quotation marks."""
    import sentencex

    pieces: list[str] = sentencex.segment(lang, text.translate(_UNQUOTE))
    for piece, end in zip(pieces, accumulate(map(len, pieces)), strict=True):
        stop = end - len(piece) + len(piece.rstrip())
        closers = _CLOSERS.match(text, stop)
        after = closers.end() if closers else stop
        following = text[after : after + 2].lstrip()
        carries_on = following.startswith(",") or (after > stop and following[:1].islower())
        if not carries_on and not _INITIAL_OR_TITLE.search(text[max(0, stop - 7) : stop]):
            yield after


def _is_inside(at: int, stretches: list[tuple[int, int]]) -> bool:
    index = bisect_left(stretches, (at, 0)) - 1
    return index >= 0 and at < stretches[index][1]


def _is_run_on(sentence: str, size: int) -> bool:
    if size > _LONGEST_SENTENCE:
        return True
    pauses = len(_PAUSE.findall(sentence))
    if is_terminated(sentence):
        # Contracts and regulations run this long, and a piece would lose its conditions.
        return size > _LONGEST_WITHOUT_COMMA and pauses < 2
    return pauses < size / _LONGEST_UNTERMINATED
