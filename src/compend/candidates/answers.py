"""Answers to a query that the usual rules would lose. A flawed answer beats none."""

import numpy as np

from compend.annotate.relevance import Relevance
from compend.arrays import Bools
from compend.budget import Budget
from compend.candidates.rules import Rules
from compend.candidates.table import Candidates
from compend.text.analysis import Analysis
from compend.text.ties import NOTHING

_LONGEST_CONTEXT = 16  # sentences, which is the most that a candidate holds


def answers_missed(candidates: Candidates, budget: Budget, relevance: Relevance) -> Bools:
    """The sentences that address the query, if no candidate does."""
    analysis = candidates.analysis
    could_answer = ~(analysis.is_heading | analysis.is_chatter) & (budget.costs <= budget.capacity)
    is_answer = relevance.best_among(could_answer) & ~analysis.awaits_answer
    if is_answer[candidates.members].any():
        return np.zeros_like(is_answer)
    # "To start it, run:" holds the question's words, and the listing after it holds the answer.
    leads_in = is_answer & ~analysis.is_listing
    is_answer[1:] |= leads_in[:-1] & (analysis.is_listing & ~analysis.opens_document)[1:]
    return is_answer & _could_be_free(analysis)


def admitting(answers: Bools, rules: Rules, analysis: Analysis) -> Rules:
    """The rules, changed so that each of these sentences is a candidate.

    Code or a row still comes with all that leads up to it, which may well say "Never run this:".
    """
    allowed, may_end = rules.allowed | answers, rules.may_end & rules.allowed | answers
    leans_on, skips_to = (np.where(answers, NOTHING, links) for links in rules[2:])
    is_free = _could_be_free(analysis)
    for last in (answers & analysis.is_listing).nonzero()[0].tolist():
        first = _start_of_context(analysis, last)
        if first is None or not is_free[first : last + 1].all():
            allowed[last] = False
            continue
        for index in range(first, last):
            # Without the listing, it would be stranded, or would lead into whatever came next.
            may_end[index] &= not analysis.leans[index] and analysis.texts[index][-1] not in ":："
        allowed[first : last + 1] = True
        leans_on[first : last + 1] = [NOTHING, *range(first, last)]
    return Rules(allowed, may_end, leans_on, skips_to)


def _start_of_context(analysis: Analysis, index: int) -> int | None:
    """The start of the paragraph or heading before a listing, and before any that it follows.

    None if that is too far back, or if it is a row with no names of columns above it.
    """
    is_row = analysis.block[index] == "table"
    if is_row and (analysis.opens_document[index] or analysis.block[index - 1] != "table"):
        return None
    for first in range(index, index - _LONGEST_CONTEXT, -1):
        opens_text = analysis.opens_block[first] and not analysis.is_listing[first]
        if opens_text or analysis.opens_document[first]:
            return first
    return None


def _could_be_free(analysis: Analysis) -> Bools:
    return analysis.ties.is_free & ~analysis.has_hole
