"""What goes in: documents, the turns of a conversation, and where their text came from."""

import datetime
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Real
from operator import is_
from typing import Any, Literal, NamedTuple, TypeVar

from compend.errors import InputError

PlaceUnit = Literal["line", "page", "row", "time"]
BlockKind = Literal["prose", "heading", "item", "code", "table"]
Lines = Literal["kept", "joined", "none"]
RUNNING_TEXT = ("prose", "item")  # the blocks that are split into sentences
LISTINGS = ("code", "table")
Input = TypeVar("Input", "Turn", "Document", "Record")

# Stands where a sentence holds what text cannot show, such as a picture of a formula. It is
# Unicode's object replacement character. Such a sentence is unfit to quote.
UNSHOWN = "\ufffc"

_EMPTY_CELLS = ("nan", "NaN", "<NA>", "NaT")  # as NumPy, Decimal and pandas write them
_LABEL_TYPES = frozenset((str, type(None)))
_NO_TURNS = ()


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


class Block(NamedTuple):
    """A paragraph, a heading, a list item, a listing of code, or a row of a table.

    `start` and `end` bound its words, without the bullet or other mark. The `level` of a heading
    or an item grows from 1 with its depth, and is 0 if that is not known. An `aside` stands
    outside the running text, as a caption, a footnote or the words in a figure do.
    """

    start: int
    end: int
    kind: BlockKind = "prose"
    level: int = 0
    aside: bool = False


@dataclass(frozen=True, slots=True)
class Blocks:
    """The blocks of one text, in order. No sentence crosses from one to the next.

    The writer's own `lines` are "kept" in plain text. In Markdown they are "joined", and only the
    document's places show them. A format that wraps its paragraphs itself has "none".
    """

    text: str
    all: Sequence[Block]
    lines: Lines = "kept"


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker said before another spoke.

    Args:
        text: Their words.
        speaker: Their name or role, if it is known.
        places: The lines or times of the words, which `read` fills in.

    Example:
        >>> call = Document(turns=[Turn("My router died.", "Omar"), Turn("I'll send one.", "Dana")])
    """

    text: str
    speaker: str | None = None
    places: Places | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Document:
    """One text, or one conversation as `turns`.

    Args:
        text: Plain text. A blank line ends a paragraph, and a line that opens with "# ", "## " or
            "- " is a heading or a list item. Code goes between fences, and a row between pipes.
        id: What citations call it. By default, its index among the documents.
        title: Its headline, whose words count for more. It is not quoted.
        date: ISO 8601, or a date. Dated documents are taken in date order.
        rating: A review's stars.
        group: Documents that share one are summarized together by `--group-by`.
        turns: A conversation, in place of `text`.
        places: The lines, pages or rows of the text, which `read` fills in.
        blocks: The structure that `read` found in the file. Without it, `text` is parsed.

    Example:
        >>> notice = Document("The ferry sails again.", id="notice-4", date="2031-05-03")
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
    blocks: Blocks | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.turns, Iterator):  # which could be read only once
            object.__setattr__(self, "turns", list(self.turns))
        # A copy with other text, as `dataclasses.replace` makes, would be cut in the wrong places.
        if self.blocks and not (isinstance(self.text, str) and self.text == self.blocks.text):
            object.__setattr__(self, "blocks", None)


@dataclass(frozen=True, slots=True)
class Record:
    """The input of one summary, as `batch`, `train` and `evaluate` take it.

    Args:
        id: What the summary will be called.
        documents: What is to be summarized.
        lang: An ISO 639-1 code. By default it is detected.
        domain: Which of a "structured" model's domains it is from.
        query: A topic or question for its summary to address.
        references: People's summaries. Only training and evaluation see these and the rest.
        extracts: People's summaries of a conversation, each as the indices of some turns.
        reference_error: Why the references or extracts in its file could not be read.
        labels: The indices of the turns that hold a conversation's "reason", "outcome", "decision"
            or "action". An empty list says that there is none, and a missing key says nothing.

    Example:
        >>> record = Record("ferry", [Document("The ferry sails again.")], query="sailings")
    """

    id: str | None
    documents: Sequence[Document]
    lang: str | None = None
    domain: str | None = None
    query: str | None = None
    references: Sequence[str] = ()
    extracts: Sequence[Sequence[int]] = ()
    reference_error: str | None = field(default=None, repr=False)
    labels: Mapping[str, Sequence[int]] = field(default_factory=dict, repr=False, hash=False)

    def __post_init__(self) -> None:
        if isinstance(self.documents, Iterator):
            object.__setattr__(self, "documents", list(self.documents))


Texts = str | Document | Iterable[str | Document | None]


def as_documents(texts: Texts) -> list[Document]:
    """Documents with ids of their own, and with the declared type in every field."""
    if isinstance(texts, str | Document):
        texts = [texts]
    if not _is_column(texts):
        raise InputError(
            f"Cannot summarize a {type(texts).__name__}. Give a str, a Document, or a sequence of "
            "them, such as one column of a table; `compend.read` turns a file into Documents."
        )
    return with_unique_ids([_as_document(item, index) for index, item in enumerate(texts)])


