"""The lines of a transcript, sorted into messages, and whether those are people talking."""

import re
from itertools import groupby, islice
from typing import NamedTuple

from compend.text.characters import is_terminated
from compend.text.speakers import Spans
from compend.text.speakers.names import is_role, speaker_name
from compend.text.speakers.stamps import are_round, seconds_of

# How far into a line its time and its speaker's name may reach.
HEAD_CHARS = 200
# How many lines of title and details may stand above the first message.
OPENING_LINES = 25
_SAMPLE_LINES = 400

_PERSONAL = re.compile(
    r"[?？؟]|(?i:\b(i|me|my|we|your?|thanks|hi|hello|yes|yeah|ok|okay|sure|please|sorry)\b(?![./]\w))"
    r"|です|ます|ました|ません|ください|[よねな][。！]?$"
)


class Line(NamedTuple):
    """A line of a transcript, whose `head` is its indentation, time and label.

    The rest runs from `start` to `end` in the text, and `said` is that rest less any notice.
    """

    number: int
    head: str
    said: str
    start: int
    end: int
    label: str = ""
    seconds: float | None = None

    def opened(self, size: int, groups: dict[str, str]) -> "Line":
        """The line with `size` more characters in its head, which hold these matched groups."""
        head, said = self.head + self.said[:size], self.said[size:].lstrip()
        label = speaker_name(groups.get("speaker", ""))
        seconds = seconds_of(groups) if "clock" in groups else None
        return Line(self.number, head, said, self.end - len(said), self.end, label, seconds)

    def saying(self, said: str) -> "Line":
        return self if said == self.said else self._replace(said=said)


# A message's first line holds its speaker as `label`.
Message = list[Line]
# The lines before anyone speaks, and the messages.
Transcript = tuple[list[Line], list[Message]]


def written_lines(text: str) -> list[Line]:
    """The lines that are not blank, with plain spaces where phones put no-break ones."""
    lines, start = [], 0
    for number, line in enumerate(text.replace("\xa0", " ").replace("\u202f", " ").split("\n"), 1):
        if said := line.strip():
            at = line.index(said[0])
            lines.append(Line(number, line[:at], said, start + at, start + at + len(said)))
        start += len(line) + 1
    return lines


def sample_of(text: str) -> list[Line]:
    """Enough of a text to tell its layout by."""
    written = (line[0][:1000] for line in re.finditer(r".+", text) if not line[0].isspace())
    return written_lines("\n".join(islice(written, _SAMPLE_LINES)))


def spans_of(text: str, opening: list[Line], messages: list[Message]) -> Spans:
    """Where the opening is, and the words of each message. Only a label or a notice ends a span."""
    spans: Spans = [(0, opening[-1].end, None)] if opening else []
    for message in messages:
        for line in message:
            if not line.said:
                continue
            at = text.find(line.said, line.start, line.end)
            # Words that had to be rewritten are not found, and span all the rest of their line.
            start, end = (line.start, line.end) if at < 0 else (at, at + len(line.said))
            if spans and not text[spans[-1][1] : start].strip():
                start = spans.pop()[0]
            spans.append((start, end, message[0].label or None))
    return spans


def is_personal(words: str) -> bool:
    return _PERSONAL.search(words) is not None


def is_talk(messages: list[Message]) -> bool:
    """Whether people take turns and address each other."""
    voices = [speaker for speaker, _ in groupby(message[0].label for message in messages)]
    said = [" ".join(line.said for line in message).strip() for message in messages]
    personal = sum(map(is_personal, said)) / len(said)
    finished = sum(map(is_terminated, said)) / len(said)
    is_timed = len(messages) > 1 and all(message[0].seconds is not None for message in messages)
    has_roles = sum(map(is_role, set(voices))) > max(1, len(set(voices)) / 2)
    # In a timetable, no name comes twice.
    is_pair = len(messages) == 2 and not are_round([each[0].seconds or 0 for each in messages])
    if has_roles or (is_timed and (is_pair or len(set(voices)) < len(messages))):
        return personal > 0 or finished > 0.5
    if is_timed and personal > 0.25:
        return True
    numbers = [line.number for message in messages for line in message]
    one_line_each = len(set(numbers)) == len(numbers) == len(messages)
    if len(set(voices)) == len(voices):
        # Nobody speaks twice, as in a glossary, so it takes more to be sure.
        return len(voices) > 1 and one_line_each and personal > 0.5
    return personal >= 0.25 or (one_line_each and finished > 0.6)
