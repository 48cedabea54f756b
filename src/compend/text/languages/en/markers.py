"""The marks of a list within a sentence. "a." is one only if a "b." follows it."""

import re
from itertools import pairwise
from string import ascii_lowercase

from compend.text.languages.en.stopwords import ENGLISH

ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()
_RUN_IN = re.compile(r"(?<![^\s(、-\u9fff])(\d{1,2}|[a-z]|[ivx]{2,4}|[IVX]{1,4})\. ")
FIRST_MARKS = ("1", "a", "i")
# Each mark, and one that may follow it. After "i" comes "j" or "ii".
_STEPS = [*pairwise(map(str, range(100))), *pairwise(ascii_lowercase), *pairwise(ROMAN)]
_LONGEST_ITEM = 400


def run_in_stops(text: str) -> set[int]:
    """The offsets of the stops in "agreed to a. mend the roof and b. paint the hall"."""
    stops: set[int] = set()
    # For each mark that would carry a list on, where the list's last stop is.
    awaited: dict[str, int] = {}
    for found in _RUN_IN.finditer(text):
        mark, at = found[1].lower(), found.end(1)
        previous = awaited.pop(mark, None)
        if previous is not None and at - previous <= _LONGEST_ITEM:
            stops |= {previous, at}
        elif mark not in FIRST_MARKS or not _could_open(text, found):
            continue
        awaited |= {following: at for each, following in _STEPS if each == mark}
    return stops


def _could_open(text: str, found: re.Match[str]) -> bool:
    """In "The score was 1. Then it was 2." the numbers end their sentences."""
    before = text[max(0, found.start() - 3) : found.start()].rstrip()
    is_announced = before[-1:] in ("", ":", ".", "(", "—", "?", "!")
    following = text[found.end() : found.end() + 20].partition(" ")[0]
    opens_sentence = found[1] == "1" or following.lower() in ENGLISH
    return is_announced or following[:1] == following[:1].lower() or not opens_sentence
