"""A place in the problem for each part of a note: its reason, outcome, decisions and actions."""

from typing import NamedTuple

import numpy as np

from compend.annotate.notes import Notes
from compend.annotate.notes.acts import LABELS, Act
from compend.arrays import Indices
from compend.candidates.table import Candidates
from compend.solvers import UNCAPPED, Problem

_RIVALS = 3  # sentences that may stand for the reason or the outcome, if the likeliest is too long
_WORTH_QUOTING = 0.25  # the chance of such a one, which may be too unsure to be labelled
_FOR_LIKELIEST = 0.3  # of the gain
_SHARE_FOR_MINUTES = 0.5  # of the budget, past which decisions and actions compete as the rest do
_ALWAYS_MINUTED = 4


class Place(NamedTuple):
    """A summary gains once by holding any of the sentences."""

    sentences: list[int]
    share: float  # of a gain that no other use of the budget could match


def places_in(notes: Notes, costs: Indices, capacity: int) -> list[Place]:
    places = []
    for act in (Act.REASON, Act.OUTCOME):
        chances = notes.chances[act]
        likeliest = (-chances).argsort(kind="stable")[:_RIVALS].tolist()
        least = max(_WORTH_QUOTING, chances[likeliest[0]] / 2)
        if rivals := [index for index in likeliest if chances[index] > least]:
            places += Place(rivals, 1), Place(rivals[:1], _FOR_LIKELIEST)
    minuted = [
        (float(notes.chances[act, index]), index)
        for index, labels in enumerate(notes.labels)
        if labels
        for act in (Act.DECISION, Act.ACTION)
        if LABELS[act] in labels
    ]
    spent = 0
    for count, (chance, index) in enumerate(sorted(minuted, reverse=True)):
        spent += costs[index]
        if count >= _ALWAYS_MINUTED and spent > _SHARE_FOR_MINUTES * capacity:
            break
        places.append(Place([index], _FOR_LIKELIEST * chance))
    return places


def with_places(
    problem: Problem, candidates: Candidates, places: list[Place], gain: float
) -> Problem:
    """Each place is a concept, and not a floor, so that every solver of the method can take it."""
    pairs = sorted((index, number) for number, each in enumerate(places) for index in each[0])
    holders, concepts = np.array(pairs, np.int32).T.copy()
    offsets = holders.searchsorted(np.arange(len(candidates.analysis) + 1)).astype(np.int32)
    gains = gain * np.array([[place.share] for place in places])
    caps = np.full(len(places), UNCAPPED, np.int32)
    return problem.with_concepts(*candidates.joined(offsets, concepts), caps, gains)
