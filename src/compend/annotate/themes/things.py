"""The things that reviews judge: by the parser in its sample, and elsewhere by what it found."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from compend.annotate.themes.product import product_terms
from compend.annotate.views import Views
from compend.arrays import Bools, Floats
from compend.attributes import cached_property
from compend.text.opinions import WHOLE, Opinion
from compend.text.opinions.facets import BY_TOPIC, NO_FACET, NUMBERS, Role, role_of
from compend.text.opinions.polarity import checked
from compend.text.opinions.reading import Clauses
from compend.text.terms import words_of

_JUDGED = 0.15  # of its uses in the parsed reviews, for a word to name a thing in the rest
_LEANS = 0.35  # the chance that a clause means what its opinion word does, with no parse
_NEAR = 4  # words, between a thing and the word that judges it
_OPENING = 4  # words, in which a clause names its subject

UNNAMED = "?"  # the topic of a noun such as "version", which leaves a point to its other words


class Thing(NamedTuple):
    topic: str
    written: str = ""


class Mention(NamedTuple):
    """A thing, judged."""

    thing: Thing
    polarity: int
    terms: list[int]  # of the words that judge it

    @property
    def word(self) -> int:
        return self.terms[-1] if self.terms else -1


class Things:
    def __init__(self, clauses: Clauses, views: Views, chances: Floats, product: str) -> None:
        """`product` is what the reviews are grouped under, if anything."""
        self._clauses, self._terms, self._views = clauses, clauses.terms, views
        self._chances, self._is_parsed = chances, views.is_parsed[clauses.sentence]
        self._ids = cache(self._look_up)
        self.is_product = product_terms(self._terms, views, product, self._ids)

    @cached_property
    def mentions(self) -> dict[int, list[Mention]]:
        """By clause."""
        found = defaultdict(list)
        for clause, opinions in checked(self._views.opinions, self._clauses, self._chances).items():
            found[clause] = [
                Mention(self._thing(each), each.polarity, self._ids(each.expression))
                for each in opinions
            ]
        for clause, mention in self._carried():
            found[clause].append(mention)
        return dict(found)

    @cached_property
    def subjects(self) -> dict[int, Thing]:
        """The thing that each clause opens with, if any."""
        terms = self._terms
        tokens = self.is_naming.nonzero()[0][::-1]  # so that the first is the last to be written
        tokens = tokens[tokens - terms.offsets[terms.sentence[tokens]] < _OPENING]
        things = map(self._taught.__getitem__, terms.ids[tokens].tolist())
        return dict(zip(terms.sentence[tokens].tolist(), things, strict=True))

    @cached_property
    def qualities(self) -> dict[tuple[int, int], int]:
        """By term and polarity, the quality that the lexicon says a word implies."""
        lexicon = self._clauses.lexicon
        implied = ((name, BY_TOPIC.get(topic, NO_FACET)) for name, topic in lexicon.topics.items())
        return {
            (ids[0], entry.polarity): facet
            for name, facet in implied
            # The lexicon's "size" does not tell small from large.
            if role_of(facet) == Role.QUALITY and facet != NUMBERS["fit"]
            if (entry := lexicon.entries.get(name)) and entry.polarity and " " not in name
            if len(ids := self._ids(name)) == 1
        }

    def _thing(self, opinion: Opinion) -> Thing:
        ids, rules = self._ids(opinion.aspect), self._clauses.lexicon.rules
        name = opinion.aspect.lower()
        if opinion.implied or name in rules.aspect_verbs:
            return Thing(opinion.topic)
        if not opinion.topic or (ids and self.is_product[ids[-1]]):
            return Thing(WHOLE)
        return Thing(UNNAMED) if opinion.topic in rules.vague else Thing(opinion.topic, name)

    @cached_property
    def _taught(self) -> dict[int, Thing]:
        """The terms that the parser often finds judged, and what each most often names."""
        seen: dict[int, Counter[Thing]] = defaultdict(Counter)
        for each in (each for held in self._views.opinions for each in held):
            if not each.implied and (thing := self._thing(each)).written:
                ids = self._ids(each.aspect)
                # The sound of "sound quality", and the life of no "battery life".
                for term in set(ids) & set(self._ids(thing.topic)) or ids[-1:]:
                    seen[term][thing] += 1
        terms = self._terms
        uses = np.bincount(terms.ids, self._is_parsed[terms.sentence], len(terms.numbers))
        return {
            term: things.most_common(1)[0][0]
            for term, things in seen.items()
            if things.total() >= _JUDGED * uses[term]
        }

    @cached_property
    def is_naming(self) -> Bools:
        """For each token, whether it names a thing."""
        is_thing = np.isin(self._terms.ids, list(self._taught)) & self._terms.is_content
        return is_thing & (self._clauses.lexical == 0)

    def _carried(self) -> Iterator[tuple[int, Mention]]:
        """With no parse, an opinion word judges the nearest thing, if its clause leans its way."""
        clauses, terms, naming = self._clauses, self._terms, self.is_naming.nonzero()[0]
        signs = clauses.lexical * np.where(clauses.is_denied, -1, 1)
        agrees = (signs != 0) & (self._chances[terms.sentence, signs + 1] > _LEANS)
        (judging,) = (agrees & ~self._is_parsed[terms.sentence]).nonzero()
        if not len(naming):
            return
        place = naming.searchsorted(judging)
        sides = naming[np.array([place, place - 1]).clip(0, len(naming) - 1)]
        is_within = terms.sentence[sides] == terms.sentence[judging]
        distances = np.where(is_within, np.abs(sides - judging), _NEAR + 1)
        # A word judges what follows it only from close by: "a clean, quiet room".
        distances[0] *= 2 - (distances[0] == 1)
        nearest = np.take_along_axis(sides, distances.argmin(axis=0)[None], 0)[0]
        is_near = distances.min(axis=0) <= _NEAR
        judging, nearest = judging[is_near], nearest[is_near]
        columns = terms.sentence[judging], terms.ids[nearest], signs[judging], terms.ids[judging]
        for clause, thing, sign, word in zip(*(each.tolist() for each in columns), strict=True):
            yield clause, Mention(self._taught[thing], sign, [word])

    def _look_up(self, phrase: str) -> list[int]:
        return self._terms.look_up(word.term for word in words_of(phrase, self._terms.lang))
