"""Code and rows that a query calls for, each with all that it would mislead without."""

import numpy as np

from compend.annotate.tables import Table, tables_in
from compend.arrays import Bools, Floats, Indices
from compend.budget import Budget
from compend.candidates.surroundings import Surroundings
from compend.candidates.table import Candidates
from compend.text.analysis import Analysis

_MOST_ASKED = 20  # listings of code, and rows of each table
_LIKE_BEST_ROW = 0.2  # what all the rows share with the query singles out none of them


def listings_around(
    is_asked: Bools, odds: Floats, analysis: Analysis, budget: Budget
) -> Candidates:
    """The candidates that hold a listing, for some sentences and their odds of being the answer."""
    if not analysis.is_listing.any():
        return Candidates.of(analysis, [], budget.costs)
    context = Surroundings(analysis)
    # "That is, -T leaves a type out" explains the code before it, and needs that code.
    is_glossed = np.append((is_asked & analysis.leans & ~analysis.is_listing)[1:], False)
    (code,) = ((is_asked | is_glossed) & (analysis.block == "code")).nonzero()
    ways = [context.around_code(index, is_glossed[index]) for index in _likeliest(code, odds)]
    for table in tables_in(analysis):
        rows = _rows_asked(table, is_asked, odds)
        # Two candidates cannot both bring the header, so rows are also offered together.
        groups = [[row] for row in rows] + [rows[:count] for count in range(2, len(rows) + 1)]
        ways += [context.around_rows(table, group) for group in groups]

    def can_stand(members: list[int]) -> bool:
        fits = budget.costs[members].sum() <= budget.capacity
        is_distinct = len(set(analysis.first_copy[members])) == len(members)
        return fits and is_distinct and not analysis.has_hole[members].any()

    found = (next(filter(can_stand, each), None) for each in ways)
    return Candidates.of(analysis, filter(None, found), budget.costs)


def _likeliest(indices: Indices, odds: Floats) -> list[int]:
    return indices[np.argsort(-odds[indices], kind="stable")][:_MOST_ASKED].tolist()


def _rows_asked(table: Table, is_asked: Bools, odds: Floats) -> list[int]:
    rows = table.body.start + is_asked[table.body.start : table.body.stop].nonzero()[0]
    if not len(rows) or not len(rows := np.setdiff1d(rows, table.labels)):
        return []
    return _likeliest(rows[odds[rows] >= _LIKE_BEST_ROW * odds[rows].max()], odds)
