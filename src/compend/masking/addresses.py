"""Street addresses and postcodes, in English and Japanese. The lists are model-written."""

import re
from collections.abc import Iterator

from compend.masking.folding import folded

_PLAIN_WAYS = "street|road|avenue|lane|boulevard|crescent|terrace|mews|parkway"
_WAYS = (
    f"{_PLAIN_WAYS}|drive|close|court|place|row|way|square|gardens|grove|hill|park|walk|circle|rise"
    "|highway|trail|plaza|parade|green|view|quay|wharf|alley|loop|broadway|end|vale|yard"
)
_SHORT_WAYS = "st|rd|ave|ln|blvd|dr|ct|pl|sq|hwy|pkwy"
_GRAMMAR = (
    "the|a|an|of|on|in|at|to|by|for|and|or|from|down|up|my|your|our|this|that|per|with|off|is|was"
    "|minutes?|mins?|hours?|miles?|km|blocks?|met(?:er|re)s|yards|feet|years?|weeks?|days?|people"
)
_NOT_YEAR = r"(?!(?:19|20)\d\d (?:\S{1,24} ){1,3}(?:Court|Square|Park))"  # "the 1988 Supreme Court"
_HOUSE = _NOT_YEAR + r"(?<![A-Za-z\d$£€.,:/-])\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?\s"
_NAME = r"(?:[A-Z][A-Za-z'-]{0,24}\.?|\d{1,3}(?:st|nd|rd|th))"
_UNIT = r"(?:(?i:flat|apartment|apt|unit|suite|ste|floor)\.? ?#?|#)\d{1,5}[A-Za-z]?"
_BRITISH_CODE = r"[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b"
_POSTCODE = rf"(?:{_BRITISH_CODE}|[A-Z]\d[A-Z] ?\d[A-Z]\d\b|\d{{4,5}}(?:-\d{{4}})?\b)"
_TOWN = r"(?!I\b)[A-Z][A-Za-z'-]{1,24}(?: [A-Z][A-Za-z'-]{1,24}){0,2}(?![A-Za-z:\d])"
_STREET = (
    rf"{_HOUSE}(?:(?:(?!(?i:{_GRAMMAR})\s){_NAME}\s){{1,4}}"
    rf"(?=[A-Z])(?i:{_WAYS}|(?:{_SHORT_WAYS})(?:\.(?=,))?)"
    # Speech recognisers and hurried typists use no capitals.
    rf"|(?i:(?:(?!(?:{_GRAMMAR}) )[a-z']{{2,24}} ){{1,2}}(?:{_PLAIN_WAYS}|rd|ave|blvd)))"
    r"(?![A-Za-z])(?: [NS][EW]\b)?"
)
# After words that announce an address, any kind of way will do without capitals.
_ANNOUNCED = re.compile(
    r"(?i)\b(?:address(?: is| to|:)|live at|living at|moved to|moving to|deliver(?:ed)? to) "
    r"((?:\d{1,5}[a-z]?|(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|oh"
    r"|[a-z]{3,5}teen|[a-z]{3,5}ty|hundred)[ -](?=[a-z])){1,4}+)\s?"
    rf"(?:(?!(?:{_GRAMMAR}) )[a-z']{{2,24}} ){{1,3}}(?:{_WAYS}|{_SHORT_WAYS}))\b"
)
_ENGLISH = re.compile(
    rf"(?:{_UNIT},? )?(?:{_STREET}|\b(?i:p\.? ?o\.? box) \d{{1,6}})(?:,? {_UNIT})?"
    rf"(?:(?:,\s?{_TOWN}){{1,3}}(?:,?\s{_POSTCODE})?|(?:\s{_TOWN}){{0,2}},?\s{_POSTCODE})?"
    rf"|\b{_BRITISH_CODE}"
)
_POSTCODE_NAMED = re.compile(
    rf"(?i)(?:post ?code|postal code|zip(?: code)?|郵便番号)(?: is|[は:])? ?"
    rf"(\d{{3}}-?\d{{4}}|{_POSTCODE})"
)

_COUNT = r"[\d一二三四五六七八九十]{1,4}"
_PLACE = r"[一-鿿々ァ-ヶー]"
_JAPANESE = re.compile(
    r"〒 ?\d{3}[-ー]?\d{4}"
    rf"|(?:(?:{_PLACE}{{1,12}}|さいたま|つくば|いわき|ひたちなか)[市区町村郡]"
    rf"(?:{_PLACE}|[のがつ](?={_PLACE})|[ぁ-ゖ]{{2,6}}(?=[\d町台丘野])){{0,16}}? ?"
    rf"(?:{_COUNT}(?:丁目|番地)|\d{{1,4}}(?:[-ーの]|番)\d{{1,4}})|{_PLACE}{{1,8}}{_COUNT}丁目(?=\d))"
    rf"(?:[-ーの]?\d{{1,4}}|{_COUNT}(?=[番号])|番地?|号){{0,6}}"
    r"(?: ?[一-鿿ァ-ヶーA-Za-z]{2,20} ?\d{1,4}(?:号室?|階|(?![\d年月日時円])))?"
)
_JAPANESE_HINT = re.compile(r"〒|丁目|番地|\d[-ーの番]\d")


def addresses_in(text: str) -> Iterator[tuple[int, int]]:
    text = folded(text)
    yield from (found.span() for found in _ENGLISH.finditer(text))
    for pattern in (_ANNOUNCED, _POSTCODE_NAMED):
        yield from (found.span(1) for found in pattern.finditer(text))
    if not text.isascii() and _JAPANESE_HINT.search(text):
        yield from (found.span() for found in _JAPANESE.finditer(text))
