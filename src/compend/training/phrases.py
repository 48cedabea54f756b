"""Fitting linear models of phrases, as for a clause's polarity or a sentence's acts.

A term's weight is its own, plus a linear function of its vector where the language has vectors.
So a word that no example holds leans as words of like meaning do. The two are summed for shipping.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from compend.annotate.relevance.meanings import meanings_in
from compend.arrays import Floats, Matrix
from compend.text.phrases import RESERVED, START, Phrases
from compend.text.terms import Terms

Misfit = Callable[[Matrix], tuple[float, Matrix]]  # of logits: the loss, and its slope

_ROUNDS = 200


def phrases_of(terms: Sequence[str], pairs: Iterable[Sequence[int]] = ()) -> Phrases:
    return Phrases(terms, np.array(list(pairs), np.int32).reshape(-1, 2).T.copy())


def pairs_in(phrases: Phrases, terms: Terms) -> Iterator[tuple[int, int]]:
    """For each word and mark, the symbol before it in its sentence, and its own."""
    symbols, offsets = phrases.symbols_in(terms)
    before = np.append(START, symbols)
    before[offsets] = START
    return zip(before[:-1].tolist(), symbols.tolist(), strict=True)


def phrase_counts(phrases: Phrases, terms: Terms) -> sparse.csr_array:
    """A row for each sentence, and a column for each phrase."""
    offsets, columns, values = phrases.found_in(terms)
    return sparse.csr_array((values, columns, offsets), (len(offsets) - 1, len(phrases)))


def phrase_vectors(phrases: Phrases, lang: str) -> Matrix:
    """A row for each phrase. Only terms have vectors, and only in some languages."""
    if not (meanings := meanings_in(lang)):
        return np.zeros((len(phrases), 0), np.float32)
    return np.pad(meanings.of_words(phrases.terms), ((RESERVED, phrases.pairs.shape[1]), (0, 0)))


def in_steps(weights: Matrix | Floats, step: float) -> NDArray[np.int8]:
    """As they are shipped, a byte each."""
    return (weights / step).round().clip(-127, 127).astype(np.int8)


def bayes_ratios(features: sparse.csr_array, inside: Matrix, outside: Matrix) -> Matrix:
    """Naive Bayes log ratios (Wang and Manning, 2012), so that a few telling words do the work."""
    holds = (features > 0).T.astype(np.float32)
    usual = inside.sum(axis=0) / outside.sum(axis=0)
    ratios = np.log((holds @ inside + 1) / (usual * (holds @ outside) + 1))
    return np.abs(ratios).astype(np.float32)


def each_apart(targets: Matrix, weights: Matrix) -> Misfit:
    """The loss where an example may be of any number of classes."""

    def misfit(logits: Matrix) -> tuple[float, Matrix]:
        losses = weights * (np.logaddexp(0, logits) - targets * logits)
        return float(losses.sum(dtype=np.float64)), weights * (special.expit(logits) - targets)

    return misfit


def fit_phrases(
    features: sparse.csr_array,
    scales: Matrix,
    meanings: Matrix,
    misfit: Misfit,
    decay: float,
    rounds: int = _ROUNDS,
) -> tuple[Matrix, Matrix]:
    """The features' weights and the biases, with a Gaussian prior on own and shared weights."""
    (own, shared), width = meanings.shape, scales.shape[1]
    transposed = features.T.tocsr()

    def unpacked(vector: Floats) -> tuple[Matrix, Matrix]:
        rows = vector.astype(np.float32).reshape(-1, width)
        return scales * rows[:own] + meanings @ rows[own:-1], rows[-1]

    def loss(vector: Floats) -> tuple[float, Floats]:
        weights, biases = unpacked(vector)
        value, slope = misfit(features @ weights + biases)
        by_feature = transposed @ slope
        slopes = np.vstack(
            [scales * by_feature, meanings.T @ by_feature, slope.sum(axis=0)]
        ).ravel()
        return value, slopes

    return unpacked(minimized(loss, (own + shared + 1) * width, decay, rounds, memory=5))


def minimized(
    loss: Callable[[Floats], tuple[float, Floats]],
    size: int,
    decay: float,
    rounds: int = _ROUNDS,
    memory: int = 10,
) -> Floats:
    """The weights with the least loss under a Gaussian prior, by L-BFGS from zeros."""

    def with_prior(vector: Floats) -> tuple[float, Floats]:
        value, slopes = loss(vector)
        return value + decay * float(vector @ vector) / 2, slopes + decay * vector

    options = {"maxiter": rounds, "maxcor": memory}
    best = optimize.minimize(
        with_prior, np.zeros(size), jac=True, method="L-BFGS-B", options=options
    )
    return best.x
