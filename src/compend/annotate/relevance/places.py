"""What surrounds each sentence. An answer seldom repeats all of its question's words."""

from itertools import pairwise

import numpy as np

from compend.annotate.tables import announces_listing, tables_in
from compend.arrays import Bools, Indices, Matrix
from compend.text.analysis import Analysis

_FADING = np.float32(0.7)  # with each sentence between
_REACH = 4  # sentences
_OUTER = np.float32(0.8)  # a heading above the nearest one


class Places:
    """Each method takes a column for each sentence, and gives the most that is found near it."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        opens_section = analysis.opens_document | analysis.is_heading
        is_row, is_item = analysis.block == "table", analysis.block == "item"
        # One row says nothing of the next.
        self._follows = (~opens_section & ~is_row)[1:] & ~is_row[:-1]
        # A list is one paragraph with its lead-in, as code is.
        carries_on = is_item | (analysis.block == "code")
        self._paragraphs = _Stretches(opens_section | (analysis.opens_block & ~carries_on))
        self._sections = _Stretches(opens_section)

    def before(self, held: Matrix) -> Matrix:
        found = np.zeros_like(held)
        np.multiply(held[:, :-1], self._follows, out=found[:, 1:])
        return found

    def after(self, held: Matrix) -> Matrix:
        found = np.zeros_like(held)
        np.multiply(held[:, 1:], self._follows, out=found[:, :-1])
        return found

    def fading(self, nearest: Matrix, *, ahead: bool) -> Matrix:
        """From what the sentence on one side holds, to what the next few on that side do."""
        step, found = self.after if ahead else self.before, nearest
        for _ in range(_REACH - 1):
            found = np.maximum(nearest, _FADING * step(found))
        return found

    def in_paragraph(self, held: Matrix) -> Matrix:
        return self._paragraphs.most(held)

    def in_section(self, held: Matrix) -> Matrix:
        return self._sections.most(held)

    def above(self, held: Matrix, in_titles: Matrix | None) -> Matrix:
        """In its title and headings; for a listing, also in its lead-in and header."""
        analysis = self._analysis
        found = np.zeros_like(held) if in_titles is None else in_titles
        for start, end, (*outer, nearest) in analysis.sections.stretches():
            most = np.maximum(held[:, nearest], _OUTER * held[:, outer].max(axis=1, initial=0))
            found[:, start:end] = np.maximum(found[:, start:end], most[:, None])
        if analysis.is_listing.any():
            np.maximum(found, self._announced(held), out=found)
        return found

    def _announced(self, held: Matrix) -> Matrix:
        found = np.zeros_like(held)
        found[:, 1:] = (held * announces_listing(self._analysis))[:, :-1]
        for header, body, labels in tables_in(self._analysis):
            in_header = held[:, header.start : header.stop].max(axis=1)
            above = np.maximum(in_header, found[:, header.start])
            found[:, body.start : body.stop] = above[:, None]
            for label, end in pairwise([*labels, body.stop]):
                found[:, label:end] = np.maximum(above, held[:, label])[:, None]
        return found


class _Stretches:
    def __init__(self, opens: Bools) -> None:
        self._starts: Indices = opens.nonzero()[0]
        self._numbers: Indices = opens.cumsum() - 1

    def most(self, held: Matrix) -> Matrix:
        return np.maximum.reduceat(held, self._starts, axis=1).take(self._numbers, axis=1)
