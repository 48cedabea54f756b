"""The bullets and numbers that open list items and headings."""

import re

from compend.document import UNSHOWN
from compend.text.patterns import lazily_compiled

_NUMERAL = r"[\d一二三四五六七八九十百]{1,4}"
BULLET = lazily_compiled(rf"[•◦▪■●‣・❑❖➢] ?|[○□◆✓] |{UNSHOWN} (?=[^a-z\d])")
# These may as well be a part of a sentence that wrapping happened to put first.
ITEM_NUMBER = lazily_compiled(
    r"(?:[-*–]|\d{1,2}[.)]|\(\d{1,2}\)|\(?[a-z]\)|\([ivx]{2,4}\)) "
    r"|[○※①-⑳]|[（(]?\d{1,2}[．）](?!\d)"
)
# The articles of Japanese rules, and their paragraphs, are numbered but are not lists.
CLAUSE_NUMBER = lazily_compiled(rf"[０-９]{{1,2}} |第 ?{_NUMERAL} ?条(?:の\d+)? ")
# The ways to number a heading, from those of the largest divisions down.
_SCHEMES = (
    rf"(?i:part|book|title) (?:[IVX]{{1,4}}|\d{{1,2}}|[A-Z])\b|第 ?{_NUMERAL} ?[編部]",
    r"(?i:chapter|appendix|annex) (?:[IVX]{1,5}|\d{1,2}|[A-Z])\b"
    rf"|第 ?{_NUMERAL} ?章|付録 ?[A-Z]",
    rf"(?i:item|article|section) (?:[IVX]{{1,5}}|\d{{1,3}}[A-Z]?)\b(?!\.\d)|第 ?{_NUMERAL} ?節",
    r"[IVX]{1,4}\.(?= )",
    r"\d{1,2}(?:\.0)?(?:[.．](?!\d)|(?= ))",
    r"(?:\d{1,2}|[A-Z])[.．]\d{1,2}(?![.．]?\d)",
    r"(?:\d{1,2}|[A-Z])(?:[.．]\d{1,2}){2}(?![.．]?\d)",
    r"(?:\d{1,2}|[A-Z])(?:[.．]\d{1,2}){3,5}",
    rf"第 ?{_NUMERAL} ?条(?:の\d+)?",
    r"[A-Z]\.(?= )",
    r"[(（](?:\d{1,2}|[a-z])[)）]",
)
# A word processor's own number may stand before one that was typed, as in "1. 4.1 Methods".
_AUTOMATIC = r"(?:\d{1,2}\. (?=\d{1,2}\.\d{1,2} [A-Z]))?"
_NUMBER = lazily_compiled(_AUTOMATIC + "(?:(" + ")|(".join(_SCHEMES) + r"))[.:．]? ?")
_MARK = lazily_compiled(r"[^\w\s$€£¥]|o|[①-⑳]|\[\w{1,6}\]|[(（]?(?:\d{1,3}|\w|[ivx]{2,4})[.)）．]")
NAMED_SCHEMES = range(1, 4)  # which say what they number, as "Chapter 2" does
DECIMAL_SCHEMES = range(5, 9)


def scheme_of(text: str) -> int:
    """Which way a heading is numbered, counted from 1 for the largest divisions. 0 for none."""
    number = _NUMBER.match(text)
    return (number and number.lastindex) or 0


def without_number(text: str) -> str:
    number = _NUMBER.match(text)
    return text[number.end() :] if number else text


def figures_of(text: str) -> tuple[int, ...]:
    """The figures in a heading's number: (4, 1) for "4.1 Methods"."""
    number = _NUMBER.match(text)
    return tuple(map(int, re.findall(r"\d+", number[0]))) if number else ()


def is_mark(text: str) -> bool:
    """Whether this is only a bullet or a number, such as a tab parts from its item or heading."""
    return bool(_MARK.fullmatch(text)) or is_heading_number(text)


def is_heading_number(text: str) -> bool:
    return _NUMBER.fullmatch(text + " ") is not None
