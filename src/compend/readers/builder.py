"""Putting a text together from pieces, remembering where each came from."""

from array import array

from compend.document import Places, PlaceUnit
from compend.text.characters import is_unspaced

HEADING = "# "
ITEM = "- "


class TextBuilder:
    def __init__(self, unit: PlaceUnit) -> None:
        self._unit: PlaceUnit = unit
        self._pieces: list[str] = []
        self._length = 0
        self._offsets = array("i")
        self._values: array[float] = array("d" if unit == "time" else "i")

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


def space_between(before: str, after: str) -> str:
    return "" if is_unspaced(before[-1:] + after[:1]) else " "


def single_spaced(text: str) -> str:
    return " ".join(text.split())
