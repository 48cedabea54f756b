"""Datelines. A label such as "MYTH --" has the same shape, so only a place or an agency counts."""

import re
import unicodedata
from collections.abc import Sequence

from compend.document import RUNNING_TEXT, Block
from compend.text import forms
from compend.text.denials import Move
from compend.text.frequencies import zipf_table
from compend.text.places import CITIES, REGIONS
from compend.text.signals import NEGATION, VOIDING, signals_for
from compend.text.terms import words_of

_LONGEST = 200
_OTHER_SPACE = re.compile("[\xa0\u2002\u2009\u200a\u202f]")

_WORD = r"[A-ZÀ-Þ][\w.'’-]*"
_DATE = r"[A-Z][a-z]{2,8}\.? \d{1,2}(?:, \d{4})?|\d{1,2} [A-Z][a-z]{2,8}(?: \d{4})?"
_NAME = rf"{_WORD}(?:[ /](?:of|and|de|{_WORD})){{0,3}}"
_BRACKET = r" ?\([A-Za-z][\w .&/-]{1,30}\)"
# LARKMOOR, Wis., May 3 (AP) --    Larkmoor (Reuters) -    (CNN) --
_SHAPE = re.compile(
    rf"(?P<place>{_NAME})?(?P<rest>(?:{_BRACKET})?(?:, (?:{_DATE}|{_NAME})){{0,3}},?"
    rf"(?:{_BRACKET}| /\w+/)?) ?(?:--+|[–—_]| - ) *(?=[\"“'‘`]*[A-Z0-9])"
    r"(?![^.,–—]{0,40}(?:--|—) ?[a-z])"  # an aside: BOSTON -- America's oldest port -- grew
)
_AGENCY = re.compile(
    r"[(/](?:AP|AFP|UPI|PA|AAP|ANSA|EFE|PTI|ANI|IANS|TASS|CNN|BBC|CBS|ABC|NBC|NPR|dpa|Reuters"
    r"|Bloomberg|Xinhua|Kyodo|Jiji|Yonhap|Interfax|[KW][A-Z]{2,3}-(?:TV|FM)"
    r"|(?!(?:Old|Fake|Not|No|Stop|Bad|Good) )[\w .&-]*?"
    r"(?i:\w ?wire|\w press|\w news|agency|news service"
    r"|\w (?:gazette|herald|tribune|times|post)))[)/]"
)

# 【青葉＝森田一】    【ロンドン共同】    （青葉 ３日 共同）
_UNSPACED_SHAPE = re.compile(
    r"[【［（](?P<inside>[^】］）\n]{1,24})[】］）][\s\-－―：]*(?=[^\sぁ-ん、。]|[こそあ][のれ]"
    r"|[おご])"
)
_UNSPACED_AGENCY = re.compile(
    r"(?:ロイター|ＣＮＮ|CNN|ＡＦＰ|AFP|ＡＰ|新華社|ブルームバーグ|聯合(?:ニュース)?|共同通信"
    r"|時事通信)\s*$"
)
# Each of these is also an everyday word. 発 is not among them: 【成田発】 may name a flight.
_AGENCY_AFTER_PLACE = re.compile(r"(?:共同|時事)\s*$")


def dateline_lengths(text: str, blocks: Sequence[Block], lang: str) -> dict[int, int]:
    """For the start of each block that opens with a dateline, the dateline's length."""
    found: dict[int, int] = {}
    by_place: dict[int, int] = {}
    for start, end, kind, _ in blocks:
        opening = text[start : min(end, start + _LONGEST)]
        if not opening.isascii():
            opening = _OTHER_SPACE.sub(" ", opening)
        elif not ("--" in opening or " - " in opening or "_" in opening):
            continue  # far quicker than the pattern
        if kind not in RUNNING_TEXT:
            continue
        if shape := _UNSPACED_SHAPE.match(opening):
            inside = shape["inside"]
            if lang == "ja" and _is_japanese_credit(inside) and not _is_telling(inside, lang):
                found[start] = shape.end()
        elif (shape := _SHAPE.match(opening)) and not _is_telling(shape["place"] or "", "en"):
            if _AGENCY.search(shape["rest"]) and _could_be_place(shape):
                found[start] = shape.end()
            elif _is_place(shape):
                by_place[start] = shape.end()
    # Several places in one text tell its paragraphs apart, as in a list of branches or prices.
    return found | by_place if len(by_place) == 1 else found


def _is_telling(label: str, lang: str) -> bool:
    """Whether it holds a word that denies, voids or corrects."""
    signals = NEGATION | VOIDING | signals_for(Move.CORRECTS)
    return any(word.signals & signals for word in words_of(label, lang))


def _could_be_place(shape: re.Match[str]) -> bool:
    """Before an agency, so is any word that is not an everyday one, as "OPINION" is."""
    place = _plain(shape["place"] or "")
    is_located = any(_plain(part) in REGIONS for part in re.split("[,(]", shape["rest"]))
    is_everyday = all(word in zipf_table("en") for word in place.split())
    return not place or is_located or not is_everyday or place in CITIES or place in REGIONS


def _is_place(shape: re.Match[str]) -> bool:
    place, rest = shape["place"] or "", shape["rest"]
    qualifiers = [part for part in re.sub(_DATE, "", rest).split(",") if part.strip()]
    is_dated = any(map(str.isdigit, rest))
    if not (place[-2:].isupper() or is_dated):
        return False
    if qualifiers:
        return all(_plain(part) in REGIONS for part in qualifiers)
    return _plain(place) in CITIES


def _plain(name: str) -> str:
    unaccented = unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()
    return unaccented.strip().replace(".", "").lower()


def _is_japanese_credit(inside: str) -> bool:
    if _UNSPACED_AGENCY.search(inside):
        return True
    place, _, reporter = inside.partition("＝")
    if agency := _AGENCY_AFTER_PLACE.search(inside):
        return _names_in(inside[: agency.start()]) > 0 or bool(re.search(r"\d日", inside))
    # One name alone may be anybody's: 【担当＝田中】
    names = _names_in(reporter)
    return names > 0 and names + _names_in(place) + reporter.endswith("記者") > 1


def _names_in(text: str) -> int:
    return sum(bool(word.kind & forms.NAME) for word in words_of(text, "ja"))
