"""Answers to a query that the usual rules would lose. A flawed answer beats none."""

from itertools import pairwise

import numpy as np

from compend.annotate.relevance import Relevance
from compend.arrays import Bools
from compend.budget import Budget
from compend.candidates.rules import Rules
from compend.candidates.table import Candidates
from compend.text.analysis import Analysis
from compend.text.ties import NOTHING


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

    Code or a row still comes with the sentence before its listing, which may well say "Never run
    this:". A row also comes with the first row of its table, which names the columns.
    """
    allowed, may_end = rules.allowed | answers, rules.may_end & rules.allowed | answers
    leans_on, skips_to = (np.where(answers, NOTHING, links) for links in rules[2:])
    is_row, is_free = analysis.block == "table", _could_be_free(analysis)
    introduction, first_row = (
        np.maximum.accumulate(np.arange(len(analysis)) * (~goes_on | analysis.opens_document))
        for goes_on in (analysis.is_listing, is_row & np.roll(is_row, 1))
    )
    for index in (answers & analysis.is_listing).nonzero()[0].tolist():
        chain = sorted({int(introduction[index]), int(first_row[index]), index})
        if analysis.texts[chain[0]][-1] in ":：":  # alone, it would lead into whatever came next
            may_end[chain[0]] = False
        if not is_free[chain].all():
            allowed[index] = False
            continue
        allowed[chain] = True
        if leans_on[chain[0]] != NOTHING:  # waived, but only for the sake of the listing
            leans_on[chain[0]], may_end[chain[0]] = NOTHING, False
        for earlier, later in pairwise(chain):
            leans_on[later] = earlier
    return Rules(allowed, may_end, leans_on, skips_to)


def _could_be_free(analysis: Analysis) -> Bools:
    return analysis.ties.is_free & ~analysis.has_hole
