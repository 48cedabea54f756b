"""The linear models of a clause's polarity and facets: see compend/text/opinions/reading.py."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse, special

from compend.annotate.relevance.meanings import meanings_in
from compend.arrays import Matrix
from compend.models import Model
from compend.text import forms
from compend.text.opinions.facets import FACETS, IS_SERIOUS
from compend.text.opinions.lexicon import Lexicon, load_lexicon
from compend.text.opinions.reading import STEP, Clauses, Weights
from compend.text.phrases import RESERVED, Phrases
from compend.training.phrases import (
    bayes_ratios,
    each_apart,
    fit_phrases,
    in_steps,
    pairs_in,
    phrase_counts,
    phrase_vectors,
    phrases_of,
)
from experiments.corpora import Corpora
from recipes.points.examples import Example, examples_in

_SIGN_DECAY, _FACET_DECAY = 1.0, 0.08
_SIGN_MEANING, _FACET_MEANING = 1.5, 0.7  # the length of a vector, against a term's own 1
_FREER = 5.0  # the scale of the few features that need no prior
_LEAST_SIGN_SCALE, _LEAST_FACET_SCALE = 0.5, 0.2
_FEWEST_PAIRED = 1.9  # examples that hold a pair, by weight
_KNOWN = 12_000  # of the commonest terms that have vectors
_NEGLIGIBLE = 2  # steps in a facet's weight; zeros make the file small


def fit(corpora: Corpora) -> dict[str, Model]:
    lexicons = map(load_lexicon, ("en", "ja"))
    return {
        f"reading-{each.lang}": _fitted(examples_in(corpora, each), each).to_model(each.lang)
        for each in lexicons
    }


def _fitted(examples: Sequence[Example], lexicon: Lexicon) -> Weights:
    fitting = _Fitting(examples, Clauses.uncut([each.text for each in examples], lexicon))
    (signs, of_lexicon, sign_biases), (facets, facet_biases) = fitting.signs(), fitting.facets()
    facets[np.abs(facets) < _NEGLIGIBLE * STEP] = 0
    steps = in_steps(np.hstack([signs, facets]), STEP)
    of_phrases, of_denied = np.split(steps, [len(fitting.phrases)])
    biases = np.append(sign_biases, facet_biases)
    return Weights(fitting.phrases, of_phrases, of_denied, of_lexicon, biases)


class _Fitting:
    """The features are the phrases, and then each term again where it is denied."""

    def __init__(self, examples: Sequence[Example], clauses: Clauses) -> None:
        self.examples, self.clauses = examples, clauses
        self.weights = np.array([each.weight for each in examples], np.float32)
        self.phrases = phrases = _phrases_in(clauses, examples)
        terms, size, symbols = clauses.terms, len(examples), phrases.symbol_count
        holders = terms.sentence[clauses.is_denied]
        held = phrases.symbols_of(terms)[terms.ids[clauses.is_denied]]
        denied = sparse.csr_array((clauses.scale[holders], (holders, held)), (size, symbols))
        self.features = sparse.hstack([phrase_counts(phrases, terms), denied], "csr", np.float32)
        vectors = phrase_vectors(phrases, terms.lang)
        self.vectors = linalg.block_diag(vectors, vectors[:symbols])

    def signs(self) -> tuple[Matrix, Matrix, Matrix]:
        """The weights of the features and of the lexicon's counts, and the biases."""
        is_right = np.array([[sign in each.signs for sign in (-1, 0, 1)] for each in self.examples])

        def misfit(logits: Matrix) -> tuple[float, Matrix]:
            chances = special.softmax(logits, axis=1)
            right = (chances * is_right).sum(axis=1, keepdims=True) + 1e-9
            slope = (chances - chances * is_right / right) * self.weights[:, None]
            return -float(self.weights @ np.log(right[:, 0])), slope

        # Found text has few neutral examples, so it has a bias of its own, which is then dropped.
        is_found = [[each.facets is None] for each in self.examples]
        more = _FREER * np.hstack([self.clauses.lexicon_counts, is_found])
        features = sparse.hstack([self.features, more], "csr", np.float32)
        meanings = np.pad(_SIGN_MEANING * self.vectors, ((0, more.shape[1]), (0, 0)))
        sides = is_right * (is_right.sum(axis=1) == 1)[:, None] * self.weights[:, None]
        ratios = bayes_ratios(self.features, sides, sides.sum(axis=1, keepdims=True) - sides)
        scales = np.pad(ratios + _LEAST_SIGN_SCALE, ((0, more.shape[1]), (0, 0)), constant_values=1)
        fitted, biases = fit_phrases(features, scales, meanings, misfit, _SIGN_DECAY)
        return fitted[: -more.shape[1]], _FREER * fitted[-more.shape[1] : -1], biases

    def facets(self) -> tuple[Matrix, Matrix]:
        """Only what praises or complains has a facet. Any text shows what is not serious."""
        targets = np.zeros((len(self.examples), len(FACETS)), np.float32)
        for row, each in enumerate(self.examples):
            targets[row, list(each.facets or ())] = 1
        is_told = np.array(
            [each.facets is not None and each.signs != (0,) for each in self.examples]
        )
        # Marks and numbers are left out, or a table of prices would add up to a wrong charge.
        is_word = np.array([False] * RESERVED + [term[0].isalpha() for term in self.phrases.terms])
        has_word = np.concatenate((is_word, is_word[self.phrases.pairs].any(axis=0), is_word))
        fitted, biases = np.zeros((len(has_word), len(FACETS))), np.zeros(len(FACETS))
        for columns, rows in ((~IS_SERIOUS, is_told), (IS_SERIOUS, self.weights > 0)):
            features, weights = self.features[rows], self.weights[rows, None]
            held = targets[rows][:, columns]
            scales = _LEAST_FACET_SCALE + bayes_ratios(
                features, held * weights, (1 - held) * weights
            )
            scales *= has_word[:, None]
            fitted[:, columns], biases[columns] = fit_phrases(
                features,
                scales,
                _FACET_MEANING * self.vectors,
                each_apart(held, weights),
                _FACET_DECAY,
            )
        return fitted.astype(np.float32), biases.astype(np.float32)


def _phrases_in(clauses: Clauses, examples: Sequence[Example]) -> Phrases:
    terms, weights = clauses.terms, np.array([each.weight for each in examples])
    uses = np.bincount(terms.ids, weights[terms.sentence], len(terms.vocabulary))
    is_kept = (uses >= 1) & ((terms.first_kinds & forms.NUMBER == 0) | (uses > 20))
    # Whether a sentence has its full stop says nothing, but who wrote the example.
    listed = {term for term, number in terms.vocabulary.items() if is_kept[number]} | {*"?!,"}
    if meanings := meanings_in(terms.lang):
        listed.update(meanings.terms[:_KNOWN])
    phrases = phrases_of(sorted(listed))
    found: Counter[tuple[int, int]] = Counter()
    # A joined example only repeats others.
    counted = np.where((weights < 1) & [each.facets is not None for each in examples], 0, weights)
    of_pairs = counted.repeat(np.diff(terms.offsets_with_marks)).tolist()
    for pair, weight in zip(pairs_in(phrases, terms), of_pairs, strict=True):
        found[pair] += weight
    pairs = sorted(pair for pair, weight in found.items() if weight >= _FEWEST_PAIRED)
    return phrases_of(phrases.terms, pairs)
