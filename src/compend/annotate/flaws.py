"""How badly a reviewer's sentence would read in a summary."""

import re
from functools import cache

import numpy as np

from compend.arrays import Floats
from compend.text.analysis import Analysis, Grade, kept_on_analysis
from compend.text.characters import is_terminated
from compend.text.languages.rules import SERIOUS
from compend.text.parsers import review_rules
from compend.text.standalone import leans_back

_SHORTEST, _LONGEST = 5, 35  # words


@kept_on_analysis
def flaws_of(analysis: Analysis) -> Floats:
    """For each sentence, 0 if it reads well alone, and more the worse it reads."""
    sizes = analysis.terms.sizes / review_rules(analysis.lang).terms_in_word
    return (
        np.array([_wording(text, analysis.lang) for text in analysis.texts])
        + SERIOUS * (Grade.WHOLE - analysis.grade) * 2
        + 0.3 * (sizes < _SHORTEST)
        + np.clip(sizes / _LONGEST - 1, 0, 0.5) * 2 * SERIOUS
    )


def _wording(text: str, lang: str) -> float:
    dangles = leans_back(text, lang) and not re.match(review_rules(lang).points_at_product, text)
    flaws = sum(weight for weight, pattern in _patterns(lang) if pattern.search(text))
    return flaws + SERIOUS * dangles + 0.3 * (not is_terminated(text))


@cache
def _patterns(lang: str) -> list[tuple[float, re.Pattern[str]]]:
    return [(weight, re.compile(pattern)) for weight, pattern in review_rules(lang).flaws]
