"""Code and rows that a query calls for, each with all that it would mislead without."""

from dataclasses import replace

import numpy as np

from compend.annotate.relevance import SHORT_ANSWER, Relevance
from compend.annotate.table_notes import is_table_note
from compend.annotate.tables import Table, tables_in
from compend.arrays import Bools, Floats, Indices
from compend.budget import Budget
from compend.candidates.surroundings import Surroundings
from compend.candidates.table import Candidates
from compend.solvers import Problem
from compend.text.analysis import Analysis
from compend.text.cells import cells_of
from compend.text.terms import content_words

_MOST_ASKED = 20  # listings of code, and rows of each table
_NAMED = 2.5  # how much more a row is worth if the query holds the whole of its name


def listings_asked_for(analysis: Analysis, budget: Budget, relevance: Relevance) -> Candidates:
    """The candidates that hold a listing which is nearly as close to the query as any sentence."""
    is_asked = relevance.best_among(~analysis.is_heading & (budget.costs <= budget.capacity))
    context, closeness = Surroundings(analysis), relevance.closeness
    # "That is, -T leaves a type out" explains the code before it, and needs that code.
    is_glossed = np.append((is_asked & analysis.leans & ~analysis.is_listing)[1:], False)
    (code,) = ((is_asked | is_glossed) & (analysis.block == "code")).nonzero()
    ways = [context.around_code(index, is_glossed[index]) for index in _closest(code, closeness)]
    for table in tables_in(analysis):
        rows = _rows_asked(analysis, table, is_asked, closeness)
        # Two candidates cannot both bring the header, so rows are also offered together.
        groups = [[row] for row in rows] + [rows[:count] for count in range(2, len(rows) + 1)]
        ways += [context.around_rows(table, group) for group in groups]

    def can_stand(members: list[int]) -> bool:
        fits = budget.costs[members].sum() <= budget.capacity
        is_distinct = len(set(analysis.first_copy[members])) == len(members)
        return fits and is_distinct and not analysis.has_hole[members].any()

    found = (next(filter(can_stand, each), None) for each in ways)
    return Candidates.of(analysis, filter(None, found), budget.costs)


def with_context_valued(
    problem: Problem, candidates: Candidates, worth: Floats, query: str
) -> Problem:
    """What a listing needs is worth as much, word for word, as the answer that it comes with.

    A row and its header then compete as one sentence that said all of it would.
    A table's note is worth nothing without its row, unless the query asks about the note itself.
    """
    analysis, scores = candidates.analysis, problem.scores.copy()
    asked = set(content_words(query, analysis.lang))
    sizes, offsets = analysis.terms.sizes, candidates.offsets
    has_listing = candidates.sums(analysis.is_listing.astype(np.float64)) > 0
    is_stray = is_table_note(analysis).astype(np.float64)
    for note in is_stray.nonzero()[0].tolist():
        is_stray[note] = asked.isdisjoint(content_words(analysis.texts[note], analysis.lang))
    scores[(candidates.sums(is_stray) > 0) & ~has_listing] -= np.abs(worth).sum()
    for row in has_listing.nonzero()[0].tolist():
        members = candidates.members[offsets[row] : offsets[row + 1]]
        earlier, answers = np.split(members, analysis.is_listing[members].nonzero()[0][-1:])
        rate = (worth[answers] / np.maximum(sizes[answers], SHORT_ANSWER)).max()
        if analysis.block[answers[0]] == "table":
            name = set(content_words(cells_of(analysis.texts[answers[0]])[0], analysis.lang))
            rate *= _NAMED if name and name <= asked else 1
        as_one = rate * max(sizes[members].sum(), SHORT_ANSWER)
        other_answers = (worth[earlier] - rate * sizes[earlier]).clip(0).sum()
        scores[row] += max(0.0, as_one + other_answers - worth[members].sum())
    return replace(problem, scores=scores)


def _closest(indices: Indices, closeness: Floats) -> list[int]:
    return indices[np.argsort(-closeness[indices], kind="stable")][:_MOST_ASKED].tolist()


def _rows_asked(analysis: Analysis, table: Table, is_asked: Bools, closeness: Floats) -> list[int]:
    """What all the rows share with the query singles out none of them."""
    if not is_asked[table.body.start : table.body.stop].any():
        return []
    rows = np.setdiff1d(np.array(table.body), table.labels)
    if not len(rows):
        return []
    own = closeness[rows] - closeness[rows].min()
    return _closest(rows[is_asked[rows] & (own >= own.max() / 2)], closeness)
