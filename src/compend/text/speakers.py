"""Speakers' labels in a transcript that was given as one text, which must keep its offsets."""

import re
from collections import Counter
from typing import NamedTuple

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]? *"
_WORD = r"[^\W\d][\w.'’-]{0,24}"
_NAME = rf"{_WORD}(?: [A-Z\d][\w.'’-]{{0,24}}){{0,2}}"
# At the start of a line, a name may also be a phone number, or have more parts and ornaments.
_ORNAMENT = "[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]{1,4}"
_FULL_NAME = (
    rf"\+\d[\d ()-]{{6,20}}\d|(?:{_ORNAMENT} ?)?{_WORD}"
    rf"(?:,?(?: (?:de|van|von|der|da|di|al|bin))? (?![a-z])\w[\w.'’-]{{0,24}}){{0,3}}"
    rf"(?: ?{_ORNAMENT}| \([^\W\d][^()\n]{{0,30}}\))?"
)
_LABEL = re.compile(
    rf"(?:(?P<line>^[ \t]*)|(?<=[.!?]) +|(?<=[。！？]))(?:{_TIME})?(?:[~@] ?)?"
    r"(?!(?i:note|nb|p\.?s\.?|warning|important|reminder|update|edit|注意?) ?[:：])"
    rf"(?P<name>(?(line)(?:{_FULL_NAME})|{_NAME})) ?(?:{_TIME})?(?::\s|：)",
    re.MULTILINE,
)


class Label(NamedTuple):
    start: int
    end: int
    name: str


def find_labels(text: str) -> list[Label]:
    """Each "Dana:" of a text that is made of such turns; none in any other text."""
    found = list(_LABEL.finditer(text))
    uses = Counter(label["name"] for label in found)
    # In mid-line, "Note:" is likelier than a speaker who never speaks again.
    found = [label for label in found if label["line"] is not None or uses[label["name"]] > 1]
    if len(found) < 2 or 3 * len(found) < sum(map(bool, text.splitlines())):
        return []
    return [Label(label.start(), label.end(), label["name"]) for label in found]
