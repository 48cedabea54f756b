"""What a report's sentences gain or lose by their wording and place. Overlap is blind to it."""

from dataclasses import replace

import numpy as np

from compend.arrays import Floats
from compend.solvers import Problem
from compend.text.analysis import Analysis

_BONUS = 4.0  # for each word of a sure main point
_LONG_SENTENCE = 40  # words; a longer main point is worth no more
_SHARED = 0.5  # of the bonus goes to the sentence's bigrams, so that like points earn it only once


def with_merit(
    analysis: Analysis, overlap: Problem, mean_gain: float, scores: Floats
) -> tuple[Problem, Floats]:
    """The problem and the sentences' scores, which are in units of `mean_gain`, both changed."""
    terms, merit = analysis.terms, analysis.merit
    bonus = _BONUS * merit.clip(0) * np.minimum(1, _LONG_SENTENCE / terms.sizes.clip(1))
    best = np.zeros(len(overlap.gains))
    np.maximum.at(best, overlap.concepts[1::2], bonus[terms.sentence])
    gains = overlap.gains.copy()
    gains[:-1, 0] += _SHARED * mean_gain * best[:-1]  # the last concept is no bigram

    # Doubt takes a share of a sentence's worth, and never more, or the budget would go unspent.
    held = np.bincount(terms.sentence.repeat(2), gains[overlap.concepts, 0], len(merit))
    lost = (-merit).clip(0) * (scores + held / max(mean_gain, 1e-9)).clip(0)
    return replace(overlap, gains=gains), scores + (1 - _SHARED) * bonus * terms.sizes - lost
