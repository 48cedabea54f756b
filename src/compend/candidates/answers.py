"""The passages that may answer a query: each likely sentence, with what it needs and leads to."""

import re

import numpy as np

from compend.annotate.relevance import Relevance
from compend.annotate.table_notes import is_table_note
from compend.arrays import Bools, Floats, Ints
from compend.attributes import cached_property
from compend.budget import Budget
from compend.candidates.listings import listings_around
from compend.candidates.rules import Rules, in_context
from compend.candidates.table import Candidates
from compend.text import forms
from compend.text.characters import is_question
from compend.text.languages import is_reply, leans_back
from compend.text.ties import NOTHING

_BUDGETS_KEPT = 4
_FEWEST_KEPT = 16  # sentences
_POINTING = 8  # candidates that open with the likes of "She"
_VALUE = 6  # words, as in "(Default 64)"
_BARE_REPLY = 3  # words, as in "Since last Monday."
_LONGEST_LIST = 12  # sentences that a lead-in speaks for


class Passages:
    def __init__(self, relevance: Relevance, budget: Budget) -> None:
        self._analysis, self._relevance, self._budget = relevance.analysis, relevance, budget

    @cached_property
    def odds(self) -> Floats:
        """What each sentence is worth. One that only asks or announces hands that on."""
        analysis, relevance = self._analysis, self._relevance
        odds = relevance.odds * relevance.is_related
        is_before_code = np.append(analysis.block[1:] == "code", False) & ~analysis.is_listing
        hands_on = (self._leads_on | (is_before_code & self._has_next)) & (odds > 0)
        for index in hands_on.nonzero()[0].tolist():
            led = self._led_into(index)
            odds[led] += odds[index] / len(led) ** 0.5
        return odds * (self._can_answer & ~self._leads_on)

    def candidates(self) -> Candidates:
        analysis, budget = self._analysis, self._budget
        whole = self._rules.candidates(analysis, budget)
        listings = listings_around(self._is_kept, self.odds, analysis, budget)
        found = whole.plus(self._bare()).plus(listings)
        # Only one of these can be used, and each costs a constraint for every other candidate.
        pointing = self.points_back(found)
        (rows,) = pointing.nonzero()
        pointing[rows[np.argsort(-found.sums(self.odds)[rows], kind="stable")][:_POINTING]] = False
        return found.only((~pointing).nonzero()[0])

    def _bare(self) -> Candidates:
        """The passages again, less what they lean on, which may be long. No tie is broken."""
        analysis, budget, rules = self._analysis, self._budget, self._rules
        needs = np.where(analysis.ties.joined | self._completes, self._before, NOTHING)
        alone = rules._replace(leans_on=needs, skips_to=analysis.ties.lead_in)
        bare = alone.candidates(analysis, budget)
        corrections = Rules.singly(rules.may_end & rules.allowed & self._corrects)
        bare = bare.only(self.leans[bare.first].nonzero()[0])
        return bare.plus(corrections.candidates(analysis, budget))

    def passage_of(self, index: int) -> range:
        """A sentence with what leads on to it, and what completes or corrects it."""
        needs_next = self._analysis.ties.needs_next
        first, last = index, index
        while first and (needs_next[first - 1] or self._leads_on[first - 1]):
            first -= 1
        while self._goes_on[last]:
            last += 1
        return range(first, last + 1)

    @cached_property
    def leans(self) -> Bools:
        follows = np.append(False, self._leads_on[:-1])
        return self._analysis.leans | follows | self._corrects | self._names_again

    def points_back(self, candidates: Candidates) -> Bools:
        """Whether each opens by speaking of something before it, and not merely with "But"."""
        return np.array(list(map(self._points_back, candidates.first.tolist())), np.bool_)

    def _points_back(self, index: int) -> bool:
        analysis = self._analysis
        text, languages = analysis.texts[index], analysis.languages
        # A retrieved passage may have been cut from the middle of its document.
        is_cut_off = index > 0 and analysis.opens_document[index] and leans_back(text, languages)
        if not (analysis.leans[index] or is_cut_off):
            return bool(self._names_again[index])
        link = next(filter(None, (re.match(each.mere_link, text) for each in languages)), None)
        rest = text[link.end() :] if link else ""
        return not rest or leans_back(rest[0].upper() + rest[1:], languages)

    @cached_property
    def _rules(self) -> Rules:
        """A flawed answer beats none, so a fragment or a footnote is allowed here."""
        analysis, usual = self._analysis, in_context(self._analysis)
        may_end = np.zeros(len(analysis), np.bool_)
        for index in (self._is_kept & ~analysis.is_listing).nonzero()[0].tolist():
            while self._goes_on[index]:
                index += 1
            may_end[index] = not self._leads_on[index]
        allowed = (
            self._can_answer
            | analysis.is_quotable
            | analysis.is_heading
            | self._leads_on
            | self._completes
        )
        follows = self._completes | np.append(False, self._leads_on[:-1]) | self._names_again
        return Rules(
            allowed & ~analysis.is_listing & ~analysis.has_hole,
            may_end,
            np.where(follows, self._before, usual.leans_on),
            np.where(follows, NOTHING, usual.skips_to),
            usual.needs,
        )

    @cached_property
    def _goes_on(self) -> Bools:
        return self._analysis.ties.needs_next | np.append(self._completes[1:], False)

    @cached_property
    def _names_again(self) -> Bools:
        """After any other name, "The drug can harm" would seem to be said of that one."""
        analysis, terms = self._analysis, self._analysis.terms
        found = self._is_kept & ~analysis.opens_block & np.append(False, terms.sizes[:-1] > 0)
        for index in found.nonzero()[0].tolist():
            found[index] = terms.is_content[terms.offsets[index - 1]] and any(
                re.match(each.names_again, analysis.texts[index]) for each in analysis.languages
            )
        return found

    @cached_property
    def _corrects(self) -> Bools:
        """A claim misleads without what corrects it, but a whole correction is true alone."""
        analysis, ties = self._analysis, self._analysis.ties
        is_statement = (analysis.block == "prose") & (analysis.terms.sizes > _VALUE)
        return ties.joined & ties.is_free & is_statement & ~self._completes

    @cached_property
    def _is_kept(self) -> Bools:
        """The likeliest sentences that fit: enough to fill the budget several times."""
        costs, capacity = self._budget.costs, self._budget.capacity
        (fitting,) = ((self.odds > 0) & (costs <= capacity)).nonzero()
        ranked = fitting[np.argsort(-self.odds[fitting], kind="stable")]
        enough = costs[ranked].cumsum().searchsorted(_BUDGETS_KEPT * capacity) + 1
        is_kept = np.zeros(len(costs), np.bool_)
        is_kept[ranked[: max(enough, _FEWEST_KEPT)]] = True
        return is_kept

    @cached_property
    def _can_answer(self) -> Bools:
        analysis, odds = self._analysis, self._relevance.odds
        can = ~(analysis.is_heading | analysis.is_chatter | analysis.has_hole)
        # A line such as "Fee: 40 pounds" only looks like a heading.
        best = int(odds.argmax())
        can[best] |= analysis.is_heading[best] and not analysis.spans[best].block.level
        # A table's note is worth little without its row, and so is a notice or a caption.
        is_marginal = is_table_note(analysis) | ~(analysis.is_quotable | analysis.is_listing)
        return can & (~is_marginal | (self._relevance.is_likely & self._relevance.holds_query))

    @cached_property
    def _completes(self) -> Bools:
        """Whether each sentence is one with the one before: a value, or a bare reply."""
        analysis, terms = self._analysis, self._analysis.terms
        completes = np.zeros(len(analysis), np.bool_)
        has_figure = terms.sentence_signals & forms.FIGURE > 0
        has_figure[terms.sentence[terms.kinds & forms.NUMBER > 0]] = True
        is_short = (terms.sizes <= _VALUE) & ~analysis.opens_block
        for index in is_short.nonzero()[0].tolist():
            is_remark = analysis.texts[index][0] in "(（" or analysis.block[index] == "item"
            completes[index] = is_remark or (has_figure[index] and not analysis.is_whole[index])
        completes[1:] &= ~completes[:-1]
        for index in (self._asks.nonzero()[0] + 1).tolist():
            is_bare = terms.sizes[index] <= _BARE_REPLY
            completes[index] = is_bare or is_reply(analysis.texts[index], analysis.languages)
        return completes

    @cached_property
    def _asks(self) -> Bools:
        analysis = self._analysis
        asks = np.array(list(map(is_question, analysis.texts))) & self._has_next
        return asks & ~analysis.is_listing & ~np.append(analysis.is_listing[1:], False)

    @cached_property
    def _leads_on(self) -> Bools:
        """Whether each sentence says nothing until the next does."""
        analysis = self._analysis
        announces = np.array([text[-1] in ":：" for text in analysis.texts])
        return self._asks | (announces & self._has_next & ~analysis.is_listing)

    @cached_property
    def _has_next(self) -> Bools:
        analysis = self._analysis
        return np.append(~(analysis.opens_document | analysis.is_heading)[1:], False)

    @cached_property
    def _before(self) -> Ints:
        return np.arange(-1, len(self._analysis) - 1, dtype=np.int32)

    def _led_into(self, index: int) -> list[int]:
        """The next sentence, or the items or rows that follow."""
        kinds = self._analysis.block[index + 1 : index + 1 + _LONGEST_LIST]
        if kinds[0] not in ("item", "table") or self._analysis.block[index] == kinds[0]:
            return [index + 1]
        count = int(np.append(kinds != kinds[0], True).argmax())
        return list(range(index + 1, index + 1 + count))
