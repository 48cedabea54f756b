"""Documents, analysed: prose with parts, of which some only serve the rest."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from compend.annotate.divisions import divisions_in
from compend.annotate.merit import judgement_of
from compend.annotate.prose import Prose
from compend.arrays import Bools, Floats, Indices, chances
from compend.text.analysis import Grade
from compend.text.languages.rules import Division

# These are log odds of being apparatus.
_SURE = 0.3
_SUSPICION = 1.0  # added, since what only might be apparatus is better passed over too
_SURE_UNDER_HEADING = -3.0
_FROM_PARAGRAPH = 0.35
_SURE_REPORT = 20  # log odds, summed over the words
_MOST_LINES = 0.4  # of the words; any more is the writer's way
_MOST_APPARATUS = 0.75  # of the words; any more is the subject, as in a glossary


class Writing(Prose):
    @cached_property
    def grade(self) -> NDArray[np.int8]:
        """An entry of a bibliography is no statement, nor is a report's line with no full stop."""
        is_fragment = self._is_entry
        if self.is_report:
            is_line = ~(self._is_terminated | self.is_heading | self.is_listing)
            is_line |= (self.block == "item") & self.opens_block & self._each(_opens_midway)
            if self.terms.sizes.sum(where=is_line) < _MOST_LINES * len(self.terms.ids):
                is_fragment = is_fragment | (is_line & ~(self.ties.governs | self.ties.joined))
        return np.minimum(super().grade, np.int8(Grade.WHOLE) - is_fragment)

    @cached_property
    def is_report(self) -> bool:
        if np.isin(divisions_in(self), (Division.ABSTRACT, Division.CONCLUSION)).any():
            return True
        judgement = judgement_of(self)
        return judgement is not None and judgement.of_report > _SURE_REPORT

    @cached_property
    def is_apparatus(self) -> Bools:
        found = self._named_apparatus | (self._odds_of_apparatus > _SURE)
        if self.terms.sizes.sum(where=found) > _MOST_APPARATUS * len(self.terms.ids):
            found = self._is_entry.copy()
        found |= [span.block.aside for span in self.spans]
        # "You may not do the following:" only points ahead, but its list needs it.
        return found & ~self.ties.governs

    @cached_property
    def merit(self) -> Floats:
        if not (judgement := judgement_of(self)):
            return np.zeros(len(self))
        doubt = chances(self._odds_of_apparatus + _SUSPICION)
        return chances(judgement.of_main_point) * self.is_whole * (1 - doubt) - doubt

    @cached_property
    def _odds_of_apparatus(self) -> Floats:
        if not (judgement := judgement_of(self)):
            return np.full(len(self), -np.inf)
        odds = judgement.of_apparatus
        odds = odds + _FROM_PARAGRAPH * (_means(odds, self.opens_block.cumsum() - 1) - odds).clip(0)
        # "This draft describes a protocol that" talks of its document, but also gives the gist.
        return odds - (judgement.of_main_point + 1).clip(0) if self.is_report else odds

    @cached_property
    def _named_apparatus(self) -> Bools:
        """Under a heading that says so, unless it reads as text: a manual may explain "Index"."""
        divisions = divisions_in(self)
        found = divisions >= Division.APPARATUS
        if found.any() and (judgement := judgement_of(self)):
            stretch = np.diff(divisions, prepend=divisions[0]).astype(bool).cumsum()
            reads_so = _means(judgement.of_apparatus, stretch) > _SURE_UNDER_HEADING
            found &= reads_so | (divisions == Division.CONTENTS)
        return found

    @cached_property
    def _is_entry(self) -> Bools:
        return self._named_apparatus & (divisions_in(self) > Division.APPARATUS)


def _opens_midway(item: str) -> bool:
    """Whether it only finishes the sentence that its lead-in began."""
    return item[0].islower()


def _means(values: Floats, groups: Indices) -> Floats:
    """For each value, the mean of its group."""
    return (np.bincount(groups, values) / np.bincount(groups))[groups]
