"""Conversations in plain text: which layout a text has, if any."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate

from compend.document import Document, Places, Turn
from compend.readers import limits
from compend.readers.conversations.captions import are_captions, caption_turns
from compend.readers.conversations.sounds import without_credit, without_sounds
from compend.readers.conversations.timed import is_timed_speech, timed_turns
from compend.readers.conversations.turns import opening_turns, turn_of
from compend.readers.formats import prose_reader
from compend.readers.source import Source
from compend.text.characters import is_terminated
from compend.text.speakers.exports import Export, export_messages, export_of
from compend.text.speakers.labelled import is_labelled, labelled_messages
from compend.text.speakers.messages import Line, Message, sample_of, written_lines
from compend.text.speakers.minutes import outranks_log
from compend.text.speakers.names import DIRECTION_MARKS

Layout = Callable[[str], list[Turn]]


def read_log(source: Source) -> Iterator[Document]:
    layout = layout_of(source.text) or _labelled_turns
    if layout is _labelled_turns and outranks_log(source.text):
        (minutes,) = prose_reader(source.name)(source)
        if isinstance(minutes, Document) and minutes.turns:
            yield minutes
            return
    yield Document(id=source.name, turns=_turns(layout, source.text))


def as_conversation(document: Document) -> Document:
    """A transcript that was typed in a word processor, with the document's own places."""
    if not (places := document.places) or not (layout := layout_of(document.text)):
        return document
    starts = [0, *accumulate(len(line) + 1 for line in document.text.split("\n"))]
    turns = []
    for turn in _turns(layout, document.text):
        if turn.places and turn.places.unit == "line":
            values = [places.at(starts[int(line) - 1]) for line in turn.places.values]
            turn = replace(turn, places=Places(places.unit, turn.places.offsets, values))
        turns.append(turn)
    return replace(document, text="", turns=turns, places=None)


def layout_of(text: str) -> Layout | None:
    """The function that makes turns of a text; None for prose, or a form with a few colons."""
    if are_captions(sample := sample_of(text)):
        return caption_turns
    if export := export_of(sample):
        return partial(_export_turns, export)
    if is_labelled(sample_of(DIRECTION_MARKS.sub("", text))):
        return _labelled_turns
    return timed_turns if is_timed_speech(sample) else None


def _turns(layout: Layout, text: str) -> list[Turn]:
    limits.LINES.check(text.count("\n"))
    return [turn for turn in layout(text) if turn.text]


def _export_turns(export: Export, text: str) -> list[Turn]:
    opening, messages = export_messages(export, written_lines(text))
    return opening_turns(opening) + [turn_of(each, each[0].label) for each in messages]


def _labelled_turns(text: str) -> list[Turn]:
    opening, messages = labelled_messages(written_lines(DIRECTION_MARKS.sub("", text)))
    turns = opening_turns(opening) if messages else [turn_of(opening)]
    return turns + [turn_of(list(_spoken(each)), each[0].label) for each in messages]


def _spoken(message: Message) -> Iterator[Line]:
    before = ""
    for line, after in zip(message, [*(line.said for line in message[1:]), ""], strict=True):
        said = without_sounds(line.said, before, after)
        said = without_credit(said, after) if is_terminated(before) else said
        before = said or before
        yield line.saying(said)
