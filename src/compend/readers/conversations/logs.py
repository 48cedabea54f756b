"""Conversations in plain text: which layout a text has, if any."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice

from compend.document import Document, Places, Turn
from compend.readers import limits
from compend.readers.conversations.captions import are_captions, caption_turns
from compend.readers.conversations.exports import export_of, export_turns
from compend.readers.conversations.labelled import is_labelled, labelled_turns
from compend.readers.conversations.timed import is_timed_speech, timed_turns
from compend.readers.source import Source

_SAMPLE_LINES = 400

Layout = Callable[[Sequence[str]], list[Turn]]


def is_log(text: str) -> bool:
    """Whether a text is a conversation, and not prose or a form with a few colons in it."""
    return _layout(text) is not None


def read_log(source: Source) -> Iterator[Document]:
    layout = _layout(source.text) or labelled_turns
    yield Document(id=source.name, turns=_turns(layout, source.text))


def as_conversation(document: Document) -> Document:
    """A transcript that was typed in a word processor, with the document's own places."""
    if not (places := document.places) or not (layout := _layout(document.text)):
        return document
    starts = [0, *accumulate(len(line) + 1 for line in document.text.split("\n"))]
    turns = []
    for turn in _turns(layout, document.text):
        if turn.places and turn.places.unit == "line":
            values = [places.at(starts[int(line) - 1]) for line in turn.places.values]
            turn = replace(turn, places=Places(places.unit, turn.places.offsets, values))
        turns.append(turn)
    return replace(document, text="", turns=turns, places=None)


def _layout(text: str) -> Layout | None:
    written = (match[0] for match in re.finditer(r".+", text) if not match[0].isspace())
    sample = [_plain(line[:1000]) for line in islice(written, _SAMPLE_LINES)]
    if are_captions(sample):
        return caption_turns
    if export := export_of(sample):
        return partial(export_turns, export)
    if is_labelled(sample):
        return labelled_turns
    return timed_turns if is_timed_speech(sample) else None


def _turns(layout: Layout, text: str) -> list[Turn]:
    limits.LINES.check(text.count("\n"))
    return [turn for turn in layout(_plain(text).split("\n")) if turn.text]


def _plain(text: str) -> str:
    """Phones and web pages put no-break spaces in their times, and around names."""
    return text.replace("\xa0", " ").replace("\u202f", " ")
