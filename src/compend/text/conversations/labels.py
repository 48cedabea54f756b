"""Speakers' labels in a transcript that was given as one text, which must keep its offsets."""

import re
from collections import Counter
from typing import NamedTuple

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]? *"
_LABEL = re.compile(
    rf"(?:(?P<line>^[ \t]*)|(?<=[.!?]) +|(?<=[。！？]))(?:{_TIME})?"
    rf"(?P<name>[^\W\d][\w.'’-]{{0,24}}(?: [A-Z\d][\w.'’-]{{0,24}}){{0,2}})"
    rf" ?(?:{_TIME})?(?::\s|：)",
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
