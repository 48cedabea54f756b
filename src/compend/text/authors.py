"""The lines under a paper's title that name its authors and where they work."""

import re

from compend.text.patterns import Pattern

_WORD = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'’-]*|[ぁ-ゖα-ωа-я]+")
_MAIL_ADDRESS = re.compile(r"(?:\{[^{}]{0,200}\}|(?<!\S)[^\s@]*+)@\S+")
# With the letters that stand for affiliations.
_IN_NAMES = frozenset(
    "and of for the at in on de del der den van von la le du da di bin al a b c d".split()
)
_LONGER_SMALL_WORD = Pattern(" [a-z]{4}")  # which rules out most lines at once
_INSTITUTION = re.compile(r"Universi|Institut|Department|College|Laborator|School of|Faculty")
_ANOTHER_NAME = re.compile(r"(?:, ?|\band |& )[A-Z][\w.]* [A-Z]")


def is_all_names(line: str) -> bool:
    """Whether each word of a line has a capital, or is one such as "of" that names may hold."""
    line = _MAIL_ADDRESS.sub("", line) if "@" in line else line
    if _LONGER_SMALL_WORD.is_in(line):
        return False
    return all(word[0][0].isupper() or word[0] in _IN_NAMES for word in _WORD.finditer(line))


def is_credit_line(line: str) -> bool:
    """Whether a line credits people: "Ida Marsh¹, Jan de Wit²", "University of Ostwick"."""
    if not is_all_names(line) or line.isupper():
        return False
    if line[-1] in ".!?。":
        return "," in line and _INSTITUTION.search(line) is not None
    return bool("@" in line or _INSTITUTION.search(line) or _ANOTHER_NAME.search(line))
