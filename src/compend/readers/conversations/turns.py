"""Turns, from the lines of messages or from timed phrases, whose sentences are made whole."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from compend.document import Turn
from compend.readers.builder import TextBuilder, run_together, single_spaced, space_between
from compend.readers.conversations.sounds import without_credit, without_sounds
from compend.text.characters import STOP, is_terminated
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.speakers.messages import Line

_LONG_PAUSE_SECONDS = 4.0
_BREATH_SECONDS = 0.5
# Speech with fewer stops than one in so many characters was not punctuated.
_CHARS_PER_STOP = 300
# No Japanese sentence ends on one of these.
_PARTICLES = tuple("、はがをにのとでもへやて")
_DOTS = ("...", "…")
SPEAKER_TURN = "[SPEAKER_TURN]"  # whisper.cpp's mark for a change of voice


class Phrase(NamedTuple):
    """Words with their times: a caption, a line of one, or a recognizer's segment."""

    text: str
    speaker: str | None
    start: float
    end: float
    # Captions mark a change of speaker with ">>" or a dash, without saying to whom.
    new_voice: bool = False


@dataclass(slots=True)
class _OpenTurn:
    last: Phrase
    builder: TextBuilder = field(default_factory=lambda: TextBuilder("time"))


def opening_turns(lines: list[Line]) -> list[Turn]:
    """What comes before anyone speaks is a heading and details, unless it is prose."""
    return [turn_of(lines)] if any(is_terminated(line.said) for line in lines) else []


def turn_of(lines: list[Line], speaker: str = "") -> Turn:
    seconds = lines[0].seconds if lines else None
    builder = TextBuilder("line" if seconds is None else "time")
    previous = 0
    for line in lines:
        if line.said:
            if seconds is not None and line.seconds is not None:
                seconds = line.seconds
            gap = ("\n" * min(2, line.number - previous) or " ") if previous else ""
            builder.add(gap + line.said, line.number if seconds is None else seconds)
            previous = line.number
    return Turn(builder.text(), speaker or None, builder.places())


def turns_of(phrases: list[Phrase]) -> list[Turn]:
    phrases = _without_run_on_dots(list(_spoken(phrases)))
    stops = sum(len(STOP.findall(phrase.text)) for phrase in phrases)
    punctuated = stops * _CHARS_PER_STOP >= sum(len(phrase.text) for phrase in phrases)
    turns: list[_OpenTurn] = []
    latest: dict[str | None, _OpenTurn] = {}
    for phrase in phrases:
        turn = latest.get(phrase.speaker)
        if turn and _continues(turn.last, phrase, turn is not turns[-1], punctuated):
            turn.builder.add(_gap(turn.last, phrase, punctuated) + phrase.text, phrase.start)
            turn.last = phrase
        else:
            latest[phrase.speaker] = turn = _OpenTurn(phrase)
            turn.builder.add(phrase.text, phrase.start)
            turns.append(turn)
    return [Turn(turn.builder.text(), turn.last.speaker, turn.builder.places()) for turn in turns]


def _spoken(phrases: list[Phrase]) -> Iterator[Phrase]:
    """Each phrase's speech, on one line. A change of voice outlasts one that was only a sound."""
    before, new_voice = "", False
    for index, phrase in enumerate(phrases, 1):
        after = phrases[index].text if index < len(phrases) else ""
        new_voice |= phrase.new_voice
        for number, part in enumerate(phrase.text.split(SPEAKER_TURN)):
            new_voice |= number > 0 and phrase.speaker is None
            # A line break inside a caption is only where the screen ended.
            text = joined(without_sounds(part, before, after).split("\n"))
            if text := without_credit(text, after):
                yield phrase._replace(text=text, new_voice=new_voice)
                before, new_voice = text, False


def joined(pieces: Iterable[str]) -> str:
    return run_together(list(filter(None, map(single_spaced, pieces))))


def _without_run_on_dots(phrases: list[Phrase]) -> list[Phrase]:
    """Subtitles show that a sentence goes on by dots on both sides of the break."""
    for index in range(1, len(phrases)):
        before, after = phrases[index - 1], phrases[index]
        if before.text.endswith(_DOTS) and after.text.startswith(_DOTS):
            phrases[index - 1] = before._replace(text=before.text.rstrip(".… "))
            phrases[index] = after._replace(text=after.text.lstrip(".… "))
    return [phrase for phrase in phrases if phrase.text]


def _continues(last: Phrase, phrase: Phrase, interrupted: bool, punctuated: bool) -> bool:
    if phrase.new_voice:
        return False
    pause = phrase.start - last.end
    unfinished = punctuated and not is_terminated(last.text)
    if interrupted:
        # Someone who talks on through another's "mm-hm" is still in the same sentence.
        return unfinished and pause < 2 * _BREATH_SECONDS and not _is_capital(phrase.text)
    return phrase.speaker is not None or unfinished or pause < _LONG_PAUSE_SECONDS


def _gap(last: Phrase, phrase: Phrase, punctuated: bool) -> str:
    """A line break hints at the end of a sentence that has no stop to show it."""
    if last.text.endswith(_PARTICLES):
        return ""
    paused = phrase.start - last.end >= _BREATH_SECONDS
    # Without a pause, a capital may only be a name's.
    opens = paused or re.split(r"\W", phrase.text[:20])[0].lower() in ENGLISH
    ends_with_word = unicodedata.category(last.text[-1])[0] in "LMN"
    stop_omitted = opens and ends_with_word and _is_capital(phrase.text)
    return "\n" if stop_omitted or not punctuated else space_between(last.text, phrase.text)


def _is_capital(text: str) -> bool:
    return text[0].isupper() and not re.match(r"I\b", text)
