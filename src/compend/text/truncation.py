"""Shortening a sentence that is longer than the whole budget."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise

from compend.text import japanese
from compend.text.characters import CJK, CONTROL_CODES
from compend.text.stopwords import ENGLISH

_CLAUSE_END = re.compile(
    r"(?<=[^\s,;:、，；])(?=[,;:]\s|[、，；]|\s+(?:--|[–—(])"
    r"|\s+(?:because|but|although|while|whereas|which|so that)\s)"
)
_WORD_END = re.compile(rf"(?<=[^\s-])(?=\s)|(?<={CJK.pattern})")
_JOINER = "\u200d"


def cut_to_fit(sentence: str, lang: str, fits: Callable[[str], bool]) -> int:
    """The length of the longest start that fits: to a clause, else a word, else a character.

    It is 0 if not even one character fits.
    """
    masked = CONTROL_CODES.sub(lambda code: " " * len(code[0]), sentence)

    def longest(ends: list[int]) -> int:
        ends = ends[: bisect_left(ends, True, key=lambda end: not fits(sentence[:end]))]
        # Token counts do not always grow with the text, so the answer is checked.
        return next((end for end in reversed(ends) if fits(sentence[:end])), 0)

    word_ends = japanese.word_ends(masked) if lang == "ja" else _ends(_WORD_END, masked)
    word = longest(word_ends)
    clause = longest(_ends(_CLAUSE_END, masked))
    # An opening "However" or "On Monday" is a clause, and says nothing.
    if clause and clause >= word / 3:
        return clause
    complete = [end for end in word_ends if end <= word and not _is_dangling(masked[:end])]
    return longest(complete) or word or longest(list(_character_ends(masked)))


def _ends(pattern: re.Pattern[str], text: str) -> list[int]:
    return [found.start() for found in pattern.finditer(text)]


def _is_dangling(text: str) -> bool:
    return text.rpartition(" ")[2].lower() in ENGLISH or text[-1] in ",;:、「（"


def _character_ends(text: str) -> Iterator[int]:
    """Never between a letter and its accent, or inside an emoji."""
    for end, (last, following) in enumerate(pairwise(text), 1):
        is_attached = unicodedata.category(following) in ("Mn", "Mc", "Me", "Sk")
        if not (last.isspace() or is_attached or _JOINER in (last, following)):
            yield end
