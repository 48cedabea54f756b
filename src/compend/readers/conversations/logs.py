"""Chat logs and typed transcripts: "Speaker: text", with or without times."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from compend.document import Document, Places, Turn
from compend.readers import limits
from compend.readers.builder import TextBuilder, ends_sentence
from compend.readers.conversations.speakers import LABEL, is_field, is_role, speakers_among
from compend.readers.conversations.turns import Cue, turns_of
from compend.readers.source import Source

_SAMPLE_LINES = 400
_OPENING_LINES = 25

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?"
_DAY = (
    r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}年\d\d?月\d\d?日|[A-Z][a-z]{2,8} \d\d?,? \d{4}"
    r"|\d\d? [A-Z][a-z]{2,8},? \d{4}|Today|Yesterday)(?: ?\(.\))?"
)
_STAMP = (
    rf"(?>(?P<day>{_DAY},?(?: at)?[ T])?(?P<clock>{_CLOCK})(?:\s?(?P<half>[AaPp])\.?[Mm]\b\.?)?"
    rf"(?:Z|\+\d\d:?\d\d| (?:UTC|GMT|JST)| ?(?:-->|[-–]) ?{_CLOCK})?)"
)
_BRACKETED = rf"[\[(（] ?{_STAMP} ?[\])）]"
_COLON = r"\*{0,2} ?(?::\*{0,2}(?:\s+|$)|：\s*|(?<=[^\x00-\x7f]):|:(?=[^\W\d_]))"
_LEADING_STAMP = rf"[\[(（]?{_STAMP}[\])）]?(?: -|:)?\s*"
_ENCLOSED = rf"(?P<bracket>[<\[【]){LABEL}[>\]】]"
# How a message may open. The first that fits counts.
_OPENINGS = [
    re.compile(opening)
    for opening in (
        rf"{_LEADING_STAMP}$",
        rf"{_LEADING_STAMP}From {LABEL} +[Tt]o [^:]{{1,60}}:\s*",  # Zoom's chat
        rf"{_LEADING_STAMP}{_ENCLOSED}[:：]?\s*(?=\S)",
        rf"{_LEADING_STAMP}\*{{0,2}}{LABEL}(?:{_COLON}|\t)",
        rf"{_ENCLOSED} ?{_LEADING_STAMP}",  # Zoom's saved captions
        rf"{_ENCLOSED}(?![(\[])[:：]?\s*(?=\S)",
        rf"\*{{0,2}}{LABEL}\*{{0,2}} ?{_BRACKETED}(?:{_COLON}|\s*$)",
        # Otter, Teams, Slack and Discord put the words on the next line.
        rf"{LABEL}(?:\s{{2,}}|\t| — ){_STAMP}$",
        rf"(?P<speaker>[A-Z][\w.'-]*(?: [A-Z\d][\w.'-]*){{0,3}}) {_STAMP}$",
        rf"\*{{0,2}}{LABEL}{_COLON}{_BRACKETED}\s*",
        rf"\*{{0,2}}{LABEL}{_COLON}",
        rf"{_BRACKETED}\s*",
        rf"{_STAMP} - ",
    )
]
_MARK = re.compile(r"[:：]|^[<\[【]")
# Lines that nobody said: rules, dates, and what the program reports.
_NOTICE = re.compile(
    rf"\*\*\* |--+ .* --+$|==+ .* ==+$|[-=_*]{{3,}}$|\[[^\[\]]*\]$|{_DAY}$"
    r"|(?:Meeting|Chat) (?:started|ended).{0,40}[\dM]$|.{1,60} (?:started|stopped) transcription$"
)
_PLACEHOLDER = re.compile(r"<Media omitted>|\u200e?\w+ omitted|\[(?:スタンプ|写真|動画|ファイル)\]")
_EVENT = re.compile(
    r"\b(?:joined|left|added|removed|changed|created|started|ended|transferred|encrypted)\b"
    r"|(?:参加|退出|入室|退室)しました"
)
_LISTED = re.compile(r"[-*+•o] ")
_PERSONAL = re.compile(
    r"[?？]|(?i:\b(i|me|my|we|your?|thanks|hi|hello|yes|yeah|ok|okay|sure|please|sorry)\b(?![./]\w))"
    r"|です|ます|ました|ません|ください|[よねな][。！]?$"
)


class _Line(NamedTuple):
    number: int
    whole: str
    said: str
    label: str | None = None
    seconds: float | None = None
    is_bracketed: bool = False


def is_log(text: str) -> bool:
    """Whether a text is a conversation, and not prose or a form with a few colons in it."""
    written = (match[0] for match in re.finditer(r".+", text) if not match[0].isspace())
    lines = _parsed(line[:1000] for line in islice(written, _SAMPLE_LINES))
    if _is_timed_speech(lines):
        return True
    opening, messages = _messages(lines)
    return bool(messages) and _has_log_shape(opening, messages) and _is_talk(messages)


def _has_log_shape(opening: list[_Line], messages: list[list[_Line]]) -> bool:
    """A message may wrap over many lines, but few are paragraphs, fields or items of a list."""
    rest = [line for message in messages for line in message[1:]]
    paragraphs = sum(ends_sentence(line.said) for message in messages for line in message[:-1])
    structured = sum(
        line.label is not None or _LISTED.match(line.whole) is not None for line in rest
    )
    return (
        len(opening) <= _OPENING_LINES
        and paragraphs + len(opening) / 4 <= 1.5 * len(messages)
        and structured <= len(messages) / 2
    )


def _is_talk(messages: list[list[_Line]]) -> bool:
    """Whether people take turns and address each other."""
    voices = [speaker for speaker, _ in groupby(message[0].label or "" for message in messages)]
    said = [" ".join(line.said for line in message).strip() for message in messages]
    personal = sum(_PERSONAL.search(words) is not None for words in said) / len(said)
    finished = sum(map(ends_sentence, said)) / len(said)
    is_timed = len(messages) > 1 and all(message[0].seconds is not None for message in messages)
    has_roles = sum(map(is_role, set(voices))) > max(1, len(set(voices)) / 2)
    # In a timetable, no name comes twice.
    if has_roles or (is_timed and len(set(voices)) < max(3, len(messages))):
        return personal > 0 or finished > 0.5
    if is_timed and personal > 0.25:
        return True
    one_line_each = all(len(message) == 1 for message in messages)
    if len(set(voices)) == len(voices):
        # Nobody speaks twice, as in a glossary, so it takes more to be sure.
        return len(voices) > 1 and one_line_each and personal > 0.5
    return personal >= 0.25 or (one_line_each and finished > 0.6)


def read_log(source: Source) -> Iterator[Document]:
    yield Document(id=source.name, turns=_turns(source.text))


def as_conversation(document: Document) -> Document:
    """A transcript that was typed in a word processor, with the document's own places."""
    if not (places := document.places) or not is_log(document.text):
        return document
    starts = [0, *accumulate(len(line) + 1 for line in document.text.split("\n"))]
    turns = []
    for turn in _turns(document.text):
        if turn.places and turn.places.unit == "line":
            values = [places.at(starts[int(line) - 1]) for line in turn.places.values]
            turn = replace(turn, places=Places(places.unit, turn.places.offsets, values))
        turns.append(turn)
    return replace(document, text="", turns=turns, places=None)


