"""Which sentences can stand in a summary, and with which others."""

from typing import NamedTuple

import numpy as np

from compend._native import stand_together
from compend.annotate.relevance import Relevance
from compend.arrays import Bools, Ints
from compend.budget import Budget
from compend.candidates.table import Candidates
from compend.text.analysis import Analysis, Grade
from compend.text.ties import NO_NEEDS, NOTHING

_NEAR = 0.6  # in closeness to the query


class Rules(NamedTuple):
    """A column each, over the sentences."""

    allowed: Bools
    may_end: Bools  # whether a candidate grows from it, by all that it leans on or needs
    leans_on: Ints  # the earlier sentence that must come with it, if any
    skips_to: Ints  # another that it may follow directly: for a late item, its list's lead-in
    needs: Ints = NO_NEEDS  # as in `Ties`

    @classmethod
    def singly(cls, allowed: Bools) -> "Rules":
        unlinked = np.full(len(allowed), NOTHING, np.int32)
        return cls(allowed, allowed, unlinked, unlinked)

    def candidates(self, analysis: Analysis, budget: Budget) -> Candidates:
        """All that these rules allow and the budget can hold."""
        found = stand_together(*self, budget.costs, analysis.first_copy, budget.capacity)
        return Candidates(analysis, *found)


def in_context(analysis: Analysis) -> Rules:
    """A whole statement comes with what it leans on or is tied to, a question with its answer."""
    ties = analysis.ties
    before = np.arange(-1, len(analysis) - 1, dtype=np.int32)
    if np.count_nonzero(analysis.is_listing):  # prose leans past it
        before[1:][analysis.is_listing[:-1]] = NOTHING
        before = np.maximum.accumulate(before)
    return Rules(
        analysis.is_whole,
        ~(analysis.awaits_answer | ties.needs_next),
        np.where(analysis.leans | ties.joined, before, NOTHING),
        np.where(analysis.leans, NOTHING, ties.lead_in),
        ties.needs,
    )


def on_the_subject(rules: Rules, analysis: Analysis, relevance: Relevance | None) -> Rules:
    """Nothing far from a query pads its summary, and only a query can call for apparatus."""
    if not relevance:
        return rules._replace(allowed=rules.allowed & ~analysis.is_apparatus)
    unwanted = analysis.is_apparatus & (relevance.closeness < _NEAR)
    # A related claim must be able to bring what refutes it.
    may_end = rules.may_end & (relevance.is_related | analysis.ties.joined)
    return rules._replace(allowed=rules.allowed & ~unwanted, may_end=may_end)


def one_by_one(analysis: Analysis, allowed: Bools) -> Rules:
    """Each allowed sentence is a candidate of its own, unless it would then mislead."""
    return Rules.singly(allowed & may_be_alone(analysis))


def reads_alone(analysis: Analysis) -> Bools:
    """The whole statements that need no other sentence to be understood."""
    return analysis.is_whole & ~analysis.leans & ~analysis.awaits_answer


def may_be_alone(analysis: Analysis) -> Bools:
    """The sentences that no tie forbids to quote singly. One of the text is always among them."""
    is_text = analysis.is_quotable
    if (is_text & analysis.ties.is_free).any():
        return analysis.ties.is_free
    # A refusal alone says little, but an offer alone misleads.
    needers, needed = analysis.ties.needs
    is_settled = is_text.copy()
    is_settled[needers[needed > needers]] = False
    return np.arange(len(analysis)) == (is_settled if is_settled.any() else is_text).argmax()


def least_flawed(analysis: Analysis, budget: Budget) -> Rules:
    """For when nothing sound fits the budget. A flawed sentence is better than a cut one."""
    grade = analysis.grade * ((budget.costs <= budget.capacity) & may_be_alone(analysis))
    return one_by_one(analysis, grade == max(grade.max(), Grade.FRAGMENT))
