"""The time and the name with which a line of a transcript may open a message."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from compend.text.speakers.messages import HEAD_CHARS, Line
from compend.text.speakers.names import LABEL, is_field, is_name, is_role, speaker_name
from compend.text.speakers.stamps import STAMP, counts_from_zero, is_time_of_day

# The forms in which a message may open:
# "time": a time and no name.
# "colon", "bracket": a name and a colon, or a name in brackets, with or without a time.
# "heading": a name and a time, set well apart, with the words on the next line.
# "loose heading": the same, but it may as well be "Lunch 12:30".
Form = Literal["time", "colon", "bracket", "heading", "loose heading"]
_BRACKETED = rf"[\[(（] ?{STAMP} ?[\])）]"
_COLON = r"\*{0,2}\s?(?::\*{0,2}(?:\s+|$)|：\s*|(?<=[^\x00-\x7f]):|:(?=[^\W\d_]))"
LEADING_STAMP = rf"[\[(（]?{STAMP}[\])）]?(?: -|:)?\s*"
_ENCLOSED = rf"[<\[【]{LABEL}[>\]】]"
_ANY_NAME = r"(?P<speaker>[^:：\t]{1,80}?)"
# How a message may open. The first that fits counts.
_OPENINGS: list[tuple[Form, str]] = [
    ("time", rf"{LEADING_STAMP}$"),
    ("bracket", rf"{LEADING_STAMP}{_ENCLOSED}[:：]?\s*(?=\S)"),
    ("colon", rf"{LEADING_STAMP}\*{{0,2}}{LABEL}(?:{_COLON}|\t)"),
    ("bracket", rf"{_ENCLOSED} ?{LEADING_STAMP}"),  # Zoom's saved captions
    ("bracket", rf"{_ENCLOSED}(?![(\[])[:：]?\s*(?=\S)"),
    ("colon", rf"\*{{0,2}}{LABEL}\*{{0,2}} ?{_BRACKETED}{_COLON}"),
    ("heading", rf"\*{{0,2}}{_ANY_NAME}\*{{0,2}},?\s{{0,9}}{_BRACKETED}$"),
    ("heading", rf"{_ANY_NAME}(?:\s{{2,}}|\t| — ){STAMP}$"),  # Otter, Teams, Slack, Discord
    ("loose heading", rf"{_ANY_NAME}(?:,| [-–])?\s{STAMP}$"),
    ("colon", rf"\*{{0,2}}{LABEL}{_COLON}{_BRACKETED}\s*"),
    ("colon", rf"\*{{0,2}}{LABEL}{_COLON}"),
    ("time", LEADING_STAMP),
]
_HAS_CLOCK = re.compile(r":\d\d")
_MARK = re.compile(r"[:：]|^[<\[【]")
# The end of a sentence, where what follows may be a label.
_TURN_BREAK = re.compile(
    r"(?:[.!?][\"”)]? +|[。！？] *)(?=(?i:(dr|mr?s?|prof)\. )?[^.!?。！？:：]{1,60}+[:：](?!//))"
)


class Parsed(NamedTuple):
    """A `whole` line as it was written, and the `line` that it is if it opens a message."""

    whole: Line
    line: Line
    form: Form | None = None
    # Whether its time is a place in a recording, and whether it stood on the line above.
    is_from_zero: bool = False
    is_under_time: bool = False


def parsed_lines(written: list[Line]) -> list[Parsed]:
    """One line for each possible opening, with the name and time that belong to it."""
    return _with_times_above(_with_headings(_cut_into_turns([_parse(line) for line in written])))


def _cut_into_turns(lines: list[Parsed]) -> list[Parsed]:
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


def _inner_labels(parsed: Parsed) -> Iterator[tuple[int, str]]:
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


def _with_headings(lines: list[Parsed]) -> list[Parsed]:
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


def _names_among(beside_times: dict[int, str], lines: list[Parsed]) -> dict[int, str]:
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


def _with_times_above(written: list[Parsed]) -> list[Parsed]:
    """The lines that hold words. A time on a line of its own is that of the line after it."""
    lines: list[Parsed] = []
    time = None
    for index, parsed in enumerate(written, 1):
        whole, line, form, _, _ = parsed
        if line.said or line.label:
            if time and line.seconds is None:
                line = line._replace(seconds=time.line.seconds)
                parsed = Parsed(whole, line, form, time.is_from_zero, is_under_time=True)
            lines.append(parsed)
            time = None
        elif _awaits_time(lines) and (index == len(written) or written[index].line.label):
            lines.append(Parsed(whole, whole))
        else:
            time = parsed
    return lines


def _awaits_time(lines: list[Parsed]) -> bool:
    """Whether a bare time would be the last message's words, as after "We meet at"."""
    said = lines[-1].line.said if lines else "."
    return not said or (said.endswith((":", " at")) and not lines[-1].is_from_zero)


def _parse(line: Line) -> Parsed:
    if _MARK.search(line.said, 0, HEAD_CHARS):
        for form, opening in _openings(bool(_HAS_CLOCK.search(line.said, 0, HEAD_CHARS))):
            if match := opening.match(line.said, 0, HEAD_CHARS):
                groups = match.groupdict("")
                from_zero = counts_from_zero(groups.get("clock", "")) and not is_time_of_day(groups)
                return Parsed(line, line.opened(match.end(), groups), form, from_zero)
    return Parsed(line, line)


@cache
def _openings(has_clock: bool) -> list[tuple[Form, re.Pattern[str]]]:
    """The patterns with times are slow to compile and to try, and many transcripts need none."""
    return [(form, re.compile(each)) for form, each in _OPENINGS if has_clock or STAMP not in each]