def _turns(text: str) -> list[Turn]:
    limits.LINES.check(text.count("\n"))
    lines = _parsed(text.split("\n"))
    if _is_timed_speech(lines):
        return turns_of(_timed_speech(lines))
    opening, messages = _messages(lines)
    turns = [_turn(message, message[0].label) for message in messages]
    # What comes before the first message is a heading and details, unless it is prose.
    if not messages or any(ends_sentence(line.whole) for line in opening):
        turns.insert(0, _turn(opening, None))
    return [turn for turn in turns if turn.text and (turn.speaker or "").lower() != "system"]


def _parsed(texts: Iterable[str]) -> list[_Line]:
    """The lines that hold words. A time on a line of its own is that of the line after it."""
    lines = []
    seconds = None
    for number, text in enumerate(texts, 1):
        line = _parse(number, text)
        if line.said or line.label:
            lines.append(line if line.seconds is not None else line._replace(seconds=seconds))
            seconds = None
        elif line.seconds is not None:
            seconds = line.seconds
    return lines


def _parse(number: int, line: str) -> _Line:
    # WhatsApp puts a direction mark before some lines.
    line = line.strip().lstrip("\u200e")
    if _MARK.search(line, 0, 200):
        for opening in _OPENINGS:
            if match := opening.match(line, 0, 200):
                parts = match.groupdict()
                label = (parts.get("speaker") or "").strip(" *@") or None
                return _Line(
                    number, line, line[match.end() :], label, _seconds(parts), "bracket" in parts
                )
    return _Line(number, line, line)


