"""Conversations in JSON: which layout a value has, and the layouts of timed speech."""

import html
import math
import re
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import pairwise
from typing import Any

from compend.document import Places, Turn
from compend.errors import InputError
from compend.readers.conversations.captions import turns_of_captions
from compend.readers.conversations.chats import (
    Fields,
    are_messages,
    chat_turns,
    first_objects,
    objects,
)
from compend.readers.conversations.turns import SPEAKER_TURN, Phrase, joined, turns_of
from compend.readers.source import check_unicode, with_newlines
from compend.text.characters import is_terminated
from compend.text.speakers.stamps import CLOCK, clock_seconds, counts_from_zero

_PAUSE_SECONDS = 1.0
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CLOCK = re.compile(CLOCK)
# The keys under which programs give a phrase's start, its end, or its length.
_STARTS = ("start", "start_time", "startTime", "offset", "tStartMs", "from")
_ENDS = ("end", "end_time", "endTime", "to")
_LENGTHS = ("duration", "dur", "dDurationMs")
_SNIPPET_KEYS = {"text", "start", "offset", "duration", "dur", "lang", "language", "speaker", "id"}
# Where captions or segments are listed. The key "" stands for a value that is itself the list.
_LISTS = ("", "snippets", "transcript", "captions", "subtitles", "segments", "content")

_Parser = Callable[[Any], list[Turn]]


def is_conversation(value: object) -> bool:
    return _layout(value) is not None


def conversation_turns(value: object) -> list[Turn] | None:
    """None if the value is in no known layout."""
    if (layout := _layout(value)) is None:
        return None
    name, parse, part = layout
    try:
        turns = parse(part)
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(
            f"looks like {name} JSON, but is not whole ({error}). Export it again."
        ) from None
    for turn in turns:
        check_unicode(turn.text + (turn.speaker or ""), "a turn")
    return turns


def _layout(value: Any) -> tuple[str, _Parser, Any] | None:
    """The layout's name, its parser, and the part of the value that the parser takes."""
    parts = value if isinstance(value, dict) else {"": value}
    for name, keys, fits, parse in _LAYOUTS:
        for key in keys:
            if key in parts and fits(parts[key]):
                return name, parse, parts[key]
    if isinstance(parts.get("Transcript") or parts.get("Segments"), list):
        return "Call Analytics or Contact Lens", _contact, value
    if are_messages(parts.get("input")) and are_messages(parts.get("output")):
        return "chat", chat_turns, value["input"] + value["output"]
    return next((("chat", chat_turns, part) for part in parts.values() if are_messages(part)), None)


def _lists(value: object, *keys: str) -> bool:
    """Whether a value is a list of objects that have these keys, though some may lack one."""
    items = first_objects(value)
    return any(all(key in item for key in keys) for item in items) and all(
        2 * sum(key in item for item in items) >= len(items) for key in keys
    )


def _are_segments(value: object) -> bool:
    """Whole numbers for `start` and `end` may be offsets in a text, unless someone speaks."""
    if not any(_lists(value, "text", *keys) for keys in zip(_STARTS[:3], _ENDS[:3], strict=True)):
        return False
    items = first_objects(value)
    given = (_field(item, keys) for item in items for keys in (_STARTS, _ENDS))
    times = [str(time) for time in given if time is not None]
    if all(map(_CLOCK.fullmatch, times)):  # which may be a timetable's
        return bool(times) and counts_from_zero(times[0])
    are_numbers = all(map(_NUMBER.fullmatch, times))
    return are_numbers and ("." in "".join(times) or any("speaker" in item for item in items))


def _are_snippets(value: object) -> bool:
    """Text and its times in order. Beside other columns, only fractions show them to be times."""
    items = first_objects(value)
    given = (str(_field(item, ("start", "offset"))) for item in items)
    starts = list(filter(_NUMBER.fullmatch, given))
    if not _lists(value, "text") or 2 * len(starts) < len(items):
        return False
    keys = {key for item in items for key in item}
    has_length = not keys.isdisjoint(_LENGTHS)
    is_plain = keys <= _SNIPPET_KEYS and (has_length or "id" not in keys)
    is_ordered = all(float(a) <= float(b) for a, b in pairwise(starts))
    return is_ordered and (is_plain or (has_length and "." in "".join(starts)))


def _field(item: Fields, keys: Iterable[str]) -> Any:
    return next((item[key] for key in keys if key in item), None)


def _speech(segments: list[Any]) -> list[Turn]:
    return turns_of(_phrases(segments))


def _captions(snippets: list[Any]) -> list[Turn]:
    """The programs that fetch YouTube's captions may escape their entities twice."""
    phrases = _phrases(snippets)
    return turns_of_captions(each._replace(text=html.unescape(each.text)) for each in phrases)


def _segment(item: Fields) -> Phrase:
    # whisper.cpp nests its times, and the Transformers pipeline lists them.
    listed = item["timestamp"] if isinstance(item.get("timestamp"), list) else []
    item = dict(zip(("from", "to"), listed, strict=False)) | (item.get("offsets") or {}) | item
    # YouTube gives a caption in pieces.
    text = item.get("text", "".join(piece.get("utf8") or "" for piece in objects(item.get("segs"))))
    each = _phrase(text, item.get("speaker"), _field(item, _STARTS), _field(item, _ENDS))
    end = each.start + _number(_field(item, _LENGTHS)) if math.isnan(each.end) else each.end
    mark = SPEAKER_TURN if item.get("speaker_turn_next") else ""
    return each._replace(text=each.text + mark, end=end)


