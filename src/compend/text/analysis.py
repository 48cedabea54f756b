"""Documents, analysed once for every method."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from compend._native import half_quotations
from compend.annotate.claims import Claims
from compend.annotate.furniture import is_boilerplate
from compend.annotate.scopes import find_scopes
from compend.annotate.ties import Ties
from compend.document import UNSHOWN, Document, Turn
from compend.errors import InputError
from compend.summary import Sentence
from compend.text import forms
from compend.text.authors import is_credit_line
from compend.text.characters import is_terminated
from compend.text.composition import carry_over, composed
from compend.text.language import detect_language
from compend.text.layout import Role
from compend.text.plugs import is_plug
from compend.text.sentences import Span, split_sentences
from compend.text.signals import SELLING
from compend.text.standalone import is_question, is_reply, leads_in, leans_back
from compend.text.terms import Bools, Ints, Terms, find_terms
from compend.text.tidy import tidy

NO_TURN = -1
_NOT_WORDY = forms.STOP | forms.NUMBER
_SHORT_VERDICT = 6  # words
_SURROGATE = re.compile("[\ud800-\udfff]")


class Grade:
    """How fit a sentence is to be quoted. NumPy compares an enum ten times more slowly."""

    FURNITURE = 0  # a heading, byline, caption or notice, or a sentence with a hole in it
    FRAGMENT = 1  # part of the text, but not a whole statement
    WHOLE = 2


@dataclass(frozen=True, eq=False)
class Analysis:
    """The sentences of some documents, in date order and then source order, a column each."""

    lang: str
    documents: Sequence[Document]
    texts: list[str]  # with accents composed, which is how rules and terms see them
    quotations: list[str]  # as the source spells them
    document: Ints
    turn: Ints
    start: Ints
    end: Ints
    role: Ints
    opens_block: Bools

    @classmethod
    def of(cls, documents: Sequence[Document], lang: str | None = None) -> Self:
        """Split documents, which must have ids, into sentences."""
        documents = _in_date_order(documents)
        passages = [
            (number, turn, source)
            for number, document in enumerate(documents)
            for turn, source in _passages(document)
        ]
        lang = lang or detect_language([source.text for _, _, source in passages])
        texts: list[str] = []
        quotations: list[str] = []
        rows: list[int] = []
        for number, turn, source in passages:
            is_composed = (whole := composed(source.text)) == source.text
            spans = cls.split(source, lang) if is_composed else cls._split_as(whole, source, lang)
            for start, end, role, opens in spans:
                quotations.append(quotation := tidy(source.text[start:end], lang))
                texts.append(quotation if is_composed else composed(quotation))
                rows += (number, turn, start, end, role, opens)
        if not texts:
            raise InputError("There is no text to summarize: the input holds no words.")
        number_, turn_, start_, end_, role_, opens_ = (
            np.array(rows, np.int32).reshape(-1, 6).T.copy()
        )
        return cls(
            lang, documents, texts, quotations, number_, turn_, start_, end_, role_, opens_ > 0
        )

    @staticmethod
    def split(source: Document | Turn, lang: str) -> Iterator[Span]:
        return split_sentences(source.text, lang)

    @classmethod
    def _split_as(cls, spelling: str, source: Document | Turn, lang: str) -> Iterator[Span]:
        """Split a source where another spelling of its text would be split."""
        spans = list(cls.split(replace(source, text=spelling), lang))
        ends = iter(carry_over([at for span in spans for at in span[:2]], spelling, source.text))
        return ((next(ends), next(ends), role, opens) for _, _, role, opens in spans)

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def terms(self) -> Terms:
        return find_terms(self.texts, self.lang)

    @cached_property
    def opens_document(self) -> Bools:
        return np.concatenate(([True], self.document[1:] != self.document[:-1]))

    @cached_property
    def first_copy(self) -> Ints:
        """For each sentence, the earliest that says the same, case and last stop aside."""
        seen: dict[str, int] = {}
        keys = [text.rstrip(".!。！").lower() for text in self.texts]
        return np.fromiter(map(seen.setdefault, keys, range(len(keys))), np.int32, len(keys))

    @cached_property
    def grade(self) -> NDArray[np.int8]:
        is_furniture = self._each(is_boilerplate) | (self.role == Role.HEADING.value)
        for index in np.flatnonzero(self.terms.sentence_signals & SELLING).tolist():
            is_furniture[index] |= is_plug(self.texts[index])
        is_furniture &= ~self.ties.governs
        is_furniture |= self._credit_lines(is_furniture) | self.has_hole
        if is_furniture.all():
            is_furniture[:] = False
        # A lead-in, a clause or "Not so." is whole together with what it is tied to.
        is_part = (self.role == Role.ITEM.value) | (self.terms.sizes < _SHORT_VERDICT)
        is_flawed = self._is_fragment() & ~(self.ties.governs | (self.ties.joined & is_part))
        is_flawed |= half_quotations(self.texts, self.opens_block).view(bool)
        for index in self._after_questions():
            is_flawed[index] &= not is_reply(self.texts[index])
        if self.document[0] != self.document[-1]:
            # Such an opening leaned on its headline, and would now follow another document.
            dangling = self._points_back & self._opens_text(~is_furniture)
            for index in dangling.nonzero()[0].tolist():
                is_flawed[index] |= not self.texts[index].startswith(("This", "These", "この"))
        return np.multiply(~is_furniture, np.int8(Grade.WHOLE) - is_flawed)

    @cached_property
    def leans(self) -> Bools:
        """Whether each sentence needs the one before. A text's first sentence never does."""
        return self._points_back & ~self._opens_text(self.grade.astype(bool))

    @cached_property
    def has_hole(self) -> Bools:
        """Whether each sentence holds something that its reader could not show."""
        return np.array([UNSHOWN in text for text in self.texts])

    @cached_property
    def ties(self) -> Ties:
        follows = ~self.opens_document
        follows[1:] &= self.turn[1:] == self.turn[:-1]
        scopes = find_scopes(self.texts, self.role, self.opens_block, self.terms, follows)
        # A heading opens a new subject, and claims nothing.
        is_text = self.role != Role.HEADING.value
        follows = follows & is_text
        follows[1:] &= is_text[:-1]
        claims = Claims(self.texts, self.terms, self.lang, follows)
        # "It also says" carries a claim on, and "This is false" then denies all of it.
        starts = np.maximum.accumulate(np.arange(len(self)) * ~(self._points_back & follows))
        stretches = ((max(starts[first], first - 2), last) for first, last in claims.refuted())
        return Ties(self.first_copy, stretches, scopes)

    @cached_property
    def awaits_answer(self) -> Bools:
        """Whether each sentence is a question, which says nothing by itself."""
        return self._each(is_question)

    def source(self, index: int) -> Document | Turn:
        """The document or turn whose text holds a sentence."""
        document = self.documents[self.document[index]]
        return document if self.turn[index] == NO_TURN else document.turns[self.turn[index]]

    def speaker_of(self, index: int) -> str | None:
        source = self.source(index)
        return source.speaker if isinstance(source, Turn) else None

    def cite(self, index: int, score: float | None = None) -> Sentence:
        source, start = self.source(index), int(self.start[index])
        place = {source.places.unit: source.places.at(start)} if source.places else {}
        return Sentence(
            text=self.quotations[index],
            document=str(self.documents[self.document[index]].id),
            turn=int(self.turn[index]) if isinstance(source, Turn) else None,
            start=start,
            end=int(self.end[index]),
            speaker=self.speaker_of(index),
            score=score,
            **place,  # type: ignore[arg-type]
        )

    @cached_property
    def _points_back(self) -> Bools:
        points_back = self._each(leans_back)
        for index in self._after_questions():
            # A question that opens its paragraph is put to be answered, as in an interview.
            is_put = self.opens_block[index - 1] and self.role[index - 1] != Role.HEADING
            points_back[index] |= is_put or is_reply(self.texts[index])
        return points_back

    def _after_questions(self) -> list[int]:
        return (1 + (self.awaits_answer[:-1] & ~self.opens_document[1:]).nonzero()[0]).tolist()

    def _each(self, test: Callable[[str], bool]) -> Bools:
        return np.fromiter(map(test, self.texts), np.bool_, len(self.texts))

    def _opens_text(self, is_text: Bools) -> Bools:
        """Whether only furniture comes before each sentence in its document."""
        before = is_text.cumsum() - is_text
        return np.equal(before, np.maximum.accumulate(before * self.opens_document))

    def _credit_lines(self, is_furniture: Bools) -> Bools:
        """Lines of authors and their addresses, between a document's start and its prose."""
        found = np.zeros(len(self), np.bool_)
        starts = self.opens_document.nonzero()[0].tolist()
        for start, end in pairwise([*starts, len(self)]):
            credits = []
            for index in range(start, end):
                if is_credit_line(text := self.texts[index]):
                    credits.append(index)
                elif not is_furniture[index] and is_terminated(text):
                    if credits:
                        found[credits] = self.role[credits] == Role.PROSE.value
                    break
        return found

    def _is_fragment(self) -> Bools:
        terms, count = self.terms, len(self.texts)
        content = np.bincount(terms.sentence, terms.kinds & _NOT_WORDY == 0, count)
        numbers = np.bincount(terms.sentence, terms.kinds & forms.NUMBER > 0, count)
        unstopped = ~self._each(is_terminated)
        # Code in a sentence brings many marks, but its sentence still has words of grammar.
        is_prose = ~unstopped & (terms.sizes - content - numbers > 1) & (content > numbers)
        is_table = ((numbers + terms.marks > terms.sizes) & ~is_prose) | (numbers > content + 2)
        is_fragment: Bools = (terms.sizes < 3) | (content == 0) | is_table | self._each(leads_in)
        # Where most of a text has full stops, a short line without one is a label. Where
        # nearly all has, any such line of prose is broken off, or is no sentence.
        if 0 < (share := np.count_nonzero(unstopped) / count) < 0.5:
            is_suspect = (terms.sizes < 8) | ((self.role == Role.PROSE.value) & (share < 0.15))
            is_fragment |= unstopped & is_suspect
        return is_fragment


def _in_date_order(documents: Sequence[Document]) -> list[Document]:
    """Those with dates change places among themselves. Nothing says where the others belong."""
    dated = iter(sorted((each for each in documents if each.date), key=_instant))
    return [next(dated) if each.date else each for each in documents]


def _instant(document: Document) -> str:
    """ISO 8601 sorts as text, once its times are in one zone."""
    date = document.date or ""
    with suppress(ValueError, OverflowError):
        if len(date) > len("2031-05-03"):
            moment = datetime.fromisoformat(date)
            return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()
    return date


def _passages(document: Document) -> Iterator[tuple[int, Document | Turn]]:
    sources = enumerate(document.turns) if document.turns else [(NO_TURN, document)]
    for turn, source in sources:
        if not source.text.isascii() and (half := _SURROGATE.search(source.text)):
            raise InputError(
                f"Document {document.id} holds half of a UTF-16 pair at offset {half.start()}, "
                "which is not text. Decode its source again with the right encoding."
            )
        yield turn, source
