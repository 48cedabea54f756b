"""Keeping a summary from saying one thing twice."""

from collections.abc import Sequence

import numpy as np

from compend._native import with_repeats
from compend.annotate.relevance import Relevance
from compend.candidates.table import Candidates
from compend.solvers import Problem


def without_repeats(
    problem: Problem,
    candidates: Candidates,
    relevance: Relevance | None = None,
    exempt: Sequence[int] = (),
) -> Problem:
    """Make each sentence a concept with a cap of 1, held too by its copies and near-copies."""
    analysis, terms = candidates.analysis, candidates.analysis.terms
    compared = terms.is_content
    if relevance and not relevance.is_topic:
        # In one document, answers that look alike differ in just what was asked, such as a dose.
        homes = analysis.document[relevance.is_likely]
        if (homes == homes[0]).all():
            compared = compared & ~relevance.is_likely[terms.sentence]
    for index in exempt:
        compared = compared & (terms.sentence != index)
    offsets, concepts, count = with_repeats(
        *(candidates.offsets, candidates.members),
        *(problem.offsets, problem.concepts),
        len(problem.caps),
        *(analysis.first_copy, terms.offsets, terms.ids),
        compared,
        *(terms.kinds, terms.signals),
    )
    return problem.widened(offsets, concepts, np.ones(count - len(problem.caps), np.int32))
