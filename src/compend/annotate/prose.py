"""Written text, analysed: which sentences are fit to quote, and which need their neighbours."""

import re
from collections.abc import Callable
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from compend._native import half_quotations
from compend.annotate.claims import Claims
from compend.annotate.scopes import find_scopes
from compend.arrays import Bools
from compend.text import forms
from compend.text.analysis import Analysis, Grade
from compend.text.authors import is_credit_line
from compend.text.characters import is_question, is_terminated
from compend.text.languages import is_reply
from compend.text.ties import Ties

_NOT_WORDY = forms.STOP | forms.NUMBER
_SHORT_VERDICT = 6  # words


class Prose(Analysis):
    """Documents and reviews."""

    @cached_property
    def grade(self) -> NDArray[np.int8]:
        is_furniture = self._each(*(each.is_notice for each in self.languages)) | self.is_heading
        for index in np.flatnonzero(self.terms.sentence_signals & forms.SELLING).tolist():
            small = self.texts[index].lower()
            is_furniture[index] |= any(re.search(each.plug, small) for each in self.languages)
        is_furniture &= ~self.ties.governs
        is_furniture |= self._credit_lines(is_furniture) | self.has_hole | self.is_listing
        if is_furniture.all():
            is_furniture = self.is_listing & ~self.is_listing.all()
        # A lead-in, a clause or "Not so." is whole together with what it is tied to.
        is_part = (self.block == "item") | (self.terms.sizes < _SHORT_VERDICT)
        is_flawed = self._is_fragment() & ~(self.ties.governs | (self.ties.joined & is_part))
        is_flawed |= half_quotations(self.texts, self.opens_block).view(bool)
        for index in self._after_questions:
            is_flawed[index] &= not is_reply(self.texts[index], self.languages)
        if self.document[0] != self.document[-1]:
            # Such an opening leaned on its headline, and would now follow another document.
            dangling = self._points_back & self._opens_text(~is_furniture)
            demonstratives = sum((each.demonstratives for each in self.languages), ())
            for index in dangling.nonzero()[0].tolist():
                is_flawed[index] |= not self.texts[index].startswith(demonstratives)
        return ~is_furniture * (np.int8(Grade.WHOLE) - is_flawed)

    @cached_property
    def leans(self) -> Bools:
        """A text's first sentence has nothing to lean on."""
        return self._points_back & ~self._opens_text(self.is_quotable)

    @cached_property
    def ties(self) -> Ties:
        follows = ~self.opens_document
        follows[1:] &= self.turn[1:] == self.turn[:-1]
        scopes = find_scopes(self, follows)
        # A heading opens a new subject, and claims nothing.
        is_text = ~self.is_heading
        follows = follows & is_text
        follows[1:] &= is_text[:-1]
        claims = Claims(self, follows)
        # "It also says" carries a claim on, and "This is false" then denies all of it.
        carries_on = (self._points_back | self.is_listing) & follows
        starts = np.maximum.accumulate(np.arange(len(self)) * ~carries_on)
        stretches = ((max(starts[first], first - 2), last) for first, last in claims.refuted())
        return Ties(self.first_copy, stretches, scopes)

    @cached_property
    def awaits_answer(self) -> Bools:
        return self._each(is_question)

    @cached_property
    def _is_terminated(self) -> Bools:
        return np.ones(len(self), np.bool_) if self.by_lines else self._each(is_terminated)

    @cached_property
    def _points_back(self) -> Bools:
        points_back = self._each(*(each.leans_back for each in self.languages))
        for index in self._after_questions:
            # A question that opens its paragraph, as in an interview, has the next as its answer.
            is_put = self.opens_block[index - 1] and not self.is_heading[index - 1]
            points_back[index] |= is_put or is_reply(self.texts[index], self.languages)
        return points_back

    @cached_property
    def _after_questions(self) -> list[int]:
        return (1 + (self.awaits_answer[:-1] & ~self.opens_document[1:]).nonzero()[0]).tolist()

    def _each(self, *tests: Callable[[str], bool]) -> Bools:
        """Whether each sentence passes any of the tests."""
        passes = (np.fromiter(map(test, self.texts), np.bool_, len(self)) for test in tests)
        return reduce(np.logical_or, passes)

    def _opens_text(self, is_text: Bools) -> Bools:
        """Whether only furniture comes before each sentence in its document."""
        before = is_text.cumsum() - is_text
        return before == np.maximum.accumulate(before * self.opens_document)

    def _credit_lines(self, is_furniture: Bools) -> Bools:
        """Lines of authors and their addresses, between a document's start and its prose."""
        found = np.zeros(len(self), np.bool_)
        for start, end in self.document_bounds():
            credits = []
            for index in range(start, end):
                if is_credit_line(text := self.texts[index]):
                    credits.append(index)
                elif not is_furniture[index] and is_terminated(text):
                    if credits:
                        found[credits] = self.block[credits] == "prose"
                    break
        return found

    def _is_fragment(self) -> Bools:
        terms, count = self.terms, len(self.texts)
        content = np.bincount(terms.sentence, terms.kinds & _NOT_WORDY == 0, count)
        numbers = np.bincount(terms.sentence, terms.kinds & forms.NUMBER > 0, count)
        unstopped = ~self._is_terminated
        # Code in a sentence brings many marks, but its sentence still has words of grammar.
        is_prose = ~unstopped & (terms.sizes - content - numbers > 1) & (content > numbers)
        is_table = ((numbers + terms.marks > terms.sizes) & ~is_prose) | (numbers > content + 2)
        is_fragment = (terms.sizes < 3) | (content == 0) | is_table
        is_fragment |= self._each(*(each.leads_in for each in self.languages))
        # Where most of a text has full stops, a short line without one is a label. Where
        # nearly all has, any such line of prose is broken off, or is no sentence.
        if 0 < (share := np.count_nonzero(unstopped) / count) < 0.5:
            is_suspect = (terms.sizes < 8) | ((self.block == "prose") & (share < 0.15))
            is_fragment |= unstopped & is_suspect
        return is_fragment
