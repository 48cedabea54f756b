"""Conversations in JSON: which layout a value has, and those of speech recognizers."""

import html
import math
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from compend.document import Places, Turn
from compend.errors import InputError
from compend.readers.builder import space_between
from compend.readers.conversations.captions import turns_of_captions
from compend.readers.conversations.chats import are_messages, chat_turns, first_objects, objects
from compend.readers.conversations.stamps import CLOCK, counts_from_zero, seconds_of
from compend.readers.conversations.turns import SPEAKER_TURN, Cue, turns_of
from compend.readers.source import check_unicode, with_newlines
from compend.text.characters import is_terminated

_PAUSE_SECONDS = 1.0
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CLOCK = re.compile(CLOCK)
_SPANS = (("start", "end"), ("start_time", "end_time"), ("startTime", "endTime"))
_SNIPPET_KEYS = {"text", "start", "offset", "duration", "dur", "lang", "language", "speaker", "id"}
_SNIPPET_LISTS = ("snippets", "transcript", "captions", "subtitles", "segments", "content")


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
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(
            f"looks like {name}, but is not whole ({cause}). Export it again."
        ) from None
    for turn in turns:
        check_unicode(turn.text + (turn.speaker or ""), "a turn")
    return turns


def _layout(value: Any) -> tuple[str, Callable[[Any], list[Turn]], Any] | None:
    """The layout's name, its parser, and the part of the value that the parser takes."""
    if are_messages(value):
        return "chat JSON", chat_turns, value
    if _are_snippets(value):
        return "caption JSON", _snippets, value
    if _are_segments(value):
        return "Whisper JSON", _whisper, value
    if not isinstance(value, dict):
        return None
    for name in _SNIPPET_LISTS:
        if _are_snippets(value.get(name)):
            return "caption JSON", _snippets, value[name]
    if _lists(value.get("segments"), "text", "start"):
        return "Whisper JSON", _whisper, value["segments"]
    for name in (*_SNIPPET_LISTS, "utterances"):
        if _are_segments(value.get(name)):
            return "Whisper JSON", _whisper, value[name]
    if _lists(value.get("chunks"), "text", "timestamp"):
        return "Whisper JSON", _whisper_chunks, value["chunks"]
    if _lists(value.get("transcription"), "text", "offsets"):
        return "whisper.cpp JSON", _whisper_cpp, value["transcription"]
    if _lists(value.get("events"), "segs", "tStartMs"):
        return "YouTube's JSON", _youtube, value["events"]
    if isinstance(value.get("results"), dict) and "transcripts" in value["results"]:
        return "Amazon Transcribe JSON", _transcribe, value["results"]
    if isinstance(value.get("Transcript"), list):
        return "Call Analytics or Contact Lens JSON", _contact, value
    if isinstance(value.get("Segments"), list):
        return "Contact Lens JSON", _real_time_contact, value["Segments"]
    if are_messages(value.get("input")) and are_messages(value.get("output")):
        return "chat JSON", chat_turns, value["input"] + value["output"]
    for part in value.values():
        if are_messages(part):
            return "chat JSON", chat_turns, part
    return None


def _lists(value: object, *keys: str) -> bool:
    """Whether a value is a list of objects that have these keys, though some may lack one."""
    items = first_objects(value)
    return any(all(key in item for key in keys) for item in items) and all(
        2 * sum(key in item for item in items) >= len(items) for key in keys
    )


def _are_segments(value: object) -> bool:
    """Whole numbers for `start` and `end` may be offsets in a text, unless someone speaks."""
    if not any(_lists(value, "text", *keys) for keys in _SPANS):
        return False
    items = first_objects(value)
    times = [str(time) for item in items for time in _span(item) if time is not None]
    if all(map(_CLOCK.fullmatch, times)):  # which may be a timetable's
        return bool(times) and counts_from_zero({"clock": times[0]})
    are_numbers = all(map(_NUMBER.fullmatch, times))
    return are_numbers and ("." in "".join(times) or any("speaker" in item for item in items))


def _span(item: dict[str, Any]) -> tuple[Any, Any]:
    start, end = next((keys for keys in _SPANS if not item.keys().isdisjoint(keys)), _SPANS[0])
    return item.get(start), item.get(end)


