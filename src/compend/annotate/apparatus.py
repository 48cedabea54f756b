"""What only serves a document: its forms, notices, definitions, references and a site's prompts."""

import numpy as np

from compend._native import with_bits
from compend.annotate.columns import NUMBERS, blocks_in, column_of, weakly, word_counts
from compend.annotate.divisions import divisions_found, divisions_in
from compend.annotate.merit import FAMILIES, judgement_of
from compend.arrays import Bools, Floats, Indices, chances
from compend.attributes import cached_property
from compend.text import forms
from compend.text.analysis import Analysis
from compend.text.languages.rules import Division
from compend.text.patterns import in_small

# These three are log odds. In a long report a wrong verdict costs little, since much else is left.
_SURE_IN_LONG, _SURE_IN_SHORT, _POSSIBLE = 0.3, 2.0, -1.0
_SHORT, _LONG = 200, 1500  # words
_FROM_PARAGRAPH = 0.35  # how far a sentence takes on the odds of its paragraph, if they are higher
_FEWEST_POSSIBLE = 0.25  # of the sentences under a heading that names apparatus
_MOST = 0.75  # of the words; any more is the subject, as in a glossary
_TERSE = 16  # words


class Apparatus:
    """Each property is a column over the sentences."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._judgement = weakly(analysis), judgement_of(analysis)
        self._words = len(analysis.terms.ids)

    @cached_property
    def is_sure(self) -> Bools:
        analysis, found = self._analysis, self._is_named.copy()
        if self._judgement and self._judgement.has_apparatus(_SURE_IN_LONG):
            found |= self._odds > self._sure_odds()
        if np.count_nonzero(found) and analysis.terms.sizes.sum(where=found) > _MOST * self._words:
            found = self.is_entry.copy()
        if any(block.aside for block in blocks_in(analysis).values()):
            found |= [span.block.aside for span in analysis.spans]
        return found & ~self._matters if np.count_nonzero(found) else found

    @cached_property
    def doubt(self) -> Floats:
        """From 0 to 1, how likely it is to be better passed over."""
        return chances(self._odds - _POSSIBLE) * ~self._matters

    @cached_property
    def is_entry(self) -> Bools:
        """Of a bibliography."""
        return self._is_named & (divisions_in(self._analysis) == Division.REFERENCES)

    @cached_property
    def withdraws(self) -> Bools:
        """Whether it says that its own document no longer holds."""
        analysis = self._analysis
        cued = with_bits(analysis.terms.sentence_signals, forms.VOIDING)
        patterns = [in_small(each.withdrawal) for each in analysis.languages] if cued else []
        found = (index for each in patterns for index in each.among(analysis.texts, cued))
        return column_of(found, len(analysis))

    @cached_property
    def _matters(self) -> Bools:
        """Whether it bears on the rest, however it is worded."""
        analysis, terms, ties = self._analysis, self._analysis.terms, self._analysis.ties
        is_form, defines = (self._family == FAMILIES.index(name) for name in ("form", "definition"))
        # "The following apply:" only points ahead, but its list needs it. A form's list is form.
        is_tied = ties.needs_next | (ties.joined & (analysis.block != "item"))
        matters = (is_tied & ~(ties.governs & (is_form | defines))) | self.withdraws
        # Many contracts give their price and term as definitions.
        has_figure = self._has_number | (terms.sentence_signals & forms.FIGURE > 0)
        return matters | (defines & has_figure & (terms.sizes < _TERSE))

    def _sure_odds(self) -> Floats:
        is_report = self._analysis.is_report
        usual = np.interp(self._words * is_report, (_SHORT, _LONG), (_SURE_IN_SHORT, _SURE_IN_LONG))
        sure = dict.fromkeys(FAMILIES, float(usual))
        # Little is lost with either of these.
        sure |= {"pointer": _SURE_IN_LONG, "prompt": (_SURE_IN_LONG + usual) / 2}
        if not is_report:  # thanks or a disavowal may be what a letter is for
            sure["notice"] = np.inf
        return np.array(list(sure.values()))[self._family]

    @cached_property
    def _family(self) -> Indices:
        """The likeliest of `FAMILIES`, or -1."""
        if not self._judgement:
            return np.full(len(self._analysis), -1)
        return self._judgement.of_families.argmax(axis=0)

    @cached_property
    def _odds(self) -> Floats:
        if not self._judgement:
            return np.full(len(self._analysis), -np.inf)
        odds = self._judgement.of_apparatus
        # Most apparatus comes in whole paragraphs, but "Read this carefully" stands beside content.
        shared = np.where(self._family == FAMILIES.index("pointer"), odds.clip(max=_POSSIBLE), odds)
        around = _means(shared, self._analysis.opens_block.cumsum() - 1)
        odds = odds + _FROM_PARAGRAPH * (around - odds).clip(0)
        if self._analysis.is_report:
            # "This draft describes a protocol that" talks of its document, but gives the gist.
            odds -= (self._judgement.of_main_point + 1).clip(0)
        return odds

    @cached_property
    def _is_named(self) -> Bools:
        """Under a heading that says so, unless it reads as text, as a chapter on references may."""
        if max(divisions_found(self._analysis)) < Division.APPARATUS:
            return np.zeros(len(self._analysis), np.bool_)
        divisions = divisions_in(self._analysis)
        found = divisions >= Division.APPARATUS
        could_be = self._has_number & (divisions == Division.REFERENCES)  # a year or a page
        could_be |= self._odds > _POSSIBLE
        stretch = np.diff(divisions, prepend=divisions[0]).astype(bool).cumsum()
        return found & (_means(could_be & ~self._analysis.is_heading, stretch) >= _FEWEST_POSSIBLE)

    @cached_property
    def _has_number(self) -> Bools:
        return np.greater(word_counts(self._analysis)[NUMBERS], 0)


def _means(values: Floats | Bools, groups: Indices) -> Floats:
    """For each value, the mean of its group."""
    return (np.bincount(groups, values) / np.bincount(groups))[groups]
