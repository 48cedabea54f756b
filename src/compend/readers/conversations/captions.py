"""WebVTT, SubRip and SubViewer captions."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from compend.document import Document, Turn
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import single_spaced
from compend.readers.conversations.messages import Line, opening_turns
from compend.readers.conversations.speakers import LABEL, is_field, is_name, is_role, speakers_among
from compend.readers.conversations.turns import Cue, turns_of
from compend.readers.source import Source
from compend.text.characters import is_terminated

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Readings above Japanese words, tags, and the position codes that SubRip files borrow.
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
_TIME = r"(?:\d{1,4}:)?[0-5]?\d:[0-5]?\d(?:[.,]\d{1,6})?"
_TIMES = re.compile(rf"[ \t]*({_TIME})(?:[ \t]*-->[ \t]*|,(?=\d+:))({_TIME})(?!\S)")
_LIKE_TIMES = re.compile(r"[ \t]*\d+:\S{0,20} *--?>")
_NOT_SHOWN = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
# Teams alone does not pad its minutes.
_TEAMS_TIMES = re.compile(r"\d:\d:\d\d?\.\d+ --> ")
_HEADING_LINES = 8
_NEXT_VOICE = re.compile(r" (?=>> )")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?![\d-]))\s*")
_LABELLED = re.compile(rf"(?:[\[(][^\[\]()]{{1,40}}[\])] )?\[?{LABEL}\]?(?::(?: |$)|：)")


def read_captions(source: Source) -> Iterator[Document]:
    limits.LINES.check(source.text.count("\n"))
    yield Document(id=source.name, turns=caption_turns(source.text.split("\n")))


def are_captions(lines: Sequence[str]) -> bool:
    """Whether lines of text are captions under a heading, and not prose that quotes some."""
    written = [line for line in lines if line.strip()]
    timed = [index for index, line in enumerate(written) if _TIMES.fullmatch(line.rstrip())]
    return len(timed) > 1 and timed[0] <= _HEADING_LINES and len(written) <= 6 * len(timed)


def caption_turns(lines: Sequence[str]) -> list[Turn]:
    """What stands above the first caption is a heading and details, unless it is prose."""
    above = enumerate(takewhile(lambda line: not _TIMES.match(line), lines), 1)
    opening = [Line(number, line, line) for number, line in above if re.search(r"[^\d\s]", line)]
    turns = _turns(_parsed(lines), is_from_teams=any(map(_TEAMS_TIMES.match, lines)))
    return turns if _is_vtt(lines) else opening_turns(opening) + turns


def turns_of_captions(captions: Iterable[Cue]) -> list[Turn]:
    """Captions from any layout, each with its line breaks, markup and labels still in its text."""
    return _turns([list(_voiced(caption)) for caption in captions])


def _turns(captions: list[list[Cue]], is_from_teams: bool = False) -> list[Turn]:
    captions = _unrolled(_with_name_lines(captions, is_from_teams))
    return turns_of(_by_caption(_with_labelled_speakers(_lines(captions))))


def _is_vtt(lines: Sequence[str]) -> bool:
    return next(filter(None, map(str.strip, lines)), "").startswith("WEBVTT")


def _parsed(lines: Sequence[str]) -> list[list[Cue]]:
    """Each caption as its lines. Unlike a player, this loses no words to a slip in the layout."""
    is_vtt = _is_vtt(lines)
    timed = []
    for index, line in enumerate(lines):
        if times := _TIMES.match(line):
            timed.append((index, _seconds(times[1]), _seconds(times[2])))
        elif _LIKE_TIMES.match(line):
            raise InputError(
                f"line {index + 1}: the times {line[:60]!r} are malformed. Correct them."
            )
    if not timed and not is_vtt and any(map(str.strip, lines)):
        raise InputError(
            "has no captions with times. To read it as it is, pass --input-format text."
        )
    captions = []
    for (index, start, end), (following, _, _) in pairwise([*timed, (len(lines), 0, 0)]):
        block = list(lines[index + 1 : following])
        shown = _shown(_without_next_id(block, is_vtt) if following < len(lines) else block)
        captions.append(list(_voiced(Cue("\n".join(shown), None, start, end))))
    return captions


def _without_next_id(block: list[str], is_vtt: bool) -> list[str]:
    """The lines between two lines of times end with the second caption's number or name."""
    written = [index for index, line in enumerate(block) if line.strip()]
    if not written:
        return block
    last = written[-1]
    stands_alone = last > 0 and not block[last - 1].strip()
    touches_times = last == len(block) - 1
    if block[last].strip().isdigit() and not is_vtt:
        return block[:last] if stands_alone or touches_times else block
    return (
        block[:last]
        if stands_alone and touches_times and (len(written) > 1 or not block[0])
        else block
    )


