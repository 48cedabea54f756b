"""How much each sentence has to do with a query."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from compend.annotate.rarity import idf
from compend.annotate.tables import tables_in
from compend.arrays import Bools, Floats, Indices
from compend.models import Model
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.terms import content_words

# An answer seldom repeats the question's words, so a sentence borrows them from around it.
_FROM_HEADING = 0.8
_FROM_NEIGHBOUR = 0.55
_REACH = 6  # sentences
_NEARLY_AS_RELEVANT = 0.7
OFF_TOPIC = 0.03  # the share of its weight that something keeps, however far from the query
SHORT_ANSWER = 15  # words; a shorter answer is worth no less


@dataclass(frozen=True, eq=False)
class Relevance:
    """For each sentence, from 0 to 1."""

    closeness: Floats  # how far it, or what surrounds it, holds the query's words
    weights: Floats  # how much its words count
    answers: Floats  # how far it is worth quoting just for addressing the query

    @property
    def is_answer(self) -> Bools:
        return self.answers >= _NEARLY_AS_RELEVANT

    def best_among(self, eligible: Bools) -> Bools:
        """The closest of some sentences, and those that are nearly as close."""
        closeness = self.closeness * eligible
        return closeness > _NEARLY_AS_RELEVANT * closeness.max()


@kept_on_analysis
def relevance_to(analysis: Analysis, query: str, model: Model | None) -> Relevance | None:
    """None if the text has none of the query's words."""
    terms = analysis.terms
    if not (asked := sorted(set(terms.look_up(content_words(query, analysis.lang))))):
        return None
    sections = (analysis.opens_document | analysis.is_heading).cumsum(dtype=int)
    rarity = idf(analysis, model)
    total = np.zeros(len(analysis))
    for term in asked:
        holds = np.zeros(len(analysis))
        holds[terms.sentence[terms.ids == term]] = 1
        # A word that is everywhere in this text, or in the language, singles out nothing.
        weight = np.log(1 + len(analysis) / holds.sum()) * np.sqrt(0.1 + rarity[term])
        total += weight * _with_context(holds, analysis, sections)
    closeness = total / total.max()
    # If few documents match, the query is a question, and the closest sentences count for far more.
    # If many do, it is a topic to be summarized.
    sharpness = 1 / len(set(analysis.document[closeness > 0.5].tolist()))
    sharpened = closeness ** (1 + sharpness)
    return Relevance(closeness, OFF_TOPIC + (1 - OFF_TOPIC) * sharpened, sharpness**2 * sharpened)


@kept_on_analysis
def announces_listing(analysis: Analysis) -> Bools:
    """Whether each sentence ends in a colon, and has code or a table after it."""
    announces = np.append((analysis.is_listing & ~analysis.opens_document)[1:], False)
    for index in announces.nonzero()[0].tolist():
        announces[index] = analysis.texts[index][-1] in ":：" and not analysis.is_listing[index]
    return announces


def _with_context(holds: Floats, analysis: Analysis, sections: Indices) -> Floats:
    in_heading = np.bincount(sections, holds * analysis.is_heading)
    near = np.maximum(holds, _FROM_HEADING * in_heading[sections])
    near[1:] = np.maximum(near[1:], holds[:-1] * analysis.awaits_answer[:-1])
    # One row says nothing of the next.
    lent = holds * (analysis.block != "table") if tables_in(analysis) else holds
    for distance in range(1, min(_REACH + 1, len(holds))):
        passes = (sections[distance:] == sections[:-distance]) * _FROM_NEIGHBOUR / distance**0.5
        near[distance:] = np.maximum(near[distance:], passes * lent[:-distance])
        near[:-distance] = np.maximum(near[:-distance], 0.7 * passes * lent[distance:])
    # "To start it, run:" holds the question's words, and the listing after it holds the answer.
    announced = np.append(0, (holds * announces_listing(analysis))[:-1])
    for header, body, labels in tables_in(analysis):
        above = max(holds[header.start : header.stop].max(), announced[header.start])
        announced[body.start : body.stop] = _FROM_HEADING * above
        for label, end in pairwise([*labels, body.stop]):
            announced[label:end] = _FROM_HEADING * max(above, holds[label])
    return np.maximum(near, announced)
