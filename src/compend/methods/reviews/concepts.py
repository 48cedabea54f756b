"""Opinions as concepts, weighted by how often they occur (Nishikawa, 2013, section 4.4.1)."""

from collections import Counter
from dataclasses import replace

import numpy as np

from compend.methods.concepts import Concepts, find_concepts
from compend.methods.relevance import relevance
from compend.methods.reviews.tally import Tally, tally_of
from compend.methods.task import Task
from compend.solvers.problem import Floats, Ints
from compend.text.opinions import opinions

_OFF_TOPIC = 0.03  # what is left of an opinion's weight if it has nothing to do with the query


def opinion_concepts(task: Task) -> Concepts:
    """In a text that has no opinions, its words stand in for them."""
    tally, options = tally_of(task), task.options
    if not tally.views:
        return find_concepts(replace(task, options=replace(options, concepts="words")))

    def count_in(text: str) -> Ints:
        found = opinions(text, task.analysis.lang, lexicon=options.lexicon, parser=options.parser)
        counts = Counter((each.topic, each.polarity) for each in found)
        return np.array([counts[view] for view in tally.views], np.int32)

    weights = np.bincount(tally.ids) * pertinence(task, tally)
    return Concepts(tally.offsets, tally.ids, weights, count_in)


def pertinence(task: Task, tally: Tally) -> Floats:
    """For each view, up to 1: how much its sentences have to do with the query, if there is one."""
    closeness = relevance(task)
    if closeness is None or not tally.views:
        return np.ones(len(tally.views))
    mean = np.bincount(tally.ids, closeness[tally.holder]) / np.bincount(tally.ids)
    return np.maximum(_OFF_TOPIC, (mean / max(mean.max(), 0.5)) ** 3)