def as_cells(column: Iterable[Texts | None]) -> Iterator[Any]:
    """Each cell of a column, as texts that `as_documents` takes or refuses."""
    if not _is_column(column):
        raise InputError(
            "summarize_each takes one column of a table, or a sequence of texts, and not a "
            f"{type(column).__name__}. For a single text, use summarize."
        )
    return (cell if _is_column(cell) or not _is_empty_cell(cell) else () for cell in column)


def as_record(record: Record) -> Record:
    """As `as_documents`, for a whole job."""
    documents, given = as_documents(record.documents), record.documents
    is_same = type(given) is list and all(map(is_, given, documents))
    labels = record.id, record.lang, record.domain, record.query
    if is_same and _LABEL_TYPES.issuperset(map(type, labels)):
        return record
    id_, lang, domain, query = map(_label, labels)
    return replace(record, documents=documents, id=id_, lang=lang, domain=domain, query=query)


def characters_in(documents: Iterable[Document]) -> int:
    """The length of all their text, that of their turns included."""
    return sum(len(each.text) + sum(len(turn.text) for turn in each.turns) for each in documents)


def with_unique_ids(documents: Sequence[Document]) -> list[Document]:
    """A citation must lead to one document, so the second "A7" becomes "A7#2".

    A document with no id takes its index, and gives way to one that has that id as its own.
    """
    taken = {document.id for document in documents}
    if len(taken) == len(documents) and None not in taken:
        return list(documents)
    seen: set[str | None] = {None}
    copies: Counter[str] = Counter()
    unique = []
    for index, document in enumerate(documents):
        if document.id in seen:
            name = wanted = str(index) if document.id is None else document.id
            while name in taken:
                copies[wanted] += 1
                name = f"{wanted}#{copies[wanted] + 1}"
            taken.add(name)
            document = replace(document, id=name)
        seen.add(document.id)
        unique.append(document)
    return unique


def _is_column(texts: object) -> bool:
    if type(texts) is list:
        return True
    # A table would give its columns' names. Its type is asked, as a Series has its labels too.
    is_table = hasattr(type(texts), "columns")
    return isinstance(texts, Iterable) and not (
        is_table or isinstance(texts, str | bytes | Mapping)
    )


def _as_document(item: object, index: int) -> Document:
    if isinstance(item, Document):
        return item if _is_plain(item) else _from_cells(item, f"Document {index}")
    if isinstance(item, str):
        return Document(item)
    # An empty cell of a pandas or Polars column keeps its place, so that ids stay row numbers.
    if _is_empty_cell(item):
        return Document()
    raise InputError(f"Item {index} is a {type(item).__name__}. Give a str or a Document.")


def _is_plain(document: Document) -> bool:
    """Whether it is a text with labels, which have their declared types, as most do."""
    labels = document.id, document.title, document.group, document.date
    is_text = type(document.text) is str and document.turns is _NO_TURNS
    return is_text and document.rating is None and _LABEL_TYPES.issuperset(map(type, labels))


def _from_cells(document: Document, name: str) -> Document:
    """A Document made from a table's cells may hold None, NaN, a number or a date anywhere."""
    text, turns = _text(document.text, name), _turns(document.turns, name)
    if turns and text.strip():
        raise InputError(
            f"{name} has both text and turns. Make the text a Turn, or a Document of its own."
        )
    return _changed(
        document,
        text=text,
        turns=turns,
        id=_label(document.id),
        title=_label(document.title),
        group=_label(document.group),
        date=_date(document.date, name),
        rating=_rating(document.rating),
    )


def _changed(part: Input, **values: Any) -> Input:
    """Most need no change, and copying is what would take the time."""
    is_same = all(getattr(part, name) is value for name, value in values.items())
    return part if is_same else replace(part, **values)


def _is_empty_cell(cell: object) -> bool:
    return cell is None or (not isinstance(cell, str) and str(cell) in _EMPTY_CELLS)


def _text(cell: object, name: str) -> str:
    if isinstance(cell, str):
        return cell
    if _is_empty_cell(cell):
        return ""
    raise InputError(f"{name} has {cell!r:.60} as its text. Give a str.")


def _turns(cell: object, name: str) -> Sequence[Turn]:
    if isinstance(cell, Iterable):
        return [_turn(turn, name) for turn in cell] or ()
    if _is_empty_cell(cell):
        return ()
    raise InputError(f"{name} has {cell!r:.60} as its turns. Give a list of Turns.")


def _turn(turn: object, name: str) -> Turn:
    if not isinstance(turn, Turn):
        raise InputError(f"{name} has the turn {turn!r:.60}. Give a Turn with a str.")
    if isinstance(turn.text, str) and isinstance(turn.speaker, str | None):
        return turn
    return replace(turn, text=_text(turn.text, name), speaker=_label(turn.speaker))


def _label(cell: object) -> str | None:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    if _is_empty_cell(cell):
        return None
    # One empty cell turns a column's 7 into 7.0.
    return str(cell).removesuffix(".0") if isinstance(cell, Real) else str(cell)


def _date(cell: object, name: str) -> str | None:
    if _is_empty_cell(cell):
        return None
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    if isinstance(cell, str):
        return cell
    raise InputError(f"{name} has {cell!r:.60} as its date. Give a date, or an ISO 8601 str.")


def _rating(cell: Any) -> float | None:
    try:
        return float(cell) if cell is not None and math.isfinite(float(cell)) else None
    except (TypeError, ValueError, OverflowError):
        return None
