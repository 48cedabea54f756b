"""Speech with a time on or above each line: YouTube's transcripts, Whisper's output and LRC.

An agenda or a diary looks much the same, and there the times are part of what is said.
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from compend.document import Turn
from compend.readers.conversations.captions import turns_of_captions
from compend.readers.conversations.turns import Phrase, opening_turns
from compend.text.characters import has_cjk, is_terminated
from compend.text.layout import breaks_off
from compend.text.speakers.messages import OPENING_LINES, Line, written_lines
from compend.text.speakers.stamps import CLOCK, are_round, counts_from_zero, seconds_of

_TIMES = re.compile(
    rf"(?P<bracket>[\[(（] ?)?(?P<clock>{CLOCK})(?:(?P<arrow> ?--> ?){CLOCK}| ?[-–] ?{CLOCK})?"
    r"(?(bracket) ?[\])）]|(?=$|[\s:]|\d\d? (?:sec|min|hour)))(?: [-–](?= )|:)?\s*"
)
# As faster-whisper prints them.
_SECONDS = re.compile(r"\[ ?(?P<clock>\d+\.\d+)s?(?P<arrow> ?--?> ?)\d+\.\d+s? ?\]\s*")
# LRC lists each time that a line is sung, and tags its artist and title.
_MORE_TIMES = re.compile(rf"(?:\[{CLOCK}\])*")
_TAG = re.compile(r"\[[a-z#]{1,8}:[^\]]*\]")
_HALF_OF_DAY = re.compile(r"(?i)[ap]\.?m\b")
# YouTube spells each time out for screen readers, and a copy takes that along.
_SPELLED_TIME = re.compile(r"(?:\d\d? (?:hour|minute|second)s?(?:, )?){1,3}")
_INNER_STOP = re.compile(r"\w[.!?] |[。！？].")
_SLOWEST_SPEECH = 3  # letters a second
_LONGEST_CHAPTER_TITLE = 60


class _Entry(NamedTuple):
    times: re.Match[str]
    seconds: float
    lines: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def is_timed_speech(sample: Sequence[Line]) -> bool:
    opening, entries = _entries(sample)
    if len(entries) < 2 or len(opening) > OPENING_LINES:
        return False
    if len(opening) / 4 + sum(len(entry.lines) for entry in entries) > 3 * len(entries):
        return False
    if all(entry.times["arrow"] for entry in entries):
        return True
    backwards = sum(a.seconds > b.seconds for a, b in pairwise(entries))
    if backwards > len(entries) / 10 or _HALF_OF_DAY.match(entries[0].text):
        return False
    if counts_from_zero(entries[0].times.groupdict()):
        return _is_recording(entries)
    # It may be the time of day, or the middle of a recording.
    is_speech = _has_pace_of_speech(entries) and not _is_scheduled(entries)
    return is_speech and (_stands_above(entries[0]) or _ignores_sentences(entries))


def timed_turns(text: str) -> list[Turn]:
    opening, entries = _entries(written_lines(text))
    phrases = [Phrase("\n".join(entry.lines), None, entry.seconds, math.inf) for entry in entries]
    return opening_turns(opening) + turns_of_captions(phrases)


def _entries(lines: Sequence[Line]) -> tuple[list[Line], list[_Entry]]:
    """The lines before the first time, and each time with its words."""
    opening: list[Line] = []
    entries: list[_Entry] = []
    for line in lines:
        text = line.said
        if times := _TIMES.match(text) or _SECONDS.match(text):
            entries.append(_Entry(times, _start(times), []))
            text = _MORE_TIMES.sub("", text[times.end() :], count=1)
        if text and not _TAG.fullmatch(text):
            if entries:
                entries[-1].lines.append(text)
            else:
                opening.append(line)
    entries = _without_spelled_times([entry for entry in entries if entry.lines])
    return opening, _without_chapters([entry for entry in entries if entry.lines])


def _start(times: re.Match[str]) -> float:
    return float(times["clock"]) if times.re is _SECONDS else seconds_of(times.groupdict()) or 0


def _without_spelled_times(entries: list[_Entry]) -> list[_Entry]:
    if not all(_SPELLED_TIME.match(entry.lines[0]) for entry in entries):
        return entries
    for entry in entries:
        first = _SPELLED_TIME.sub("", entry.lines[0], count=1).strip()
        entry.lines[:1] = [first] if first else []
    return entries


def _without_chapters(entries: list[_Entry]) -> list[_Entry]:
    """Drop YouTube's chapter titles: second lines, where most times have only one."""
    longer = [entry for entry in entries[:-1] if len(entry.lines) > 1]
    if 3 * len(longer) <= len(entries) and all(map(_ends_with_title, longer)):
        for entry in longer:
            entry.lines.pop()
    return entries


def _ends_with_title(entry: _Entry) -> bool:
    last = entry.lines[-1]
    is_short = len(entry.lines) == 2 and len(last) <= _LONGEST_CHAPTER_TITLE
    return is_short and last[0].isupper() and not is_terminated(last) and not breaks_off(last)


def _is_recording(entries: list[_Entry]) -> bool:
    """Times that count from zero may still be a list of chapters, or the plan of a lesson."""
    first = entries[0].times
    if _runs_on(entries) or "." in first["clock"]:
        return True
    if 2 * sum(is_terminated(entry.text) for entry in entries) > len(entries):
        stands_apart = bool(first["bracket"]) or _stands_above(entries[0])
        is_exact = first["clock"].count(":") > 1 or not _is_scheduled(entries)
        return stands_apart or is_exact or _has_pace_of_speech(entries)
    are_titles = _is_scheduled(entries) and not any(entry.text[0].islower() for entry in entries)
    return _has_pace_of_speech(entries) and not are_titles


def _runs_on(entries: list[_Entry]) -> bool:
    """Whether sentences go on from one time to the next."""
    texts = [entry.text for entry in entries]
    has_stops = 4 * sum(re.search(r"\w[.!?](?!\S)|。", t) is not None for t in texts) >= len(texts)
    carried = sum(
        not is_terminated(text)
        and not following[0].isupper()
        and (breaks_off(text) or (has_stops and following[0].islower()))
        for text, following in pairwise(texts)
    )
    return 8 * carried >= len(texts) - 1


def _ignores_sentences(entries: list[_Entry]) -> bool:
    """Whether lines end wherever the screen did, and not with an event or a clause."""
    texts = [entry.text for entry in entries]
    if any(map(is_terminated, texts)):
        texts = [text for text in texts if _INNER_STOP.search(text) and not is_terminated(text)]
        return 8 * len(texts) >= len(entries) and _runs_on(entries)
    return _runs_on(entries)


def _stands_above(entry: _Entry) -> bool:
    return entry.times.end() == len(entry.times.string)


def _has_pace_of_speech(entries: list[_Entry]) -> bool:
    """A Japanese or Chinese character takes as long to say as three letters."""
    paces = (
        len(a.text) * (3 if has_cjk(a.text) else 1) / max(1, b.seconds - a.seconds)
        for a, b in pairwise(entries)
    )
    return median(paces) >= _SLOWEST_SPEECH


def _is_scheduled(entries: list[_Entry]) -> bool:
    return are_round([entry.seconds for entry in entries])
