"""How much each sentence has to do with a query."""

from dataclasses import dataclass

import numpy as np

from compend.methods.rarity import idf
from compend.methods.task import Task
from compend.solvers.problem import Floats
from compend.text.analysis import Analysis
from compend.text.terms import content_words

# An answer seldom repeats the question's words, so a sentence borrows them from around it.
_FROM_HEADING = 0.8
_FROM_NEIGHBOUR = 0.55
_REACH = 6  # sentences
_OFF_TOPIC = 0.03


@dataclass(frozen=True, eq=False)
class Focus:
    """For each sentence, from 0 to 1."""

    weights: Floats  # how much its words count
    answers: Floats  # how far it is worth quoting just for addressing the query


def focus_of(task: Task) -> Focus | None:
    closeness = relevance(task)
    if closeness is None:
        return None
    # A topic that many documents share is summarized; a question that few address is answered.
    sharpness = 1 / len(set(task.analysis.document[closeness > 0.5].tolist()))
    closeness **= 1 + sharpness
    return Focus(_OFF_TOPIC + (1 - _OFF_TOPIC) * closeness, sharpness**2 * closeness)


def relevance(task: Task) -> Floats | None:
    """From 0 to 1 for each sentence; None if there is no query or the text has none of it."""
    analysis = task.analysis
    terms = analysis.terms
    asked = task.query and sorted(set(terms.look_up(content_words(task.query, analysis.lang))))
    if not asked:
        return None
    sections = np.cumsum(analysis.opens_document | analysis.is_heading | analysis.is_chatter)
    rarity = idf(terms, task.model)
    total = np.zeros(len(analysis))
    for term in asked:
        holds = np.zeros(len(analysis))
        holds[terms.sentence[terms.ids == term]] = 1
        # A word that is everywhere in this text, or in the language, singles out nothing.
        weight = np.log(1 + len(analysis) / holds.sum()) * np.sqrt(0.1 + rarity[term])
        total += weight * _with_context(holds, analysis, sections)
    return np.divide(total, total.max())


def _with_context(holds: Floats, analysis: Analysis, sections: np.ndarray) -> Floats:
    in_heading = np.bincount(sections, holds * (analysis.is_heading | analysis.is_chatter))
    near = np.maximum(holds, _FROM_HEADING * in_heading[sections])
    near[1:] = np.maximum(near[1:], holds[:-1] * analysis.awaits_answer[:-1])
    for distance in range(1, min(_REACH + 1, len(holds))):
        passes = (sections[distance:] == sections[:-distance]) * _FROM_NEIGHBOUR / distance**0.5
        near[distance:] = np.maximum(near[distance:], passes * holds[:-distance])
        near[:-distance] = np.maximum(near[:-distance], 0.7 * passes * holds[distance:])
    return near
