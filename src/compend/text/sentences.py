"""Sentence spans. Each language proposes stops; quotations stay whole; run-on speech is cut."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from compend._native import split_blocks
from compend.document import Block
from compend.text.characters import has_cjk, is_terminated
from compend.text.datelines import dateline_lengths
from compend.text.languages import Language, for_script
from compend.text.layout import blanked, parse_blocks
from compend.text.speech import spoken_stops

# In Latin letters; a Japanese or Chinese character counts as three.
_LONGEST_SENTENCE = 1200
_LONGEST_WITHOUT_COMMA = 600
_LONGEST_UNTERMINATED = 200

_PAUSE = re.compile(r"[,;:、，]")

Stops = Callable[[str], Iterable[int]]
Cuts = Callable[[str, str], Iterable[int]]


class Span(NamedTuple):
    """Where a sentence is. Only a conversation's splitter sets the last two fields.

    Native code reads and makes these, and `Block`s, by the order of their fields.
    """

    start: int
    end: int
    block: Block
    speaker: str | None = None  # as a label in the text names them
    is_chatter: bool = False  # it is all greeting or filler


def split_sentences(text: str, lang: str, blocks: Sequence[Block] | None = None) -> list[Span]:
    """Each sentence of a text, without bullets, datelines, notes' numbers or white space.

    A heading, a listing of code and a row of a table each count as one sentence.
    """
    text = blanked(text)
    blocks = parse_blocks(text) if blocks is None else blocks
    datelines = dateline_lengths(text, blocks, lang)
    if not has_cjk(text):
        return split_blocks(text, blocks, datelines, *_rules(for_script("", lang), lang), Span)

    def language_of(block: Block) -> Language:
        return for_script(text[block.start + datelines.get(block.start, 0) : block.end], lang)

    spans: list[Span] = []
    for language, alike in groupby(blocks, language_of):
        spans += split_blocks(text, alike, datelines, *_rules(language, lang), Span)
    return spans


@cache
def _rules(language: Language, lang: str) -> tuple[Stops, Cuts, int, int]:
    """The fields of `SentenceRules`, in cpp/sentences/spans.hpp."""
    scale = 3 if language.is_unspaced else 1

    def cuts(unwrapped: str, sentence: str) -> list[int]:
        return spoken_stops(sentence, lang) if _is_run_on(unwrapped, len(sentence) * scale) else []

    return language.stops, cuts, _LONGEST_UNTERMINATED // scale, _LONGEST_WITHOUT_COMMA // scale


def _is_run_on(sentence: str, size: int) -> bool:
    if size > _LONGEST_SENTENCE:
        return True
    if is_terminated(sentence):
        # Contracts and regulations run this long, and a piece would lose its conditions.
        return size > _LONGEST_WITHOUT_COMMA and len(_PAUSE.findall(sentence)) < 2
    return len(_PAUSE.findall(sentence)) < size / _LONGEST_UNTERMINATED
