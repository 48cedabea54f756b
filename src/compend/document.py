"""What goes in: documents, the turns of a conversation, and where their text came from."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

from compend.errors import InputError

PlaceUnit = Literal["line", "page", "row", "time"]

# Stands where a sentence holds what text cannot show, such as a picture of a formula. It is
# Unicode's object replacement character. Such a sentence is unfit to quote.
UNSHOWN = "\ufffc"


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

    id: str | None
    documents: Sequence[Document]
    lang: str | None = None
    domain: str | None = None
    query: str | None = None
    references: Sequence[str] = ()
    extracts: Sequence[Sequence[int]] = ()


Texts = str | Document | Iterable[str | Document | None]


def as_documents(texts: Texts) -> list[Document]:
    """Documents that each have an id: their own, else their index."""
    if isinstance(texts, str | Document):
        texts = [texts]
    is_table = hasattr(texts, "columns")  # whose iteration would give its columns' names
    if is_table or isinstance(texts, Mapping | bytes) or not isinstance(texts, Iterable):
        raise InputError(
            f"Cannot summarize a {type(texts).__name__}. Give a str, a Document, or a sequence of "
            "them, such as one column of a table; `compend.read` turns a file into Documents."
        )
    return [_as_document(item, str(index)) for index, item in enumerate(texts)]


def _as_document(item: object, index: str) -> Document:
    if isinstance(item, Document):
        _check(item, index)
        return replace(item, id=index) if item.id is None else item
    if isinstance(item, str):
        return Document(item, id=index)
    # An empty cell of a pandas or Polars column keeps its place, so that ids stay row numbers.
    if item is None or str(item) in ("nan", "<NA>"):
        return Document(id=index)
    raise InputError(f"Item {index} is a {type(item).__name__}. Give a str or a Document.")


def _check(document: Document, index: str) -> None:
    """A Document made from a table's cells may hold None, a number or a date."""
    for name in ("text", "title", "date"):
        value = getattr(document, name)
        if not isinstance(value, str) and (value is not None or name == "text"):
            raise InputError(f"Document {index} has {value!r:.60} as its {name}. Give a str.")
    for turn in document.turns:
        if not (isinstance(turn, Turn) and isinstance(turn.text, str)):
            raise InputError(f"Document {index} has the turn {turn!r:.60}. Give a Turn with a str.")
