"""Shortening a sentence that is longer than the whole budget."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise

from compend.text.characters import CONTROL_CODES
from compend.text.languages import Languages, language, languages_in

_CLAUSE_END = r"(?<=[^\s,;:、，；])(?=[,;:]\s|[、，；]|\s+(?:--|[–—(])|\s+(?:{})\s)"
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

    languages = languages_in([sentence], lang)
    clause_end = _CLAUSE_END.format("|".join(each.clause_openers for each in languages))
    word_ends = language(lang).word_ends(masked)
    word = longest(word_ends)
    clause = longest([found.start() for found in re.finditer(clause_end, masked)])
    # An opening "However" or "On Monday" is a clause, and says nothing.
    if clause and clause >= word / 3:
        return clause
    complete = [end for end in word_ends if end <= word and not _dangles(masked[:end], languages)]
    return longest(complete) or word or longest(list(_character_ends(masked)))


def _dangles(text: str, languages: Languages) -> bool:
    last_word = text.rpartition(" ")[2].lower()
    return text[-1] in ",;:、「（" or any(last_word in each.stop_words for each in languages)


def _character_ends(text: str) -> Iterator[int]:
    """Never between a letter and its accent, or inside an emoji."""
    for end, (last, following) in enumerate(pairwise(text), 1):
        is_attached = unicodedata.category(following) in ("Mn", "Mc", "Me", "Sk")
        if not (last.isspace() or is_attached or _JOINER in (last, following)):
            yield end
