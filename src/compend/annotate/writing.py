"""Documents, analysed: prose with parts, of which some only serve the rest."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from compend.annotate.divisions import divisions_in
from compend.annotate.merit import judgement_of
from compend.annotate.prose import Prose
from compend.arrays import Bools, Floats, Indices, chances
from compend.text.analysis import Grade
from compend.text.forms import NUMBER
from compend.text.languages.rules import Division

# Log odds of being apparatus:
_SURE, _POSSIBLE = 0.3, -1.0
_FROM_PARAGRAPH = 0.35  # how far a sentence takes on those of its paragraph, if they are higher
_SURE_REPORT = 20  # log odds, summed over the words
_FEWEST_POSSIBLE = 0.15  # of the sentences under a heading that names apparatus
_MOST_APPARATUS = 0.75  # of the words; any more is the subject, as in a glossary
_MOST_LINES = 0.4  # of the words; any more is the writer's way, as on slides
_FRONT = 12  # sentences
_OF_THE_WHOLE = [Division.ABSTRACT, Division.CONCLUSION]


class Writing(Prose):
    @cached_property
    def grade(self) -> NDArray[np.int8]:
        is_fragment = (self._is_entry | self._loose_lines()) if self.is_report else self._is_entry
        return np.minimum(super().grade, np.int8(Grade.WHOLE) - is_fragment)

    @cached_property
    def is_report(self) -> bool:
        judgement = judgement_of(self)
        if judgement and judgement.of_report > _SURE_REPORT:
            return True
        return bool(np.bincount(divisions_in(self), minlength=len(Division))[_OF_THE_WHOLE].any())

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
        doubt = chances(self._odds_of_apparatus - _POSSIBLE)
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
            could_be = judgement.of_apparatus > _POSSIBLE
            numbered = self.terms.sentence[self.terms.kinds & NUMBER > 0]  # with a year or a page
            could_be[numbered] |= divisions[numbered] == Division.REFERENCES
            reads_so = _means(could_be & ~self.is_heading, stretch) > _FEWEST_POSSIBLE
            found &= reads_so | (divisions == Division.CONTENTS)
        return found

    @cached_property
    def _is_entry(self) -> Bools:
        """Of a bibliography, an index or a table of contents."""
        return self._named_apparatus & (divisions_in(self) > Division.APPARATUS)

    def _loose_lines(self) -> Bools:
        """Labels, and items that only finish what their lead-in began, in a report of sentences."""
        is_item = self.block == "item"
        is_loose = ~(self._is_terminated | self.is_heading | self.is_listing)
        # Highlights are often listed without full stops.
        is_highlight = np.isin(divisions_in(self), (*_OF_THE_WHOLE, Division.FINDINGS))
        is_highlight[:_FRONT] = True
        opens_small = is_item & self.opens_block & self._each(lambda text: text[0].islower())
        if self.terms.sizes.sum(where=is_loose | opens_small) > _MOST_LINES * len(self.terms.ids):
            return np.zeros_like(is_loose)
        is_loose = (is_loose & ~(is_item & is_highlight)) | opens_small
        return is_loose & ~(self.ties.governs | self.ties.joined)


def _means(values: Floats | Bools, groups: Indices) -> Floats:
    """For each value, the mean of its group."""
    return (np.bincount(groups, values) / np.bincount(groups))[groups]
