"""Datelines. A label such as "MYTH --" has the same shape, so only a place or an agency counts."""

import re
from collections.abc import Sequence

from compend.document import RUNNING_TEXT, Block
from compend.text.forms import NEGATION, VOIDING
from compend.text.languages import Language, languages_in
from compend.text.languages.rules import Move
from compend.text.terms import words_of

_LONGEST = 200
_OTHER_SPACE = re.compile("[\xa0\u2002\u2009\u200a\u202f]")


def dateline_lengths(text: str, blocks: Sequence[Block], lang: str) -> dict[int, int]:
    """For the start of each block that opens with a dateline, the dateline's length."""
    found: dict[int, int] = {}
    by_place: dict[int, int] = {}
    # Japanese datelines need the tagger, so they are sought only where that is the main language.
    languages = languages_in((), lang)
    for start, end, kind, _, _ in blocks:
        opening = text[start : min(end, start + _LONGEST)]
        if not opening.isascii():
            opening = _OTHER_SPACE.sub(" ", opening)
        elif not ("_" in opening or ("-" in opening and ("--" in opening or " - " in opening))):
            continue  # far quicker than the pattern
        if kind not in RUNNING_TEXT:
            continue
        for each in languages:
            if (dateline := each.dateline(opening)) and not _is_verdict(dateline.label, each):
                (found if dateline.is_credit else by_place)[start] = dateline.length
    # Several places in one text tell its paragraphs apart, as in a list of branches or prices.
    return found | by_place if len(by_place) == 1 else found


def _is_verdict(label: str, language: Language) -> bool:
    """Whether it holds a word that denies, voids or corrects."""
    signals = NEGATION | VOIDING | language.move_bits[Move.CORRECTS]
    return any(word.signals & signals for word in words_of(label, language.code))
