"""Written text, analysed: which sentences are fit to quote, and which need their neighbours."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from compend._native import half_quotations, with_bits
from compend.annotate.claims import Claims
from compend.annotate.columns import NOT_WORDY, NUMBERS, column_of, indices_of, word_counts
from compend.annotate.scopes import find_scopes
from compend.arrays import Bools
from compend.attributes import cached_property
from compend.text import forms
from compend.text.analysis import Analysis, Grade
from compend.text.authors import is_credit_line
from compend.text.characters import is_question, is_terminated
from compend.text.languages import is_reply
from compend.text.patterns import Pattern, Screened, in_small
from compend.text.ties import Ties

_SHORT_VERDICT = 6  # words
_LONGEST_CLAIM = 3  # sentences
_QUESTION = Screened(is_question, (Pattern("[?？؟]|[!！.]{2}", tail=2),))
_UNSTOPPED = Screened(
    lambda text: not is_terminated(text), (Pattern(r'[^.。](?<![.。]["”])$(?![\s\S])', tail=2),)
)


class Prose(Analysis):
    """Documents and reviews. Each set here holds indices of sentences."""

    @cached_property
    def grade(self) -> NDArray[np.int8]:
        grades = bytearray([Grade.WHOLE]) * len(self)
        for index in self._flawed():
            grades[index] = Grade.FRAGMENT
        for index in self._furniture:
            grades[index] = Grade.FURNITURE
        return np.frombuffer(grades, np.int8)

    @cached_property
    def leans(self) -> Bools:
        """A text's first sentence has nothing to lean on."""
        return column_of(self._points_back - self._openings, len(self))

    @cached_property
    def ties(self) -> Ties:
        follows = ~self.opens_document
        if any(each.turns for each in self.documents):
            follows[1:] &= self.turn[1:] == self.turn[:-1]
        scopes = list(find_scopes(self, follows))
        for index in self._headings:  # a heading opens a new subject, and claims nothing
            follows[index : index + 2] = False
        refuted = Claims(self, follows).refuted()
        stretches = [(self._start_of_claim(first, follows), last) for first, last in refuted]
        return Ties(self.first_copy, stretches, scopes)

    @cached_property
    def awaits_answer(self) -> Bools:
        return column_of(self._questions, len(self))

    def _start_of_claim(self, end: int, follows: Bools) -> int:
        """A sentence such as "It also says" carries a claim on, and a denial is of all of it."""
        start = end
        while end - start + 1 < _LONGEST_CLAIM and follows[start]:
            if not (start in self._points_back or self.is_listing[start]):
                break
            start -= 1
        return start

    @cached_property
    def _headings(self) -> list[int]:
        return indices_of(self.is_heading)

    @cached_property
    def _questions(self) -> set[int]:
        return _QUESTION.among(self.texts)

    @cached_property
    def _after_questions(self) -> list[int]:
        following = (index + 1 for index in self._questions if index + 1 < len(self))
        return [index for index in following if not self.opens_document[index]]

    @cached_property
    def _unstopped(self) -> set[int]:
        return set() if self.by_lines else _UNSTOPPED.among(self.texts)

    @cached_property
    def _points_back(self) -> set[int]:
        found = self._passing(each.leans_back for each in self.languages)
        for index in self._after_questions:
            # A question that opens its paragraph, as in an interview, has the next as its answer.
            is_put = self.opens_block[index - 1] and not self.is_heading[index - 1]
            if is_put or is_reply(self.texts[index], self.languages):
                found.add(index)
        return found

    @cached_property
    def _furniture(self) -> set[int]:
        found = self._passing(each.is_notice for each in self.languages).union(self._headings)
        if selling := with_bits(self.terms.sentence_signals, forms.SELLING):
            for each in self.languages:
                found.update(in_small(each.plug).among(self.texts, selling))
        found.difference_update(indices_of(self.ties.governs))
        found.update(self._credit_lines(found), indices_of(self.is_listing))
        if not self.is_ascii:
            found.update(indices_of(self.has_hole))
        if len(found) < len(self):
            return found
        return set() if self.is_listing.all() else set(indices_of(self.is_listing))

    @cached_property
    def _openings(self) -> set[int]:
        """Only furniture comes before each of these in its document."""
        found = set()
        for start, end in self._documents:
            for index in range(start, end):
                found.add(index)
                if index not in self._furniture:
                    break
        return found

    @cached_property
    def _documents(self) -> list[tuple[int, int]]:
        return list(self.document_bounds())

    def _passing(self, tests: Iterable[Screened]) -> set[int]:
        """The sentences that pass any of the tests."""
        found: set[int] = set()
        for test in tests:
            found |= test.among(self.texts)
        return found

    def _credit_lines(self, furniture: set[int]) -> list[int]:
        """Lines of authors and their addresses, between a document's start and its prose."""
        found = []
        for start, end in self._documents:
            credits = []
            for index in range(start, end):
                if is_credit_line(text := self.texts[index]):
                    credits.append(index)
                elif index not in furniture and is_terminated(text):
                    found += [each for each in credits if self._is_in("prose", each)]
                    break
        return found

    def _flawed(self) -> set[int]:
        fragments = self._passing(each.leads_in for each in self.languages)
        fragments.update(self._wordless(), self._broken_off())
        found = {index for index in fragments if not self._is_made_whole(index)}
        found.update(half_quotations(self.texts, self.opens_block))
        for index in found.intersection(self._after_questions):
            if is_reply(self.texts[index], self.languages):
                found.remove(index)
        if self.document.item(0) != self.document.item(-1):
            # Such an opening leaned on its headline, and would now follow another document.
            demonstratives = sum((each.demonstratives for each in self.languages), ())
            dangling = self._points_back & self._openings
            found.update(i for i in dangling if not self.texts[i].startswith(demonstratives))
        return found

    def _is_made_whole(self, index: int) -> bool:
        """A lead-in, a clause or "Not so." is whole together with what it is tied to."""
        if self.ties.joined[index] and not self.ties.governs[index]:
            return self._is_in("item", index) or self.terms.sizes.item(index) < _SHORT_VERDICT
        return bool(self.ties.governs[index])

    def _wordless(self) -> Iterator[int]:
        """Those with hardly a word of content, or with the figures and marks of a table."""
        terms, counts = self.terms, word_counts(self)
        wordy, figures = terms.sizes - counts[NOT_WORDY], counts[NUMBERS]
        for index in indices_of(wordy <= np.maximum(figures + 2, terms.marks)):  # no other can be
            size, marks = terms.sizes.item(index), terms.marks.item(index)
            content, numbers = wordy.item(index), figures.item(index)
            # Code in a sentence brings many marks, but its sentence still has words of grammar.
            has_grammar = size - content - numbers > 1 and index not in self._unstopped
            is_prose = has_grammar and content > numbers
            is_table = (numbers + marks > size and not is_prose) or numbers > content + 2
            if size < 3 or not content or is_table:
                yield index

    def _broken_off(self) -> Iterator[int]:
        # Where most of a text has full stops, a short line without one is a label. Where
        # nearly all has, any such line of prose is broken off, or is no sentence.
        share = len(self._unstopped) / len(self)
        for index in self._unstopped if share < 0.5 else ():
            if self.terms.sizes.item(index) < 8 or (share < 0.15 and self._is_in("prose", index)):
                yield index

    def _is_in(self, kind: str, index: int) -> bool:
        return self.spans[index].block.kind == kind
