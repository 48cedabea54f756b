"""Speech with a time on or above each line: YouTube's transcripts, Whisper's output and LRC.

An agenda or a diary looks much the same, and there the times are part of what is said.
"""

import math
import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from compend.document import Turn
from compend.readers.conversations.captions import turns_of_captions
from compend.readers.conversations.turns import Phrase, opening_turns
from compend.text.characters import STOP, has_cjk, is_terminated
from compend.text.layout import breaks_off
from compend.text.speakers.messages import OPENING_LINES, Line, written_lines
from compend.text.speakers.stamps import CLOCK, are_round, clock_seconds, counts_from_zero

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
_SLOWEST_SPEECH = 3  # letters a second
_LONGEST_CHAPTER_TITLE = 60


class _Entry(NamedTuple):
    times: re.Match[str]
    seconds: float
    lines: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def is_timed_speech(sample: list[Line]) -> bool:
    opening, entries = _entries(sample)
    if len(entries) < 2 or len(opening) > OPENING_LINES:
        return False
    if len(opening) / 4 + sum(len(entry.lines) for entry in entries) > 3 * len(entries):
        return False
    if all(entry.times["arrow"] for entry in entries):
        return True
    backwards = sum(a.seconds > b.seconds for a, b in pairwise(entries))
    return backwards <= len(entries) / 10 and _is_speech(entries)


def _is_speech(entries: list[_Entry]) -> bool:
    """Whether timed lines are a transcript, and not an agenda or a diary."""
    texts, first = [entry.text for entry in entries], entries[0].times
    if _HALF_OF_DAY.match(texts[0]):
        return False
    stands_above = first.end() == len(first.string)
    is_scheduled = are_round([entry.seconds for entry in entries])
    has_pace = _has_pace_of_speech(entries)
    if not counts_from_zero(first["clock"]):
        # It may be the time of day, or the middle of a recording.
        return has_pace and not is_scheduled and (stands_above or _ignores_sentences(texts))
    # Times that count from zero may still be a list of chapters, or the plan of a lesson.
    if _runs_on(texts) or "." in first["clock"]:
        return True
    if 2 * sum(map(is_terminated, texts)) > len(texts):
        is_exact = first["clock"].count(":") > 1 or not is_scheduled
        return bool(first["bracket"]) or stands_above or is_exact or has_pace
    are_titles = is_scheduled and not any(text[0].islower() for text in texts)
    return has_pace and not are_titles


def timed_turns(text: str) -> list[Turn]:
    opening, entries = _entries(written_lines(text))
    phrases = [Phrase("\n".join(entry.lines), None, entry.seconds, math.inf) for entry in entries]
    return opening_turns(opening) + turns_of_captions(phrases)


def _entries(lines: list[Line]) -> tuple[list[Line], list[_Entry]]:
    """The lines before the first time, and each time with its words."""
    opening: list[Line] = []
    entries: list[_Entry] = []
    for line in lines:
        text = line.said
        if times := _TIMES.match(text) or _SECONDS.match(text):
            entries.append(_Entry(times, clock_seconds(times["clock"]), []))
            text = _MORE_TIMES.sub("", text[times.end() :], count=1)
        if text and not _TAG.fullmatch(text):
            if entries:
                entries[-1].lines.append(text)
            else:
                opening.append(line)
    _drop_spelled_times([entry.lines for entry in entries if entry.lines])
    return opening, _without_chapters([entry for entry in entries if entry.lines])


def _drop_spelled_times(texts: list[list[str]]) -> None:
    if all(_SPELLED_TIME.match(lines[0]) for lines in texts):
        for lines in texts:
            if first := _SPELLED_TIME.sub("", lines.pop(0), count=1).strip():
                lines.insert(0, first)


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


def _runs_on(texts: list[str]) -> bool:
    """Whether sentences go on from one time to the next."""
    has_stops = 4 * sum(re.search(r"\w[.!?](?!\S)|。", t) is not None for t in texts) >= len(texts)
    carried = sum(
        not is_terminated(text)
        and not following[0].isupper()
        and (breaks_off(text) or (has_stops and following[0].islower()))
        for text, following in pairwise(texts)
    )
    return 8 * carried >= len(texts) - 1


def _ignores_sentences(texts: list[str]) -> bool:
    """Whether lines end wherever the screen did, and not with an event or a clause."""
    unfinished = [text for text in texts if not is_terminated(text)]
    cut_short = list(filter(STOP.search, unfinished))
    return (unfinished == texts or 8 * len(cut_short) >= len(texts)) and _runs_on(texts)


def _has_pace_of_speech(entries: list[_Entry]) -> bool:
    """A Japanese or Chinese character takes as long to say as three letters."""
    paces = (
        len(a.text) * (3 if has_cjk(a.text) else 1) / max(1, b.seconds - a.seconds)
        for a, b in pairwise(entries)
    )
    return median(paces) >= _SLOWEST_SPEECH
