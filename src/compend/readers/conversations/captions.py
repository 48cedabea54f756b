"""WebVTT, SubRip and SubViewer captions."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, takewhile

from compend.document import Document, Turn
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import single_spaced
from compend.readers.conversations.turns import Phrase, opening_turns, turns_of
from compend.readers.grouping import chained
from compend.readers.source import Source
from compend.text.characters import is_terminated
from compend.text.speakers.messages import Line, written_lines
from compend.text.speakers.names import LABEL, is_field, is_name, is_role, speakers_among
from compend.text.speakers.stamps import clock_seconds

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Readings above Japanese words, tags, and the position codes that SubRip files borrow.
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
_TIME = r"(?:\d{1,4}:)?[0-5]?\d:[0-5]?\d(?:[.,]\d{1,6})?"
_TIMES = re.compile(rf"({_TIME})(?:[ \t]*-->[ \t]*|,(?=\d+:))({_TIME})(?!\S)")
_LIKE_TIMES = re.compile(r"\d+:\S{0,20} *--?>")
_NOT_SHOWN = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
# Teams alone does not pad its minutes.
_TEAMS_TIMES = re.compile(r"(?m)^\d:\d:\d\d?\.\d+ --> ")
_HEADING_LINES = 8
_NEXT_VOICE = re.compile(r" (?=>> )")
_NEW_VOICE = re.compile(r"^(?:>>+|[-–](?![\d-]))\s*")
_LABELLED = re.compile(rf"(?:[\[(][^\[\]()]{{1,40}}[\])] )?\[?{LABEL}\]?(?::(?: |$)|：)")


def read_captions(source: Source) -> Iterator[Document]:
    limits.LINES.check(source.text.count("\n"))
    yield Document(id=source.name, turns=caption_turns(source.text))


def are_captions(sample: list[Line]) -> bool:
    """Whether lines of text are captions under a heading, and not prose that quotes some."""
    timed = [index for index, line in enumerate(sample) if _TIMES.fullmatch(line.said)]
    return len(timed) > 1 and timed[0] <= _HEADING_LINES and len(sample) <= 6 * len(timed)


def caption_turns(text: str) -> list[Turn]:
    lines, is_vtt = written_lines(text), text.lstrip().startswith("WEBVTT")
    captions = _captions(lines, is_vtt)
    if lines and not captions and not is_vtt:
        raise InputError(
            "has no captions with times. To read it as it is, pass --input-format text."
        )
    above = takewhile(lambda line: not is_vtt and not _TIMES.match(line.said), lines)
    opening = opening_turns([line for line in above if not line.said.isdigit()])
    return opening + turns_of_captions(captions, bool(_TEAMS_TIMES.search(text)))


def turns_of_captions(captions: Iterable[Phrase], is_from_teams: bool = False) -> list[Turn]:
    """Captions from any layout, each with its line breaks, markup and labels still in its text."""
    shown = _unrolled(_with_name_lines([list(_lines(each)) for each in captions], is_from_teams))
    return turns_of(_by_caption(_with_labelled_speakers(list(chain.from_iterable(shown)))))


def _captions(lines: list[Line], is_vtt: bool) -> list[Phrase]:
    """Unlike a player, this loses no words to a slip in the layout."""
    blocks: list[tuple[float, float, list[str]]] = []
    previous, is_comment = 0, False
    for line, after in pairwise([*lines, *lines[-1:]]):
        stands_apart, previous = line.number > previous + 1, line.number
        if times := _TIMES.match(line.said):
            blocks.append((clock_seconds(times[1]), clock_seconds(times[2]), []))
            is_comment = False
        elif _LIKE_TIMES.match(line.said):
            raise InputError(
                f"line {line.number}: the times {line.said[:60]!r} are malformed. Correct them."
            )
        elif blocks:
            is_comment = bool(_NOT_SHOWN.match(line.said)) if stands_apart else is_comment
            # A caption's number or name stands above its times. Two of these three signs tell it.
            is_number = line.said.isdigit() and not is_vtt
            signs = is_number + stands_apart + (after.number == line.number + 1)
            if not is_comment and not (signs > 1 and _TIMES.match(after.said)):
                blocks[-1][2].append(line.said)
    return [Phrase("\n".join(said), None, start, end) for start, end, said in blocks]


def _lines(caption: Phrase) -> Iterator[Phrase]:
    """A caption's lines without their markup, cut again wherever the voice changes."""
    speaker = caption.speaker
    for line in caption.text.split("\n"):
        for index, part in enumerate(_VOICE.split(line)):
            if index % 2:
                speaker = single_spaced(html.unescape(part)) or None
            elif text := single_spaced(html.unescape(_MARKUP.sub("", part))):
                for marked in _NEXT_VOICE.split(text):
                    said = _NEW_VOICE.sub("", marked)
                    new_voice = said != marked and not speaker
                    yield Phrase(said, speaker, caption.start, caption.end, new_voice)


