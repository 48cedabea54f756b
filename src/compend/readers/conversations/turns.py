"""From timed cues to turns, with the sentences that span cues made whole."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from compend.document import Turn
from compend.readers.builder import TextBuilder, single_spaced, space_between
from compend.readers.conversations.sounds import without_credit, without_sounds
from compend.text.characters import is_terminated
from compend.text.languages.en.stopwords import ENGLISH

_LONG_PAUSE_SECONDS = 4.0
_BREATH_SECONDS = 0.5
# Speech with fewer stops than one in so many characters was not punctuated.
_CHARS_PER_STOP = 300
# No Japanese sentence ends on one of these.
_PARTICLES = tuple("、はがをにのとでもへやて")
_DOTS = ("...", "…")
SPEAKER_TURN = "[SPEAKER_TURN]"  # whisper.cpp's mark for a change of voice
_STOP = re.compile(r"[.!?](?!\S)|[。！？]")


class Cue(NamedTuple):
    text: str
    speaker: str | None
    start: float
    end: float
    # Captions mark a change of speaker with ">>" or a dash, without saying to whom.
    new_voice: bool = False


@dataclass(slots=True)
class _OpenTurn:
    last: Cue
    builder: TextBuilder = field(default_factory=lambda: TextBuilder("time"))


def turns_of(cues: Sequence[Cue]) -> list[Turn]:
    cues = _without_run_on_dots(list(_spoken(cues)))
    stops = sum(len(_STOP.findall(cue.text)) for cue in cues)
    punctuated = stops * _CHARS_PER_STOP >= sum(len(cue.text) for cue in cues)
    turns: list[_OpenTurn] = []
    latest: dict[str | None, _OpenTurn] = {}
    for cue in cues:
        turn = latest.get(cue.speaker)
        if turn and _continues(turn.last, cue, turn is not turns[-1], punctuated):
            turn.builder.add(_gap(turn.last, cue, punctuated) + cue.text, cue.start)
            turn.last = cue
        else:
            latest[cue.speaker] = turn = _OpenTurn(cue)
            turn.builder.add(cue.text, cue.start)
            turns.append(turn)
    return [Turn(turn.builder.text(), turn.last.speaker, turn.builder.places()) for turn in turns]


def _spoken(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Each cue's speech, on one line. A change of voice outlasts a cue that was only a sound."""
    before, new_voice = "", False
    for index, cue in enumerate(cues, 1):
        after = cues[index].text if index < len(cues) else ""
        new_voice |= cue.new_voice
        for number, part in enumerate(cue.text.split(SPEAKER_TURN)):
            new_voice |= number > 0 and cue.speaker is None
            if text := without_credit(_unwrapped(without_sounds(part, before, after)), after):
                yield cue._replace(text=text, new_voice=new_voice)
                before, new_voice = text, False


def _unwrapped(text: str) -> str:
    """A line break inside a caption is only where the screen ended."""
    lines = [line for line in map(single_spaced, text.split("\n")) if line]
    return "".join(space_between(a, b) + b for a, b in pairwise(["", *lines])).lstrip()


def _without_run_on_dots(cues: list[Cue]) -> list[Cue]:
    """Subtitles show that a sentence goes on by dots on both sides of the break."""
    for index in range(1, len(cues)):
        before, after = cues[index - 1], cues[index]
        if before.text.endswith(_DOTS) and after.text.startswith(_DOTS):
            cues[index - 1] = before._replace(text=before.text.rstrip(".… "))
            cues[index] = after._replace(text=after.text.lstrip(".… "))
    return [cue for cue in cues if cue.text]


def _continues(last: Cue, cue: Cue, interrupted: bool, punctuated: bool) -> bool:
    if cue.new_voice:
        return False
    pause = cue.start - last.end
    unfinished = punctuated and not is_terminated(last.text)
    if interrupted:
        # Someone who talks on through another's "mm-hm" is still in the same sentence.
        return unfinished and pause < 2 * _BREATH_SECONDS and not _is_capital(cue.text)
    return cue.speaker is not None or unfinished or pause < _LONG_PAUSE_SECONDS


def _gap(last: Cue, cue: Cue, punctuated: bool) -> str:
    """A line break hints at the end of a sentence that has no stop to show it."""
    if last.text.endswith(_PARTICLES):
        return ""
    paused = cue.start - last.end >= _BREATH_SECONDS
    # Without a pause, a capital may only be a name's.
    opens = paused or re.split(r"\W", cue.text[:20])[0].lower() in ENGLISH
    ends_with_word = unicodedata.category(last.text[-1])[0] in "LMN"
    stop_omitted = opens and ends_with_word and _is_capital(cue.text)
    return "\n" if stop_omitted or not punctuated else space_between(last.text, cue.text)


def breaks_off(text: str) -> bool:
    """Whether a line ends on a comma, or on a small word that leads to another."""
    return text.endswith((",", *_PARTICLES)) or text.rpartition(" ")[2] in ENGLISH


def _is_capital(text: str) -> bool:
    return text[0].isupper() and not re.match(r"I\b", text)
