"""What goes in: documents, the turns of a conversation, and where their text came from."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

PlaceUnit = Literal["line", "page", "row", "time"]


@dataclass(frozen=True, slots=True)
class Places:
    """Where a person would look for each stretch of a text.

    The stretch that begins at code point `offsets[i]` is at `values[i]`: a line, page or row
    counted from 1, or a time in seconds. Offsets ascend.
    """

    unit: PlaceUnit
    offsets: Sequence[int]
    values: Sequence[float]

    def at(self, offset: int) -> float:
        return self.values[max(0, bisect_right(self.offsets, offset) - 1)]


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker said before another spoke."""

    text: str
    speaker: str | None = None
    places: Places | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Document:
    """One text, or one conversation as `turns`.

    In `text`, a blank line ends a paragraph, and a line that opens with "# " or "- " is a heading
    or a list item. `date` is ISO 8601. Documents that share a `group` are summarized together.
    """

    text: str = ""
    _: KW_ONLY
    id: str | None = None
    title: str | None = None
    date: str | None = None
    rating: float | None = None
    group: str | None = None
    turns: Sequence[Turn] = ()
    places: Places | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Record:
    """One summarizing job. Only training and evaluation look at the last two fields."""

    id: str
    documents: Sequence[Document]
    lang: str | None = None
    domain: str | None = None
    query: str | None = None
    references: Sequence[str] = ()
    extracts: Sequence[Sequence[int]] = ()
