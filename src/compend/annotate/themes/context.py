"""What a clause's review says of its polarity: its stars, or else how the rest of it reads."""

import numpy as np

from compend.arrays import Floats, Ints
from compend.text.analysis import Analysis
from compend.text.opinions.reading import Clauses, sign_chances

# Logits, for a review that leans wholly one way. It casts more doubt on the other way than it
# lends to its own, or a one-star review's "I use it daily" would complain.
_AGAINST, _TOWARDS = 2.2, 0.7
_TERSE = 2.0  # logits against neither, in a review of one clause
_SCALES, _NEARLY_ALL = (5, 10, 100), 0.85
_DOUBT = 1.5  # neutral clauses, that are added to those of a review with no stars


def chances_in_context(analysis: Analysis, clauses: Clauses, review: Ints) -> Floats:
    """As `Clauses.chances`. `review` is that of each sentence."""
    alone, home = clauses.chances, review[clauses.sentence]
    lean, polar = alone[:, 2] - alone[:, 0], 1 - alone[:, 1]
    others, weight = (np.bincount(home, each)[home] - each for each in (lean, polar))
    document = analysis.document[clauses.sentence]
    ratings = np.array([each.rating for each in analysis.documents], np.float64)
    stars = _stars(ratings, np.bincount(document, lean, len(ratings)).astype(np.float64))[document]
    sides = np.array([-1, 0, 1])
    lent = _TOWARDS * (np.nan_to_num(stars)[:, None] * sides).clip(min=0)
    # A review gives some opinion, so the fewer its clauses, the likelier that each is one.
    lent[:, 1] -= _TERSE / np.bincount(home)[home] ** 2
    chances = sign_chances(clauses.signs + lent)
    leaning = np.where(np.isnan(stars), others / (weight + _DOUBT), stars)
    # Doubted praise is no complaint, so what one side loses goes to neither.
    kept = np.exp(_AGAINST * (leaning[:, None] * sides).clip(max=0))
    chances *= kept / (1 - chances * (1 - kept))
    chances[:, 1] = 1 - chances[:, 0] - chances[:, 2]
    return chances


def _stars(ratings: Floats, leanings: Floats) -> Floats:
    """Each rating from -1 to 1, on the least usual scale that holds nearly all; else NaN.

    `leanings` say how the words of each document lean.
    """
    given = ratings[ratings > 0]
    if not len(given):
        return np.full(len(ratings), np.nan)
    if (given == 1).all() and leanings[ratings == 1].sum() > 0:  # a thumb, and not one star
        return np.sign(ratings - 0.5)
    best = next((scale for scale in _SCALES if (given <= scale).mean() > _NEARLY_ALL), np.nan)
    # Sites write 0 for "not rated". The middle of a scale is given by those with a complaint.
    is_rated = (ratings > 0) & (ratings <= best)
    return np.where(is_rated, (2.5 * ratings / best - 1.65).clip(-1, 1), np.nan)
