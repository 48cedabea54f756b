"""The linear models of what a sentence is: see compend/annotate/merit.py."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from compend.annotate import merit
from compend.arrays import Floats
from compend.attributes import cached_property
from compend.models import Model
from compend.text import forms
from compend.text.phrases import RESERVED, Phrases
from compend.training.phrases import (
    each_apart,
    in_steps,
    minimized,
    pairs_in,
    phrase_counts,
    phrases_of,
)
from experiments.corpora import Corpora
from recipes.merit.examples import WRITTEN, Example, examples_in

_MAIN_DECAY, _APPARATUS_DECAY, _GENRE_DECAY = 3.0, 0.1, 0.6
_FEWEST_WRITTEN, _FEWEST_FOUND = 2, 80  # documents that hold a phrase
_RAREST = 3.0  # on the Zipf scale, for a name or a word that is not in written sentences

Column = tuple[Floats, Floats]  # of weights, for the phrases and for the shapes


def fit(corpora: Corpora) -> dict[str, Model]:
    return {
        f"merit-{lang}": _Fitting(list(examples_in(corpora, lang))).weights().to_model(lang)
        for lang in ("en", "ja")
    }


class _Fitting:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples, self.phrases = examples, _phrases_in(examples)
        self.own, self.headings = _counts(examples, self.phrases)
        self.shapes = np.hstack([merit.shapes_of(each.analysis) for each in examples]).T

    def weights(self) -> merit.Weights:
        of_main_points, of_places = self.main_points()
        families = map(self.family, range(1, 1 + len(merit.FAMILIES)))
        columns = [*self.genres(), *of_main_points, *families]
        of_phrases, of_shapes = map(np.column_stack, zip(*columns, strict=True))
        return merit.Weights(self.phrases, in_steps(of_phrases, merit.STEP), of_shapes, of_places)

    def genres(self) -> Iterator[Column]:
        """By words alone: marks and unknown words would only tell real text from written text."""
        is_word = np.zeros(len(self.phrases))
        is_word[RESERVED : self.phrases.symbol_count] = list(map(str.isalpha, self.phrases.terms))
        groups = [self.own * is_word, 0 * self.shapes]
        is_report, weights = self.target("report")
        yield tuple(_logistic(groups, is_report, weights, _GENRE_DECAY))
        for is_it in self.in_genres:
            yield tuple(_logistic(groups, is_it, weights * is_report, _GENRE_DECAY))

    def main_points(self) -> tuple[list[Column], Floats]:
        """Each genre adds weights of its own to shared ones (Daumé, 2007)."""
        places = np.vstack([_places(each) for each in self.examples])
        # Main points were written longer than details, which is not so of real ones.
        shapes = self.shapes * (np.arange(self.shapes.shape[1]) != merit.LENGTH)
        shared = sparse.hstack([self.own, shapes, places], "csr")
        # Each corpus has a bias, which is then dropped, so that its subjects earn no merit.
        sources = self.each("source")
        biases = sources[:, None] == np.unique(sources[sources != WRITTEN])
        groups = [biases, self.headings, shared, *(shared * it[:, None] for it in self.in_genres)]
        _, of_headings, common, *apart = _logistic(groups, *self.target("main_point"), _MAIN_DECAY)
        bounds = np.cumsum([self.own.shape[1], shapes.shape[1]])
        of_phrases, of_shapes, of_places = np.split(common + np.array(apart), bounds, axis=1)
        columns = [*zip(of_phrases, of_shapes, strict=True), (of_headings, 0 * of_shapes[0])]
        return columns, of_places.reshape(len(apart), -1, merit.DIVISIONS)

    def family(self, number: int) -> Column:
        """Each phrase is scaled by its naive Bayes log ratio, as in Wang and Manning (2012)."""
        families, weights = self.target("family")
        is_it, is_content = families == number, families == 0
        inside, outside = ((weights * side) @ (self.own > 0) + 0.5 for side in (is_it, is_content))
        scales = np.abs(np.log(inside / inside.sum() * outside.sum() / outside)) + 0.2
        groups, counted = [self.own * scales, self.shapes], weights * (is_it | is_content)
        of_phrases, of_shapes = _logistic(groups, is_it, counted, _APPARATUS_DECAY)
        return of_phrases * scales, of_shapes

    @cached_property
    def in_genres(self) -> list[np.ndarray]:
        return [self.each("genre") == genre for genre in merit.GENRES]

    def each(self, name: str) -> np.ndarray:
        """What holds of a document, for each of its sentences."""
        sizes = [len(each.analysis) for each in self.examples]
        return np.repeat([getattr(each, name) for each in self.examples], sizes)

    def target(self, name: str) -> Floats:
        return np.hstack([getattr(each, name) for each in self.examples])


def _phrases_in(examples: Sequence[Example]) -> Phrases:
    def words(example: Example) -> Iterator[str]:
        terms = example.analysis.terms
        is_kept = (terms.zipf >= _RAREST) | (terms.first_kinds & forms.PUNCTUATION > 0)
        if example.source == WRITTEN:
            is_kept |= terms.first_kinds & forms.NAME == 0
        is_kept &= terms.first_kinds & forms.NUMBER == 0
        return (term for term, number in terms.vocabulary.items() if is_kept[number])

    def frequent(held: Iterable[Iterable]) -> set:
        counts: Counter = Counter()
        for example, items in zip(examples, held, strict=True):
            step = _FEWEST_FOUND / _FEWEST_WRITTEN if example.source == WRITTEN else 1
            counts.update(dict.fromkeys(items, step))
        return {item for item in counts if counts[item] >= _FEWEST_FOUND}

    phrases = phrases_of(sorted({*frequent(map(words, examples)), *'",.'}))
    pairs = frequent(pairs_in(phrases, each.analysis.terms) for each in examples)
    return phrases_of(phrases.terms, sorted(pairs))


def _counts(examples: Sequence[Example], phrases: Phrases) -> tuple[sparse.csr_array, ...]:
    """A matrix of the sentences' phrases, and one of their headings'."""
    own, headings = [], []
    for example in examples:
        own.append(phrase_counts(phrases, example.analysis.terms))
        # The last row is empty, for sentences that have no heading.
        counts = sparse.vstack([own[-1], sparse.csr_array((1, len(phrases)), dtype=np.float32)])
        headings.append(counts[merit.headings_of(example.analysis)])
    return sparse.vstack(own, "csr"), sparse.vstack(headings, "csr")


def _places(example: Example) -> Floats:
    divisions, places = merit.places_of(example.analysis)
    if example.source == WRITTEN:  # excerpts, which are true only to their headings
        places[2:] = 0
    is_in = divisions[:, None] == np.arange(merit.DIVISIONS)
    return np.hstack([is_in * row[:, None] for row in places])


def _logistic(groups: list, chances: np.ndarray, weights: Floats, decay: float) -> list[Floats]:
    """The weights of each group of features, by cross-entropy with a Gaussian prior."""
    (rows,) = weights.nonzero()
    features = sparse.hstack([sparse.csr_array(each, dtype=float)[rows] for each in groups], "csr")
    features.eliminate_zeros()
    misfit = each_apart(chances[rows], weights[rows])

    def loss(vector: Floats) -> tuple[float, Floats]:
        value, slope = misfit(features @ vector)
        return value, slope @ features

    best = minimized(loss, features.shape[1], decay)
    return np.split(best, np.cumsum([each.shape[1] for each in groups])[:-1])
