"""How badly a reviewer's sentence would read in a summary."""

import re

import numpy as np

from compend.arrays import Floats, Indices
from compend.text.analysis import Analysis, Grade, kept_on_analysis
from compend.text.characters import is_terminated
from compend.text.languages import leans_back
from compend.text.languages.rules import SERIOUS
from compend.text.parsers import review_rules

_SHORTEST, _LONGEST = 5, 35  # words


def flaws_of(analysis: Analysis, indices: Indices) -> Floats:
    """For each of some sentences, 0 if it reads well alone, and more the worse it reads."""
    known = _known(analysis)
    new = np.unique(indices[np.isnan(known[indices])])
    known[new] = _measured(analysis, new)
    return known[indices]


@kept_on_analysis
def _known(analysis: Analysis) -> Floats:
    """The patterns are slow, and few of very many sentences could ever be quoted."""
    return np.full(len(analysis), np.nan)


def _measured(analysis: Analysis, indices: Indices) -> Floats:
    rules = review_rules(analysis.lang)

    def wording(text: str) -> float:
        leans = leans_back(text, analysis.languages)
        dangles = leans and not re.match(rules.points_at_product, text)
        flaws = sum(weight for weight, pattern in rules.flaws if re.search(pattern, text))
        return flaws + SERIOUS * dangles + 0.3 * (not is_terminated(text))

    sizes = analysis.terms.sizes[indices] / rules.terms_in_word
    return (
        np.array([wording(analysis.texts[index]) for index in indices.tolist()])
        + SERIOUS * (Grade.WHOLE - analysis.grade[indices]) * 2
        + 0.3 * (sizes < _SHORTEST)
        + np.clip(sizes / _LONGEST - 1, 0, 0.5) * 2 * SERIOUS
    )
