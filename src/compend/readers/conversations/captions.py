"""WebVTT, SubRip and SubViewer captions."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import ends_sentence, single_spaced, space_between
from compend.readers.conversations.speakers import LABEL, is_role, speakers_among
from compend.readers.conversations.turns import Cue, turns_of
from compend.readers.source import Source

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Readings above Japanese words, tags, and the position codes that SubRip files borrow.
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
# A sound, but not a word that was withheld or not made out, which is a part of its sentence.
_SOUND = re.compile(
    r"\[(?!PII|REDACTED|inaudible|unintelligible|\s?_)[^\[\]]{1,40}\]"
    r"|(?:^|(?<=[.!?。] ))[(（][^()（）]*[)）]$|^\([A-Z ]+\)|[♪♫]"
)
_TIME = r"(?:\d{1,4}:)?[0-5]?\d:[0-5]?\d(?:[.,]\d{1,6})?"
_TIMES = re.compile(rf"[ \t]*({_TIME})(?:[ \t]*-->[ \t]*|,(?=\d+:))({_TIME})(?!\S)")
_LIKE_TIMES = re.compile(r"[ \t]*\d+:\S{0,20} *--?>")
_NOT_SHOWN = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
_DOTS = ("...", "…")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?![\d-]))\s*")
_LABELLED = re.compile(rf"\[?{LABEL}\]?(?::(?: |$)|：)")


def read_captions(source: Source) -> Iterator[Document]:
    captions = _unrolled(_with_name_lines(_parsed(source.text)))
    lines = _with_labelled_speakers(_lines(captions))
    cues = [line._replace(text=single_spaced(_SOUND.sub(" ", line.text))) for line in lines]
    yield Document(id=source.name, turns=turns_of(_without_run_on_dots(_by_caption(cues))))


def _parsed(text: str) -> list[list[Cue]]:
    """Each caption as its lines. Unlike a player, this loses no words to a slip in the layout."""
    limits.LINES.check(text.count("\n"))
    lines = text.split("\n")
    is_vtt = text.lstrip().startswith("WEBVTT")
    timed = []
    for index, line in enumerate(lines):
        if times := _TIMES.match(line):
            timed.append((index, _seconds(times[1]), _seconds(times[2])))
        elif _LIKE_TIMES.match(line):
            raise InputError(
                f"line {index + 1}: the times {line[:60]!r} are malformed. Correct them."
            )
    if not timed and not is_vtt and text.strip():
        raise InputError(
            "has no captions with times. To read it as it is, pass --input-format text."
        )
    captions = []
    for (index, start, end), (following, _, _) in pairwise([*timed, (len(lines), 0, 0)]):
        block = lines[index + 1 : following]
        shown = _shown(_without_next_id(block, is_vtt) if following < len(lines) else block)
        captions.append(list(_voiced(shown, start, end)))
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


def _voiced(lines: Iterable[str], start: float, end: float) -> Iterator[Cue]:
    speaker = None
    for line in lines:
        for index, part in enumerate(_VOICE.split(line)):
            if index % 2:
                speaker = single_spaced(html.unescape(part)) or None
            elif text := single_spaced(html.unescape(_MARKUP.sub("", part))):
                yield Cue(text, speaker, start, end)


def _with_name_lines(captions: list[list[Cue]]) -> list[list[Cue]]:
    """Older Teams transcripts open each caption with a line that is only the speaker's name."""
    if not all(len(lines) == 2 and not lines[0].speaker for lines in captions):
        return captions
    names = [name.text for name, _ in captions]
    distinct = set(names)
    are_names = all(name.istitle() and not ends_sentence(name) for name in distinct)
    if len(distinct) < len(names) and are_names:
        return [[line._replace(speaker=name.text)] for name, line in captions]
    return captions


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
    if len(labels) >= max(2, 0.9 * caption_count):
        # Where every caption has a label, it may be any name that people give themselves.
        speakers = set(labels)
    elif 2 * len(labels) <= caption_count:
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


def _without_run_on_dots(cues: list[Cue]) -> list[Cue]:
    """Subtitles show that a sentence goes on by dots on both sides of the break."""
    for index in range(1, len(cues)):
        before, after = cues[index - 1], cues[index]
        if before.text.endswith(_DOTS) and after.text.startswith(_DOTS):
            cues[index - 1] = before._replace(text=before.text.rstrip(".… "))
            cues[index] = after._replace(text=after.text.lstrip(".… "))
    return cues
