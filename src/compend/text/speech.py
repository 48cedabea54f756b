"""Sentence ends in text that has no full stops, such as a speech recogniser's output."""

import re
from bisect import bisect_left, bisect_right

from compend.text.languages import for_script
from compend.text.languages.en.stops import RUN_ON

_STRENGTH = {"strong": 3.0, "fair": 2.0, "pause": 1.0}  # of each kind of cue in speech


def spoken_stops(text: str, lang: str) -> list[int]:
    """Cut at the likeliest cue within the range of lengths that spoken sentences have."""
    # Patterns that ignore case are far slower. Only İ would grow, and shift the offsets.
    text = text.replace("İ", "i").lower()
    pattern, ending, shortest, longest = for_script(text[:200], lang).run_on or RUN_ON
    unfinished = re.compile(ending)
    cues = [
        (cue.end(), _STRENGTH[str(cue.lastgroup)])
        for cue in re.finditer(pattern, text)
        if not unfinished.search(text, max(0, cue.end() - 9), cue.end())
    ]
    places = [at for at, _ in cues]
    ends: list[int] = []
    start = 0
    while True:
        last = min(start + longest, len(text) - shortest // 2)
        in_range = cues[bisect_left(places, start + shortest) : bisect_right(places, last)]
        at, strength = max(in_range, key=lambda cue: cue[1] - cue[0] / longest, default=(0, 0))
        if len(text) - start <= longest and strength < _STRENGTH["strong"]:
            return ends
        start = at or text.rfind(" ", start + shortest, last) + 1 or last
        ends.append(start)
