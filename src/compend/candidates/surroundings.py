"""What code or a table's row would mislead without: its lead-in, title, warnings and notes."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import Literal

import numpy as np

from compend.annotate.table_notes import is_table_note, notes_called_for
from compend.annotate.tables import Table, announces_listing, tables_in
from compend.arrays import Bools, Indices
from compend.attributes import cached_property
from compend.text.analysis import Analysis
from compend.text.cells import cells_of
from compend.text.characters import is_terminated
from compend.text.terms import content_words

_Cue = Literal["warning", "points_at_listing", "points_back_at_table"]

_TITLE_LINES = 4  # above a table, as in "Sales", "(In millions)" and "(Unaudited)"
_UNDER_LABEL = 3  # rows that surely belong to the label above them
_RESUMES = r"(?i:or|and)\b|[a-z].*[^.]$|または|あるいは"


class Surroundings:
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
        lines = [*table.header, *labels, *rows]
        # A name that is in two tables says little without what tells them apart.
        has_rival = any(self._tables_naming[self._name_of(row)] > 1 for row in rows)
        before = self._before(table.header[0], _TITLE_LINES)
        rest = [*self._headings_of(table, has_rival), *lines]
        after = [*self._after(table.body[-1]), *self._remark_after(table)]
        is_needed = has_rival or any(self._bears_on(table, index) for index in before)
        for members in [before + rest] if is_needed else [before + rest, rest]:
            if (notes := notes_called_for(self.analysis, members, table.body[-1])) is not None:
                yield sorted({*members, *after, *notes})

    def _before(self, listing: int, title_lines: int = 1) -> list[int]:
        """The sentence that leads in, back to any warning and to all that those need."""
        analysis = self.analysis
        if not self._follows(listing):
            return []
        first = listing - 1
        # As when code follows a table.
        if analysis.is_listing[first] or is_table_note(analysis)[first]:
            return self._heading_that_warns(listing)
        while listing - first < title_lines and self._is_title(first) and self._follows(first):
            if self._is_heading[first] or not self._is_title(first - 1):
                break
            first -= 1
        first = next(filter(self._warns, range(self._reach_of_warnings(first), first)), first)
        described = [index for index in self._prose_before(listing) if self._points_ahead(index)]
        first = self._leaned_on(first)
        earlier = (each for last in described for each in range(self._leaned_on(last), last + 1))
        return sorted({*self._heading_that_warns(first), *earlier, *range(first, listing)})

    def _leaned_on(self, index: int) -> int:
        """The first sentence that one needs, with any warning in the paragraphs on the way."""
        while self._follows(index) and self._needs_previous(index):
            start = self._paragraph_of(index - 1)[0]
            index = next(filter(self._warns, range(start, index)), index - 1)
        return index

    def _prose_before(self, listing: int) -> range:
        """The last two paragraphs, as far as they come after any other listing or heading."""
        first = listing
        for _ in range(2):
            if self._follows(first) and not self._breaks_prose[first - 1]:
                first = self._paragraph_of(first - 1)[0]
        return range(first, listing)

    def _remark_after(self, table: Table) -> list[int]:
        """Such as a caption or "These are last year's", unless it may be about the next table."""
        first = table.body.stop
        if not self._is_text(first):
            return []
        paragraph = self._paragraph_of(first)
        is_before_listing = self._follows(paragraph.stop) and not self._is_text(paragraph.stop)
        remarks = (
            index
            for index in paragraph
            if self._says("points_back_at_table", index)
            and not (is_before_listing and self._points_ahead(index))
        )
        return list(range(first, max(remarks, default=-1) + 1))

    def _headings_of(self, table: Table, has_rival: bool) -> list[int]:
        """The one that it is the first table under, and those above until one is like no other."""
        start = table.header[0]
        heading = int(self._headings[start])
        if not has_rival and self._first_tables.get(heading) != start:
            return []
        found = []
        while heading >= 0 and self.analysis.source(heading) is self.analysis.source(start):
            found.append(heading)
            is_repeated = self._heading_counts[self.texts[heading]] > 1
            heading = self._parents[heading] if is_repeated else -1
        return found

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
        heading, source = int(self._headings[index]), self.analysis.source
        is_own = 0 <= heading < index and source(heading) is source(index)
        return [heading] if is_own and self._warns(heading) else []

    def _needs_previous(self, index: int) -> bool:
        analysis = self.analysis
        # A paragraph that opens with "These berths" may speak of the listing that it leads into.
        is_pointing = analysis.opens_block[index] and any(
            self.texts[index].startswith(each.demonstratives) for each in analysis.languages
        )
        leans = analysis.leans[index] and not (self._is_heading[index] or is_pointing)
        # "or, more briefly," carries on the sentence that led into the listing before it.
        is_resumed = analysis.is_listing[index - 1] and re.match(_RESUMES, self.texts[index])
        return bool(
            analysis.ties.joined[index] or analysis.is_listing[index] or leans or is_resumed
        )

    def _bears_on(self, table: Table, index: int) -> bool:
        analysis = self.analysis
        header = " ".join(self.texts[row] for row in table.header)
        own, columns = (content_words(text, analysis.lang) for text in (self.texts[index], header))
        return bool(
            analysis.ties.governs[index]
            or analysis.ties.needs_next[index]
            or self._is_title(index)
            or self._warns(index)
            or self._points_ahead(index)
            or set(own) & set(columns)
        )

    def _is_title(self, index: int) -> bool:
        text = self.texts[index]
        return not self.analysis.is_listing[index] and (
            text[-1] in ")）" or not is_terminated(text)
        )

    def _warns(self, index: int) -> bool:
        return self._says("warning", index)

    def _points_ahead(self, index: int) -> bool:
        is_announcing = announces_listing(self.analysis)[index]
        return bool(is_announcing) or self._says("points_at_listing", index)

    def _says(self, cue: _Cue, index: int) -> bool:
        text = self.texts[index].lower().replace("’", "'")
        return any(re.search(getattr(each.clauses, cue), text) for each in self.analysis.languages)

    def _name_of(self, row: int) -> str:
        return re.sub(r"\W+", "", cells_of(self.texts[row])[0].lower())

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

    @cached_property
    def _breaks_prose(self) -> Bools:
        return self._is_heading | self.analysis.is_listing | is_table_note(self.analysis)

    @cached_property
    def _heading_counts(self) -> Counter[str]:
        return Counter(self.texts[index] for index in self._is_heading.nonzero()[0])

    @cached_property
    def _parents(self) -> dict[int, int]:
        """The heading above each heading, or -1."""
        spans, parents = self.analysis.spans, dict[int, int]()
        above = -1
        for index in self._is_heading.nonzero()[0].tolist():
            while above >= 0 and spans[above].block.level >= spans[index].block.level:
                above = parents[above]
            parents[index], above = above, index
        return parents

    @cached_property
    def _first_tables(self) -> dict[int, int]:
        """Where the first table under each heading starts."""
        starts = [table.header[0] for table in tables_in(self.analysis)]
        return {int(self._headings[start]): start for start in reversed(starts)}

    @cached_property
    def _tables_naming(self) -> Counter[str]:
        """How many tables have a row of each name."""
        bodies = (table.body for table in tables_in(self.analysis))
        return Counter(name for body in bodies for name in set(map(self._name_of, body)))
