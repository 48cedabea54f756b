"""Serious reports: a fire, an injury, an illness or a wrong charge."""

import numpy as np

from compend.arrays import Floats
from compend.text.opinions.facets import NUMBERS
from compend.text.opinions.reading import Clauses

# The least log odds. A smoky room reads a little like a fire, and any fee like a wrong charge.
_ALARMING = {"fire": 1.0, "injury": 1.0, "illness": 1.2, "wrong charge": 3.0}
# Many faint words add up, as in "after eating here". So a clause loses odds for each step of
# weight by which its one most telling word falls short.
_TELLING, _FOR_STEP = 40, 0.3
_PLAINLY = 2.0  # over the least odds, where neither the stars nor a "not" nearby counts against it
_COMPLAINS, _MAY_COMPLAIN = 0.5, 0.1  # chances


def reports_in(clauses: Clauses, chances: Floats) -> dict[int, list[int]]:
    """The serious facets of each clause that has any."""
    facets = [NUMBERS[label] for label in _ALARMING]
    margins = clauses.facets[:, facets] - list(_ALARMING.values())
    alone = clauses.chances[:, 0]
    found: dict[int, list[int]] = {}
    for clause, column in np.argwhere(margins > 0).tolist():
        weight, is_denied = _most_telling(clauses, clause, facets[column])
        margin = margins[clause, column] - _FOR_STEP * max(0, _TELLING - weight)
        is_plain = margin > _PLAINLY and alone[clause] > _MAY_COMPLAIN
        complains = max(alone[clause], chances[clause, 0]) > _COMPLAINS
        if is_plain or (margin > 0 and complains and not is_denied):
            found.setdefault(clause, []).append(facets[column])
    return found


def _most_telling(clauses: Clauses, clause: int, facet: int) -> tuple[int, bool]:
    """The weight of the word that most speaks for a facet, and whether that word is denied."""
    if clauses.lexicon.rules.is_in_other(clauses.texts[clause]):
        return _most_telling(clauses.in_other([clause]), 0, facet)
    tokens = slice(*clauses.terms.offsets[clause : clause + 2])
    weights = clauses.term_facets[clauses.terms.ids[tokens], facet]
    if not len(weights):
        return 0, False
    return int(weights.max()), bool(clauses.is_denied[tokens][weights.argmax()])
