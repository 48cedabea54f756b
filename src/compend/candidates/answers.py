"""Answers to a query that the usual rules would lose. A flawed answer beats none."""

import numpy as np

from compend.annotate.relevance import Relevance, announces_listing
from compend.arrays import Bools
from compend.budget import Budget
from compend.candidates.rules import Rules
from compend.candidates.table import Candidates
from compend.text.ties import NOTHING


def answers_missed(candidates: Candidates, budget: Budget, relevance: Relevance) -> Bools:
    """The prose that addresses the query, if no candidate does."""
    analysis = candidates.analysis
    could_answer = ~(analysis.is_heading | analysis.is_chatter) & (budget.costs <= budget.capacity)
    is_answer = relevance.best_among(could_answer) & ~analysis.awaits_answer
    if is_answer[candidates.members].any():
        return np.zeros_like(is_answer)
    # Without its listing, "To start it, run:" would lead into whatever came next.
    is_prose = ~(analysis.is_listing | announces_listing(analysis))
    return is_answer & is_prose & analysis.ties.is_free & ~analysis.has_hole


def admitting(answers: Bools, rules: Rules) -> Rules:
    """The rules, changed so that each of these sentences is a candidate."""
    allowed, may_end = rules.allowed | answers, rules.may_end & rules.allowed | answers
    leans_on, skips_to = (np.where(answers, NOTHING, links) for links in rules[2:])
    return Rules(allowed, may_end, leans_on, skips_to)
