"""Composed and decomposed spellings, such as "é" and "e" with an accent, made one."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

# NFC would also replace these forms of kanji, which people's names depend on.
_ALL_BUT_VARIANT_KANJI = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


def composed(text: str) -> str:
    if text.isascii() or unicodedata.is_normalized("NFC", text):
        return text
    return _ALL_BUT_VARIANT_KANJI.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def carry_over(offsets: Sequence[int], source: str, target: str) -> list[int]:
    """Where some offsets into one spelling of a text lie in another spelling of it."""
    return _decomposed_offsets(target).searchsorted(_decomposed_offsets(source)[offsets]).tolist()


def _decomposed_offsets(text: str) -> np.ndarray:
    sizes = {character: len(unicodedata.normalize("NFD", character)) for character in set(text)}
    offsets = np.zeros(len(text) + 1, np.int32)
    np.fromiter(map(sizes.get, text), np.int8, len(text)).cumsum(out=offsets[1:])
    return offsets
