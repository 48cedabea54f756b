"""A clause's polarity and facets, by linear models of its words and pairs. It needs no parser."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from compend.arrays import Bools, Floats, Ints, Matrix
from compend.attributes import cached_property
from compend.models import Model, shipped_model
from compend.text import forms
from compend.text.characters import is_question
from compend.text.opinions.facets import FACETS
from compend.text.opinions.lexicon import Lexicon, load_lexicon
from compend.text.phrases import Phrases
from compend.text.terms import Terms, find_terms

SIGNS = 3  # complaint, neither and praise, so that a polarity's column is one more than it
STEP = 0.2  # log odds, in a weight of 1
LEXICAL = 4  # counts of the lexicon's words:
FAULT, PRAISE, DENIED_FAULT, DENIED_PRAISE = range(LEXICAL)

_SHORTEST = 6  # bytes in a clause
_DOUBT = 2.5  # in the logits of what is only supposed or asked
_LONGEST = 40  # words; past those of any example, faint hints would add up to certainty


@dataclass(frozen=True, eq=False)
class Weights:
    phrases: Phrases
    of_phrases: NDArray[np.int8]  # a column for each sign, and then for each facet
    of_denied: NDArray[np.int8]  # what a term adds to those when it is denied
    of_lexicon: Floats
    biases: Floats

    def to_model(self, lang: str) -> Model:
        arrays = {name: each for name, each in vars(self).items() if name != "phrases"}
        arrays["pairs"] = self.phrases.pairs.astype(np.uint16)
        return Model("reading", lang, {"terms": list(self.phrases.terms)}, arrays)

    @classmethod
    @cache
    def shipped(cls, lang: str) -> Self:
        model, width = shipped_model(f"reading-{lang}"), SIGNS + len(FACETS)
        phrases = Phrases(model.strings("terms"), model.array("pairs", 2, None).astype(np.int32))
        return cls(
            phrases,
            model.array("of_phrases", len(phrases), width),
            model.array("of_denied", phrases.symbol_count, width),
            model.array("of_lexicon", LEXICAL, SIGNS),
            model.array("biases", width),
        )


@dataclass(frozen=True, eq=False)
class Clauses:
    """The stretches of some sentences that each lean one way, a column each."""

    lexicon: Lexicon
    texts: list[str]
    sentence: Ints
    start: Ints  # in its sentence

    @classmethod
    def of(cls, sentences: Sequence[str], lexicon: Lexicon) -> Self:
        turn = re.compile(lexicon.rules.turn)
        texts, places = [], []
        for number, text in enumerate(sentences):
            cuts = [0]
            for match in turn.finditer(text):
                cut = match.end()
                sides = text[cuts[-1] : cut], text[cut : cut + _SHORTEST]
                if not match.lastgroup and all(len(side.encode()) >= _SHORTEST for side in sides):
                    cuts.append(cut)
            texts += [text[start:end] for start, end in pairwise([*cuts, len(text)])]
            places += [(number, start) for start in cuts]
        return cls(lexicon, texts, *np.array(places, np.int32).reshape(-1, 2).T.copy())

    @classmethod
    def uncut(cls, texts: list[str], lexicon: Lexicon) -> Self:
        numbers = np.arange(len(texts), dtype=np.int32)
        return cls(lexicon, texts, numbers, 0 * numbers)

    def in_other(self, some: list[int]) -> "Clauses":
        """Some of them, read as the other language."""
        return Clauses.uncut([self.texts[n] for n in some], load_lexicon(self.lexicon.rules.other))

    def __len__(self) -> int:
        return len(self.texts)

    def at(self, sentence: int, place: int) -> int:
        """The clause that holds a place in a sentence."""
        first, end = self.sentence.searchsorted([sentence, sentence + 1]).tolist()
        return first + int(self.start[first:end].searchsorted(place, "right")) - 1

    @cached_property
    def terms(self) -> Terms:
        return find_terms(self.texts, self.lexicon.lang)

    @cached_property
    def is_denied(self) -> Bools:
        """For each token, whether a negation that is near it, with no mark between, reaches it."""
        terms, reach = self.terms, self.lexicon.rules.denial_reach
        # "Unsafe" has the signal too, and denies only itself.
        is_denial = (terms.signals & forms.NEGATION > 0) & (self.lexical == 0)
        stretch, denied = terms.after_mark.cumsum(), np.zeros(len(terms.ids), np.bool_)
        (denials,) = is_denial.nonzero()
        for step in reach:
            near = (denials + step).clip(0, len(denied) - 1)
            denied[near[stretch[near] == stretch[denials]]] = True
        return denied & ~is_denial

    @cached_property
    def has_denial(self) -> Bools:
        terms = self.terms
        return np.bincount(terms.sentence, self.is_denied & (self.lexical != 0), len(self)) > 0

    @cached_property
    def lexical(self) -> NDArray[np.int8]:
        """For each token, the polarity that the lexicon gives it as a word alone."""
        terms = self.terms
        unlisted = np.zeros(len(terms.numbers), np.int32)
        listed = terms.table.translate(terms.numbers, self.lexicon.polar_terms, unlisted)
        return listed.astype(np.int8)[terms.ids]

    @cached_property
    def scale(self) -> Floats:
        return 1 / np.sqrt(self.terms.sizes + 4)

    @cached_property
    def lexicon_counts(self) -> Floats:
        (tokens,) = self.lexical.nonzero()
        column = (self.lexical[tokens] > 0) + 2 * self.is_denied[tokens]
        cells = np.bincount(
            self.terms.sentence[tokens] * LEXICAL + column, minlength=len(self) * LEXICAL
        )
        return cells.reshape(-1, LEXICAL) * self.scale[:, None]

    @property
    def signs(self) -> Matrix:
        """For each clause, the logits of its being a complaint, neither, and praise."""
        return self._logits[:, :SIGNS]

    @cached_property
    def chances(self) -> Floats:
        """The same as chances, by the clause's own words alone."""
        return sign_chances(self.signs)

    @property
    def facets(self) -> Matrix:
        """For each clause, the log odds of each facet, if it does praise or complain."""
        return self._logits[:, SIGNS:]

    @cached_property
    def term_facets(self) -> NDArray[np.int8]:
        """For each term, how far it speaks for each facet."""
        weights = Weights.shipped(self.lexicon.lang)
        return weights.of_phrases[weights.phrases.symbols_of(self.terms), SIGNS:]

    @cached_property
    def _logits(self) -> Matrix:
        weights, terms = Weights.shipped(self.lexicon.lang), self.terms
        logits = weights.phrases.weigh(terms, weights.of_phrases) * np.float32(STEP)
        logits *= np.minimum(1, _LONGEST / terms.sizes.clip(1))[:, None] ** 0.5
        logits += weights.biases.astype(np.float32)
        logits[:, :SIGNS] += self.lexicon_counts @ weights.of_lexicon
        holders = terms.sentence[self.is_denied]
        added = weights.of_denied[weights.phrases.symbols_of(terms)[terms.ids[self.is_denied]]]
        np.add.at(logits, holders, added * (STEP * self.scale[holders, None]).astype(np.float32))
        supposes = re.compile(self.lexicon.rules.supposes)
        logits[[bool(supposes.match(text)) for text in self.texts], 1] += _DOUBT
        # A question, a wish or a memory may well complain, but it seldom praises.
        unreal = re.compile(self.lexicon.rules.unreal)
        asked = np.flatnonzero(
            [is_question(text) or bool(unreal.search(text)) for text in self.texts]
        )
        logits[asked, 1] = np.logaddexp(logits[asked, 1], logits[asked, 2])
        logits[asked, 2] -= 2 * _DOUBT
        # Both languages have the same facets, so a sentence in the other one still counts.
        rules = self.lexicon.rules
        if others := [n for n, text in enumerate(self.texts) if rules.is_in_other(text)]:
            logits[others] = self.in_other(others)._logits
        return logits


def sign_chances(signs: NDArray[np.floating]) -> Floats:
    """From each clause's logits to its chances of being a complaint, neither, and praise."""
    odds = np.exp(signs - signs.max(axis=1, keepdims=True), dtype=np.float64)
    return odds / odds.sum(axis=1, keepdims=True)
