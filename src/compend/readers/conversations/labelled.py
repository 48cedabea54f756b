"""Transcripts and copied chats that name their speakers in any of many ways: "Ann: text"."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from compend.document import Turn
from compend.readers.conversations.messages import (
    HEAD_CHARS,
    OPENING_LINES,
    Line,
    Message,
    is_personal,
    is_talk,
    opening_turns,
    turn_of,
)
from compend.readers.conversations.notices import without_notice
from compend.readers.conversations.sounds import without_credit, without_sounds
from compend.readers.conversations.speakers import (
    DIRECTION_MARKS,
    LABEL,
    is_field,
    is_name,
    speaker_name,
    speakers_among,
)
from compend.readers.conversations.stamps import DAY, STAMP, counts_from_zero, seconds_of
from compend.text.characters import is_terminated


class _Form(Enum):
    TIME = auto()  # and no name
    COLON = auto()
    BRACKET = auto()
    HEADING = auto()  # a name and a time, set well apart, with the words on the next line
    LOOSE_HEADING = auto()  # the same, but it may as well be "Lunch 12:30"


_BRACKETED = rf"[\[(（] ?{STAMP} ?[\])）]"
_COLON = r"\*{0,2}\s?(?::\*{0,2}(?:\s+|$)|：\s*|(?<=[^\x00-\x7f]):|:(?=[^\W\d_]))"
_LEADING_STAMP = rf"[\[(（]?{STAMP}[\])）]?(?: -|:)?\s*"
_ENCLOSED = rf"[<\[【]{LABEL}[>\]】]"
_ANY_NAME = r"(?P<speaker>[^:：\t]{1,80}?)"
# How a message may open. The first that fits counts.
_OPENINGS = [
    (form, re.compile(opening))
    for form, opening in (
        (_Form.TIME, rf"{_LEADING_STAMP}$"),
        (_Form.BRACKET, rf"{_LEADING_STAMP}{_ENCLOSED}[:：]?\s*(?=\S)"),
        (_Form.COLON, rf"{_LEADING_STAMP}\*{{0,2}}{LABEL}(?:{_COLON}|\t)"),
        (_Form.BRACKET, rf"{_ENCLOSED} ?{_LEADING_STAMP}"),  # Zoom's saved captions
        (_Form.BRACKET, rf"{_ENCLOSED}(?![(\[])[:：]?\s*(?=\S)"),
        (_Form.COLON, rf"\*{{0,2}}{LABEL}\*{{0,2}} ?{_BRACKETED}{_COLON}"),
        (_Form.HEADING, rf"\*{{0,2}}{_ANY_NAME}\*{{0,2}},?\s{{0,9}}{_BRACKETED}$"),
        (_Form.HEADING, rf"{_ANY_NAME}(?:\s{{2,}}|\t| — ){STAMP}$"),  # Otter, Teams, Slack, Discord
        (_Form.LOOSE_HEADING, rf"{_ANY_NAME}(?:,| [-–])?\s{STAMP}$"),
        (_Form.COLON, rf"\*{{0,2}}{LABEL}{_COLON}{_BRACKETED}\s*"),
        (_Form.COLON, rf"\*{{0,2}}{LABEL}{_COLON}"),
        (_Form.TIME, _LEADING_STAMP),
    )
]
_UNTIMED_OPENINGS = [each for each in _OPENINGS if "clock" not in each[1].groupindex]
_HAS_CLOCK = re.compile(r":\d\d")
_HEADINGS = (_Form.HEADING, _Form.LOOSE_HEADING)
_STAMP = re.compile(rf"(?>{_LEADING_STAMP})(?=\S)")
_MARK = re.compile(r"[:：]|^[<\[【]")
_TIME_ALONE = re.compile(rf"\s*{STAMP}\s*")
_TIME_AND_NAME = re.compile(rf"(?P<time>{_BRACKETED}) (?P<name>[^:：]{{1,60}})")
_DAY = re.compile(rf"{DAY}|[A-Z][a-z]{{2,5}}day, [A-Z][a-z]+ \d\d?(?:st|nd|rd|th)?")
# Lines that nobody said: rules, and what Teams and Slack show around messages.
_FURNITURE = re.compile(
    r"\*\*\* |--+ .* --+$|==+ .* ==+$|[-=_*]{3,}$|(?:Meeting|Chat) (?:started|ended).{0,40}[\dM]$"
    r"|.{1,60} (?:started|stopped) transcription$|\d+ repl(?:y|ies)(?:\s*Last reply .{1,40})?$"
    r"|Last reply .{1,25}(?:ago|[AP]M)(?:\s*View thread)?$|View thread$|(?::[\w+-]+:\s*\d*\s*)+$"
    r"|(?:has )?(?:joined|left) #[\w-]+(?: along with .{1,60})?\.?$|\(edited\)$"
)
_NO_PRONOUN = r"(?!(?i:i|we|you|s?he|it|they) )"
_EVENT = re.compile(
    rf"(?i){_NO_PRONOUN}.{{1,60}} (?:joined|left|entered|ended|started) (?:the|this)"
    r" (?:chat|conversation|meeting|room|channel|call|session|group)\.?"
    r"|(?:the )?(?:chat|conversation|call) (?:was |has been )?(?:transferred|ended|closed)\b.{0,40}"
    r"|.{1,40}が(?:.{1,10}[にをら])?(?:参加|退出|入室|退室)しました。?"
)
_COMING_OR_GOING = re.compile(rf"{_NO_PRONOUN}(?P<name>.{{1,60}}?)(?: has)? (?:joined|left)\.?")
_LISTED = re.compile(r"[-*+•o] ")


class _Parsed(NamedTuple):
    line: Line
    form: _Form | None = None
    # Whether its time is a place in a recording, and whether it stood on the line above.
    is_from_zero: bool = False
    is_under_time: bool = False


class _Heading(NamedTuple):
    span: slice
    name: str
    time: str


class _Log(NamedTuple):
    speakers: set[str]
    # The ways in which its messages open, if they keep to them.
    forms: Collection[_Form | None]
    needs_time: bool
    is_recording: bool
    # Whether nearly every time has a name beside it.
    is_regular: bool
    stamp_shapes: set[str]


def is_labelled(texts: Sequence[str]) -> bool:
    opening, messages = _messages(texts)
    named = [message for message in messages if message[0].label]
    return 2 * len(named) > len(messages) and _has_log_shape(opening, named) and is_talk(named)


def labelled_turns(texts: Sequence[str]) -> list[Turn]:
    opening, messages = _messages(texts)
    turns = opening_turns(opening) if messages else [turn_of(opening)]
    for message in messages:
        if (speaker := message[0].label) is None or speaker.lower() != "system":
            turns.append(turn_of(list(_spoken(message)), speaker))
    return turns


def _has_log_shape(opening: list[Line], messages: list[Message]) -> bool:
    """A message may wrap over many lines, but few are paragraphs, fields or items of a list."""
    rest = [line for message in messages for line in message[1:]]
    paragraphs = sum(is_terminated(line.said) for message in messages for line in message[:-1])
    structured = sum(
        line.label is not None or _LISTED.match(line.whole) is not None for line in rest
    )
    is_timed = all(message[0].seconds is not None for message in messages)
    return (
        len(opening) <= OPENING_LINES
        and paragraphs + len(opening) / 4 <= (_longest_message(messages) * len(messages))
        and structured <= len(messages) / (1 if is_timed else 2)
    )


def _longest_message(messages: list[Message]) -> float:
    """In sentences. Under a name and a time, Teams gives each one a line."""
    are_headed = all(line.seconds is not None and not line.said for line, *_ in messages)
    return 20 if are_headed else 1.5


def _spoken(message: Message) -> Iterator[Line]:
    before = ""
    for line, after in zip(message, [*(line.said for line in message[1:]), ""], strict=True):
        said = without_sounds(without_notice(line.said), before, after)
        said = without_credit(said, after) if is_terminated(before) else said
        before = said or before
        yield line if said == line.said else line._replace(said=said)


def _messages(texts: Sequence[str]) -> tuple[list[Line], list[Message]]:
    """The lines before anyone speaks, and the lines of each message."""
    lines = _parsed(_with_joined_headings([DIRECTION_MARKS.sub("", text) for text in texts]))
    log = _log_of(lines)
    opens = [*(_opens_message(parsed, log) for parsed in lines), True]
    groups: list[Message] = [[]]
    for index, (line, _, _, is_under_time) in enumerate(lines):
        if opens[index]:
            groups.append([line])
            continue
        stamp = _STAMP.match(line.whole)
        if stamp and (_shape(stamp[0]) in log.stamp_shapes or line.whole[0] in "[(（"):
            _add_stamped(groups, line._replace(said=line.whole[stamp.end() :]), stamp[0], log)
        elif not _is_furniture(line, groups[-1], is_last=opens[index + 1]):
            seconds = line.seconds if is_under_time else None
            groups[-1].append(line._replace(said=line.whole, seconds=seconds))
    return groups[0], groups[1:]


def _opens_message(parsed: _Parsed, log: _Log) -> bool:
    """Where messages have times, a label with none is part of what somebody typed."""
    has_time = parsed.line.seconds is not None or not log.needs_time
    return parsed.line.label in log.speakers and parsed.form in log.forms and has_time


def _add_stamped(groups: list[Message], line: Line, stamp: str, log: _Log) -> None:
    """A line with a time and no speaker, which is a notice if it tells what a speaker did."""
    words = line.said.split(maxsplit=3)
    names_speaker = any(" ".join(words[:count]) in log.speakers for count in (1, 2, 3))
    is_event = bool(_EVENT.fullmatch(line.said)) and (names_speaker or not log.is_recording)
    if not log.is_recording and (moved := _COMING_OR_GOING.fullmatch(line.said)):
        is_event = is_name(moved["name"])
    if is_event or _FURNITURE.match(line.said):
        return
    # Slack and transcripts name a speaker once, and then give only times.
    goes_on = log.is_recording and not (log.is_regular and ": " in line.said[:80])
    if goes_on or _shape(stamp) not in log.stamp_shapes or len(groups) == 1:
        groups[-1].append(line)
    elif not names_speaker or is_personal(line.said) or is_terminated(line.said):
        groups.append([line._replace(label=None)])


def _shape(stamp: str) -> str:
    return re.sub(r"[\w\s]+", "", stamp)


def _is_furniture(line: Line, message: Message, is_last: bool) -> bool:
    if _FURNITURE.match(line.whole):
        return True
    if not message:
        return False
    before = message[-1]
    # A date or an aside, unless the message leads up to it.
    is_aside = line.whole[0] + line.whole[-1] == "[]" and line.whole.count("[") == 1
    is_day = is_last and _DAY.fullmatch(line.whole) is not None
    stands_apart = is_terminated(before.said) or line.number > before.number + 1
    return (is_aside or is_day) and stands_apart and bool(before.said)


def _log_of(lines: list[_Parsed]) -> _Log:
    labelled = [each for each in lines if each.line.label and not is_field(each.line.label)]
    forms = _usual_forms(labelled)
    labelled = [each for each in labelled if each.form in forms]
    stamped = [e for e in labelled if e.line.seconds is not None and not e.is_under_time]
    times = [each.is_from_zero for each in lines if each.line.seconds is not None]
    is_recording = any(times[:1])
    # A pasted list may hold more labels than there are messages, but they do not come again.
    is_timed = 2 * len(stamped) > len(labelled) or 2 * _returns(stamped) > _returns(labelled)
    needs_time = is_timed and not is_recording
    is_regular = is_timed and len(stamped) > 0.7 * len(times)
    labels = [each.line.label or "" for each in (stamped if needs_time or is_regular else labelled)]
    if is_regular:  # so a short name need not come twice
        labels += [e.line.label or "" for e in stamped if e.form is not _Form.LOOSE_HEADING]
    speakers = speakers_among(labels)
    if _Form.COLON not in forms:
        speakers |= {each.line.label or "" for each in stamped if each.form is _Form.HEADING}
    stamps = (_STAMP.match(each.line.whole) for each in stamped if is_timed)
    shapes = {_shape(stamp[0]) for stamp in stamps if stamp}
    return _Log(speakers, forms, needs_time, is_recording, is_regular, shapes)


def _usual_forms(labelled: list[_Parsed]) -> set[_Form]:
    """Among labels with colons "[Laughs]" is an aside, and under headings "Risk:" is no name."""
    counts = Counter(each.form for each in labelled)
    headings = [each for each in labelled if each.form in _HEADINGS]
    if 2 * len(headings) > len(labelled) or 2 * _returns(headings) > _returns(labelled):
        is_loose = counts[_Form.LOOSE_HEADING] >= counts[_Form.HEADING]
        return set(_HEADINGS) if is_loose else {_Form.HEADING}
    is_bracketed = 2 * counts[_Form.BRACKET] > len(labelled)
    return {_Form.COLON, _Form.BRACKET if is_bracketed else _Form.HEADING}


def _returns(labelled: list[_Parsed]) -> int:
    """How often a label comes again."""
    return len(labelled) - len({each.line.label for each in labelled})


def _with_joined_headings(texts: list[str]) -> list[str]:
    """Slack copies a name above its time, and Teams a name after it. Make each "Name  time"."""
    for found in (_names_above_times(texts), _names_after_times(texts)):
        # Slack leaves AM and PM off the time of a message that has no name.
        with_period = [heading for heading in found if heading.time[-1] in "Mm"]
        # The title of a chapter stands above a time too, but only once.
        come_again = len({heading.name for heading in found}) <= 0.75 * len(found)
        if len(with_period) < 2 and not come_again:
            continue
        for span, name, time in with_period if len(with_period) > 1 else found:
            texts[span] = [f"{name}  {time}", *[""] * (span.stop - span.start - 1)]
    return texts


def _names_above_times(texts: list[str]) -> list[_Heading]:
    written = [index for index, text in enumerate(texts) if text.strip()]
    times = {index for index in written if _TIME_ALONE.fullmatch(texts[index])}
    above = [(a, b) for a, b in pairwise(written) if b in times and _is_bare_name(texts[a])]
    # The line straight after a time is a message, unless it is known for a name.
    first_lines = {b for a, b in pairwise(written) if a in times}
    names = {texts[name] for name, _ in above if name not in first_lines}
    return [
        _Heading(slice(name, time + 1), texts[name].strip(), texts[time].strip())
        for name, time in above
        if texts[name] in names
    ]


def _names_after_times(texts: list[str]) -> list[_Heading]:
    written = [(i, _TIME_AND_NAME.fullmatch(t.strip())) for i, t in enumerate(texts) if t.strip()]
    return [
        _Heading(slice(index, index + 1), match["name"], match["time"][1:-1].strip())
        for (index, match), (_, following) in pairwise(written)
        if match and not following and _is_bare_name(match["name"])
    ]


def _is_bare_name(text: str) -> bool:
    text = text.strip()
    return len(text) <= 60 and not re.search(r"[:：]|\w\w[.!?]$|[。？！]$", text) and is_name(text)


def _parsed(texts: Sequence[str]) -> list[_Parsed]:
    """The lines that hold words. A time on a line of its own is that of the line after it."""
    written = [_parse(number, text.strip()) for number, text in enumerate(texts, 1) if text.strip()]
    lines: list[_Parsed] = []
    time = None
    for index, parsed in enumerate(written, 1):
        line = parsed.line
        if line.said or line.label:
            if time and line.seconds is None:
                line = line._replace(seconds=time.line.seconds)
                parsed = _Parsed(line, parsed.form, time.is_from_zero, is_under_time=True)
            lines.append(parsed)
            time = None
        elif _awaits_time(lines) and (index == len(written) or written[index].line.label):
            lines.append(_Parsed(Line(line.number, line.whole, line.whole)))
        else:
            time = parsed
    return lines


def _awaits_time(lines: list[_Parsed]) -> bool:
    """Whether the last message is still empty, or leads up to something."""
    said = lines[-1].line.said if lines else "."
    return not said or (said.endswith((":", " at")) and not lines[-1].is_from_zero)


def _parse(number: int, text: str) -> _Parsed:
    if _MARK.search(text, 0, HEAD_CHARS):
        has_clock = _HAS_CLOCK.search(text, 0, HEAD_CHARS)
        for form, opening in _OPENINGS if has_clock else _UNTIMED_OPENINGS:
            if match := opening.match(text, 0, HEAD_CHARS):
                parts = match.groupdict()
                label = speaker_name(parts.get("speaker") or "")
                line = Line(number, text, text[match.end() :], label, seconds_of(parts))
                return _Parsed(line, form, counts_from_zero(parts))
    return _Parsed(Line(number, text, text))
