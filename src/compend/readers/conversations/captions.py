"""WebVTT and SubRip captions."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import space_between, tidy
from compend.readers.conversations.speakers import LABEL, is_role, speakers_among
from compend.readers.conversations.turns import Cue, turns_of
from compend.readers.source import Source

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]([^<>]*)>")
# Readings above Japanese words, tags, and the position codes that SubRip files borrow.
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|^[(（][^()（）]*[)）]$|[♪♫]")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?![\d-]))\s*")
_LABELLED = re.compile(rf"\[?{LABEL}\]?(?::(?: |$)|：)")


def read_captions(source: Source) -> Iterator[Document]:
    cues = [
        cue._replace(text=tidy(_SOUND.sub(" ", cue.text)))
        for cue in _with_labelled_speakers(_lines(_unrolled(_parsed(source.text))))
    ]
    yield Document(id=source.name, turns=turns_of(_by_caption(cues)))


def _parsed(text: str) -> list[list[Cue]]:
    """Each caption as its lines."""
    import webvtt

    limits.LINES.check(text.count("\n"))
    _check_times(text)
    if not (text := text.lstrip()):
        return []
    is_vtt = text.startswith("WEBVTT")
    try:
        file = webvtt.from_buffer(io.StringIO(text), format="vtt" if is_vtt else "srt")
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError):
        raise InputError(
            "is neither WebVTT, which opens with WEBVTT, nor SRT, which opens with a number "
            "and then times. To read it as it is, pass --format text."
        ) from None
    return [
        list(_voiced(caption.lines, _seconds(caption.start), _seconds(caption.end)))
        for caption in file.captions
    ]


def _check_times(text: str) -> None:
    """The parser, like a video player, would pass over a cue whose times are malformed."""
    point = r"\." if text.lstrip().startswith("WEBVTT") else "[,.]"
    time = rf"(\d{{1,3}}:)?[0-5]?\d:[0-5]?\d{point}\d{{1,3}}"
    malformed = rf"^(?![ \t]*{time}\s*-->\s*{time})[ \t]*\d+:\S{{0,20}} *--?>.*"
    if match := re.search(malformed, text, re.MULTILINE):
        line = text.count("\n", 0, match.start()) + 1
        raise InputError(f"line {line}: the times {match[0][:60]!r} are malformed. Correct them.")


def _seconds(timestamp: str) -> float:
    hours, minutes, seconds = map(float, timestamp.split(":"))
    return round(3600 * hours + 60 * minutes + seconds, 3)


def _voiced(lines: list[str], start: float, end: float) -> Iterator[Cue]:
    speaker = None
    for line in lines:
        for index, part in enumerate(_VOICE.split(line)):
            if index % 2:
                speaker = tidy(html.unescape(part)) or None
            elif text := tidy(html.unescape(_MARKUP.sub("", part))):
                yield Cue(text, speaker, start, end)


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
    if 2 * len(labels) <= len({line.start for line in lines}):
        # Where labels are rare, "Remember: " is more likely speech than a name.
        counts = Counter(labels)
        speakers = {s for s in speakers if s.isupper() or is_role(s) or counts[s] > 1}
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
    """A line break inside a caption is only where the screen ended."""
    cues: list[tuple[Cue, list[str]]] = []
    for line in lines:
        if not line.text:
            continue
        if cues and not line.new_voice and line[1:4] == cues[-1][0][1:4]:
            pieces = cues[-1][1]
            pieces.append(space_between(pieces[-1], line.text) + line.text)
        else:
            cues.append((line, [line.text]))
    return [cue._replace(text="".join(pieces)) for cue, pieces in cues]