def _with_name_lines(captions: list[list[Phrase]], is_from_teams: bool) -> list[list[Phrase]]:
    """Older Teams transcripts open each caption with a line that is only the speaker's name."""
    if any(lines[0].speaker for lines in captions if lines):
        return captions
    names = [lines[0].text for lines in captions if len(lines) > 1]
    if not is_from_teams and not (len(names) >= 0.75 * len(captions) and _are_names(names)):
        return captions
    known = set(names)
    return [
        [line._replace(speaker=lines[0].text, new_voice=False) for line in lines[1:]]
        if lines and lines[0].text in known
        else lines
        for lines in captions
    ]


def _are_names(lines: list[str]) -> bool:
    distinct = set(lines)
    names = [line for line in distinct if is_name(line) and not is_terminated(line)]
    if len(names) == len(distinct) and all(name.istitle() for name in names):
        return len(distinct) < len(lines)
    return 2 * len(names) > len(distinct) and len(distinct) <= 0.75 * len(lines)


def _unrolled(captions: list[list[Phrase]]) -> list[list[Phrase]]:
    """Rolling captions show each line again above the next one. Keep its first showing."""
    captions = [lines for lines in captions if lines]
    pairs = [(_repeated(before, after), after) for before, after in pairwise(captions)]
    # Elsewhere, a caption that is the same as the last was really said twice.
    if not any(0 < count < len(lines) for count, lines in pairs):
        return captions
    return captions[:1] + [lines[count:] for count, lines in pairs]


def _repeated(before: list[Phrase], after: list[Phrase]) -> int:
    """How many of a caption's first lines, at most three, ended the one before."""
    for count in range(min(len(before), len(after), 3), 0, -1):
        if [line[:2] for line in before[-count:]] == [line[:2] for line in after[:count]]:
            return count
    return 0


def _with_labelled_speakers(lines: list[Phrase]) -> list[Phrase]:
    """Zoom writes "Name: " in every phrase; subtitles write it only when the speaker changes."""
    if any(line.speaker for line in lines):
        return lines
    matches = [_LABELLED.match(line.text) for line in lines]
    labels = [match["speaker"] for match in matches if match]
    speakers = speakers_among(labels)
    caption_count = len({line.start for line in lines})
    if len(labels) >= max(2, 0.9 * caption_count) and not all(map(is_field, labels)):
        # Where every caption has a label, it may be any name that people give themselves.
        speakers = set(labels)
    elif 2 * len(labels) <= caption_count:
        # Where labels are rare, "Remember: " is more likely speech than a name.
        counts = Counter(labels)
        sure = {s for s in speakers if s.isupper() or is_role(s) or counts[s] > 1}
        # Unless others are named in the same way, and this one only speaks once.
        speakers = speakers if any(not s.isupper() for s in sure) else sure
    speaker = None
    named = []
    for line, match in zip(lines, matches, strict=True):
        if match and match["speaker"] in speakers:
            speaker = match["speaker"]
            line = line._replace(text=line.text[match.end() :], new_voice=False)
        elif line.new_voice:
            speaker = None
        named.append(line._replace(speaker=speaker))
    return named


def _by_caption(lines: list[Phrase]) -> list[Phrase]:
    """The lines that one voice says in one caption, together."""
    groups = chained(lines, lambda group, line: not line.new_voice and line[1:4] == group[0][1:4])
    return [group[0]._replace(text="\n".join(line.text for line in group)) for group in groups]
