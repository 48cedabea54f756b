"""Sentence ends in text that has no full stops, such as a speech recogniser's output."""

import re
from bisect import bisect_left, bisect_right

from compend.text.characters import has_cjk

_SUBJECT = r"(?:i|we|you|he|she|they|it|that|this|there)"
# Each pattern ends where a sentence might begin; its group's name says how likely that is.
_SPACED_CUES = re.compile(
    r"\s(?:(?P<strong>(?=(?:okay|ok|alright|all right|anyway|however|finally|um+|uh+|and then"
    rf"|(?:so|now|then|but|well|next|first) (?:{_SUBJECT}|now|then|today|let|if|what))\b))"
    rf"|(?P<fair>(?=(?:and (?:{_SUBJECT}|now|so)|but|then|i|we|let's|it's|that's|there's"
    r"|(?:this|that|it|there) (?:is|was|are|means)|he|she|they|you can|please)\b))"
    r"|(?P<pause>(?<=[\n,;:])|(?<=[,;:].)))"
)
_UNSPACED_CUES = re.compile(
    r"(?P<strong>(?:です|ます|ました|でした|ません(?:でした)?|ましょう|ください|でしょう)(?:よね|かね|[ねよか])?+"
    r"(?![がしとっかけのらんよね、]))|(?P<fair>\s+)|(?P<pause>[、，]|けど|ので)"
)
_STRENGTH = {"strong": 3.0, "fair": 2.0, "pause": 1.0}
# No sentence ends on one of these.
_UNFINISHED = re.compile(
    r"\b(?:a|an|the|and|or|but|so|then|now|um|uh|okay|of|to|in|on|for|with|that|if|when|because"
    r"|as|is|are|was|what|where|how|which|think|know|see|means|thing|my|your|i|we)\s$"
)


def stops(text: str) -> list[int]:
    """Cut at the likeliest cue within the range of lengths that spoken sentences have."""
    # Patterns that ignore case are far slower. Only İ would grow, and shift the offsets.
    text = text.replace("İ", "i").lower()
    unspaced = has_cjk(text[:200])
    shortest, longest = (8, 70) if unspaced else (30, 150)
    cues = [
        (cue.end(), _STRENGTH[str(cue.lastgroup)])
        for cue in (_UNSPACED_CUES if unspaced else _SPACED_CUES).finditer(text)
        if not _UNFINISHED.search(text, max(0, cue.end() - 9), cue.end())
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
