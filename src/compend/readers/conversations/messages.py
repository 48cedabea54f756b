"""The lines of a log, sorted into messages."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from compend.document import Turn
from compend.readers.builder import TextBuilder
from compend.readers.conversations.speakers import is_role
from compend.readers.conversations.stamps import are_round
from compend.text.characters import is_terminated

# How far into a line its time and its speaker's name may reach.
HEAD_CHARS = 200
# How many lines of title and details may stand above the first message.
OPENING_LINES = 25

_PERSONAL = re.compile(
    r"[?？؟]|(?i:\b(i|me|my|we|your?|thanks|hi|hello|yes|yeah|ok|okay|sure|please|sorry)\b(?![./]\w))"
    r"|です|ます|ました|ません|ください|[よねな][。！]?$"
)


class Line(NamedTuple):
    number: int
    whole: str
    said: str
    label: str | None = None
    seconds: float | None = None


# A message's first line holds its speaker as `label`.
Message = list[Line]


def is_personal(words: str) -> bool:
    return _PERSONAL.search(words) is not None


def is_talk(messages: Sequence[Message]) -> bool:
    """Whether people take turns and address each other."""
    voices = [speaker for speaker, _ in groupby(message[0].label or "" for message in messages)]
    said = [" ".join(line.said for line in message).strip() for message in messages]
    personal = sum(map(is_personal, said)) / len(said)
    finished = sum(map(is_terminated, said)) / len(said)
    is_timed = len(messages) > 1 and all(message[0].seconds is not None for message in messages)
    has_roles = sum(map(is_role, set(voices))) > max(1, len(set(voices)) / 2)
    # In a timetable, no name comes twice.
    is_pair = len(messages) == 2 and not are_round([each[0].seconds or 0 for each in messages])
    if has_roles or (is_timed and (is_pair or len(set(voices)) < len(messages))):
        return personal > 0 or finished > 0.5
    if is_timed and personal > 0.25:
        return True
    one_line_each = all(len(message) == 1 for message in messages)
    if len(set(voices)) == len(voices):
        # Nobody speaks twice, as in a glossary, so it takes more to be sure.
        return len(voices) > 1 and one_line_each and personal > 0.5
    return personal >= 0.25 or (one_line_each and finished > 0.6)


def opening_turns(lines: Sequence[Line]) -> list[Turn]:
    """What comes before the first message is a heading and details, unless it is prose."""
    return [turn_of(lines)] if any(is_terminated(line.said) for line in lines) else []


def turn_of(lines: Sequence[Line], speaker: str | None = None) -> Turn:
    seconds = lines[0].seconds if lines else None
    builder = TextBuilder("line" if seconds is None else "time")
    previous = 0
    for line in lines:
        if line.said:
            if seconds is not None and line.seconds is not None:
                seconds = line.seconds
            gap = "\n" * min(2, line.number - previous) if previous else ""
            builder.add(gap + line.said, line.number if seconds is None else seconds)
            previous = line.number
    return Turn(builder.text(), speaker, builder.places())
