"""Code and rows that a query calls for, each with all that it would mislead without."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from compend.annotate.relevance import SHORT_ANSWER, Relevance, announces_listing
from compend.annotate.tables import Table, tables_in
from compend.arrays import Bools, Floats, Indices
from compend.budget import Budget
from compend.candidates.table import Candidates
from compend.solvers import Problem
from compend.text.analysis import Analysis
from compend.text.cells import cells_of
from compend.text.characters import is_terminated
from compend.text.terms import content_words

_MOST_ASKED = 20  # listings of code, and rows of each table
_TITLE_LINES = 4  # above a table, as in "Sales", "(In millions)" and "(Unaudited)"
_UNDER_LABEL = 3  # rows that surely belong to the label above them
_RESUMES = r"(?i:or|and)\b|[a-z].*[^.]$|または|あるいは"
_NAMED = 2.5  # how much more a row is worth if the query holds the whole of its name


def listings_asked_for(analysis: Analysis, budget: Budget, relevance: Relevance) -> Candidates:
    """The candidates that hold a listing which is nearly as close to the query as any sentence."""
    is_asked = relevance.best_among(~analysis.is_heading & (budget.costs <= budget.capacity))
    context, closeness = _Context(analysis), relevance.closeness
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
    """
    analysis, scores = candidates.analysis, problem.scores.copy()
    asked = set(content_words(query, analysis.lang))
    sizes, offsets = analysis.terms.sizes, candidates.offsets
    for row in candidates.sums(analysis.is_listing.astype(np.float64)).nonzero()[0].tolist():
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


class _Context:
    """Each `around` gives the ways to quote a listing, the fullest first."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.texts = analysis, analysis.texts
        self._names: dict[Table, Counter[str]] = {}

    def around_code(self, index: int, is_glossed: bool) -> Iterator[list[int]]:
        """Code comes with any that lies between it and its lead-in, as output does its command."""
        first, last = index, index
        while self._follows(first) and self.analysis.block[first - 1] == "code":
            first -= 1
        while self._follows(last + 1) and self.analysis.block[last + 1] == "code":
            last += 1
        quoted = [*self._before(first), *range(first, index + 1)]
        if is_glossed and self._follows(index + 1):
            yield quoted + self._after(last, at_least=1)
        yield quoted + self._after(last)

    def around_rows(self, table: Table, rows: list[int]) -> Iterator[list[int]]:
        labels = [label for row in rows for label in self._label_of(table, row)]
        rest = [*table.header, *sorted({*labels, *rows}), *self._after(table.body[-1])]
        before = self._before(table.header[0], _TITLE_LINES)
        yield before + rest
        if not any(map(self._bears_on_table, before)):
            yield rest

    def _before(self, listing: int, title_lines: int = 1) -> list[int]:
        """The sentence that leads in, back to any warning and to all that those need."""
        analysis = self.analysis
        if not self._follows(listing):
            return []
        first = listing - 1
        if analysis.is_listing[first]:  # as when code follows a table
            return self._heading_that_warns(listing)
        while listing - first < title_lines and self._is_title(first) and self._follows(first):
            if self._is_heading[first] or not self._is_title(first - 1):
                break
            first -= 1
        first = next(filter(self._warns, range(self._reach_of_warnings(first), first)), first)
        while self._follows(first) and self._needs_previous(first):
            first -= 1
        return [*self._heading_that_warns(first), *range(first, listing)]

    def _after(self, listing: int, at_least: int = 0) -> list[int]:
        """Some sentences after a listing: as far as any warning, and whatever refutes them."""
        last = max(listing + at_least, self._last_warning(listing + 1))
        while self.analysis.ties.needs_next[last]:
            last += 1
        return list(range(listing + 1, last + 1))

    def _last_warning(self, start: int) -> int:
        """In the paragraph that starts here, or under a bare "Warning". Else -1."""
        if not self._is_text(start):
            return -1
        if re.fullmatch(r"\W*\w+\W*", self.texts[start]) and self._warns(start):
            return self._paragraph_of(start + 1)[-1] if self._is_text(start + 1) else -1
        if self._is_heading[start]:
            return -1
        # "Never do this:" is about the listing that comes next.
        is_announcing = announces_listing(self.analysis)
        own = (index for index in self._paragraph_of(start) if not is_announcing[index])
        return max(filter(self._warns, own), default=-1)

    def _is_text(self, index: int) -> bool:
        return self._follows(index) and not self.analysis.is_listing[index]

    def _label_of(self, table: Table, row: int) -> list[int]:
        """Nothing shows where a label's rows end, so it comes only with those that need it."""
        if not (above := bisect_left(table.labels, row)):
            return []
        label = table.labels[above - 1]
        if table not in self._names:
            self._names[table] = Counter(cells_of(self.texts[each])[0] for each in table.body)
        is_ambiguous = self._names[table][cells_of(self.texts[row])[0]] > 1
        return [label] if is_ambiguous or row - label <= _UNDER_LABEL or self._warns(label) else []

    def _reach_of_warnings(self, lead_in: int) -> int:
        """The start of its paragraph, or of the one before if that opens with a warning."""
        analysis, start = self.analysis, self._paragraph_of(lead_in)[0]
        if self._is_heading[start] or not self._follows(start) or analysis.is_listing[start - 1]:
            return start
        earlier = self._paragraph_of(start - 1)[0]
        return earlier if self._warns(earlier) else start

    def _heading_that_warns(self, index: int) -> list[int]:
        """Such as "Deprecated options", which holds for all of its section."""
        heading = int(self._headings[index])
        is_own = 0 <= heading < index and self.analysis.source(heading) is self.analysis.source(
            index
        )
        return [heading] if is_own and self._warns(heading) else []

    def _needs_previous(self, index: int) -> bool:
        analysis = self.analysis
        leans = analysis.leans[index] and not analysis.opens_block[index]
        # "or, more briefly," carries on the sentence that led into the listing before it.
        is_resumed = analysis.is_listing[index - 1] and re.match(_RESUMES, self.texts[index])
        return bool(
            analysis.ties.joined[index] or analysis.is_listing[index] or leans or is_resumed
        )

    def _bears_on_table(self, index: int) -> bool:
        is_tied = self.analysis.ties.governs[index] or self.analysis.ties.needs_next[index]
        return bool(is_tied) or self._is_title(index) or self._warns(index)

    def _is_title(self, index: int) -> bool:
        text = self.texts[index]
        return not self.analysis.is_listing[index] and (
            text[-1] in ")）" or not is_terminated(text)
        )

    def _warns(self, index: int) -> bool:
        text = self.texts[index].lower().replace("’", "'")
        return any(re.search(each.clauses.warning, text) for each in self.analysis.languages)

    def _follows(self, index: int) -> bool:
        """Whether there is such a sentence, in the same document or turn as the one before."""
        source = self.analysis.source
        return 0 < index < len(self.texts) and source(index) is source(index - 1)

    def _paragraph_of(self, index: int) -> range:
        number = self._paragraphs.searchsorted(index, "right")
        return range(self._paragraphs[number - 1], self._paragraphs[number])

    @cached_property
    def _paragraphs(self) -> Indices:
        return np.append(self.analysis.opens_block, True).nonzero()[0]

    @cached_property
    def _is_heading(self) -> Bools:
        """A short line such as "To start it, run:" passes for one, and opens no new subject."""
        return self.analysis.is_heading & ~announces_listing(self.analysis)

    @cached_property
    def _headings(self) -> Indices:
        places = np.where(self._is_heading, np.arange(len(self.texts)), -1)
        return np.maximum.accumulate(places)
