"""The digits in a text, whether they are typed, full-width, or spoken in English or Japanese."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_UNITS = "zero one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_READINGS = (
    "〇 零 ぜろ ゼロ れい まる マル",
    "一 いち イチ",
    "二 にー にい に ニー ニ",
    "三 さん サン",
    "四 よん ヨン",
    "五 ごー ごう ご ゴー ゴ",
    "六 ろく ロク",
    "七 なな しち ナナ",
    "八 はち ハチ",
    "九 きゅう きゅー キュウ キュー",
)
_VALUES = (
    {word: str(value) for value, word in enumerate([*_UNITS, *_TEENS])}
    | {word: f"{value}0" for value, word in enumerate(_TENS, 2)}
    | {word: str(value) for value, words in enumerate(_READINGS) for word in words.split()}
    | dict.fromkeys(("oh", "o", "nought", "naught"), "0")
    | {"hundred": "00", "thousand": "000"}
)
_TIMES = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}

_READING = "|".join(" ".join(_READINGS).split())
_ENGLISH = "|".join(filter(str.isascii, _VALUES))
_NUMERAL = re.compile(
    # Times and dates are passed over whole, so that their digits join no number.
    # So is the 2 of "CVV2".
    r"(?=\d)(?:(?:(?<=cv)|(?<=cv[vc]))2(?!\d)"
    r"|\d\d?(?::\d\d)+(?:[.,]\d{3})?(?!\d)|\d\d? ?/ ?\d\d(?:\d\d|/\d\d(?:\d\d)?)?(?!\d)"
    r"|(?:19|20)\d\d[-/]\d\d?[-/]\d\d?(?!\d)|(?P<typed>\d+))"
    rf"|(?<![a-z'])(?=[zotfsenhdq])(?:(?P<times>{'|'.join(_TIMES)})[ -](?P<repeated>\d|{_ENGLISH})"
    rf"|(?P<tens>{'|'.join(_TENS)})[ -](?P<unit>{'|'.join(_UNITS[1:])})"
    rf"|(?P<word>{_ENGLISH}))(?![a-z']|[ -]digit)"
    # Alone, these are parts of ordinary words.
    rf"|(?=[^ -~])(?P<read>(?:{_READING})(?:[ 、]?(?:{_READING})){{2,}}+)"
)
_BETWEEN_GROUPS = re.compile(
    r"(?:[ \t\-.,_/|、・ー*()]|\r?\n[ >]{0,40}+|\b(?:u[hm]+|erm?|dash|hyphen|space)\b|の){0,8}+"
)


class Group(NamedTuple):
    """Digits with nothing between them, or the words for some."""

    start: int
    end: int
    digits: str
    is_spoken: bool


Run = Sequence[Group]  # groups with only spaces or marks between them


def runs_in(text: str) -> list[Run]:
    """The numbers in a text that is folded, and in small letters."""
    runs: list[list[Group]] = []
    for group in _groups_in(text):
        if runs and _BETWEEN_GROUPS.fullmatch(text, runs[-1][-1].end, group.start):
            runs[-1].append(group)
        else:
            runs.append([group])
    return list(runs)


def digits_of(run: Run) -> str:
    return "".join([group.digits for group in run])


def span_of(run: Run) -> tuple[int, int]:
    return run[0].start, run[-1].end


def _groups_in(text: str) -> Iterator[Group]:
    for found in _NUMERAL.finditer(text):
        match found.lastgroup:
            case "typed":
                digits = found[0]
            case "word":
                digits = _VALUES[found[0]]
            case "repeated":
                digits = _VALUES.get(found["repeated"], found["repeated"]) * _TIMES[found["times"]]
            case "unit":
                digits = _VALUES[found["tens"]][0] + _VALUES[found["unit"]]
            case "read":
                digits = "".join(map(_VALUES.__getitem__, re.findall(_READING, found[0])))
            case _:
                continue
        if found[0] == "oh" and text[found.end() : found.end() + 1] in ",.!" and _opens(found):
            continue
        yield Group(*found.span(), digits, found.lastgroup != "typed")


def _opens(found: re.Match[str]) -> bool:
    """Whether no digit comes just before it, so that "oh," is only an exclamation."""
    before = found.string[max(0, found.start() - 12) : found.start()]
    return not re.search(rf"(?:\d|\b(?:{_ENGLISH})),? \Z", before)
