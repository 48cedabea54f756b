"""Conversations in JSON, as speech recognizers and chat programs write them."""

import math
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any

from compend.document import Places, Turn
from compend.errors import InputError
from compend.readers.builder import ends_sentence, single_spaced, space_between
from compend.readers.conversations.turns import Cue, turns_of
from compend.readers.source import check_unicode, with_newlines

_PAUSE_SECONDS = 1.0
# Instructions to a model, and what its tools returned, are no part of the conversation.
_UNSPOKEN_ROLES = ("system", "developer", "tool", "function")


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
    if _lists(value, "role", "content"):
        return "chat JSON", _chat, value
    if _lists(value, "text", "start", "end") and _are_segments(value):
        return "Whisper JSON", _whisper, value
    if not isinstance(value, dict):
        return None
    if _lists(value.get("segments"), "text", "start"):
        return "Whisper JSON", _whisper, value["segments"]
    if _lists(value.get("chunks"), "text", "timestamp"):
        return "Whisper JSON", _whisper_chunks, value["chunks"]
    if _lists(value.get("transcription"), "text", "offsets"):
        return "whisper.cpp JSON", _whisper_cpp, value["transcription"]
    if isinstance(value.get("results"), dict) and "transcripts" in value["results"]:
        return "Amazon Transcribe JSON", _transcribe, value["results"]
    if isinstance(value.get("Transcript"), list):
        return "Call Analytics or Contact Lens JSON", _contact, value
    if isinstance(value.get("Segments"), list):
        return "Contact Lens JSON", _real_time_contact, value["Segments"]
    for part in value.values():
        if _lists(part, "role", "content"):
            return "chat JSON", _chat, part
    return None


def _lists(value: object, *keys: str) -> bool:
    """Whether a value is a list of objects, the first of which has these keys."""
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and all(key in first for key in keys)


def _are_segments(items: list[Any]) -> bool:
    """Whole numbers for `start` and `end` may be offsets in a text, unless someone speaks."""
    times = f"{items[0]['start']} {items[0]['end']}"
    are_numbers = re.fullmatch(r"[\d.]+ [\d.]+", times) is not None
    return are_numbers and ("." in times or "speaker" in items[0])


def _cue(text: str | None, speaker: object, start: Any, end: Any, per_second: int = 1) -> Cue:
    start, end = float(start) / per_second, float(start if end is None else end) / per_second
    if not math.isfinite(start + end):
        raise ValueError("a time is not a number")
    return Cue(
        single_spaced(text or ""), None if speaker in (None, "") else str(speaker), start, end
    )


def _chat(messages: list[Any]) -> list[Turn]:
    turns = []
    for number, message in enumerate(messages, 1):
        content = message.get("content") or ""
        if isinstance(content, list):
            parts = (part if isinstance(part, str) else part.get("text") for part in content)
            content = "\n\n".join(filter(None, parts))
        if str(message["role"]).lower() not in _UNSPOKEN_ROLES and content.strip():
            speaker = str(message.get("name") or message["role"])
            turns.append(Turn(with_newlines(content), speaker, Places("row", (0,), (number,))))
    return turns


def _whisper(segments: list[Any]) -> list[Turn]:
    cues = [_cue(s["text"], s.get("speaker"), s["start"], s.get("end")) for s in segments]
    # Its TSV counts in milliseconds. No segment of a few words lasts minutes.
    if sum(cue.end - cue.start for cue in cues) > 5 * sum(len(cue.text) for cue in cues):
        cues = [cue._replace(start=cue.start / 1000, end=cue.end / 1000) for cue in cues]
    return turns_of(cues)


def _whisper_chunks(chunks: list[Any]) -> list[Turn]:
    """As the Transformers pipeline writes them."""
    return turns_of(
        [_cue(c["text"], c.get("speaker"), c["timestamp"][0], c["timestamp"][1]) for c in chunks]
    )


def _whisper_cpp(segments: list[Any]) -> list[Turn]:
    cues = [
        _cue(s["text"], s.get("speaker"), s["offsets"]["from"], s["offsets"]["to"], 1000)
        for s in segments
    ]
    return turns_of(cues)


def _transcribe(results: dict[str, Any]) -> list[Turn]:
    if not results.get("items") and "channel_labels" not in results:
        return [Turn(part["transcript"].strip()) for part in results["transcripts"]]
    if "channel_labels" in results:
        channels = results["channel_labels"]["channels"]
        cues = [cue for c in channels for cue in _phrases(c["items"], {}, c["channel_label"])]
        return turns_of(sorted(cues, key=lambda cue: cue.start))
    # Older jobs name speakers only in a list of their own, by each word's starting time.
    speakers = {
        item["start_time"]: segment["speaker_label"]
        for segment in (results.get("speaker_labels") or {}).get("segments", ())
        for item in segment["items"]
    }
    return turns_of(list(_phrases(results["items"], speakers, None)))


def _phrases(items: list[Any], speakers: dict[str, str], channel: str | None) -> Iterator[Cue]:
    """Transcribe's words, joined up to the end of a sentence, a pause or a change of speaker."""
    words: list[Cue] = []
    for item in items:
        content = item["alternatives"][0]["content"]
        if item["type"] == "punctuation":
            if words:
                words[-1] = words[-1]._replace(text=words[-1].text + content)
            continue
        speaker = channel or item.get("speaker_label") or speakers.get(item["start_time"])
        word = _cue(content, speaker, item["start_time"], item["end_time"])
        if words and (
            word.speaker != words[-1].speaker
            or word.start - words[-1].end > _PAUSE_SECONDS
            or ends_sentence(words[-1].text)
        ):
            yield _joined(words)
            words = []
        words.append(word)
    if words:
        yield _joined(words)


def _joined(words: list[Cue]) -> Cue:
    rest = (space_between(a.text, b.text) + b.text for a, b in pairwise(words))
    return words[0]._replace(text=words[0].text + "".join(rest), end=words[-1].end)


def _real_time_contact(segments: list[Any]) -> list[Turn]:
    """Segments of other kinds hold categories and events. A chat's have their times nested."""
    items = [segment["Transcript"] for segment in segments if "Transcript" in segment]
    return _contact({"Transcript": [{**item, **item.get("Time", {})} for item in items]})


def _contact(contact: dict[str, Any]) -> list[Turn]:
    roles = {
        participant.get("ParticipantId"): participant["ParticipantRole"]
        for participant in contact.get("Participants", ())
        if "ParticipantRole" in participant
    }

    def speaker(item: dict[str, Any]) -> str:
        participant = item.get("ParticipantId")
        return str(item.get("ParticipantRole") or roles.get(participant) or item["ParticipantId"])

    items = contact["Transcript"]
    if not _lists(items, "AbsoluteTime"):
        cues = [
            _cue(i["Content"], speaker(i), i["BeginOffsetMillis"], i["EndOffsetMillis"], 1000)
            for i in items
        ]
        return turns_of(sorted(cues, key=lambda cue: cue.start))
    # A chat, which also lists events and attachments, and has times of day.
    opened = datetime.fromisoformat(items[0]["AbsoluteTime"])
    turns = []
    for item in items:
        if item.get("ContentType", "text/").startswith("text/") and speaker(item) != "SYSTEM":
            seconds = (datetime.fromisoformat(item["AbsoluteTime"]) - opened).total_seconds()
            places = Places("time", (0,), (seconds,))
            turns.append(Turn(with_newlines(item["Content"]), speaker(item), places))
    return turns
