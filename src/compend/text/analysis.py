"""Documents, analysed once for every method."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from compend.document import Document, Turn
from compend.errors import InputError
from compend.summary import Sentence
from compend.text import enclosures, forms
from compend.text.characters import is_terminated
from compend.text.furniture import is_boilerplate
from compend.text.language import detect_language
from compend.text.layout import Role
from compend.text.sentences import Span, split_sentences
from compend.text.standalone import leans_back
from compend.text.terms import Bools, Ints, Terms, find_terms
from compend.text.tidy import tidy

NO_TURN = -1
_SURROGATE = re.compile("[\ud800-\udfff]")


class Grade(IntEnum):
    """How fit a sentence is to be quoted."""

    FURNITURE = 0  # a heading, byline, caption or notice
    FRAGMENT = 1  # part of the text, but not a whole statement
    WHOLE = 2


@dataclass(frozen=True, eq=False)
class Analysis:
    """The sentences of some documents, in date order and then source order, a column each."""

    lang: str
    documents: Sequence[Document]
    texts: list[str]
    document: Ints
    turn: Ints
    start: Ints
    end: Ints
    role: Ints
    opens_block: Bools

    @classmethod
    def of(cls, documents: Sequence[Document], lang: str | None = None) -> Self:
        """Split documents, which must have ids, into sentences."""
        documents = sorted(documents, key=lambda document: (not document.date, document.date or ""))
        passages = [
            (number, turn, text)
            for number, document in enumerate(documents)
            for turn, text in _passages(document)
        ]
        lang = lang or detect_language([text for _, _, text in passages])
        texts: list[str] = []
        rows: list[int] = []
        for number, turn, text in passages:
            for start, end, role, opens in cls.split(text, lang):
                texts.append(tidy(text[start:end], lang))
                rows += (number, turn, start, end, role, opens)
        if not texts:
            raise InputError("There is no text to summarize: the input holds no words.")
        number_, turn_, start_, end_, role_, opens_ = (
            np.array(rows, np.int32).reshape(-1, 6).T.copy()
        )
        return cls(lang, documents, texts, number_, turn_, start_, end_, role_, opens_ > 0)

    @staticmethod
    def split(text: str, lang: str) -> Iterator[Span]:
        return split_sentences(text, lang)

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
        keys = (text.rstrip(".!。！").casefold() for text in self.texts)
        return np.array([seen.setdefault(key, index) for index, key in enumerate(keys)], np.int32)

    @cached_property
    def grade(self) -> NDArray[np.int8]:
        grade = np.full(len(self), Grade.WHOLE, np.int8)
        grade[self._is_fragment() | self._is_half_quotation()] = Grade.FRAGMENT
        is_furniture = np.array(list(map(is_boilerplate, self.texts))) | (self.role == Role.HEADING)
        if not is_furniture.all():
            grade[is_furniture] = Grade.FURNITURE
        return grade

    @cached_property
    def leans(self) -> Bools:
        """Whether each sentence needs the one before. A text's first sentence never does."""
        is_text = self.grade > Grade.FURNITURE
        text_before = is_text.cumsum() - is_text
        is_first = text_before == np.maximum.accumulate(text_before * self.opens_document)
        return np.logical_and(list(map(leans_back, self.texts)), ~is_first)

    def source(self, index: int) -> Document | Turn:
        """The document or turn whose text holds a sentence."""
        document = self.documents[self.document[index]]
        return document if self.turn[index] == NO_TURN else document.turns[self.turn[index]]

    def cite(self, index: int, score: float | None = None) -> Sentence:
        source, start = self.source(index), int(self.start[index])
        place = {source.places.unit: source.places.at(start)} if source.places else {}
        return Sentence(
            text=self.texts[index],
            document=str(self.documents[self.document[index]].id),
            turn=int(self.turn[index]) if isinstance(source, Turn) else None,
            start=start,
            end=int(self.end[index]),
            speaker=source.speaker if isinstance(source, Turn) else None,
            score=score,
            **place,  # type: ignore[arg-type]
        )

    def _is_fragment(self) -> Bools:
        terms = self.terms
        terminated = np.array(list(map(is_terminated, self.texts)))
        is_wordy = terms.is_content & ((terms.kinds & forms.NUMBER) == 0)
        content = np.bincount(terms.sentence[is_wordy], minlength=len(self))
        numbers = np.bincount(terms.sentence[(terms.kinds & forms.NUMBER) > 0], minlength=len(self))
        is_table = (numbers + terms.marks > terms.sizes) | (numbers > content + 2)
        # Where most of a text has full stops, a line without one is a label or a lead-in.
        expects_stop = 2 * np.count_nonzero(terminated) > len(self)
        is_label = ~terminated & expects_stop & (terms.sizes < 8)
        leads_in = np.array([text[-1] in ":：,;、" for text in self.texts])
        return np.logical_or.reduce([terms.sizes < 3, content == 0, is_table, is_label, leads_in])

    def _is_half_quotation(self) -> Bools:
        halves = np.zeros(len(self), np.bool_)
        opens_block = [*self.opens_block.tolist(), True]
        for index, text in enumerate(self.texts):
            if opens_block[index]:
                inside = False
            closes, opens = enclosures.quotation_balance(text)
            halves[index] = inside or closes or opens
            inside = opens or (inside and not closes)
        return halves


def _passages(document: Document) -> Iterator[tuple[int, str]]:
    sources = enumerate(document.turns) if document.turns else [(NO_TURN, document)]
    for turn, source in sources:
        if not source.text.isascii() and (half := _SURROGATE.search(source.text)):
            raise InputError(
                f"Document {document.id} holds half of a UTF-16 pair at offset {half.start()}, "
                "which is not text. Decode its source again with the right encoding."
            )
        yield turn, source.text
