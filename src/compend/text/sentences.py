"""Sentence spans. Each language proposes stops; quotations stay whole; run-on speech is cut."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise

from compend._native import enclosed_stretches, is_tidy
from compend.text import english, speech
from compend.text.characters import CONTROL_CODES, has_cjk, is_terminated
from compend.text.datelines import dateline_lengths
from compend.text.layout import Role, blocks
from compend.text.notes import without_notes

# start, end, role, and whether it opens its block
Span = tuple[int, int, Role, bool]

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


def split_sentences(text: str, lang: str) -> Iterator[Span]:
    """Each sentence of a text, without bullets, datelines, notes' numbers or white space."""
    if not is_tidy(text.replace("\n", "|")):
        text = CONTROL_CODES.sub(lambda code: " " * len(code[0]), text).replace("\ufeff", " ")
        if "\n" not in text:
            text = text.replace("\r", "\n")
    text = without_notes(text)
    found = blocks(text)
    datelines = dateline_lengths(text, found, lang)
    for offset, block_end, role in found:
        offset += datelines.get(offset, 0)
        block = text[offset:block_end]
        start, opens = 0, True
        for end in (len(block),) if role is Role.HEADING else _ends(block, lang):
            piece = block[start:end]
            if piece[1:2].isalnum() or _HAS_WORD.search(piece):
                left, right = end - len(piece.lstrip()), start + len(piece.rstrip())
                yield offset + left, offset + right, role, opens
                opens = False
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
        from compend.text import cjk  # whose patterns take long to compile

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
