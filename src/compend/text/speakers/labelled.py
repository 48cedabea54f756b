"""Transcripts and copied chats that name their speakers in any of many ways: "Ann: text"."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from compend.text.characters import is_terminated
from compend.text.speakers.messages import (
    HEAD_CHARS,
    OPENING_LINES,
    Line,
    Message,
    Transcript,
    is_personal,
    is_talk,
)
from compend.text.speakers.names import (
    LABEL,
    is_field,
    is_name,
    is_role,
    speaker_name,
    speakers_among,
)
from compend.text.speakers.notices import without_notice
from compend.text.speakers.stamps import DAY, STAMP, counts_from_zero, is_time_of_day

# The forms in which a message may open:
# "time": a time and no name.
# "colon", "bracket": a name and a colon, or a name in brackets, with or without a time.
# "heading": a name and a time, set well apart, with the words on the next line.
# "loose heading": the same, but it may as well be "Lunch 12:30".
_Form = Literal["time", "colon", "bracket", "heading", "loose heading"]

# Patterns that few transcripts need are left as strings, to be compiled when they are used.
_BRACKETED = rf"[\[(（] ?{STAMP} ?[\])）]"
_COLON = r"\*{0,2}\s?(?::\*{0,2}(?:\s+|$)|：\s*|(?<=[^\x00-\x7f]):|:(?=[^\W\d_]))"
_LEADING_STAMP = rf"[\[(（]?{STAMP}[\])）]?(?: -|:)?\s*"
_ENCLOSED = rf"[<\[【]{LABEL}[>\]】]"
_ANY_NAME = r"(?P<speaker>[^:：\t]{1,80}?)"
# How a message may open. The first that fits counts.
_OPENINGS: list[tuple[_Form, str]] = [
    ("time", rf"{_LEADING_STAMP}$"),
    ("bracket", rf"{_LEADING_STAMP}{_ENCLOSED}[:：]?\s*(?=\S)"),
    ("colon", rf"{_LEADING_STAMP}\*{{0,2}}{LABEL}(?:{_COLON}|\t)"),
    ("bracket", rf"{_ENCLOSED} ?{_LEADING_STAMP}"),  # Zoom's saved captions
    ("bracket", rf"{_ENCLOSED}(?![(\[])[:：]?\s*(?=\S)"),
    ("colon", rf"\*{{0,2}}{LABEL}\*{{0,2}} ?{_BRACKETED}{_COLON}"),
    ("heading", rf"\*{{0,2}}{_ANY_NAME}\*{{0,2}},?\s{{0,9}}{_BRACKETED}$"),
    ("heading", rf"{_ANY_NAME}(?:\s{{2,}}|\t| — ){STAMP}$"),  # Otter, Teams, Slack, Discord
    ("loose heading", rf"{_ANY_NAME}(?:,| [-–])?\s{STAMP}$"),
    ("colon", rf"\*{{0,2}}{LABEL}{_COLON}{_BRACKETED}\s*"),
    ("colon", rf"\*{{0,2}}{LABEL}{_COLON}"),
    ("time", _LEADING_STAMP),
]
_HAS_CLOCK = re.compile(r":\d\d")
_HEADINGS: set[_Form] = {"heading", "loose heading"}
_STAMP = rf"(?>{_LEADING_STAMP})(?=\S)"
_MARK = re.compile(r"[:：]|^[<\[【]")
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
# The end of a sentence, where what follows may be a label.
_TURN_BREAK = re.compile(
    r"(?:[.!?][\"”)]? +|[。！？] *)(?=(?i:(dr|mr?s?|prof)\. )?[^.!?。！？:：]{1,60}+[:：](?!//))"
)
_LISTED = re.compile(r"[-*+•o] ")


class _Parsed(NamedTuple):
    """A `whole` line as it was written, and the `line` that it is if it opens a message."""

    whole: Line
    line: Line
    form: _Form | None = None
    # Whether its time is a place in a recording, and whether it stood on the line above.
    is_from_zero: bool = False
    is_under_time: bool = False


class _Log:
    """What a transcript's lines show about it as a whole.

    It `is_recording` if its times count from zero, and `is_regular` if nearly all have names.
    """

    def __init__(self, lines: list[_Parsed]) -> None:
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

    def opens_message(self, parsed: _Parsed) -> bool:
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
    lines = _with_times_above(_with_headings(_cut_into_turns([_parse(line) for line in written])))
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


def _usual_forms(labelled: list[_Parsed]) -> set[_Form]:
    """Among labels with colons "[Laughs]" is an aside, and under headings "Risk:" is no name."""
    counts = Counter(each.form for each in labelled)
    if _prevail([each for each in labelled if each.form in _HEADINGS], labelled):
        is_loose = counts["loose heading"] >= counts["heading"]
        return _HEADINGS if is_loose else {"heading"}
    is_bracketed = 2 * counts["bracket"] > len(labelled)
    return {"colon", "bracket" if is_bracketed else "heading"}


def _prevail(some: list[_Parsed], labelled: list[_Parsed]) -> bool:
    """Whether some of the labelled lines are most of them, or most of those whose label recurs.

    A pasted list may hold more labels than there are messages, but they do not come again.
    """
    return 2 * len(some) > len(labelled) or 2 * _returns(some) > _returns(labelled)


def _returns(labelled: list[_Parsed]) -> int:
    """How often a label comes again."""
    return len(labelled) - len({each.line.label for each in labelled})


def _cut_into_turns(lines: list[_Parsed]) -> list[_Parsed]:
    """Give each turn a line, in a text that runs them together: "Ann: Hello. Bo: Hi. Ann: ..."."""
    if not any(":" in each.line.said or "：" in each.line.said for each in lines):
        return lines
    inner = [list(_inner_labels(each)) for each in lines]
    first = [each.line.label for each in lines if each.line.label]
    later = [label for labels in inner for _, label in labels]
    uses = Counter(first + later)
    # A label that comes only once, in mid-line, is a speaker only if there would else be just one.
    speakers = {label for label in uses if uses[label] > 1 or is_role(label)}
    speakers = set(uses) if len(speakers) == 1 else speakers
    # Where turns mostly have their own lines, a label in mid-line is part of what was said.
    if 2 * sum(label in speakers for label in later) < max(1, len(first)):
        return lines
    turns = []
    for (whole, *_), labels in zip(lines, inner, strict=True):
        cuts = [0, *(at for at, label in labels if label in speakers), len(whole.said)]
        turns += [_parse(_part(whole, start, end)) for start, end in pairwise(cuts)]
    return turns


def _inner_labels(parsed: _Parsed) -> Iterator[tuple[int, str]]:
    """Each name and colon that follows a sentence in a line, with where it starts."""
    whole, line = parsed.whole, parsed.line
    # The stops in "Sgt. Lee:" and in "9:01 a.m." end no sentence, so a head is passed over.
    has_head = line.seconds is not None or (line.label and is_name(line.label))
    at = len(line.head) - len(whole.head) if has_head else 0
    while stop := _TURN_BREAK.search(whole.said, at):
        at = stop.end()
        inner = _parse(_part(whole, at, at + HEAD_CHARS)).line
        if inner.label and is_name(inner.label) and not is_field(inner.label):
            yield at, inner.label
            at += len(inner.head)


def _part(line: Line, start: int, end: int) -> Line:
    said = line.said[start:end].rstrip()
    return Line(line.number, "", said, line.start + start, line.start + start + len(said))


def _with_headings(lines: list[_Parsed]) -> list[_Parsed]:
    """Slack copies a name above its time, and Teams a name after it. Either is a heading."""
    times = {i: each.line.said for i, each in enumerate(lines) if each.form == "time"}
    above = {i: lines[i - 1].whole.said for i in times if i and not times[i]}
    # The line straight after a time is a message, unless it is known for a name.
    known = {name for i, name in above.items() if times.get(i - 2) != ""}
    above = {i: name for i, name in above.items() if name in known}
    after = {i: name for i, name in times.items() if i + 1 not in times and i + 1 < len(lines)}
    after = {i: name for i, name in after.items() if lines[i].whole.said[0] in "[(（"}
    above, after = _names_among(above, lines), _names_among(after, lines)
    for i, name in (above | after).items():
        heading = lines[i].line._replace(said="", label=speaker_name(name))
        lines[i] = lines[i]._replace(line=heading, form="heading")
    return [each for i, each in enumerate(lines) if i + 1 not in above]


def _names_among(beside_times: dict[int, str], lines: list[_Parsed]) -> dict[int, str]:
    """Which of the texts beside times, each under the index of its time, are speakers' names."""
    names = {i: text for i, text in beside_times.items() if _is_bare_name(text)}
    # Slack leaves AM and PM off the time of a message that has no name.
    with_period = {i: names[i] for i in names if re.search(r"[Mm]\W*$", lines[i].line.head)}
    if len(with_period) > 1:
        return with_period
    # The title of a chapter stands above a time too, but only once.
    return names if len(set(names.values())) <= 0.75 * len(names) else {}


