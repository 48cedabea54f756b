"""The words of SmartArt and charts, which a Word file keeps in parts of their own."""

from collections.abc import Iterator
from typing import Any

from compend.readers.prose.word.package import attribute, child, name_of
from compend.readers.prose.word.spelling import Kind, Piece


def drawn_paragraphs(part: Any, place: tuple[int, int]) -> Iterator[list[Piece]]:
    for element in part.iter("{*}p"):
        yield [
            Piece(text.text or "", _kind(child(text.getparent(), "rPr")), place)
            if name_of(text) == "t"
            else Piece(" ", Kind.TEXT, place)
            for text in element.iter("{*}t", "{*}br")
        ]


def _kind(settings: Any) -> Kind:
    if attribute(settings, "strike") in ("sngStrike", "dblStrike"):
        return Kind.STRUCK
    height = (attribute(settings, "baseline") or "").strip("0%")
    return Kind.LOWERED if height.startswith("-") else Kind.RAISED if height else Kind.TEXT
