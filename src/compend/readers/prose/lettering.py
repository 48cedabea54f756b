"""The letters of a list's items, by which a contract refers to its clauses."""

import re
from string import ascii_lowercase
from typing import Any

LETTER = "data-compend-letter"
_TYPES = {
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")


def letter_items(ordered_list: Any, style: str) -> None:
    """If a list has letters, put each item's, such as "b. ", in its attribute `LETTER`."""
    styled = next((_TYPES[word] for word in style.split() if word in _TYPES), "")
    kind = styled if style else ordered_list.get("type", "")
    if kind not in _TYPES.values() or "reversed" in ordered_list.attrib:
        return
    number = number_or(ordered_list.get("start"), 1)
    for item in ordered_list.iterchildren("li"):
        number = number_or(item.get("value"), number)
        item.set(LETTER, (shown := letters(number, kind)) and f"{shown}. ")
        number += 1


def number_or(stated: str | None, usual: int) -> int:
    return int(stated) if stated and re.fullmatch(r"\d{1,4}", stated) else usual


def letters(number: int, kind: str) -> str:
    """A number in the way of "a", "A", "i" or "I". Programs differ past "z", so that gives ""."""
    if kind in "iI":
        shown = _ROMAN_TENS[number // 10] + _ROMAN_UNITS[number % 10] if number < 100 else ""
    else:
        shown = ascii_lowercase[number - 1 : number]
    return shown.upper() if kind.isupper() else shown
