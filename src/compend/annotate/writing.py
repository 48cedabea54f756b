"""Documents, analysed: prose that may be a report, with main points and apparatus."""

import numpy as np
from numpy.typing import NDArray

from compend.annotate.apparatus import Apparatus
from compend.annotate.chapters import chapters_in
from compend.annotate.columns import column_of
from compend.annotate.divisions import divisions_found, divisions_in
from compend.annotate.merit import GENRES, judgement_of
from compend.annotate.prose import Prose
from compend.arrays import Bools, Floats, chances
from compend.attributes import cached_property
from compend.text.analysis import Grade
from compend.text.languages.rules import Division

# These two are log odds of being a report.
_SURE_REPORT = 40  # summed over the words
_FROM_HEADINGS = 0.7  # for each word of a text that has an abstract or a conclusion
_WITHDRAWAL = 3.0  # in main points, all of which would mislead without it
_BY_RANK = (2.0, 0.7, 0.5, 0.4)
_MOST_LINES = 0.4  # of the words; any more is the writer's way, as on slides
_FRONT = 12  # sentences
_OF_THE_WHOLE = [Division.ABSTRACT, Division.CONCLUSION]


class Writing(Prose):
    @cached_property
    def grade(self) -> NDArray[np.int8]:
        grade = super().grade
        if Division.REFERENCES in divisions_found(self):
            grade = np.minimum(grade, np.int8(Grade.WHOLE) - self._apparatus.is_entry)
        if self.is_report:
            grade = np.minimum(grade, np.int8(Grade.WHOLE) - self._loose_lines())
        return grade

    @cached_property
    def is_report(self) -> bool:
        has_parts = not divisions_found(self).isdisjoint(_OF_THE_WHOLE)
        judgement = judgement_of(self)
        odds = judgement.of_report if judgement else 0
        return bool(odds + has_parts * _FROM_HEADINGS * len(self.terms.ids) > _SURE_REPORT)

    @cached_property
    def is_apparatus(self) -> Bools:
        return self._apparatus.is_sure

    @cached_property
    def merit(self) -> Floats:
        judgement, doubt = judgement_of(self), self._apparatus.doubt
        main = _WITHDRAWAL * self._apparatus.withdraws
        if judgement:
            own = chances(judgement.of_main_point) * (1 - doubt) * self.is_whole
            if (legal := judgement.shares_of_genres[GENRES.index("legal")]).max() > 0.5:
                own += legal * (self._spread_over_chapters(own) - own)
            main += own
        return main - doubt

    def _spread_over_chapters(self, merit: Floats) -> Floats:
        """Each chapter of a contract has a subject of its own, so its best point is wanted most."""
        ranks = [(-merit[start:end]).argsort().argsort() for _, start, end in chapters_in(self)]
        return merit * np.take(_BY_RANK, np.concatenate(ranks), mode="clip")

    @cached_property
    def _apparatus(self) -> Apparatus:
        return Apparatus(self)

    def _loose_lines(self) -> Bools:
        """Labels, and lines that only finish what another began, in a report of sentences."""
        is_item = self.block == "item"
        is_loose = column_of(self._unstopped, len(self)) & ~(self.is_heading | self.is_listing)
        # A paragraph may open with a name such as "zlib", but "where" goes on from a formula.
        opens_grammar = ~self.terms.is_content.take(self.terms.offsets[:-1], mode="clip")
        opens_small = self.opens_block & [text[0].islower() for text in self.texts]
        opens_small &= is_item | opens_grammar
        if self.terms.sizes.sum(where=is_loose | opens_small) > _MOST_LINES * len(self.terms.ids):
            return np.zeros_like(is_loose)
        # Highlights are often listed without full stops. A table of contents repeats the headings.
        is_highlight = np.isin(divisions_in(self), (*_OF_THE_WHOLE, Division.FINDINGS))
        is_highlight[:_FRONT] = True
        is_highlight &= is_item & ~np.isin(self.first_copy, self.first_copy[self.is_heading])
        return ((is_loose & ~is_highlight) | opens_small) & ~(self.ties.governs | self.ties.joined)
