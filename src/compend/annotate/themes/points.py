"""The points that each clause makes: what it is about, in what respect, and which way it leans."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from compend.annotate.themes.things import UNNAMED, Mention, Thing, Things
from compend.arrays import Floats
from compend.text.opinions import WHOLE
from compend.text.opinions.facets import BY_TOPIC, LIKELY, NO_FACET, NUMBERS, ROLES, Role
from compend.text.opinions.polarity import polarity_of
from compend.text.opinions.reading import Clauses

_ROLES: list[int] = ROLES.tolist()
_OVERALL, _EMPTY, _WORKING, _UPDATE, _PRICE = (
    NUMBERS[label] for label in ("overall", "empty", "working", "update", "price")
)
_VAGUE = [_OVERALL, _EMPTY, _WORKING]  # true only of a clause that says little else

# Chances of a polarity:
_LEANS_ALONE = 0.78  # for a clause in which no rule found an opinion
_LEANS_WITH_FACET = 0.68
_AGAINST_MOST = 0.7
_MEANT = 0.2  # the least for one in which a rule did
# Log odds of a facet:
_ALARMING = 0.8
_ALARMING_CHARGE = 2.5  # every disliked fee reads a little like a wrong one
_SURE, _SHADOW = 1.5, 2.0
_HINT_OF_VERDICT = -3.5  # where a rule found an opinion of the whole

_OUTVOTED = 2
_FOR_FACET = 10  # steps of weight, at which a word is what gave its clause a facet
_LITTLE_ELSE = (1.3, 1.3, 0.6)  # for each vague facet, in the weights of a clause's words


class Point(NamedTuple):
    """One with neither topic nor facet is known only by its words."""

    clause: int
    polarity: int
    facet: int = NO_FACET
    topic: str = WHOLE
    written: str = ""  # the reviewer's name for the topic, or else for the facet


@dataclass(frozen=True, eq=False)
class Points:
    clauses: Clauses
    things: Things
    chances: Floats  # of each clause's signs
    weights: Floats  # how much each token tells

    def found(self) -> list[Point]:
        """Where nearly all say one thing, most that seem to say the opposite are misread."""
        points = list(self._each())
        counts = Counter((each.topic or each.facet, each.polarity) for each in points)

        def is_believed(point: Point) -> bool:
            subject, sign = point.topic or point.facet, point.polarity
            is_outvoted = counts[subject, -sign] >= _OUTVOTED * (counts[subject, sign] + 1)
            return not is_outvoted or self.chances[point.clause, sign + 1] > _AGAINST_MOST

        return list(filter(is_believed, points))

    def _each(self) -> Iterator[Point]:
        alone, helped = (polarity_of(self.chances, x) for x in (_LEANS_ALONE, _LEANS_WITH_FACET))
        for clause, (facets, surely, likely) in enumerate(
            zip(self._facets(), alone.tolist(), helped.tolist(), strict=True)
        ):
            reports = [each for each in facets if _ROLES[each] == Role.SERIOUS]
            if reports and likely < 0:
                yield from (Point(clause, -1, facet) for facet in reports)
                continue
            facets = [each for each in facets if each not in reports]
            if mentions := self._meant(clause):
                found = _most_telling(list(self._of_mentions(clause, mentions, facets, likely)))
                yield from dict.fromkeys([*found, *self._verdicts(clause, mentions)])
            elif clause in self.things.mentions and not (facets and surely):
                continue  # the rules and the model disagree, and neither is sure
            elif facets and likely:
                subject = self.things.subjects.get(clause, Thing(WHOLE))
                yield from _most_telling([_point(clause, likely, subject, each) for each in facets])
            elif surely:
                yield Point(clause, surely)

    def _facets(self) -> list[list[int]]:
        least = np.where(ROLES[:-1] == Role.SERIOUS, _ALARMING, LIKELY)
        least[NUMBERS["wrong charge"]] = _ALARMING_CHARGE
        odds = self.clauses.facets
        # A faint facet is more often the shadow of a strong one than a second point.
        best = odds.max(axis=1, keepdims=True)
        holds = (odds > least) & ((odds > _SURE) | (odds > best - _SHADOW))
        holds[:, _VAGUE] &= self._besides_vague[:, None] < _LITTLE_ELSE
        facets: list[list[int]] = [[] for _ in range(len(holds))]
        for clause, facet in np.argwhere(holds).tolist():
            facets[clause].append(facet)
        return facets

    @cached_property
    def _besides_vague(self) -> Floats:
        """How much each clause tells by words that neither judge nor speak for a vague facet."""
        clauses, terms = self.clauses, self.clauses.terms
        is_vague = clauses.term_facets[:, _VAGUE].max(axis=1)[terms.ids] >= _FOR_FACET
        rest = self.weights * ~(is_vague | (clauses.lexical != 0))
        return np.bincount(terms.sentence, rest, len(clauses)).astype(np.float64)

    def _meant(self, clause: int) -> list[Mention]:
        mentions = [each for each in self.things.mentions.get(clause, ()) if each.polarity]
        if mentions and self.clauses.lexicon.has_own_word(self.clauses.texts[clause]):
            return mentions
        # A clause's one polarity says nothing against the rules where they find two.
        if len({each.polarity for each in mentions}) > 1:
            return mentions
        if not mentions:
            return mentions
        own, opposite = (self.chances[clause, 1 + mentions[0].polarity * side] for side in (1, -1))
        return mentions if own > _MEANT and own > opposite else []

    def _verdicts(self, clause: int, mentions: list[Mention]) -> Iterator[Point]:
        """ "A great kettle, and cheap" gives a verdict beside its reason."""
        for each in mentions:
            weights = self.clauses.term_facets[each.terms].max(axis=0, initial=0)
            if not each.thing.topic and weights[_OVERALL] >= weights.max() / 2:
                yield Point(clause, each.polarity, _OVERALL)

    def _of_mentions(
        self, clause: int, mentions: list[Mention], facets: list[int], leaning: int
    ) -> Iterator[Point]:
        """Each facet goes to the mentions whose words speak for it. The others are general."""
        left = list(mentions)
        for facet in facets:
            takers = [
                each
                for each in mentions
                if len(mentions) == 1
                or BY_TOPIC.get(each.thing.topic) == facet
                or self.clauses.term_facets[each.terms, facet].max(initial=0) >= _FOR_FACET
            ]
            yield from (_point(clause, each.polarity, each.thing, facet) for each in takers)
            if not takers and leaning and _ROLES[facet] != Role.MERIT:
                yield Point(clause, leaning, facet)
            left = [each for each in left if each not in takers]
        is_verdict = self.clauses.facets[clause, _OVERALL] > _HINT_OF_VERDICT
        for each in left:
            facet = _OVERALL if is_verdict and not each.thing.topic else NO_FACET
            yield _point(clause, each.polarity, each.thing, facet)


def _point(clause: int, polarity: int, thing: Thing, facet: int) -> Point:
    """In one form, whichever of the thing and the facet names it: slow wifi is a bad connection."""
    if thing.topic and _ROLES[facet] in (Role.VERDICT, Role.EMPTY):
        facet = NO_FACET
    if thing.topic == UNNAMED:
        thing = Thing(WHOLE)
    own, role = BY_TOPIC.get(thing.topic), _ROLES[facet]
    if own is not None:
        is_subject = _ROLES[own] != Role.QUALITY and own != _WORKING
        if facet in (own, NO_FACET) or (is_subject and role != Role.SUBJECT and facet != _PRICE):
            facet, thing = own, Thing(WHOLE, thing.written)
        elif not is_subject:  # "The size is small" is of the whole
            thing = Thing(WHOLE)
    if role == Role.MERIT and thing.topic:
        facet = NO_FACET
    elif role == Role.SUBJECT and thing.topic:
        thing = Thing(WHOLE)
    if facet == _WORKING and polarity > 0:  # to work well is no more than to be good
        facet, thing = _OVERALL, Thing(WHOLE)
    return Point(clause, polarity, facet, *thing)


def _most_telling(points: list[Point]) -> list[Point]:
    """A verdict or "since the update" counts only where no more is said, and "fix this" nowhere."""
    named = [each for each in points if each.topic or _ROLES[each.facet] > Role.EMPTY]
    if named:
        return list(dict.fromkeys([each for each in named if each.facet != _UPDATE] or named))
    facets = [each.facet for each in points]
    if _OVERALL in facets:
        return [points[facets.index(_OVERALL)]]
    return [] if _EMPTY in facets else points[:1]
