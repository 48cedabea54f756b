"""Minutes, which are read as prose first, since they have its headings, lists and markup."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise

from compend.document import Document, Places, Turn
from compend.readers.builder import TextBuilder
from compend.readers.options import ReadOptions


def as_minutes(document: Document, options: ReadOptions) -> Document:
    """The document as a conversation if it is minutes, and otherwise as it is."""
    return document if wants_prose(options) else in_turns(document)


def wants_prose(options: ReadOptions) -> bool:
    return options.split == "lines" or (options.format or "log").lower() != "log"


def in_turns(document: Document) -> Document:
    """As `as_minutes`, whatever the caller asked for."""
    text, places = document.text, document.places
    if not places or text.count(":") + text.count("：") < 4:
        return document
    from compend.text.speakers.minutes import minutes_in  # whose patterns are slow to compile

    if document.blocks and document.blocks.lines == "joined":
        text, places = _with_turns_apart(text, places)
    turns = [_turn(text, places, *span) for span in minutes_in(text)]
    turns = [turn for turn in turns if turn.text]
    return replace(document, text="", turns=turns, places=None) if turns else document


def _with_turns_apart(text: str, places: Places) -> tuple[str, Places]:
    """Markdown joins the lines of a paragraph, though each may be a turn."""
    from compend.text.speakers.minutes_lines import label_of
    from compend.text.speakers.names import is_name

    builder = TextBuilder(places.unit)
    for start, end in pairwise([*places.offsets, len(text)]):
        line = text[start:end]
        label = label_of(line.lstrip(" "))
        is_turn = start and label and is_name(label) and text[start - 1] != "\n"
        builder.add("\n" + line.lstrip(" ") if is_turn else line, places.at(start))
    return builder.text(), builder.places()


def _turn(text: str, places: Places, start: int, end: int, speaker: str | None) -> Turn:
    words = text[start:end].lstrip()
    start = end - len(words)
    inner = slice(bisect_right(places.offsets, start), bisect_left(places.offsets, end))
    offsets = [0, *(offset - start for offset in places.offsets[inner])]
    values = [places.at(start), *places.values[inner]]
    return Turn(words, speaker, Places(places.unit, offsets, values))
