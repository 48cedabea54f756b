"""Which column is which."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from compend.errors import InputError
from compend.readers.options import ReadOptions
from compend.text.characters import has_cjk

# The usual names of each kind of column, as `fold` leaves them, the likeliest first.
_TEXT = """
    text review reviewtext reviewbody comment comments body content message feedback utterance
    transcript reviews texts
    本文 テキスト レビュー 口コミ コメント 感想 内容 発言 発言内容 レビュー本文
""".split()
_ID = "id reviewid documentid docid".split()
_TITLE = "title reviewtitle headline subject タイトル 件名".split()
_DATE = "date reviewdate createdat published 日付 投稿日".split()
_RATING = "rating stars starrating 評価".split()
_SPEAKER = "speaker speakername speakerlabel 話者 発言者".split()
_MAYBE_SPEAKER = "role from sender".split()
# These only show a row to be the header.
_PRODUCT = "product sku asin 商品名 製品名 型番".split() + [
    thing + label
    for thing in ("product", "item", "model")
    for label in ("name", "id", "code", "number", "no", "no.")
]
_USUAL = frozenset(_TEXT + _ID + _TITLE + _DATE + _RATING + _SPEAKER + _PRODUCT)

MISSING = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
SEPARATORS = ",\t;|"
# How far down a header is looked for.
TOP_ROWS = 30
_PROSE_CHARS = 15
_MOST_LABELS = 8
# What stands in a cell for a quantity or a truth value, besides what has no letter in it.
_NOT_WORDS = re.compile(
    r"[\W\d_]*(?:\d[et][\W\d]*z?|\d ?(?:stars?|out of \d+(?: stars)?|点|件))?"
    r"|true|false|yes|no|[tfyn]|はい|いいえ"
)

Cells = Mapping[str, object]  # one row's, by the names of their columns


class NoTextColumnError(InputError):
    """No column was named, and none stands out."""


class Columns(NamedTuple):
    text: str
    group: str | None
    id: str | None
    title: str | None
    date: str | None
    rating: str | None
    speaker: str | None


class Sample(NamedTuple):
    """A table's header, and some of its rows."""

    header: Sequence[str]
    rows: Sequence[Cells]


_SAMPLES: ContextVar[list[Sample] | None] = ContextVar("samples", default=None)


@contextmanager
def tables_sampled() -> Iterator[list[Sample]]:
    """A sample of each table that is read meanwhile, whatever its format, even if it is refused."""
    samples: list[Sample] = []
    before = _SAMPLES.set(samples)
    try:
        yield samples
    finally:
        _SAMPLES.reset(before)


def fold(name: str) -> str:
    """Names match whatever their case, width, spaces and underscores."""
    return re.sub(r"[\s_\-\ufeff]+", "", unicodedata.normalize("NFKC", name[:500]).casefold())


def known_names(cells: Sequence[object], options: ReadOptions) -> int:
    """How strongly a row reads as the header. A name that the caller gave outweighs usual ones."""
    names = {fold(cell) for cell in cells if isinstance(cell, str)}
    asked = names & set(map(fold, options.named_columns()))
    if asked and not _numbers_columns(cells):
        # "3" is then the third column of a table with no header, and not somebody's three stars.
        asked -= set(map(str, range(1, len(cells) + 1)))
    return len(names & _USUAL) + 10 * len(asked)


def _numbers_columns(cells: Sequence[object]) -> bool:
    """Whether a row counts the columns off, as "0,1,2" and "name,1,2" do."""
    texts = [str(cell).strip() for cell in cells]
    last = [int(text) for text in texts[-2:] if text.isdecimal() and len(text) < 6]
    return len(last) == 2 and last[0] + 1 == last[1] and not any(map(prose_length, texts))


def names_text(header: Sequence[str], options: ReadOptions) -> bool:
    """Whether the text column is known by its name alone."""
    wanted = [fold(options.column)] if options.column else _TEXT
    return any(fold(name) in wanted for name in header)


def has_header(opening: str, options: ReadOptions) -> bool:
    """Whether a text with no telling name has a line of column names, its text's among them."""
    for line in opening.split("\n", TOP_ROWS)[: TOP_ROWS if options.column else 5]:
        cells = re.split(f"[{SEPARATORS}]", line[:5000].replace('"', ""))
        # Prose and Markdown's tables have a space after each separator.
        is_tight = len(cells) > 1 and all(cell[:1].strip() for cell in cells[1:])
        if (options.column or is_tight) and names_text(cells, options):
            return True
    return False


