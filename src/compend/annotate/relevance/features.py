"""What the model of relevance is told about each sentence. No feature names a word.

The shipped weights depend on the order of the rows: after any change, run `recipes.relevance`.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compend.annotate.relevance.matches import matches_of
from compend.annotate.relevance.meanings import Meanings
from compend.annotate.relevance.places import Places
from compend.annotate.relevance.query import Query, folded
from compend.annotate.relevance.wanted import are_names, giving
from compend.annotate.tables import announces_listing
from compend.arrays import Bools, Floats, Indices, Matrix
from compend.attributes import cached_property
from compend.text import forms
from compend.text.analysis import Analysis
from compend.text.cells import cells_of
from compend.text.characters import is_question
from compend.text.languages.rules import Wanted
from compend.text.terms import content_words, find_terms

_LONG_TEXT = 300  # sentences; the model has seen few that are longer
_AKIN, _AKIN_ALONE = 0.16, 0.35  # in likeness; a lone word has no others to bear it out
_TINY = 1e-6


class Features:
    """A matrix has a row for each feature, and a column for each sentence."""

    def __init__(self, analysis: Analysis, query: Query, meanings: Meanings | None) -> None:
        self._analysis, self._query, self._meanings = analysis, query, meanings
        self._small = list(map(folded, analysis.texts))
        self._own = matches_of(query, analysis.terms, self._small, meanings)
        self._places = Places(analysis)

    def of_sentences(self) -> Matrix:
        shares = self._shares
        against_best = shares / (shares.max(axis=1, keepdims=True).clip(0) + 0.05)
        own = np.array([*self._of_wording(), *self._of_form()], np.float32)
        return np.concatenate((shares, against_best, own, self._of_job.repeat(own.shape[1], 1)))

    def of_text(self, logits: Floats) -> Floats:
        """From which to judge whether the text addresses the query at all."""
        own, weights = self._own, self._query.weights
        words, meanings = own.words.max(axis=1), own.meanings.max(axis=1)
        return np.array(
            [
                *(logits.max(), own.gist.max(), own.theme, meanings.min(), meanings.max()),
                *(each @ weights / weights.sum() for each in (words, meanings, meanings**2)),
                (1 - meanings) @ weights,
                own.runs.max(axis=1).sum() / (len(own.runs) + 1),
                *(np.log(len(weights)), (1 - meanings.max()) / len(weights)),
                np.log(min(len(logits), _LONG_TEXT)),
            ]
        )

    @property
    def evidence(self) -> Matrix:
        """The share of the query that is in each sentence or above it, in any words."""
        ways = len(self._weights)
        return self._shares[ways + 2]

    @property
    def has_any_trace(self) -> bool:
        own = self._own
        if self._meanings:
            least = _AKIN if len(own.words) > 1 else _AKIN_ALONE
            return bool(own.meanings.max() >= least or own.runs.sum(axis=0).max() > 1)
        return bool(own.meanings.any() or own.runs.any())

    @property
    def has_every_word(self) -> bool:
        """Whether one sentence holds all of the query's subject."""
        return bool(self._own.words.min(axis=0).max())

    @cached_property
    def _shares(self) -> Matrix:
        """How much of the query is in each place, by each way of weighing its pieces."""
        places, gist = self._places, self._own.gist
        shares = [np.einsum("wp,ps->ws", self._weights, held) for held in self._held_in_places()]
        shares += [gist, places.before(gist), places.after(gist), places.in_paragraph(gist)]
        return np.concatenate(shares)

    def _held_in_places(self) -> Iterator[Matrix]:
        places, held = self._places, self._own.pieces
        above = places.above(held, self._in_titles())
        known = np.maximum(held, above)
        yield from (held, known, above)
        for ahead, nearest in enumerate((places.before(held), places.after(held))):
            yield nearest
            yield np.maximum(known, nearest)
            yield np.maximum(known, places.fading(nearest, ahead=bool(ahead)))
        yield np.maximum(above, places.in_paragraph(held))
        yield np.maximum(above, places.in_section(held))

    def _in_titles(self) -> Matrix | None:
        """A speaker's name is a title to their words."""
        analysis, numbers = self._analysis, dict[str, int]()
        titles = [each.title or "" for each in analysis.documents]
        columns = [
            numbers.setdefault(f"{titles[document]} {speaker or ''}", len(numbers))
            for document, speaker in zip(analysis.document.tolist(), analysis.speakers, strict=True)
        ]
        if list(numbers) == [" "]:
            return None
        terms, small = find_terms(list(numbers), analysis.lang), list(map(folded, numbers))
        return matches_of(self._query, terms, small, self._meanings).pieces.take(columns, axis=1)

    @cached_property
    def _weights(self) -> Matrix:
        """A row for each way to weigh the pieces: by their rarity here, or in the language."""
        own, in_language = self._own, self._query.weights
        count, size = own.words.shape
        words, meanings, runs = (
            np.log((size + 1) / (held.sum(axis=1) + 0.5))
            for held in (own.words, own.meanings**2, own.runs)
        )
        weights = np.zeros((6, 2 * count + len(runs)), np.float32)
        weights[0:2, :count] = words, in_language
        weights[2, count : 2 * count] = meanings * in_language
        weights[3, count : 2 * count] = meanings**2 * own.meanings.max(axis=1)
        weights[4, count : 2 * count] = meanings * in_language**4 * own.words.max(axis=1).clip(0.3)
        weights[5, 2 * count :] = runs
        return weights / (weights.sum(axis=1, keepdims=True) + _TINY)

    def _of_wording(self) -> Iterator[NDArray[np.number]]:
        """What a sentence repeats of the query, and what it adds."""
        terms, query, own = self._analysis.terms, self._query, self._own
        place = self._places_in([word.term for word in query.words])
        is_asked = place >= 0
        is_new = terms.is_content & ~is_asked
        names = self._count(is_new & are_names(terms))
        yield self._count(is_asked) / (1 + self._count(terms.is_content))
        yield np.log1p(self._count(is_new))
        yield np.log1p(self._count(is_new & (terms.kinds & forms.NUMBER > 0)))
        yield np.log1p(names)
        yield (gives := giving(query.wanted, self._small, names > 0, terms.lang))
        yield from (gives * (query.wanted is kind) for kind in Wanted)

        (content,) = terms.is_content.nonzero()
        first, second = place[content[:-1]], place[content[1:]]
        yield self._count_pairs(content, (first >= 0) & (second >= 0))
        yield self._count_pairs(content, (first >= 0) & (second == first + 1))
        yield self._count_pairs(np.arange(len(terms.ids)), self._opens_asked_pair())
        yield from (own.meanings[0], own.meanings[-1], self._places.before(own.meanings[-1:])[0])
        yield from (own.kin[0], own.kin[-1], own.kin.max(axis=0), own.kin.mean(axis=0))
        yield (named := self._named_in_first_cell())
        yield named * self._shares[0]

    def _of_form(self) -> Iterator[NDArray[np.generic]]:
        analysis, terms = self._analysis, self._analysis.terms
        asks = np.array(list(map(is_question, analysis.texts)))
        yield from (np.log1p(terms.sizes), self._count(terms.kinds & forms.QUOTED > 0) > 0)
        yield from (analysis.opens_block, analysis.is_heading, analysis.is_chatter)
        # An opening names all the subjects of a longer text, and says little of each.
        paragraphs = (analysis.opens_block & ~analysis.is_heading).cumsum()
        yield (paragraphs <= 1) & (paragraphs[-1] > 2) & (len(analysis.documents) == 1)
        yield from (analysis.block == kind for kind in ("item", "code", "table"))
        yield from (asks, np.append(False, asks[:-1]), announces_listing(analysis))
        yield analysis.opens_document & (len(analysis.documents) == 1)
        yield from (analysis.leans, np.append(analysis.leans[1:], False))
        yield np.array([speaker is not None for speaker in analysis.speakers])

    @cached_property
    def _of_job(self) -> Matrix:
        query, size = self._query, min(len(self._analysis), _LONG_TEXT)
        column: list[float] = [query.wanted is kind for kind in Wanted]
        column += [self._meanings is not None, self._analysis.is_heading.max(), self.evidence.max()]
        return np.array([*column, np.log(len(query.words)), np.log(size)], np.float32)[:, None]

    def _named_in_first_cell(self) -> Floats:
        """How much of a row's name is asked for. Its figures would otherwise drown that."""
        analysis, query = self._analysis, self._query
        asked, shares = {word.term for word in query.words}, np.zeros(len(analysis))
        for row in ((analysis.block == "table") & self._own.words.any(axis=0)).nonzero()[0]:
            name = set(content_words(cells_of(analysis.texts[row])[0], analysis.lang))
            shares[row] = len(name & asked) / max(1, len(name))
        return shares

    def _places_in(self, listed: list[str]) -> Indices:
        """For each token, the place of its term in a list, or -1."""
        terms = self._analysis.terms
        places = np.full(len(terms.numbers), -1)
        for place, term in enumerate(listed):
            places[terms.look_up([term])] = place
        return places.take(terms.ids)

    def _opens_asked_pair(self) -> Bools:
        """Whether each token and the next are neighbours in the query too, stop words and all."""
        wording = self._query.wording
        numbers = {term: number for number, term in enumerate(dict.fromkeys(wording))}
        is_pair = np.zeros((len(numbers) + 1, len(numbers) + 1), np.bool_)
        for first, second in pairwise(wording):
            is_pair[numbers[first], numbers[second]] = True
        places = self._places_in(list(numbers))
        return is_pair[places[:-1], places[1:]]

    def _count(self, tokens: Bools) -> Indices:
        return np.bincount(self._analysis.terms.sentence[tokens], minlength=len(self._analysis))

    def _count_pairs(self, tokens: Indices, opens_pair: Bools) -> Floats:
        owners = self._analysis.terms.sentence[tokens]
        within = owners[1:][opens_pair & (owners[1:] == owners[:-1])]
        return np.log1p(np.bincount(within, minlength=len(self._analysis)))
