"""Timed speech in JSON: a recognizer's segments, and snippets of captions."""

import html
import math
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from compend.document import Turn
from compend.readers.conversations.captions import turns_of_captions
from compend.readers.conversations.fields import Fields, first_objects, lists_objects_with, objects
from compend.readers.conversations.turns import SPEAKER_TURN, Phrase, turns_of
from compend.readers.source import with_newlines
from compend.text.speakers.stamps import CLOCK, clock_seconds, counts_from_zero

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CLOCK = re.compile(CLOCK)
# The keys under which programs give a phrase's start, its end, or its length.
_STARTS = ("start", "start_time", "startTime", "offset", "tStartMs", "from")
_ENDS = ("end", "end_time", "endTime", "to")
_LENGTHS = ("duration", "dur", "dDurationMs")
_SNIPPET_KEYS = {"text", "start", "offset", "duration", "dur", "lang", "language", "speaker", "id"}


def are_segments(value: object) -> bool:
    """Whole numbers for `start` and `end` may be offsets in a text, unless someone speaks."""
    if not any(
        lists_objects_with(value, "text", *keys)
        for keys in zip(_STARTS[:3], _ENDS[:3], strict=True)
    ):
        return False
    items = first_objects(value)
    given = (_field(item, keys) for item in items for keys in (_STARTS, _ENDS))
    times = [str(time) for time in given if time is not None]
    if all(map(_CLOCK.fullmatch, times)):  # which may be a timetable's
        return bool(times) and counts_from_zero(times[0])
    are_numbers = all(map(_NUMBER.fullmatch, times))
    return are_numbers and ("." in "".join(times) or any("speaker" in item for item in items))


def are_snippets(value: object) -> bool:
    """Text and its times in order. Beside other columns, only fractions show them to be times."""
    items = first_objects(value)
    given = (str(_field(item, ("start", "offset"))) for item in items)
    starts = list(filter(_NUMBER.fullmatch, given))
    if not lists_objects_with(value, "text") or 2 * len(starts) < len(items):
        return False
    keys = {key for item in items for key in item}
    has_length = not keys.isdisjoint(_LENGTHS)
    is_plain = keys <= _SNIPPET_KEYS and (has_length or "id" not in keys)
    is_ordered = all(float(a) <= float(b) for a, b in pairwise(starts))
    return is_ordered and (is_plain or (has_length and "." in "".join(starts)))


def _field(item: Fields, keys: Iterable[str]) -> Any:
    return next((item[key] for key in keys if key in item), None)


def segment_turns(segments: list[Any]) -> list[Turn]:
    return turns_of(_phrases(segments))


def snippet_turns(snippets: list[Any]) -> list[Turn]:
    """The programs that fetch YouTube's captions may escape their entities twice."""
    phrases = _phrases(snippets)
    return turns_of_captions(each._replace(text=html.unescape(each.text)) for each in phrases)


def _segment(item: Fields) -> Phrase:
    # whisper.cpp nests its times, and the Transformers pipeline lists them.
    listed = item["timestamp"] if isinstance(item.get("timestamp"), list) else []
    item = dict(zip(("from", "to"), listed, strict=False)) | (item.get("offsets") or {}) | item
    # YouTube gives a caption in pieces.
    text = item.get("text", "".join(piece.get("utf8") or "" for piece in objects(item.get("segs"))))
    each = phrase_of(text, item.get("speaker"), _field(item, _STARTS), _field(item, _ENDS))
    end = each.start + _number(_field(item, _LENGTHS)) if math.isnan(each.end) else each.end
    mark = SPEAKER_TURN if item.get("speaker_turn_next") else ""
    return each._replace(text=each.text + mark, end=end)


def phrase_of(text: object, speaker: object, start: Any, end: Any, per_second: int = 1) -> Phrase:
    """A time that is not given is NaN, until `with_times` fills it in."""
    times = [_number(time) / per_second for time in (start, end)]
    if any(map(math.isinf, times)):
        raise ValueError("a time is not a number")
    if isinstance(text, list | dict):
        raise TypeError("a text is not a string")
    said = "" if text is None else with_newlines(str(text)).strip()
    return Phrase(said, None if speaker in (None, "") else str(speaker), times[0], times[1])


def _number(time: Any) -> float:
    if isinstance(time, str) and _CLOCK.fullmatch(time):
        return clock_seconds(time)
    return math.nan if time in (None, "") else float(time)


def with_times(phrases: Iterable[Phrase]) -> list[Phrase]:
    """A phrase with no time follows straight on from the one before."""
    timed: list[Phrase] = []
    for each in phrases:
        start = (timed[-1].end if timed else 0.0) if math.isnan(each.start) else each.start
        timed.append(each._replace(start=start, end=start if math.isnan(each.end) else each.end))
    return timed


def _phrases(segments: list[Any]) -> list[Phrase]:
    phrases = with_times(map(_segment, objects(segments)))
    # Some programs count in milliseconds. No segment of a few words lasts minutes.
    spoken = [each for each in phrases if each.text]
    length = sum(each.end - each.start for each in spoken) or phrases[-1].start - phrases[0].start
    if length <= 5 * sum(len(each.text) for each in spoken):
        return phrases
    return [each._replace(start=each.start / 1000, end=each.end / 1000) for each in phrases]
