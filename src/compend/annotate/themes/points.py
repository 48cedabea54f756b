"""The points that each clause makes: what it is about, in what respect, and which way it leans."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from compend.annotate.themes.point import Point, most_telling, point_of
from compend.annotate.themes.reports import reports_in
from compend.annotate.themes.things import Mention, Thing, Things
from compend.arrays import Bools, Floats
from compend.attributes import cached_property
from compend.text.opinions import WHOLE
from compend.text.opinions.facets import (
    BUGS,
    BY_TOPIC,
    EMPTY,
    IS_SERIOUS,
    LIKELY,
    NO_FACET,
    OVERALL,
    UPDATE,
    WORKING,
    Role,
    role_of,
)
from compend.text.opinions.polarity import polarity_of
from compend.text.opinions.reading import DENIED_FAULT, PRAISE, Clauses

# The least chance of its polarity, for a clause that has:
_WITH_NOTHING, _WITH_FACET, _WITH_RULE = 0.72, 0.52, 0.15
_BARE_PRAISE = 0.7  # for praise with no opinion word
_AGAINST_MOST = 0.8  # and for one that goes against so many times as many others:
_OUTVOTED = 2
_SHORT = 6  # words

# Log odds of a facet:
_SURE, _SHADOW = 1.5, 2.0  # a faint one is more often the shadow of a strong one than a point
_HINTED = -3.5  # enough where a rule's opinion word speaks for it

# Steps of weight, at which a word:
_SPEAKS_FOR, _MEANS = 10, 30  # a facet

# In the weights of a clause's words, the most that it may say besides:
_VAGUE = {OVERALL: 1.0, EMPTY: 1.3, WORKING: 0.6, UPDATE: 1.0, BUGS: 1.6}  # and have these facets
_NOTHING = 0.2  # and still say nothing
_PARTICULAR = {-1: 1.2, 1: 2.5}  # and still only fault or praise a thing


@dataclass(frozen=True, eq=False)
class Points:
    clauses: Clauses
    things: Things
    chances: Floats  # of each clause's signs
    weights: Floats  # how much each token tells

    def found(self) -> list[Point]:
        """Where nearly all say one thing, most that seem to say the opposite are misread."""
        points = _alike_by_word(list(self._each()))
        counts = Counter((each.topic or each.facet, each.polarity) for each in points)

        def is_believed(point: Point) -> bool:
            subject, sign = point.topic or point.facet, point.polarity
            is_outvoted = counts[subject, -sign] >= _OUTVOTED * (counts[subject, sign] + 1)
            return not is_outvoted or self.chances[point.clause, sign + 1] > _AGAINST_MOST

        return list(filter(is_believed, points))

    def _each(self) -> Iterator[Point]:
        reports = reports_in(self.clauses, self.chances)
        reporting = set(self.clauses.sentence[list(reports)].tolist())
        # A fault may be told as a bare fact, but praise seldom is.
        has_word = self.clauses.lexicon_counts[:, [PRAISE, DENIED_FAULT]].any(axis=1)
        is_idle = ~has_word & (self.chances[:, 2] > 0.5) & (self.chances[:, 2] < _BARE_PRAISE)
        leanings = (
            (polarity_of(self.chances, least) * ~is_idle).tolist()
            for least in (_WITH_NOTHING, _WITH_FACET)
        )
        rows = zip(self._facets(), *leanings, strict=True)
        for clause, (facets, surely, likely) in enumerate(rows):
            if clause in reports:
                yield from (Point(clause, -1, facet) for facet in reports[clause])
            elif mentions := self._meant(clause):
                found = most_telling(list(self._of_mentions(clause, mentions, facets, likely)))
                yield from dict.fromkeys([*found, *self._verdicts(clause, mentions)])
            elif clause in self.things.mentions and not (facets and surely):
                continue  # the rules and the model disagree, and neither is sure
            elif facets and likely:
                subject = self.things.subjects.get(clause, Thing(WHOLE))
                yield from most_telling([point_of(clause, likely, subject, f) for f in facets])
            elif surely and self._is_bare_verdict(clause):
                yield Point(clause, surely, OVERALL)
            elif surely and self.clauses.sentence[clause] not in reporting:
                yield Point(clause, surely)

    def _facets(self) -> list[list[int]]:
        odds = self.clauses.facets
        best = odds.max(axis=1, keepdims=True)
        holds = (odds > _SURE) | ((odds > LIKELY) & (odds > best - _SHADOW))
        holds &= ~IS_SERIOUS
        holds[:, list(_VAGUE)] &= self._besides_vague[:, None] < list(_VAGUE.values())
        facets: list[list[int]] = [[] for _ in range(len(holds))]
        for clause, facet in np.argwhere(holds).tolist():
            facets[clause].append(facet)
        return facets

    def _meant(self, clause: int) -> list[Mention]:
        """The rules' opinions, unless the model leans the other way."""
        mentions = [each for each in self.things.mentions.get(clause, ()) if each.polarity]
        # A clause's one polarity says nothing against the rules where they find two.
        if len({each.polarity for each in mentions}) != 1:
            return mentions
        own, opposite = (self.chances[clause, 1 + mentions[0].polarity * side] for side in (1, -1))
        is_meant = own > max(_WITH_RULE, opposite) or (
            self._is_plain[clause] and own > _WITH_RULE / 2
        )
        is_meant = is_meant or self.clauses.lexicon.has_own_word(self.clauses.texts[clause])
        return mentions if is_meant else []

    def _of_mentions(
        self, clause: int, mentions: list[Mention], facets: list[int], leaning: int
    ) -> Iterator[Point]:
        """Each facet goes to the mentions whose words speak for it. The others are general."""
        left, taken = [], set()
        for each in mentions:
            own = self._facets_of(clause, each, facets)
            if not own and len(mentions) == 1:
                is_part = each.thing.topic and each.thing.topic not in BY_TOPIC
                own = [f for f in facets if not is_part or role_of(f) != Role.QUALITY]
            points = (point_of(clause, each.polarity, each.thing, facet) for facet in own)
            yield from (point._replace(word=each.word) for point in points)
            left += [] if own else [each]
            taken.update(own)
        for facet in facets:
            # A quality is some thing's, and which thing's is not known.
            is_loose = role_of(facet) == Role.SUBJECT or (role_of(facet) == Role.QUALITY and left)
            if leaning and is_loose and facet not in taken:
                yield Point(clause, leaning, facet)
        yield from (self._general(clause, each) for each in left)

    def _facets_of(self, clause: int, mention: Mention, facets: list[int]) -> list[int]:
        weights, named = self._weights_of(mention), BY_TOPIC.get(mention.thing.topic)
        least = max(_SPEAKS_FOR, weights[OVERALL])  # "great" speaks a little for everything
        own = [facet for facet in facets if weights[facet] >= least or facet == named]
        # The model may overlook what one word plainly means.
        if not own and (listed := self.things.qualities.get((mention.word, mention.polarity))):
            return [listed]
        best = int(weights.argmax())
        is_plain = role_of(best) == Role.QUALITY and weights[best] >= _MEANS
        return own or ([best] if is_plain and self.clauses.facets[clause, best] > _HINTED else [])

    def _general(self, clause: int, mention: Mention) -> Point:
        thing, polarity = mention.thing, mention.polarity
        if not thing.topic:
            is_verdict = self.clauses.facets[clause, OVERALL] > _HINTED
            return Point(clause, polarity, OVERALL if is_verdict else NO_FACET)
        if self._besides_vague[clause] > _VAGUE.get(BY_TOPIC.get(thing.topic, NO_FACET), np.inf):
            return Point(clause, polarity)  # it is some one thing that works, or has a bug
        point = point_of(clause, polarity, thing, NO_FACET)
        says_more = self._besides_things[clause] > _PARTICULAR[polarity]
        return point._replace(word=mention.word, is_particular=bool(point.topic and says_more))

    def _is_bare_verdict(self, clause: int) -> bool:
        """Whether it is all one word of praise or blame, with no sense of its own: "Awful!"."""
        odds = self.clauses.facets[clause]
        is_first = odds[OVERALL] > _HINTED and odds[OVERALL] >= odds[EMPTY + 1 :].max()
        return bool(is_first and self._besides_vague[clause] < _NOTHING and self._judges[clause])

    @cached_property
    def _judges(self) -> Bools:
        return self.clauses.lexicon_counts.sum(axis=1) > 0

    def _verdicts(self, clause: int, mentions: list[Mention]) -> Iterator[Point]:
        """ "A great kettle, and cheap" gives a verdict beside its reason."""
        for each in mentions:
            weights = self._weights_of(each)
            if not each.thing.topic and weights[OVERALL] > weights.max() / 2:
                yield Point(clause, each.polarity, OVERALL)

    @cached_property
    def _is_plain(self) -> Bools:
        """Whether each clause is a whole sentence, and so short that a parse is seldom wrong."""
        clauses = self.clauses
        is_short = clauses.terms.sizes <= _SHORT * clauses.lexicon.rules.terms_in_word
        return is_short & (np.bincount(clauses.sentence)[clauses.sentence] == 1)

    def _weights_of(self, mention: Mention) -> np.ndarray:
        """How far its words speak for each facet."""
        return self.clauses.term_facets[mention.terms].max(axis=0, initial=0)

    @cached_property
    def _besides_vague(self) -> Floats:
        weights = self.clauses.term_facets[:, list(_VAGUE)].max(axis=1)
        return self._besides(weights[self.clauses.terms.ids] >= _SPEAKS_FOR)

    @cached_property
    def _besides_things(self) -> Floats:
        return self._besides(self.things.is_naming)

    def _besides(self, is_left_out: Bools) -> Floats:
        """How much each clause tells without some of its tokens, or its opinion words."""
        rest = self.weights * ~is_left_out * (self.clauses.lexical == 0)
        return np.bincount(self.clauses.terms.sentence, rest, len(self.clauses)).astype(np.float64)


def _alike_by_word(points: list[Point]) -> list[Point]:
    """A word means of a thing what it mostly does, though not every clause shows it."""
    judged = [each for each in points if each.topic and each.word >= 0]
    uses = Counter((each.topic, each.polarity, each.word) for each in judged)
    senses = Counter(((each.topic, each.polarity, each.word), each.facet) for each in judged)
    meanings = {
        said: facet
        for (said, facet), count in senses.items()
        if facet != NO_FACET and 2 * count >= uses[said]
    }
    return [
        each._replace(facet=meanings[said], is_particular=False)
        if each.facet == NO_FACET and (said := (each.topic, each.polarity, each.word)) in meanings
        else each
        for each in points
    ]
