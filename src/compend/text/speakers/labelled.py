"""Transcripts and copied chats that name their speakers in any of many ways: "Ann: text"."""

import re
from collections import Counter

from compend.attributes import cached_property
from compend.text.characters import is_terminated
from compend.text.speakers.messages import (
    OPENING_LINES,
    Line,
    Message,
    Transcript,
    is_personal,
    is_talk,
)
from compend.text.speakers.names import is_field, is_name, speakers_among
from compend.text.speakers.notices import without_notice
from compend.text.speakers.openings import LEADING_STAMP, Form, Parsed, parsed_lines
from compend.text.speakers.stamps import DAY

_HEADINGS: set[Form] = {"heading", "loose heading"}
# Patterns that few transcripts need are left as strings, to be compiled when they are used.
_STAMP = rf"(?>{LEADING_STAMP})(?=\S)"
_DAY = rf"{DAY}|[A-Z][a-z]{{2,5}}day, [A-Z][a-z]+ \d\d?(?:st|nd|rd|th)?"
# Lines that nobody said: rules, and what Teams and Slack show around messages.
_FURNITURE = re.compile(
    r"\*\*\* |--+ .* --+$|==+ .* ==+$|[-=_*]{3,}$|(?:Meeting|Chat) (?:started|ended).{0,40}[\dM]$"
    r"|.{1,60} (?:started|stopped) transcription$|\d+ repl(?:y|ies)(?:\s*Last reply .{1,40})?$"
    r"|Last reply .{1,25}(?:ago|[AP]M)(?:\s*View thread)?$|View thread$|(?::[\w+-]+:\s*\d*\s*)+$"
    r"|(?:has )?(?:joined|left) #[\w-]+(?: along with .{1,60})?\.?$|\(edited\)$"
)
_NO_PRONOUN = r"(?!(?i:i|we|you|s?he|it|they) )"
_EVENT = (
    rf"(?i){_NO_PRONOUN}.{{1,60}} (?:joined|left|entered|ended|started) (?:the|this)"
    r" (?:chat|conversation|meeting|room|channel|call|session|group)\.?"
    r"|(?:the )?(?:chat|conversation|call) (?:was |has been )?(?:transferred|ended|closed)\b.{0,40}"
    r"|.{1,40}が(?:.{1,10}[にをら])?(?:参加|退出|入室|退室)しました。?"
)
_COMING_OR_GOING = rf"{_NO_PRONOUN}(?P<name>.{{1,60}}?)(?: has)? (?:joined|left)\.?"
_LISTED = re.compile(r"[-*+•o] ")


class _Log:
    """What a transcript's lines show about it as a whole.

    It `is_recording` if its times count from zero, and `is_regular` if nearly all have names.
    """

    def __init__(self, lines: list[Parsed]) -> None:
        labelled = [each for each in lines if each.line.label and not is_field(each.line.label)]
        self._forms = _usual_forms(labelled)
        labelled = [each for each in labelled if each.form in self._forms]
        stamped = [e for e in labelled if e.line.seconds is not None and not e.is_under_time]
        times = [each.is_from_zero for each in lines if each.line.seconds is not None]
        timed = stamped if _prevail(stamped, labelled) else []
        self.is_recording = any(times[:1])
        self.is_regular = len(timed) > 0.7 * len(times)
        self._timed, self._needs_time = timed, timed and not self.is_recording
        named = timed if self._needs_time or self.is_regular else labelled
        if self.is_regular:  # so a short name need not come twice
            named = named + [each for each in timed if each.form != "loose heading"]
        self.speakers = speakers_among(each.line.label for each in named)
        if "colon" not in self._forms:
            self.speakers |= {each.line.label for each in stamped if each.form == "heading"}

    def opens_message(self, parsed: Parsed) -> bool:
        """Where messages have times, a label with none is part of what somebody typed."""
        has_time = parsed.line.seconds is not None or not self._needs_time
        return parsed.line.label in self.speakers and parsed.form in self._forms and has_time

    @cached_property
    def stamp_shapes(self) -> set[str]:
        """The punctuation of the times that open its messages."""
        stamps = (re.match(_STAMP, each.whole.said) for each in self._timed)
        return {_shape(stamp[0]) for stamp in stamps if stamp}


def is_labelled(sample: list[Line]) -> bool:
    """Whether lines are a conversation, and not prose or a form with a few colons in it."""
    opening, messages = _grouped(sample)
    named = [message for message in messages if message[0].label]
    return 2 * len(named) > len(messages) and _has_log_shape(opening, named) and is_talk(named)


