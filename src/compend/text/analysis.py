"""Documents split into sentences, with all that is known about each, worked out once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial, wraps
from itertools import pairwise
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from compend._native import block_openings, first_copies, quote_spans, span_columns
from compend.arrays import Bools, Floats, Ints, Strings
from compend.attributes import cached_property
from compend.document import LISTINGS, UNSHOWN, Block, BlockKind, Blocks, Document, Turn
from compend.errors import InputError, NoTextError
from compend.models import Model
from compend.summary import Sentence
from compend.text.composition import composed, respelled
from compend.text.languages import Languages, languages_in
from compend.text.languages.detection import detect_language
from compend.text.lines import split_lines
from compend.text.sections import Sections
from compend.text.sentences import Span, split_sentences
from compend.text.terms import Terms, find_terms
from compend.text.tidy import tidy, tidy_code
from compend.text.ties import Ties

P = ParamSpec("P")
T = TypeVar("T")

NO_TURN = -1
_KINDS = get_args(BlockKind)
_KIND_NAMES = np.array(_KINDS)
_IS_HEADING, _IS_LISTING = _KIND_NAMES == "heading", np.array([each in LISTINGS for each in _KINDS])
_SURROGATE = re.compile("[\ud800-\udfff]")


class Grade:
    """How fit a sentence is to be quoted. NumPy compares an enum ten times more slowly."""

    FURNITURE = 0  # a heading, notice, greeting or listing, or a sentence with a hole in it
    FRAGMENT = 1  # part of the text, but not a whole statement
    WHOLE = 2


@dataclass(frozen=True, eq=False)
class Analysis(ABC):
    """The sentences of some documents, in date order and then source order, a column each.

    A subclass says how its kind of text is split, and which of its sentences can be quoted alone.
    The modules of `compend.annotate` add more columns, through `kept_on_analysis`.
    """

    lang: str
    documents: Sequence[Document]
    spans: list[Span]
    texts: list[str]  # with accents composed, which is how rules and terms see them
    quotations: list[str]  # as the source spells them
    document: Ints
    turn: Ints
    opens_block: Bools
    by_lines: bool = False  # whether the writer divided the sentences, one to a line
    model: Model | None = None  # the user's, which may have been taught labels
    kept: dict[tuple[Any, ...], Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        lang: str | None = None,
        *,
        listings: bool = False,
        by_lines: bool = False,
        model: Model | None = None,
    ) -> Self:
        """Split documents, which must have ids, into sentences.

        Code and tables are left out, unless `listings` is set or there is nothing else.
        """
        documents = _in_date_order(documents)
        passages = list(_passages(documents))
        lang = lang or detect_language([_wording(source) for _, _, source in passages])
        spans: list[Span] = []
        texts: list[str] = []
        quotations: list[str] = []
        opens = bytearray()
        sizes: list[int] = []
        tidied = partial(_tidied, lang)
        for _, _, source in passages:
            seen = _composed(source)
            found = list(cls.split_lines(source, lang) if by_lines else cls.split(seen, lang))
            if not (by_lines or seen is source):
                found = list(respelled(found, seen.text, source.text))
            if not listings:
                found = [span for span in found if span.block.kind not in LISTINGS]
            quoted = quote_spans(source.text, found, tidied)
            spans += found
            quotations += quoted
            texts += quoted if seen is source else map(composed, quoted)
            opens += block_openings(found)
            sizes.append(len(found))
        if texts:
            numbers, turns, _ = zip(*passages, strict=True)
            places = np.array((numbers, turns), np.int32).repeat(sizes, axis=1)
            columns = spans, texts, quotations, places[0], places[1], np.frombuffer(opens, np.bool_)
            return cls(lang, documents, *columns, by_lines, model)
        if not listings:
            return cls.of(documents, lang, listings=True, by_lines=by_lines, model=model)
        raise NoTextError("There is no text to summarize: the input holds no words.")

    @staticmethod
    def split(source: Document | Turn, lang: str) -> Iterable[Span]:
        return split_sentences(source.text, lang, _carried_blocks(source))

    @staticmethod
    def split_lines(source: Document | Turn, lang: str) -> Iterator[Span]:
        return split_lines(source)

    @cached_property
    @abstractmethod
    def grade(self) -> NDArray[np.int8]:
        """The `Grade` of each sentence."""

    @cached_property
    @abstractmethod
    def leans(self) -> Bools:
        """Whether each sentence needs the one before to be understood, as "He agreed" does."""

    @cached_property
    @abstractmethod
    def ties(self) -> Ties:
        """Which sentences would mislead if they were quoted apart."""

    @cached_property
    @abstractmethod
    def awaits_answer(self) -> Bools:
        """Whether each sentence is a question that says nothing until it is answered."""

    @cached_property
    def is_quotable(self) -> Bools:
        return self.grade > Grade.FURNITURE

    @cached_property
    def is_whole(self) -> Bools:
        return self.grade == Grade.WHOLE

    @cached_property
    def labels(self) -> list[tuple[str, ...]]:
        """The roles that each sentence plays, in a kind of text that knows some."""
        return [()] * len(self)

    @cached_property
    def is_apparatus(self) -> Bools:
        """Whether each sentence only serves its document, as a definition or a notice does."""
        return np.zeros(len(self), np.bool_)

    @cached_property
    def is_report(self) -> bool:
        """Whether the text is a paper, report, contract or manual, and not a story or a message."""
        return False

    @cached_property
    def merit(self) -> Floats:
        """In a report, each sentence's chance of being a main point, less that of apparatus."""
        return np.zeros(len(self))

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def is_ascii(self) -> bool:
        return all(map(str.isascii, self.texts))

    @cached_property
    def languages(self) -> Languages:
        """Those whose rules are tried on its sentences, with the main language first."""
        return languages_in(() if self.is_ascii else self.texts, self.lang)

    @cached_property
    def terms(self) -> Terms:
        return find_terms(self.texts, self.lang)

    @cached_property
    def _span_columns(self) -> tuple[NDArray[np.uint8], Bools]:
        """The place of each sentence's kind of block among `_KINDS`, and whether it is chatter."""
        kinds, is_chatter = span_columns(self.spans, _KINDS)
        return np.frombuffer(kinds, np.uint8), np.frombuffer(is_chatter, np.bool_)

    @cached_property
    def block(self) -> Strings:
        """The kind of block that each sentence is in."""
        return _KIND_NAMES.take(self._span_columns[0])

    @cached_property
    def is_heading(self) -> Bools:
        return _IS_HEADING.take(self._span_columns[0])

    @cached_property
    def is_listing(self) -> Bools:
        return _IS_LISTING.take(self._span_columns[0])

    @cached_property
    def is_chatter(self) -> Bools:
        return self._span_columns[1]

    @cached_property
    def speakers(self) -> list[str | None]:
        """Who said each sentence, if that is known."""
        if not any(each.turns for each in self.documents):
            return [span.speaker for span in self.spans]
        sources = map(self.source, range(len(self)))
        return [
            source.speaker if isinstance(source, Turn) else span.speaker
            for source, span in zip(sources, self.spans, strict=True)
        ]

    @cached_property
    def opens_document(self) -> Bools:
        opens = np.zeros(len(self), np.bool_)
        opens[0] = True
        if len(self.documents) > 1:
            opens[1:] = self.document[1:] != self.document[:-1]
        return opens

    @cached_property
    def first_copy(self) -> Ints:
        """For each sentence, the earliest that says the same, case and last stop aside."""
        return first_copies(self.texts, ".!。！")

    @cached_property
    def has_hole(self) -> Bools:
        """Whether each sentence holds something that its reader could not show."""
        if self.is_ascii:
            return np.zeros(len(self), np.bool_)
        return np.array([UNSHOWN in text for text in self.texts])

    def document_bounds(self) -> Iterator[tuple[int, int]]:
        """Where each document's sentences start and end."""
        return pairwise([*self.opens_document.nonzero()[0].tolist(), len(self)])

    def content_of(self, index: int) -> set[int]:
        """The terms of a sentence, without its stop words."""
        tokens = slice(*self.terms.offsets[index : index + 2].tolist())
        return set(self.terms.ids[tokens][self.terms.is_content[tokens]].tolist())

    def source(self, index: int) -> Document | Turn:
        """The document or turn whose text holds a sentence."""
        document, turn = self.documents[self.document.item(index)], self.turn.item(index)
        return document if turn == NO_TURN else document.turns[turn]

    def cite(self, index: int, score: float | None = None) -> Sentence:
        document, turn = self.documents[self.document.item(index)], self.turn.item(index)
        source, span = self.source(index), self.spans[index]
        place = {source.places.unit: source.places.at(span.start)} if source.places else {}
        return Sentence(
            text=self.quotations[index],
            document=str(document.id),
            turn=None if turn == NO_TURN else turn,
            start=span.start,
            end=span.end,
            speaker=source.speaker if isinstance(source, Turn) else span.speaker,
            score=score,
            block=span.block.kind,
            section=self.sections.of(index),
            labels=self.labels[index],
            **place,  # type: ignore[arg-type]
        )

    @cached_property
    def sections(self) -> Sections:
        # A caption or a credit can look like a heading, and names no section.
        headings = [
            index
            for index in self.is_heading.nonzero()[0].tolist()
            if self.spans[index].block.level
            or not any(each.is_notice(self.texts[index]) for each in self.languages)
        ]
        return Sections(headings, self.spans, self.quotations, (self.document, self.turn))