def _is_bare_name(text: str) -> bool:
    is_bare = len(text) <= 60 and not re.search(r"[:：]|\w\w[.!?]$|[。？！]$", text)
    return is_bare and is_name(text) and not is_field(text)


def _with_times_above(written: list[_Parsed]) -> list[_Parsed]:
    """The lines that hold words. A time on a line of its own is that of the line after it."""
    lines: list[_Parsed] = []
    time = None
    for index, parsed in enumerate(written, 1):
        whole, line, form, _, _ = parsed
        if line.said or line.label:
            if time and line.seconds is None:
                line = line._replace(seconds=time.line.seconds)
                parsed = _Parsed(whole, line, form, time.is_from_zero, is_under_time=True)
            lines.append(parsed)
            time = None
        elif _awaits_time(lines) and (index == len(written) or written[index].line.label):
            lines.append(_Parsed(whole, whole))
        else:
            time = parsed
    return lines


def _awaits_time(lines: list[_Parsed]) -> bool:
    """Whether a bare time would be the last message's words, as after "We meet at"."""
    said = lines[-1].line.said if lines else "."
    return not said or (said.endswith((":", " at")) and not lines[-1].is_from_zero)


def _parse(line: Line) -> _Parsed:
    if _MARK.search(line.said, 0, HEAD_CHARS):
        for form, opening in _openings(bool(_HAS_CLOCK.search(line.said, 0, HEAD_CHARS))):
            if match := opening.match(line.said, 0, HEAD_CHARS):
                groups = match.groupdict("")
                from_zero = counts_from_zero(groups.get("clock", "")) and not is_time_of_day(groups)
                return _Parsed(line, line.opened(match.end(), groups), form, from_zero)
    return _Parsed(line, line)


@cache
def _openings(has_clock: bool) -> list[tuple[_Form, re.Pattern[str]]]:
    """The patterns with times are slow to compile and to try, and many transcripts need none."""
    return [(form, re.compile(each)) for form, each in _OPENINGS if has_clock or STAMP not in each]
