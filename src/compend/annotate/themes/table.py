"""Themes, and the sentences that are counted in each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from compend.annotate.flaws import flaws_of
from compend.annotate.themes.grouping import Key
from compend.annotate.themes.names import Names
from compend.annotate.views import numbered, reviews_in
from compend.arrays import Bools, Floats, Indices, Ints
from compend.attributes import cached_property
from compend.text.analysis import Analysis
from compend.text.opinions.facets import EMPTY, FACETS, IS_SERIOUS, LIKELY, NO_FACET, ROLES, Role
from compend.text.opinions.reading import Clauses
from compend.text.terms import content_words

TYPICAL = 12  # of a theme's sentences, which are read for their flaws and may stand for it

_BEST_LENGTH = 10  # words in a quotation


class Entries(NamedTuple):
    """Sentences' places in themes, a column each."""

    theme: Indices
    sentence: Indices
    clause: Indices
    typicality: Floats  # how surely it makes the point, and how like the others it is
    is_sure: Bools

    def once_each(self) -> "Entries":
        """Only the most typical clause of a sentence in a theme, by sentence and then by theme."""
        order = np.lexsort((-self.typicality, self.theme, self.sentence))
        is_new = (np.diff(each[order], prepend=-1) != 0 for each in (self.theme, self.sentence))
        kept = order[np.logical_or(*is_new)]
        return Entries._make(column[kept] for column in self)


@dataclass(frozen=True, eq=False)
class Themes:
    """They are numbered from the most shared. Sentence i is in `ids[offsets[i]:offsets[i + 1]]`."""

    analysis: Analysis
    review: Ints  # for each sentence
    clauses: Clauses
    keys: Sequence[Key]
    names: Names
    entries: Entries

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def reviews(self) -> int:
        return int(self.review[-1]) + 1

    @cached_property
    def ids(self) -> Ints:
        return self.entries.theme.astype(np.int32)

    @cached_property
    def offsets(self) -> Ints:
        return self.entries.sentence.searchsorted(np.arange(len(self.review) + 1)).astype(np.int32)

    # For each theme:

    @cached_property
    def count(self) -> Indices:
        return reviews_in(self.ids, self.review[self.entries.sentence])

    @cached_property
    def sure_count(self) -> Indices:
        """The reviews that leave little doubt that they make its point."""
        is_sure = self.entries.is_sure
        return reviews_in(self.ids[is_sure], self.review[self.entries.sentence[is_sure]], len(self))

    @cached_property
    def opposed(self) -> Floats:
        """The reviews that say the opposite."""
        subjects = (
            key[1:] if key.topic or key.facet != NO_FACET else number
            for number, key in enumerate(self.keys)
        )
        _, subject, _ = numbered([each] for each in subjects)
        return np.bincount(subject, self.count).astype(np.float64)[subject] - self.count

    @cached_property
    def polarity(self) -> Ints:
        return np.array([key.polarity for key in self.keys], np.int32)

    @cached_property
    def is_serious(self) -> Bools:
        return ROLES[self._facet] == Role.SERIOUS

    @cached_property
    def is_verdict(self) -> Bools:
        return ROLES[self._facet] == Role.VERDICT

    def named_by(self, query: str) -> Bools:
        """Whether a query asks for its facet, in any words."""
        lexicon = self.clauses.lexicon
        words = set(content_words(query, lexicon.lang))
        names = (content_words(each.name_in(lexicon.lang), lexicon.lang) for each in FACETS)
        asked = Clauses.uncut([query], lexicon).facets[0] > LIKELY
        asked |= [bool(words) and words <= set(name) for name in names]
        asked |= IS_SERIOUS & bool(re.search(lexicon.rules.harm, query))
        return (np.append(asked, False) & (ROLES > Role.EMPTY))[self._facet]

    def name(self, theme: int) -> str:
        if given := self.names.given[theme]:
            return given
        (entries,) = (self.ids == theme).nonzero()
        order = np.argsort(-self.entries.typicality[entries], kind="stable")
        return self.names.quote(theme, self.entries.clause[entries[order]])

    def reviews_of(self, themes: Sequence[int], *, surely: bool = False) -> int:
        """How many reviews are in any of some themes."""
        is_in = np.isin(self.ids, themes) & (self.entries.is_sure | (not surely))
        return len(np.unique(self.review[self.entries.sentence[is_in]]))

    def is_in(self, are_chosen: Bools) -> Bools:
        """For each sentence, whether it is in any of some themes."""
        return np.bincount(self.entries.sentence, are_chosen[self.ids], len(self.review)) > 0

    def holders_of(self, theme: int) -> Indices:
        """Its sentences. The first is typical, reads well alone, and says little else."""
        (entries,) = (self.ids == theme).nonzero()
        holders, sizes = self.entries.sentence[entries], self.analysis.terms.sizes
        length = sizes[holders].clip(1) / self.clauses.lexicon.rules.terms_in_word
        others = self.offsets[holders + 1] - self.offsets[holders]
        faults = 0.3 * (others + np.abs(np.log(length / _BEST_LENGTH)))
        faults -= self.entries.typicality[entries]
        order = faults.argsort(kind="stable")
        best = order[:TYPICAL]
        faults = faults[best] + 0.5 * flaws_of(self.analysis, holders[best])
        order[:TYPICAL] = best[faults.argsort(kind="stable")]
        return holders[order]

    @cached_property
    def is_report(self) -> Bools:
        """For each sentence, whether it is in a serious theme."""
        return self.is_in(self.is_serious)

    @cached_property
    def is_appeal(self) -> Bools:
        """For each sentence, whether it only pleads or sighs: "Please fix this"."""
        pleads = self.clauses.sentence[self.clauses.facets[:, EMPTY] > LIKELY]
        return np.isin(np.arange(len(self.review)), pleads) & (np.diff(self.offsets) == 0)

    @cached_property
    def _facet(self) -> Ints:
        return np.array([key.facet for key in self.keys], np.int32)