def labelled_messages(lines: list[Line]) -> Transcript:
    """The messages without their notices. "System" writes those, unless it is one of two."""
    opening, messages = _grouped(lines)
    if len({message[0].label for message in messages}) > 2:
        messages = [each for each in messages if each[0].label.lower() != "system"]
    return opening, [[line.saying(without_notice(line.said)) for line in each] for each in messages]


def _has_log_shape(opening: list[Line], messages: list[Message]) -> bool:
    """A message may wrap over many lines, but few are paragraphs, fields or items of a list."""
    rest = [line for message in messages for line in message[1:]]
    paragraphs = sum(is_terminated(line.said) for message in messages for line in message[:-1])
    structured = sum(bool(line.label or _LISTED.match(line.said)) for line in rest)
    is_timed = all(message[0].seconds is not None for message in messages)
    # Under a name and a time, Teams gives each sentence a line.
    most_paragraphs = 20 if is_timed and not any(each[0].said for each in messages) else 1.5
    return (
        len(opening) <= OPENING_LINES
        and paragraphs + len(opening) / 4 <= most_paragraphs * len(messages)
        and structured <= len(messages) / (1 if is_timed else 2)
    )


def _grouped(written: list[Line]) -> Transcript:
    """The lines before anyone speaks, and those of each message."""
    lines = parsed_lines(written)
    log = _Log(lines)
    opens = [*map(log.opens_message, lines), True]
    groups: list[Message] = [[]]
    for index, (whole, line, form, _, is_under_time) in enumerate(lines):
        if opens[index]:
            groups.append([line])
            continue
        stamp = re.match(_STAMP, whole.said) if form and line.seconds is not None else None
        if stamp and (_shape(stamp[0]) in log.stamp_shapes or stamp[0][0] in "[(（"):
            timed = whole.opened(stamp.end(), stamp.groupdict(""))
            _add_stamped(groups, timed._replace(label=line.label), log)
        elif not _is_furniture(whole, groups[-1], is_last=opens[index + 1]):
            seconds = line.seconds if is_under_time else None
            groups[-1].append(whole._replace(label=line.label, seconds=seconds))
    return groups[0], groups[1:]


def _add_stamped(groups: list[Message], line: Line, log: _Log) -> None:
    """A line with a time and no speaker, which is a notice if it tells what a speaker did."""
    words = line.said.split(maxsplit=3)
    names_speaker = any(" ".join(words[:count]) in log.speakers for count in (1, 2, 3))
    is_event = bool(re.fullmatch(_EVENT, line.said)) and (names_speaker or not log.is_recording)
    if not log.is_recording and (moved := re.fullmatch(_COMING_OR_GOING, line.said)):
        is_event = is_name(moved["name"])
    if is_event or _FURNITURE.match(line.said):
        return
    # Slack and transcripts name a speaker once, and then give only times.
    goes_on = log.is_recording and not (log.is_regular and ": " in line.said[:80])
    if goes_on or _shape(line.head) not in log.stamp_shapes or len(groups) == 1:
        groups[-1].append(line)
    elif not names_speaker or is_personal(line.said) or is_terminated(line.said):
        groups.append([line._replace(label="")])


def _shape(stamp: str) -> str:
    """Only its punctuation, such as "[:]" for "[10:02]"."""
    return re.sub(r"[\w\s]+", "", stamp)


def _is_furniture(line: Line, message: Message, is_last: bool) -> bool:
    if _FURNITURE.match(line.said):
        return True
    if not message or not (before := message[-1]).said:
        return False
    # A date or an aside, unless the message leads up to it.
    is_aside = line.said[0] + line.said[-1] == "[]" and line.said.count("[") == 1
    is_day = is_last and re.fullmatch(_DAY, line.said) is not None
    return (is_aside or is_day) and (is_terminated(before.said) or line.number > before.number + 1)


def _usual_forms(labelled: list[Parsed]) -> set[Form]:
    """Among labels with colons "[Laughs]" is an aside, and under headings "Risk:" is no name."""
    counts = Counter(each.form for each in labelled)
    if _prevail([each for each in labelled if each.form in _HEADINGS], labelled):
        is_loose = counts["loose heading"] >= counts["heading"]
        return _HEADINGS if is_loose else {"heading"}
    is_bracketed = 2 * counts["bracket"] > len(labelled)
    return {"colon", "bracket" if is_bracketed else "heading"}


def _prevail(some: list[Parsed], labelled: list[Parsed]) -> bool:
    """Whether some of the labelled lines are most of them, or most of those whose label recurs.

    A pasted list may hold more labels than there are messages, but they do not come again.
    """
    return 2 * len(some) > len(labelled) or 2 * _returns(some) > _returns(labelled)


def _returns(labelled: list[Parsed]) -> int:
    """How often a label comes again."""
    return len(labelled) - len({each.line.label for each in labelled})
