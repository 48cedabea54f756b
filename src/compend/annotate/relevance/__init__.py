"""How much each sentence has to do with a query, and whether any does.

`query.py` reads the query, `matches.py` finds its pieces, `places.py` looks for them around each
sentence, `features.py` sums that up, and `judging.py` applies the model. Only a query loads them.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from compend.arrays import Bools, Floats, Indices, Matrix
from compend.attributes import cached_property
from compend.options import Encoder
from compend.text.analysis import Analysis

if TYPE_CHECKING:
    from compend.annotate.relevance.query import Query

OFF_TOPIC = 0.03  # the share of its weight that something keeps, however far from the query

# These are odds against the likeliest sentence.
_LIKELY = 0.25
_POSSIBLE = 0.15  # enough to be quoted with no other reason
_FAINT = 0.02  # enough for a sentence that is beside a likely one, or holds as much of the query
_ON_TOPIC = 0.003

_SOME = 0.25  # of the most evidence
_AS_MUCH = 0.6  # of the evidence for a likely sentence
_ONE_IN = 200  # sentences
_SOFTENING = 5.0  # a topic has many sides, where the odds single out one answer
_POWER = 1.5
_SEVERAL, _MANY = 2.5, 6  # documents
_LONG_INPUT = 250  # sentences; more than a search for passages brings


@dataclass(frozen=True, eq=False)
class Relevance:
    analysis: Analysis
    query: "Query"
    matched: bool  # whether anything addresses the query
    # For each sentence:
    logits: Floats
    evidence: Matrix  # the share of the query that is in it or above it, in any words

    @cached_property
    def odds(self) -> Floats:
        """Each sentence's chance of being the answer, as a share of the likeliest one's."""
        return np.exp(self.logits - self.logits.max())

    @cached_property
    def closeness(self) -> Floats:
        """From 0 to 1: how much each sentence has to do with the query's subject."""
        # In a long input, one sentence that repeats the query must not dwarf all the others.
        top = np.sort(self.logits)[-1 - len(self.logits) // _ONE_IN]
        return np.exp((self.logits - top).clip(max=0) / _SOFTENING)

    @cached_property
    def weights(self) -> Floats:
        """How much each sentence's words count in a summary."""
        return OFF_TOPIC + (1 - OFF_TOPIC) * self.closeness**_POWER

    def of_groups(self, groups: Indices, sentences: Indices) -> Floats:
        """Up to 1, for groups of sentences. The two arrays pair each sentence with a group."""
        mean = np.bincount(groups, self.closeness[sentences]) / np.bincount(groups)
        return np.maximum(OFF_TOPIC, (mean / mean.max(initial=0.5)) ** 3)

    @cached_property
    def is_likely(self) -> Bools:
        return self.odds >= _LIKELY

    @cached_property
    def holds_query(self) -> Bools:
        return self.evidence >= _AS_MUCH * self.evidence[self.is_likely].max()

    @cached_property
    def is_related(self) -> Bools:
        """The others would only pad the budget."""
        if self.is_topic:
            return (self.odds >= _ON_TOPIC) | (self.evidence >= _SOME * self.evidence.max())
        paragraphs = self.analysis.opens_block.cumsum()
        is_beside = np.bincount(paragraphs, self.is_likely).take(paragraphs) > 0
        if not self.query.is_question:  # keywords name a subject, and only what follows goes on
            follows = np.append(False, self.is_likely[:-1]) & ~self.analysis.opens_block
            is_beside &= follows | self.analysis.leans
        return self.odds >= np.where(is_beside | self.holds_query, _FAINT, _POSSIBLE)

    @cached_property
    def breadth(self) -> int:
        """How many documents address the query."""
        return len(set(self.analysis.document[self.closeness >= 0.4].tolist()))

    @cached_property
    def is_topic(self) -> bool:
        """Whether the query calls for a summary of much, and not for the passages that answer."""
        analysis, query = self.analysis, self.query
        if analysis.is_listing[self.logits.argmax()] or not analysis.is_whole[self.is_likely].any():
            return False  # a summary would leave out just what was found
        if query.wants_summary:
            return True
        if query.has_parts:
            return self.breadth >= _SEVERAL
        if query.is_question:
            return query.is_open and self.breadth >= _MANY and len(analysis) > _LONG_INPUT
        shares = np.bincount(analysis.document, self.odds) / self.odds.sum()
        return bool(1 / (shares**2).sum() >= _SEVERAL)


def relevance_to(analysis: Analysis, query: str, encoder: Encoder | None) -> Relevance | None:
    """None if the query names no subject, and only asks what the text says."""
    # Not `kept_on_analysis`, since an encoder need not be hashable.
    if (key := (Relevance, query, id(encoder))) not in analysis.kept:
        from compend.annotate.relevance.judging import judge

        analysis.kept[key] = judge(analysis, query, encoder)
    return analysis.kept[key]