def _shown(block: list[str]) -> Iterator[str]:
    """The lines that are not in a comment or a style sheet."""
    is_hidden = False
    for before, line in pairwise(["times", *block]):
        if not before:
            is_hidden = _NOT_SHOWN.match(line) is not None
        if not is_hidden:
            yield line


def _seconds(timestamp: str) -> float:
    fields = reversed(timestamp.replace(",", ".").split(":"))
    return round(sum(float(field) * 60**power for power, field in enumerate(fields)), 3)


def _voiced(caption: Cue) -> Iterator[Cue]:
    speaker = caption.speaker
    for line in caption.text.split("\n"):
        for index, part in enumerate(_VOICE.split(line)):
            if index % 2:
                speaker = single_spaced(html.unescape(part)) or None
            elif text := single_spaced(html.unescape(_MARKUP.sub("", part))):
                for said in _NEXT_VOICE.split(text):
                    yield Cue(said, speaker, caption.start, caption.end)


def _with_name_lines(captions: list[list[Cue]], is_from_teams: bool) -> list[list[Cue]]:
    """Older Teams transcripts open each caption with a line that is only the speaker's name."""
    if any(lines[0].speaker for lines in captions if lines):
        return captions
    names = [lines[0].text for lines in captions if len(lines) > 1]
    if not is_from_teams and not (len(names) >= 0.75 * len(captions) and _are_names(names)):
        return captions
    known = set(names)
    return [
        [line._replace(speaker=lines[0].text) for line in lines[1:]]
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


def _unrolled(captions: list[list[Cue]]) -> list[list[Cue]]:
    """Rolling captions show each line again above the next one. Keep its first showing."""
    captions = [lines for lines in captions if lines]
    repeats = [_repeated(before, after) for before, after in pairwise(captions)]
    pairs = list(zip(repeats, captions[1:], strict=True))
    # Elsewhere, a caption that is the same as the last was really said twice.
    if not any(0 < count < len(lines) for count, lines in pairs):
        return captions
    return captions[:1] + [lines[count:] for count, lines in pairs]


def _repeated(before: list[Cue], after: list[Cue]) -> int:
    """How many of a caption's first lines, at most three, ended the one before."""
    for count in range(min(len(before), len(after), 3), 0, -1):
        if [line[:2] for line in before[-count:]] == [line[:2] for line in after[:count]]:
            return count
    return 0


def _lines(captions: list[list[Cue]]) -> list[Cue]:
    lines = [line for caption in captions for line in caption]
    marks = [_NEW_VOICE.match(line.text) for line in lines]
    return [
        line._replace(text=line.text[mark.end() :], new_voice=line.speaker is None)
        if mark
        else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def _with_labelled_speakers(lines: list[Cue]) -> list[Cue]:
    """Zoom writes "Name: " in every cue; subtitles write it only when the speaker changes."""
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


def _by_caption(lines: list[Cue]) -> list[Cue]:
    """The lines that one voice says in one caption, together."""
    cues: list[tuple[Cue, list[str]]] = []
    for line in lines:
        if cues and not line.new_voice and line[1:4] == cues[-1][0][1:4]:
            cues[-1][1].append(line.text)
        else:
            cues.append((line, [line.text]))
    return [cue._replace(text="\n".join(pieces)) for cue, pieces in cues]
