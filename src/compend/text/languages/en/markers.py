"""The marks of a list within a sentence. "a." is one only if a "b." follows it."""

import re

from compend.text.languages.en.stopwords import ENGLISH

ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()
_RUN_IN = re.compile(r"(?<![^\s(、-\u9fff])(\d{1,2}|[a-z]|[ivx]{2,4}|[IVX]{1,4})\. ")
_FIRST = ("1", "a", "i")
_LONGEST_ITEM = 400


def successors(mark: str) -> set[str]:
    """What may come after "3", "c" or "iii". After "i" comes "j" or "ii"."""
    if mark.isdecimal():
        return {str(int(mark) + 1)}
    following = {chr(ord(mark) + 1)} if len(mark) == 1 else set()
    return following | {ROMAN[ROMAN.index(mark) + 1]} if mark in ROMAN[:-1] else following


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
        elif mark not in _FIRST or not _could_open(text, found):
            continue
        awaited |= dict.fromkeys(successors(mark), at)
    return stops


def _could_open(text: str, found: re.Match[str]) -> bool:
    """In "The score was 1. Then it was 2." the numbers end their sentences."""
    before = text[max(0, found.start() - 3) : found.start()].rstrip()
    is_announced = before[-1:] in ("", ":", ".", "(", "—", "?", "!")
    following = text[found.end() : found.end() + 20].partition(" ")[0]
    opens_sentence = found[1] == "1" or following.lower() in ENGLISH
    return is_announced or following[:1] == following[:1].lower() or not opens_sentence
