"""Telling a word's own hyphen at the end of a line, by how the file spells that word elsewhere."""

import re
from collections import Counter
from itertools import pairwise

# Only cased letters, as Japanese has no spaces to show where a Latin word starts.
_LETTERS = "[a-zß-öø-ɏα-ωа-яё]++"
_WORD = re.compile(f"{_LETTERS}(?:-{_LETTERS})*+")
_BROKEN_WORD = re.compile(f"({_LETTERS})-\n({_LETTERS})")
_LONGEST = 40


def compounds_in(text: str) -> set[tuple[str, ...]]:
    """The pairs of words that are joined with a hyphen at least as often as with none."""
    words = Counter(_WORD.findall(text.lower()))
    pairs: Counter[tuple[str, ...]] = Counter()
    for word, count in words.items():
        if "-" in word:
            pairs.update(dict.fromkeys(pairwise(word.split("-")), count))
    return {pair for pair, count in pairs.items() if count >= words["".join(pair)]}


def broken_word(before: str, after: str) -> tuple[str, ...]:
    """The letters on either side of a hyphen that ends a line, if one does."""
    parts = _BROKEN_WORD.search(f"{before[-_LONGEST:]}\n{after[:_LONGEST]}".lower())
    return parts.groups() if parts else ()