def _are_snippets(value: object) -> bool:
    """Text and its times in order. Beside other columns, only fractions show them to be times."""
    items = first_objects(value)
    starts = [start for item in items if _NUMBER.fullmatch(start := str(_start(item)))]
    if not _lists(value, "text") or 2 * len(starts) < len(items):
        return False
    keys = {key for item in items for key in item}
    has_length = not keys.isdisjoint(("duration", "dur"))
    is_plain = keys <= _SNIPPET_KEYS and (has_length or "id" not in keys)
    is_ordered = all(float(a) <= float(b) for a, b in pairwise(starts))
    return is_ordered and (is_plain or (has_length and "." in "".join(starts)))


def _start(snippet: dict[str, Any]) -> Any:
    return snippet.get("start", snippet.get("offset"))


def _cue(text: object, speaker: object, start: Any, end: Any, per_second: int = 1) -> Cue:
    """A time that is not given is NaN, until `_timed` fills it in."""
    times = [_number(time) / per_second for time in (start, end)]
    if any(map(math.isinf, times)):
        raise ValueError("a time is not a number")
    if isinstance(text, list | dict):
        raise TypeError("a text is not a string")
    said = "" if text is None else with_newlines(str(text)).strip()
    return Cue(said, None if speaker in (None, "") else str(speaker), times[0], times[1])


def _number(time: Any) -> float:
    if isinstance(time, str) and _CLOCK.fullmatch(time):
        time = seconds_of({"clock": time})
    return math.nan if time in (None, "") else float(time)


def _timed(cues: Iterable[Cue]) -> list[Cue]:
    """A cue with no time follows straight on from the one before."""
    timed: list[Cue] = []
    for cue in cues:
        start = (timed[-1].end if timed else 0.0) if math.isnan(cue.start) else cue.start
        timed.append(cue._replace(start=start, end=start if math.isnan(cue.end) else cue.end))
    return timed


def _in_seconds(cues: list[Cue]) -> list[Cue]:
    """Some programs count in milliseconds. No segment of a few words lasts minutes."""
    spoken = [cue for cue in cues if cue.text]
    lengths = sum(cue.end - cue.start for cue in spoken)
    if (lengths or cues[-1].start - cues[0].start) <= 5 * sum(len(cue.text) for cue in spoken):
        return cues
    return [cue._replace(start=cue.start / 1000, end=cue.end / 1000) for cue in cues]


def _snippets(snippets: list[Any]) -> list[Turn]:
    """As the programs that fetch YouTube's captions write them, some with entities left in."""
    cues = []
    for item in objects(snippets):
        length = item.get("duration", item.get("dur"))
        cue = _cue(item.get("text"), item.get("speaker"), _start(item), length)
        cues.append(cue._replace(text=html.unescape(cue.text), end=cue.start + cue.end))
    return turns_of_captions(_in_seconds(_timed(cues)))


def _youtube(events: list[Any]) -> list[Turn]:
    cues = []
    for event in objects(events):
        text = "".join(piece.get("utf8") or "" for piece in objects(event.get("segs")))
        cue = _cue(text, None, event.get("tStartMs"), event.get("dDurationMs"), 1000)
        cues.append(cue._replace(end=cue.start + cue.end))
    return turns_of_captions(_timed(cues))


def _whisper(segments: list[Any]) -> list[Turn]:
    cues = _timed(_cue(s.get("text"), s.get("speaker"), *_span(s)) for s in objects(segments))
    return turns_of(_in_seconds(cues))


def _whisper_chunks(chunks: list[Any]) -> list[Turn]:
    """As the Transformers pipeline writes them."""
    cues = []
    for chunk in objects(chunks):
        start, end = [*(chunk.get("timestamp") or []), None, None][:2]
        cues.append(_cue(chunk.get("text"), chunk.get("speaker"), start, end))
    return turns_of(_timed(cues))


def _whisper_cpp(segments: list[Any]) -> list[Turn]:
    cues = []
    for segment in objects(segments):
        times = segment.get("offsets") or {}
        text = (segment.get("text") or "") + SPEAKER_TURN * bool(segment.get("speaker_turn_next"))
        cues.append(_cue(text, segment.get("speaker"), times.get("from"), times.get("to"), 1000))
    return turns_of(_timed(cues))