def find_columns(header: Sequence[str], rows: Sequence[Cells], options: ReadOptions) -> Columns:
    if (samples := _SAMPLES.get()) is not None:
        samples.append(Sample(header, rows))
    folded = {fold(name): name for name in reversed(header)}

    def find(asked: str | None, usual: Sequence[str] = ()) -> str | None:
        if asked is None:
            free = (name for name in usual if name != fold(options.column or ""))
            return next((folded[name] for name in free if name in folded), None)
        if not asked or asked in header:
            return asked or None
        if fold(asked) not in folded:
            raise InputError(f"has no column {asked!r}. Its columns are {_listed(header)}.")
        return folded[fold(asked)]

    others = {
        "group": find(options.group_by),
        "id": find(options.id_column, _ID),
        "title": find(options.title_column, _TITLE),
        "date": find(options.date_column, _DATE),
        "rating": find(options.rating_column, _RATING),
        "speaker": find(options.speaker_column),
    }
    if options.speaker_column is None:
        others["speaker"] = _speaker_column(folded, rows)
    free = [name for name in header if name not in others.values()] or header
    text = find(options.column) or _obvious_text(free, rows, is_only=len(header) == 1)
    if text is None:
        raise NoTextColumnError(
            f"has no obvious text column. Name one with --column: {_listed(header)}."
        )
    return Columns(text, **others)


def _speaker_column(folded: Mapping[str, str], rows: Sequence[Cells]) -> str | None:
    """In a conversation, people have roles or speak again. In a table of talks, few do."""
    from compend.text.speakers.names import is_role

    for name in _SPEAKER + _MAYBE_SPEAKER:
        if name in folded:
            labels = [str(row.get(folded[name])) for row in rows]
            take_turns = name in _SPEAKER and len(set(labels)) <= max(2, 0.75 * len(labels))
            if take_turns or sum(map(is_role, labels)) > 0.75 * len(labels):
                return folded[name]
    return None


def _obvious_text(names: Sequence[str], rows: Sequence[Cells], is_only: bool) -> str | None:
    # "Comments" may count them, and "Feedback" may be 0 or 1.
    texts = {
        name: [cell for row in rows if isinstance(cell := row.get(name), str)]
        for name in names
        if not holds_figures([row.get(name) for row in rows])
    }
    prose = {name: sum(map(prose_length, texts[name])) / max(1, len(rows)) for name in texts}
    usual = [name for name in texts if fold(name) in _TEXT]
    usual = [name for name in usual if prose[name]] or usual
    if max(prose.values(), default=0) >= _PROSE_CHARS:
        usual = [name for name in usual if prose[name] or not _are_labels(texts[name])]
    if len(usual) == 1:
        return usual[0]
    match sorted(usual or texts, key=lambda name: -prose[name]):
        case [name] if prose[name] or (is_only and texts[name]) or not rows:
            return name
        case [longest, second, *_] if prose[longest] >= max(_PROSE_CHARS, 3 * prose[second]):
            return longest
    return None


def holds_figures(column: Sequence[object]) -> bool:
    """Whether nearly all that a column holds is numbers, dates, truth values or the like."""
    filled = [cell for cell in column if str(cell).strip().lower() not in MISSING]
    words = list(filter(_is_words, filled))
    # A survey's few written answers may stand among many that are only "No".
    has_prose = any(isinstance(cell, str) and prose_length(cell) >= _PROSE_CHARS for cell in words)
    return not has_prose and 2 * len(words) < len(filled)


def _is_words(cell: object) -> bool:
    if isinstance(cell, str):
        return len(cell) > 40 or not _NOT_WORDS.fullmatch(cell.strip().lower())
    return isinstance(cell, bytes | list | dict)


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether a column of single words only sorts the rows, as "positive" and "negative" do."""
    words = list(filter(None, cells))
    return len(set(words)) < min(len(words), _MOST_LABELS)


def prose_length(cell: str) -> int:
    """A Japanese character says about as much as two English ones; a link or a date, nothing."""
    if has_cjk(cell[:50]):
        return 2 * len(cell)
    return len(cell) if re.search(r"[^\W\d]\W? +\w", cell[:500]) else 0


def _listed(header: Sequence[str]) -> str:
    more = f" and {len(header) - 50} more" if len(header) > 50 else ""
    return ", ".join(repr(name[:80]) for name in header[:50]) + more
