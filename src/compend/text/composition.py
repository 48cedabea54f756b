"""Composed and decomposed spellings, such as "é" and "e" with an accent, made one."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

# NFC would also replace these forms of kanji, which people's names depend on.
_ALL_BUT_VARIANT_KANJI = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


def composed(text: str) -> str:
    if text.isascii() or unicodedata.is_normalized("NFC", text):
        return text
    return _ALL_BUT_VARIANT_KANJI.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def respelled(spans: Sequence[Any], source: str, target: str) -> Sequence[Any]:
    """Named tuples whose `start` and `end` index one spelling of a text, moved to another."""
    if source == target:
        return spans
    in_source, in_target = _decomposed_offsets(source), _decomposed_offsets(target)

    def moved(offset: int) -> int:
        return bisect_left(in_target, in_source[offset])

    return [span._replace(start=moved(span.start), end=moved(span.end)) for span in spans]


def _decomposed_offsets(text: str) -> "array[int]":
    sizes = {character: len(unicodedata.normalize("NFD", character)) for character in set(text)}
    return array("i", accumulate(map(sizes.__getitem__, text), initial=0))
