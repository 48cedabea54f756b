"""Putting a text together from pieces, remembering where each came from."""

import re
from array import array

from compend.document import Places, PlaceUnit

HEADING = "# "
ITEM = "- "
UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"

_SENTENCE_END = re.compile(r"""[.!?。．！？…]["'”’)\]」』）]*\s*\Z""")
_UNSPACED = re.compile(UNSPACED)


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


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-12:]) is not None


def is_unspaced(text: str) -> bool:
    """Whether a text holds Japanese or Chinese, which put no spaces between words."""
    return _UNSPACED.search(text) is not None


def space_between(before: str, after: str) -> str:
    return "" if is_unspaced(before[-1:] + after[:1]) else " "


def single_spaced(text: str) -> str:
    return " ".join(text.split())
