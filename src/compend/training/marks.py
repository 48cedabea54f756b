"""From labels on a conversation's turns to targets for its sentences."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from compend.annotate.conversation import Conversation
from compend.annotate.notes.acts import Act, Link
from compend.annotate.notes.script import Script
from compend.annotate.notes.tagger import Tagger
from compend.arrays import Indices, Matrix

Pair = tuple[int, int]

_SUBSTANCE = 3  # content words


@dataclass(frozen=True, eq=False)
class Marks:
    """Turns, by number. An act or a link that is not a key was not looked for."""

    acts: Mapping[Act, Collection[int]]
    links: Mapping[Link, Collection[Pair]] = field(default_factory=dict)
    unsure: Mapping[Act, Collection[int]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Lesson:
    """One conversation. A target is 1, 0, or NaN where nothing is known."""

    script: Script
    acts: Matrix  # a row for each act
    links: Mapping[Link, Mapping[Pair, float]]  # any other pair's target is 0
    weight: float

    def links_of(self, earlier: Indices, later: Indices) -> Matrix:
        targets = np.full((len(Link), len(earlier)), np.nan, np.float32)
        pairs = list(zip(earlier.tolist(), later.tolist(), strict=True))
        for link, known in self.links.items():
            targets[link] = [known.get(pair, 0) for pair in pairs]
        return targets


def lesson_of(talk: Conversation, marks: Marks, guide: Tagger | None, weight: float = 1) -> Lesson:
    """Of a turn's sentences, one does what is marked: the guide's likeliest, or the longest."""
    script = Script(talk, 0, len(talk))
    merits = np.tile(talk.terms.sizes * ~talk.is_chatter, (len(Act), 1)).astype(np.float32)
    if guide:
        tagged = guide.tag(script, guide.alone(talk.terms)).acts
        merits[guide.is_taught] = tagged[guide.is_taught]

    def sentences(turn: int) -> range:
        return range(*talk.turn.searchsorted([turn, turn + 1]).tolist())

    def targets(turn: int, act: Act) -> Iterable[tuple[int, float]]:
        best = max(sentences(turn), key=merits[act].__getitem__, default=None)
        return ((index, 1 if index == best else np.nan) for index in sentences(turn))

    acts = np.full((len(Act), len(talk)), np.nan, np.float32)
    for act, turns in marks.acts.items():
        acts[act] = np.where(np.isin(talk.turn, list(marks.unsure.get(act, ()))), np.nan, 0)
        for index, target in (each for turn in turns for each in targets(turn, act)):
            acts[act, index] = target
    # A turn that says something may still have a short sentence that does not.
    is_aside = (np.bincount(talk.turn)[talk.turn] > 1) & (talk.content < _SUBSTANCE)
    acts[Act.EMPTY, (acts[Act.EMPTY] == 0) & is_aside] = np.nan
    acts[Act.EMPTY, (acts[: Act.EMPTY] == 1).any(axis=0)] = 0
    by = {Link.RESPONDS: Act.ANSWER, Link.REFUSES: Act.NO, Link.OVERTURNS: Act.OVERTURN}
    links = {
        link: {
            (earlier, later): target
            for first, second in pairs
            for earlier in sentences(first)
            for later, target in targets(second, by[link])
        }
        for link, pairs in marks.links.items()
    }
    return Lesson(script, acts, links, weight)