def kept_on_analysis(
    find: Callable[Concatenate[Analysis, P], T],
) -> Callable[Concatenate[Analysis, P], T]:
    """Make a function of an analysis run once for each analysis and positional arguments."""

    @wraps(find)
    def kept(analysis: Analysis, /, *arguments: P.args, **unkeyed: P.kwargs) -> T:
        if (key := (find, *arguments)) not in analysis.kept:
            analysis.kept[key] = find(analysis, *arguments, **unkeyed)
        return analysis.kept[key]

    return kept


def _composed(source: Document | Turn) -> Document | Turn:
    """The source in the spelling that the splitters' rules are written in."""
    if (text := composed(source.text)) == source.text:
        return source
    if isinstance(source, Document) and source.blocks:
        blocks = Blocks(text, respelled(source.blocks.all, source.text, text))
        return replace(source, text=text, blocks=blocks)
    return replace(source, text=text)


def _tidied(lang: str, words: str, block: Block) -> str:
    return tidy_code(words) if block.kind == "code" else tidy(words, lang)


def _carried_blocks(source: Document | Turn) -> Sequence[Block] | None:
    return source.blocks.all if isinstance(source, Document) and source.blocks else None


def _wording(source: Document | Turn) -> str:
    """What shows the language of a text. Its code and tables do not."""
    if not (blocks := _carried_blocks(source)):
        return source.text
    prose = [block for block in blocks if block.kind not in LISTINGS]
    if 0 < len(prose) < len(blocks):
        return "\n".join(source.text[block.start : block.end] for block in prose)
    return source.text


def _in_date_order(documents: Sequence[Document]) -> list[Document]:
    """Those with dates change places among themselves. Nothing says where the others belong."""
    if len(documents) == 1:
        return list(documents)
    dated = iter(sorted((each for each in documents if each.date), key=_instant))
    return [next(dated) if each.date else each for each in documents]


def _instant(document: Document) -> str:
    """ISO 8601 sorts as text, once its times are in one zone."""
    date = document.date or ""
    if len(date) > len("2031-05-03"):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(date)
            return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()
    return date


def _passages(documents: Sequence[Document]) -> Iterator[tuple[int, int, Document | Turn]]:
    """Each text to be split, after the numbers of its document and turn."""
    for number, document in enumerate(documents):
        for turn, source in enumerate(document.turns) if document.turns else [(NO_TURN, document)]:
            if not source.text.isascii() and (half := _SURROGATE.search(source.text)):
                raise InputError(
                    f"Document {document.id} holds half of a UTF-16 pair at offset {half.start()}, "
                    "which is not text. Decode its source again with the right encoding."
                )
            yield number, turn, source
