"""How badly a reviewer's sentence would read in a summary."""

import re

import numpy as np

from compend.arrays import Floats
from compend.text.analysis import Analysis, Grade, kept_on_analysis
from compend.text.characters import is_terminated
from compend.text.languages import leans_back
from compend.text.languages.rules import SERIOUS
from compend.text.parsers import review_rules

_SHORTEST, _LONGEST = 5, 35  # words


@kept_on_analysis
def flaws_of(analysis: Analysis) -> Floats:
    """For each sentence, 0 if it reads well alone, and more the worse it reads."""
    rules = review_rules(analysis.lang)

    def wording(text: str) -> float:
        leans = leans_back(text, analysis.languages)
        dangles = leans and not re.match(rules.points_at_product, text)
        flaws = sum(weight for weight, pattern in rules.flaws if re.search(pattern, text))
        return flaws + SERIOUS * dangles + 0.3 * (not is_terminated(text))

    sizes = analysis.terms.sizes / rules.terms_in_word
    return (
        np.array(list(map(wording, analysis.texts)))
        + SERIOUS * (Grade.WHOLE - analysis.grade) * 2
        + 0.3 * (sizes < _SHORTEST)
        + np.clip(sizes / _LONGEST - 1, 0, 0.5) * 2 * SERIOUS
    )
