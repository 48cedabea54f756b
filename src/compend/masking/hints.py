"""A quick look for the places where a card might be. Bytes are far quicker than patterns."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from compend._native import Needles, has_controls, long_runs
from compend.masking.folding import folded
from compend.text.characters import CONTROL_CODES
from compend.text.patterns import Pattern

_SMALL = bytes.maketrans((ascii_uppercase + digits).encode(), (ascii_lowercase + "0" * 10).encode())
# Each character beyond ASCII is a "?" by now, and may be a space or a hyphen.
# Looking ahead for the room that the shortest needs spares most of the digits of a date or an id.
_LONG_NUMBER = re.compile(
    rb"(?s)0(?=.{12})(?:00(?:[-\s.,_/|>*?\x1c-\x1f]{0,12}+[\s?]*+0){11}|0?(?:[- ]00?){6})"
)
# It is sought only in long runs of what it is made of.
_IN_NUMBER = b"0123456789-.,_/|>*? \t\n\v\f\r\x1c\x1d\x1e\x1f"
_SHORTEST_NUMBER = len("0 0 0 0 0 0 0")
# Thirteen digits in words make a long stretch of these, and prose hardly ever does.
_IN_SPELLING, _LONG_SPELLING = b"efghinorstuvwxzEFGHINORSTUVWXZ ,-\n", 48
# A number in parts, or a code, is found only near one of these.
_WORDS = Needles(
    "card,visa,amex,cv,csc,cid,security,digit,the back,reverse,long n,signat".split(",")
)
# The rarer brands, for which those leave no room.
_BRANDS = Needles("maestro,jcb,diners,unionpay,american express".split(","))
_OTHER_WORD = Pattern(
    r"^(?:security(?!.?(?:code|num|dig))|card[beio]|digit[ai]|cv[^vcn0]"
    r"|(?:the back|cid|reverse|visa)[a-z]|signat(?!ure (?:strip|panel|box)))"
)
_JAPANESE = "カード|ｶｰﾄﾞ|クレ[ジカ]|セキュリティ|桁|裏面|[〇一二三四五六七八九]{4}"
_DIGIT = "(?:0|zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)"
_SHORT_NUMBER = Pattern(
    rf"(?<![@0$])000|\b{_DIGIT}[ ,-]{{1,2}}(?:{_DIGIT}|\w{{3,5}}(?:ty|teen)\b|hundred)"
    rf"|ty[ -]{_DIGIT}"
)
_SHORTEST = len("cvv123")
_NEAR, _BEFORE, _AFTER = 240, 200, 900  # characters


def suspect_parts(text: str) -> Iterator[str]:
    """The stretches that are worth searching. If none holds a card or a code, the text has none."""
    yield from _parts_near_hints(text)
    if has_controls(text) and (plain := CONTROL_CODES.sub("", text)) != text:
        yield from _parts_near_hints(plain)


def _parts_near_hints(text: str) -> Iterator[str]:
    start = end = 0
    for at in sorted(_hints(text)) if len(text) >= _SHORTEST else ():
        if at - _BEFORE > end:
            if end:
                yield text[start:end]
            start = at - _BEFORE
        end = at + _AFTER
    if end:
        yield text[start:end]


def _hints(text: str) -> list[int]:
    hints: list[int] = []
    # In UTF-8, these open kana and kanji, and full-width forms.
    if not text.isascii() and max(map(text.encode(errors="ignore").find, b"\xe3\xe4\xef")) >= 0:
        text = folded(text)
        hints += (found.start() for found in re.finditer(_JAPANESE, text))
    flat = text.encode("ascii", "replace")
    for start, end in long_runs(flat, _IN_NUMBER, _SHORTEST_NUMBER):
        run = flat[start:end].translate(_SMALL)
        hints += (start + found.start() for found in _LONG_NUMBER.finditer(run))
    for start, end in long_runs(flat, _IN_SPELLING, _LONG_SPELLING):
        hints += range(start, end - _LONG_SPELLING + 1, _LONG_SPELLING)
    named = _WORDS.starts_in(flat) + _BRANDS.starts_in(flat)
    return hints + [at for at in named if _is_by_number(flat, at)]


def _is_by_number(flat: bytes, at: int) -> bool:
    before = min(at, 30)
    around = flat[at - before : at + _NEAR].translate(_SMALL).decode()
    return not _OTHER_WORD.is_in(around[before:]) and _SHORT_NUMBER.is_in(around)