def _transcribe(results: dict[str, Any]) -> list[Turn]:
    if channels := objects((results.get("channel_labels") or {}).get("channels")):
        cues = [c for each in channels for c in _phrases(each, {}, each.get("channel_label"))]
        return turns_of(sorted(cues, key=lambda cue: cue.start))
    if not results.get("items"):
        texts = (part.get("transcript") for part in objects(results["transcripts"]))
        return [Turn(text.strip()) for text in texts if text]
    # Older jobs name speakers only in a list of their own, by each word's starting time.
    speakers = {
        item["start_time"]: segment.get("speaker_label")
        for segment in objects((results.get("speaker_labels") or {}).get("segments"))
        for item in objects(segment.get("items"))
        if item.get("start_time")
    }
    return turns_of(list(_phrases(results, speakers, None)))


def _phrases(part: dict[str, Any], speakers: dict[Any, Any], channel: object) -> Iterator[Cue]:
    """Transcribe's words, joined up to the end of a sentence, a pause or a change of speaker."""
    words: list[Cue] = []
    for word in _timed(_words(objects(part.get("items")), speakers, channel)):
        if words and (
            word.speaker != words[-1].speaker
            or word.start - words[-1].end > _PAUSE_SECONDS
            or is_terminated(words[-1].text)
        ):
            yield _joined(words)
            words = []
        words.append(word)
    if words:
        yield _joined(words)


def _words(items: list[dict[str, Any]], speakers: dict[Any, Any], channel: object) -> list[Cue]:
    words: list[Cue] = []
    for item in items:
        content = next((each.get("content") for each in objects(item.get("alternatives"))), None)
        if content and item.get("type") != "punctuation":
            start = item.get("start_time")
            speaker = channel or item.get("speaker_label") or speakers.get(start)
            # A word with no time cannot be looked up, and is part of the sentence that it is in.
            if not speaker and not start and words and not is_terminated(words[-1].text):
                speaker = words[-1].speaker
            words.append(_cue(content, speaker, start, item.get("end_time")))
        elif content and words:
            words[-1] = words[-1]._replace(text=words[-1].text + content)
    return words


def _joined(words: list[Cue]) -> Cue:
    rest = (space_between(a.text, b.text) + b.text for a, b in pairwise(words))
    return words[0]._replace(text=words[0].text + "".join(rest), end=words[-1].end)


def _real_time_contact(segments: list[Any]) -> list[Turn]:
    """Segments of other kinds hold categories and events. A chat's have their times nested."""
    items = objects([segment.get("Transcript") for segment in objects(segments)])
    return _contact({"Transcript": [{**item, **(item.get("Time") or {})} for item in items]})


def _contact(contact: dict[str, Any]) -> list[Turn]:
    roles = {
        participant["ParticipantId"]: participant.get("ParticipantRole")
        for participant in objects(contact.get("Participants"))
        if participant.get("ParticipantId")
    }
    items = objects(contact["Transcript"])
    is_chat = any(item.get("AbsoluteTime") for item in items)
    cues = []
    for item, times in zip(items, _chat_times(items) if is_chat else _offsets(items), strict=True):
        participant = item.get("ParticipantId")
        speaker = item.get("ParticipantRole") or roles.get(participant) or participant
        # A chat also lists events, attachments and menus.
        if (item.get("ContentType") or "text/").startswith("text/") and speaker != "SYSTEM":
            cues.append(_cue(item.get("Content"), speaker, *times, per_second=1000))
    if not is_chat:
        return turns_of(sorted(_timed(cues), key=lambda cue: cue.start))
    said = (cue for cue in _timed(cues) if cue.text)
    return [Turn(cue.text, cue.speaker, Places("time", (0,), (cue.start,))) for cue in said]


def _offsets(items: list[dict[str, Any]]) -> list[tuple[Any, Any]]:
    return [(item.get("BeginOffsetMillis"), item.get("EndOffsetMillis")) for item in items]


def _chat_times(items: list[dict[str, Any]]) -> list[tuple[Any, Any]]:
    """Milliseconds since the chat opened."""
    times = [(time := item.get("AbsoluteTime")) and datetime.fromisoformat(time) for item in items]
    opened = next(filter(None, times))
    return [((time - opened) / timedelta(milliseconds=1) if time else None, None) for time in times]
