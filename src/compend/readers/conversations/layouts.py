"""Conversations in JSON: which layout a value has, if any."""

from collections.abc import Callable, Iterable
from typing import Any

from compend.document import Turn
from compend.errors import InputError
from compend.readers.conversations.amazon import contact_turns, transcribe_turns
from compend.readers.conversations.chats import are_messages, chat_turns
from compend.readers.conversations.fields import lists_objects_with
from compend.readers.conversations.segments import (
    are_segments,
    are_snippets,
    segment_turns,
    snippet_turns,
)
from compend.readers.source import check_unicode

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
        return "Call Analytics or Contact Lens", contact_turns, value
    if are_messages(parts.get("input")) and are_messages(parts.get("output")):
        return "chat", chat_turns, value["input"] + value["output"]
    return next((("chat", chat_turns, part) for part in parts.values() if are_messages(part)), None)


def _listing(*keys: str) -> Callable[[Any], bool]:
    return lambda part: lists_objects_with(part, *keys)


def _has_transcripts(part: object) -> bool:
    return isinstance(part, dict) and "transcripts" in part


# Each layout's name, the keys that may hold its speech, the test of what they hold, and its parser.
_LAYOUTS: tuple[tuple[str, Iterable[str], Callable[[Any], bool], _Parser], ...] = (
    ("caption", _LISTS, are_snippets, snippet_turns),
    ("Whisper", ["segments"], _listing("text", "start"), segment_turns),
    ("Whisper", [*_LISTS, "utterances"], are_segments, segment_turns),
    ("Whisper", ["chunks"], _listing("text", "timestamp"), segment_turns),
    ("whisper.cpp", ["transcription"], _listing("text", "offsets"), segment_turns),
    ("YouTube's", ["events"], _listing("segs", "tStartMs"), snippet_turns),
    ("Amazon Transcribe", ["results"], _has_transcripts, transcribe_turns),
)