def _phrase(text: object, speaker: object, start: Any, end: Any, per_second: int = 1) -> Phrase:
    """A time that is not given is NaN, until `_timed` fills it in."""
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


def _timed(phrases: Iterable[Phrase]) -> list[Phrase]:
    """A phrase with no time follows straight on from the one before."""
    timed: list[Phrase] = []
    for each in phrases:
        start = (timed[-1].end if timed else 0.0) if math.isnan(each.start) else each.start
        timed.append(each._replace(start=start, end=start if math.isnan(each.end) else each.end))
    return timed


def _phrases(segments: list[Any]) -> list[Phrase]:
    phrases = _timed(map(_segment, objects(segments)))
    # Some programs count in milliseconds. No segment of a few words lasts minutes.
    spoken = [each for each in phrases if each.text]
    length = sum(each.end - each.start for each in spoken) or phrases[-1].start - phrases[0].start
    if length <= 5 * sum(len(each.text) for each in spoken):
        return phrases
    return [each._replace(start=each.start / 1000, end=each.end / 1000) for each in phrases]


def _transcribe(results: Fields) -> list[Turn]:
    channels = objects((results.get("channel_labels") or {}).get("channels"))
    if not channels and not results.get("items"):
        texts = (part.get("transcript") for part in objects(results["transcripts"]))
        return [Turn(text.strip()) for text in texts if text]
    phrases = [each for part in channels or [results] for each in _sentences(_words(part))]
    return turns_of(sorted(phrases, key=lambda each: each.start) if channels else phrases)


def _words(part: Fields) -> list[Phrase]:
    """The words of one of Transcribe's channels, or of its whole result, with their punctuation."""
    # Older jobs name speakers only in a list of their own, by each word's starting time.
    speakers = {
        item["start_time"]: segment.get("speaker_label")
        for segment in objects((part.get("speaker_labels") or {}).get("segments"))
        for item in objects(segment.get("items"))
        if item.get("start_time")
    }
    words: list[Phrase] = []
    for item in objects(part.get("items")):
        content = next((each.get("content") for each in objects(item.get("alternatives"))), None)
        if content and item.get("type") != "punctuation":
            start = item.get("start_time")
            speaker = part.get("channel_label") or item.get("speaker_label") or speakers.get(start)
            # A word with no time cannot be looked up, and is part of the sentence that it is in.
            if not speaker and not start and words and not is_terminated(words[-1].text):
                speaker = words[-1].speaker
            words.append(_phrase(content, speaker, start, item.get("end_time")))
        elif content and words:
            words[-1] = words[-1]._replace(text=words[-1].text + content)
    return _timed(words)


def _sentences(words: list[Phrase]) -> list[Phrase]:
    """Words joined up to the end of a sentence, a pause or a change of speaker."""
    runs = [words[:1]] if words else []
    for last, word in pairwise(words):
        is_paused = word.start - last.end > _PAUSE_SECONDS
        if is_paused or word.speaker != last.speaker or is_terminated(last.text):
            runs.append([])
        runs[-1].append(word)
    return [run[0]._replace(text=joined(w.text for w in run), end=run[-1].end) for run in runs]


def _contact(contact: Fields) -> list[Turn]:
    """A call or a chat. In real time its turns are among `Segments`, and may nest their `Time`."""
    people = objects(contact.get("Participants"))
    roles = {person.get("ParticipantId"): person.get("ParticipantRole") for person in people}
    live = [segment.get("Transcript") for segment in objects(contact.get("Segments"))]
    items = [item | (item.get("Time") or {}) for item in objects(contact.get("Transcript") or live)]
    chat_start = next(filter(None, (item.get("AbsoluteTime") for item in items)), None)
    phrases = []
    for item in items:
        person = item.get("ParticipantId")
        speaker = item.get("ParticipantRole") or (person and roles.get(person)) or person
        start, end = item.get("BeginOffsetMillis"), item.get("EndOffsetMillis")
        if chat_start and (sent := item.get("AbsoluteTime")):
            waited = datetime.fromisoformat(sent) - datetime.fromisoformat(chat_start)
            start = round(1000 * waited.total_seconds(), 3)
        # A chat also lists events, attachments and menus.
        if (item.get("ContentType") or "text/").startswith("text/") and speaker != "SYSTEM":
            phrases.append(_phrase(item.get("Content"), speaker, start, end, 1000))
    if not chat_start:
        return turns_of(sorted(_timed(phrases), key=lambda each: each.start))
    said = (each for each in _timed(phrases) if each.text)
    return [Turn(each.text, each.speaker, Places("time", (0,), (each.start,))) for each in said]


# Each layout's name, the keys that may hold its speech, the test of what they hold, and its parser.
_LAYOUTS: tuple[tuple[str, Iterable[str], Callable[[Any], bool], _Parser], ...] = (
    ("caption", _LISTS, _are_snippets, _captions),
    ("Whisper", ["segments"], lambda part: _lists(part, "text", "start"), _speech),
    ("Whisper", [*_LISTS, "utterances"], _are_segments, _speech),
    ("Whisper", ["chunks"], lambda part: _lists(part, "text", "timestamp"), _speech),
    ("whisper.cpp", ["transcription"], lambda part: _lists(part, "text", "offsets"), _speech),
    ("YouTube's", ["events"], lambda part: _lists(part, "segs", "tStartMs"), _captions),
    ("Amazon Transcribe", ["results"], lambda part: _lists([part], "transcripts"), _transcribe),
)
