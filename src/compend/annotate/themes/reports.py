"""Serious reports: a fire, an injury, an illness or a wrong charge."""

import numpy as np

from compend.arrays import Floats
from compend.text.opinions.facets import NUMBERS
from compend.text.opinions.reading import Clauses

# The least log odds. A smoky room reads a little like a fire, and any fee like a wrong charge.
_ALARMING = {"fire": 2.5, "injury": 1.0, "illness": 1.0, "wrong charge": 3.0}
_COMPLAINS = 0.5  # a chance


def reports_in(clauses: Clauses, chances: Floats) -> dict[int, list[int]]:
    """The serious facets of each clause that has any."""
    facets = [NUMBERS[label] for label in _ALARMING]
    holds = (clauses.facets[:, facets] > list(_ALARMING.values())) & (chances[:, :1] > _COMPLAINS)
    found: dict[int, list[int]] = {}
    for clause, column in np.argwhere(holds).tolist():
        if not _is_denied(clauses, clause, facets[column]):
            found.setdefault(clause, []).append(facets[column])
    return found


def _is_denied(clauses: Clauses, clause: int, facet: int) -> bool:
    """Whether the word that most speaks for a facet is: "They did not charge me a fee"."""
    tokens = slice(*clauses.terms.offsets[clause : clause + 2])
    weights = clauses.term_facets[clauses.terms.ids[tokens], facet]
    return bool(clauses.is_denied[tokens][weights.argmax()])