def _seconds(parts: dict[str, str | None]) -> float | None:
    if not (clock := parts.get("clock")):
        return None
    fields = [float(field) for field in clock.replace(",", ".").split(":")]
    half = (parts["half"] or "").lower()
    if len(fields) == 2:
        # Alone, 10:02 is read as minutes and seconds, so that it is cited just as it is written.
        fields = [*fields, 0] if half or parts["day"] else [0, *fields]
    hours = fields[0] % 12 + 12 * (half == "p") if half else fields[0]
    return 3600 * hours + 60 * fields[1] + fields[2]


def _messages(lines: Sequence[_Line]) -> tuple[list[_Line], list[list[_Line]]]:
    """The lines before anyone speaks, and the lines of each message."""
    labelled = [line for line in lines if line.label and not is_field(line.label)]
    # Among labels with colons, "[Laughs]" is an aside.
    if 2 * sum(line.is_bracketed for line in labelled) <= len(labelled):
        labelled = [line for line in labelled if not line.is_bracketed]
    stamped = [line for line in labelled if line.seconds is not None]
    # Where messages have times, a label with none is part of what somebody typed.
    timed = 2 * len(stamped) > len(labelled)
    speakers = speakers_among(line.label or "" for line in (stamped * 2 if timed else labelled))
    groups: list[list[_Line]] = [[]]
    for line in lines:
        if line.label in speakers and not (timed and line.seconds is None):
            groups.append([line])
        elif not _is_notice(line):
            groups[-1].append(line._replace(said=_untimed(line)))
    return groups[0], groups[1:]


def _is_notice(line: _Line) -> bool:
    is_event = line.seconds is not None and _EVENT.search(line.whole, 0, 200)
    return bool(_NOTICE.match(line.whole) or (is_event and not _PERSONAL.search(line.said)))


def _untimed(line: _Line) -> str:
    """A line's words after its time, with whatever looked like a label."""
    stamp = line.seconds is not None and re.match(_LEADING_STAMP, line.whole)
    return line.whole[stamp.end() :] if stamp else line.whole


def _turn(lines: Sequence[_Line], speaker: str | None) -> Turn:
    seconds = lines[0].seconds if lines and speaker else None
    builder = TextBuilder("line" if seconds is None else "time")
    previous = 0
    for line in lines:
        if line.said and not _PLACEHOLDER.fullmatch(line.said):
            if seconds is not None and line.seconds is not None:
                seconds = line.seconds
            gap = "\n" * min(2, line.number - previous) if previous else ""
            builder.add(gap + line.said, line.number if seconds is None else seconds)
            previous = line.number
    return Turn(builder.text(), speaker, builder.places())


def _is_timed_speech(lines: Sequence[_Line]) -> bool:
    """Times and words with no speakers, as Whisper prints them and YouTube shows them."""
    bare = sum(
        line.label is None and line.seconds is not None and not line.whole[0].isdigit()
        for line in lines
    )
    return bare > max(1, 0.8 * len(lines))


def _timed_speech(lines: Sequence[_Line]) -> list[Cue]:
    cues = []
    seconds = 0.0
    for line in lines:
        seconds = seconds if line.seconds is None else line.seconds
        cues.append(Cue(_untimed(line), None, seconds, math.inf))
    return cues
