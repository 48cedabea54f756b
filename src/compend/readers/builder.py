"""Putting a text together from pieces, remembering where each came from."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

from compend.attributes import cached_property
from compend.document import Block, BlockKind, Document, Lines, Places, PlaceUnit
from compend.text.characters import STOP, is_unspaced
from compend.text.layout import find_blocks

_DEEPEST_INDENT = 20  # in levels of a list


class TextBuilder:
    def __init__(self, unit: PlaceUnit) -> None:
        self._unit: PlaceUnit = unit
        self._pieces: list[str] = []
        self._length = 0
        self._offsets = array("i")
        self._values: array[float] = array("d" if unit == "time" else "i")

    def __len__(self) -> int:
        return self._length

    def add(self, text: str, place: float) -> None:
        if not self._values or self._values[-1] != place:
            self._offsets.append(self._length)
            self._values.append(place)
        self._pieces.append(text)
        self._length += len(text)

    def paragraph(self, text: str, place: float) -> None:
        """Start a paragraph, which `add` may continue."""
        self.add(f"\n\n{text}" if self._length else text, place)

    def text(self) -> str:
        return "".join(self._pieces)

    def places(self) -> Places:
        return Places(self._unit, self._offsets, self._values)


@dataclass(eq=False)
class Draft:
    """A block that a reader has found, and that is not yet part of a document's text."""

    pieces: list[tuple[Any, str]]  # each with its line or page
    kind: BlockKind = "prose"
    level: int = 0
    letter: str = ""  # such as "(b) ", which takes the place of an item's bullet
    cell: Any = None  # the element of the table cell that it is in
    aside: bool = False  # a caption, a footnote, or words in a figure or a margin

    @cached_property
    def text(self) -> str:
        return "".join(text for _, text in self.pieces)

    @property
    def is_link(self) -> bool:
        """Whether it is only links, which just the reader of HTML can tell."""
        return False

    def reword(self, text: str) -> None:
        self.pieces, self.text = [(self.pieces[0][0], text)], text

    def go_on_with(self, rest: "Draft", space: str) -> None:
        (place, opening), *later = rest.pieces
        self.pieces += [(place, space + opening), *later]
        vars(self).pop("text", None)  # which was cached

    def as_listing(self, kind: BlockKind, text: str) -> Self:
        """A copy that is code or a table's row, with this text."""
        return replace(self, pieces=[(self.pieces[0][0], text)], kind=kind, level=0, letter="")


def document_of(
    drafts: Iterable[Draft],
    unit: PlaceUnit,
    *,
    has_all_headings: bool = False,
    lines: Lines = "none",
    **fields: Any,
) -> Document:
    """A document with these blocks. Its text also shows them, as a plain string would."""
    builder, blocks = TextBuilder(unit), []
    for draft in drafts:
        before, after = marks_around(draft)
        builder.paragraph(before + draft.letter, place := draft.pieces[0][0])
        start = len(builder) - len(draft.letter)
        for place, text in draft.pieces:
            builder.add(text.replace("\n", " ") if draft.kind == "heading" else text, place)
        # The later lines of an item may be a list typed by hand, whose depth nothing states.
        is_split = draft.kind == "item" and "\n" in draft.text.replace("-\n", "")
        level = 0 if is_split else draft.level
        blocks.append(Block(start, len(builder), draft.kind, level, draft.aside))
        builder.add(after, place)
    text = builder.text()
    found = find_blocks(text, blocks, has_all_headings=has_all_headings, lines=lines)
    return Document(text, places=builder.places(), blocks=found, **fields)


def marks_around(draft: Draft) -> tuple[str, str]:
    """What stands before and after a block in a plain string."""
    if draft.kind == "heading":
        return "#" * min(draft.level or 6, 6) + " ", ""
    if draft.kind == "code":
        fence = "````" if "```" in draft.text else "```"
        # With no language named, fenced sentences would pass for prose.
        return f"{fence}{'code' * bool(STOP.search(draft.text))}\n", f"\n{fence}"
    if draft.kind == "item":
        return "  " * min(draft.level - 1, _DEEPEST_INDENT) + ("" if draft.letter else "- "), ""
    return ("| ", " |") if draft.kind == "table" else ("", "")


def space_between(before: str, after: str) -> str:
    return "" if is_unspaced(before[-1:] + after[:1]) else " "


def run_together(lines: Sequence[str]) -> str:
    """With spaces between them, unless their language has none."""
    return "".join([*lines[:1], *(space_between(a, b) + b for a, b in pairwise(lines))])


def single_spaced(text: str) -> str:
    return " ".join(text.split())
