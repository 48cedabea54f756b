"""A place in the problem for each part of a note: its reason, outcome, decisions and actions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from compend.annotate.notes import Notes
from compend.annotate.notes.acts import Act
from compend.arrays import Indices
from compend.candidates.table import Candidates, lists_by_holder
from compend.solvers import UNCAPPED, Problem
from compend.summary import LABELS

_RIVALS = 3  # sentences that may stand for the reason or the outcome, if the likeliest is too long
_WORTH_QUOTING = 0.15  # the chance of such a one, which may be too unsure to be labelled
_CAUTION = 3  # the power of a chance, so that a doubtful part yields to a better sentence
_IF_LABELLED, _IF_UNSURE = 0.7, 0.07  # the least shares
_FOR_LIKELIEST = 0.3
_FOR_MINUTES = 0.5  # so that a task does not push out the reason or the outcome
_SHARE_FOR_MINUTES = 0.5  # of the budget, past which decisions and actions compete as the rest do
_ALWAYS_MINUTED = 4


class Place(NamedTuple):
    """A summary gains once by holding any of the sentences."""

    act: Act
    sentences: list[int]
    share: float  # of the gain for a part that is certain


def places_in(notes: Notes, costs: Indices, capacity: int) -> list[Place]:
    """The reason's come first."""
    calls = (place for act in (Act.REASON, Act.OUTCOME) for place in _of_likeliest(notes, act))
    return [*calls, *_of_minutes(notes, costs, capacity)]


def _of_likeliest(notes: Notes, act: Act) -> Iterator[Place]:
    likeliest = (-notes.chances[act]).argsort(kind="stable")[:_RIVALS]
    best, second, *_ = chances = [*notes.chances[act, likeliest].tolist(), 0.0]
    if best > _WORTH_QUOTING:
        rivals = likeliest[: sum(chance > max(_WORTH_QUOTING, best / 2) for chance in chances)]
        labelled = [index for index in rivals.tolist() if LABELS[act] in notes.labels[index]]
        least = _IF_LABELLED if labelled else _IF_UNSURE
        yield Place(act, rivals.tolist(), max(best**_CAUTION, least))
        lead = _FOR_LIKELIEST * (best - second) ** _CAUTION
        yield Place(act, labelled or rivals[:1].tolist(), max(lead, _IF_UNSURE * bool(labelled)))


def _of_minutes(notes: Notes, costs: Indices, capacity: int) -> Iterator[Place]:
    found = [
        Place(act, [index], float(notes.chances[act, index]))
        for index in notes.is_labelled.nonzero()[0].tolist()
        for act in (Act.DECISION, Act.ACTION)
        if LABELS[act] in notes.labels[index]
    ]
    spent = 0
    for count, place in enumerate(sorted(found, key=lambda each: -each.share)):
        spent += costs[place.sentences[0]]
        if count >= _ALWAYS_MINUTED and spent > _SHARE_FOR_MINUTES * capacity:
            return
        yield place._replace(share=_FOR_MINUTES * place.share)


def with_places(
    problem: Problem, candidates: Candidates, places: list[Place], gain: float
) -> Problem:
    """Each place is a concept, and not a floor, so that every solver of the method can take it."""
    pairs = [(i, number) for number, place in enumerate(places) for i in place.sentences]
    holders, numbers = np.array(pairs).T
    offsets, concepts = lists_by_holder(holders, numbers, len(candidates.analysis))
    gains = gain * np.array([[place.share] for place in places])
    caps = np.full(len(places), UNCAPPED, np.int32)
    return problem.with_concepts(*candidates.joined(offsets, concepts), caps, gains)
