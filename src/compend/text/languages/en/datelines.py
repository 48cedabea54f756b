"""English datelines, which name an agency or a known place."""

import re
import unicodedata

from compend.text.frequencies import zipf_table
from compend.text.languages.en.places import CITIES, REGIONS
from compend.text.languages.rules import Dateline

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


def dateline(opening: str) -> Dateline | None:
    if not (shape := _SHAPE.match(opening)):
        return None
    place, rest = shape.groups("")
    is_credit = bool(_AGENCY.search(rest)) and _could_be_place(_plain(place), rest)
    if is_credit or _is_place(place, rest):
        return Dateline(shape.end(), place, is_credit)
    return None


def _could_be_place(place: str, rest: str) -> bool:
    """Before an agency, so is any word that is not an everyday one, as "OPINION" is."""
    is_located = any(_plain(part) in REGIONS for part in re.split("[,(]", rest))
    is_everyday = all(word in zipf_table("en") for word in place.split())
    return not place or is_located or not is_everyday or place in CITIES or place in REGIONS


def _is_place(place: str, rest: str) -> bool:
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
