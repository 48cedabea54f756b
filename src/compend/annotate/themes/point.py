"""A point, in one form for the many ways of making it."""

from typing import NamedTuple

from compend.annotate.themes.things import UNNAMED, Thing
from compend.text.opinions import WHOLE
from compend.text.opinions.facets import (
    BY_TOPIC,
    EMPTY,
    NO_FACET,
    OVERALL,
    PRICE,
    UPDATE,
    WORKING,
    Role,
    role_of,
)


class Point(NamedTuple):
    clause: int
    polarity: int
    facet: int = NO_FACET
    topic: str = WHOLE
    written: str = ""  # the reviewer's name for the topic, or else for the facet
    word: int = -1  # the term that judges, if a rule found one
    is_particular: bool = False  # whether it says too much of its topic to be just that

    @property
    def goes_by_words(self) -> bool:
        return self.is_particular or (self.facet == NO_FACET and not self.topic)


def point_of(clause: int, polarity: int, thing: Thing, facet: int) -> Point:
    """The same whether the thing or the facet names it: slow wifi is a bad connection."""
    own = BY_TOPIC.get(thing.topic)
    if facet == OVERALL and own == PRICE:  # "a waste of money"
        return Point(clause, polarity, OVERALL)
    if thing.topic and facet in (OVERALL, EMPTY):
        facet = NO_FACET
    role = role_of(facet)
    if own is not None:
        is_subject = role_of(own) != Role.QUALITY and own != WORKING
        if facet in (own, NO_FACET) or (is_subject and role != Role.SUBJECT and facet != PRICE):
            facet, thing = own, Thing(WHOLE, thing.written)
        elif not is_subject:  # "The size is small" is of the whole
            thing = Thing(WHOLE)
    if role == Role.MERIT and thing.topic:
        facet = NO_FACET
    if thing.topic == UNNAMED or (thing.topic and role == Role.SUBJECT):
        thing = Thing(WHOLE)
    if facet == WORKING and polarity > 0:  # to work well is no more than to be good
        return Point(clause, polarity, OVERALL)
    return Point(clause, polarity, facet, *thing)


def most_telling(points: list[Point]) -> list[Point]:
    """Of one clause's. An update counts only where no more is said, and "fix it" nowhere."""
    if named := [each for each in points if each.topic or role_of(each.facet) > Role.EMPTY]:
        return [each for each in named if each.facet != UPDATE] or named
    facets = [each.facet for each in points]
    if OVERALL in facets:
        return [points[facets.index(OVERALL)]]
    return [] if EMPTY in facets else points[:1]
