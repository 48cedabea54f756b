"""From timed cues to turns, with the sentences that span cues made whole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from compend.document import Turn
from compend.readers.builder import TextBuilder, ends_sentence, space_between
from compend.text.stopwords import ENGLISH

_LONG_PAUSE_SECONDS = 4.0
_BREATH_SECONDS = 0.5
# Speech with fewer stops than one in so many characters was not punctuated.
_CHARS_PER_STOP = 300
# No Japanese sentence ends on one of these.
_PARTICLES = tuple("、はがをにのとでもへやて")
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
    cues = [cue for cue in cues if cue.text]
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


def _continues(last: Cue, cue: Cue, interrupted: bool, punctuated: bool) -> bool:
    if cue.new_voice:
        return False
    pause = cue.start - last.end
    unfinished = punctuated and not ends_sentence(last.text)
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
    stop_omitted = opens and last.text[-1].isalnum() and _is_capital(cue.text)
    return "\n" if stop_omitted or not punctuated else space_between(last.text, cue.text)


def _is_capital(text: str) -> bool:
    return text[0].isupper() and not re.match(r"I\b", text)
