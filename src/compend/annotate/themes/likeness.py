"""Vectors for clauses, which are near where the clauses say the same."""

from hashlib import sha256

import numpy as np

from compend.annotate.relevance.meanings import meanings_in
from compend.annotate.views import numbered
from compend.arrays import Bools, Floats, Indices, Matrix
from compend.options import Encoder
from compend.text import forms
from compend.text.encoders import unit_vectors
from compend.text.opinions.reading import Clauses

_WIDTH = 256  # as the shipped vectors have, and a SHA-256 has bits
_COMMONEST, _RARE_ENOUGH = 6.3, 2.3  # on the Zipf scale: a word of no weight, and the way to full
_OPINION_WORD = 0.6  # of its weight; to call two things great is not to make one point
_LEAST_TOLD = 0.45  # in those weights: more than "Unfortunately, it does not" has
_AT_ONCE = 2048  # clauses


def term_weights(clauses: Clauses, is_product: Bools) -> Floats:
    """For each token, how much it tells of its clause's point."""
    terms = clauses.terms
    rarity = ((_COMMONEST - terms.zipf) / _RARE_ENOUGH).clip(0, 1) * ~is_product
    # What a tenth of these clauses mention is the setting, and no one's point.
    rarity = rarity / (
        1 + 10 * np.bincount(terms.ids, minlength=len(rarity)) / (len(clauses) + 100)
    )
    is_telling = terms.is_content & (terms.kinds & forms.NUMBER == 0)
    return rarity[terms.ids] * is_telling * np.where(clauses.lexical, _OPINION_WORD, 1)


def vectors_of(clauses: Clauses, rows: Indices, weights: Floats, encoder: Encoder | None) -> Matrix:
    """A row of length 1 for each of some clauses, or of zeros if its words tell too little."""
    tells = np.bincount(clauses.terms.sentence, weights, len(clauses))[rows, None] > _LEAST_TOLD
    if encoder and len(rows):
        _, numbers, texts = numbered([clauses.texts[row]] for row in rows.tolist())
        return unit_vectors(encoder, texts)[numbers] * tells
    terms, of_terms = clauses.terms, _term_vectors(clauses)
    vectors = np.zeros((len(rows), _WIDTH), np.float32)
    for start in range(0, len(rows), _AT_ONCE):
        some, places = np.unique(rows[start : start + _AT_ONCE], return_inverse=True)
        first, end = terms.offsets[[some[0], some[-1] + 1]]
        is_held = np.isin(terms.sentence[first:end], some) & (weights[first:end] > 0)
        if len(tokens := first + is_held.nonzero()[0]):
            holders, opens = np.unique(terms.sentence[tokens], return_index=True)
            parts = of_terms[terms.ids[tokens]] * weights[tokens, None].astype(np.float32)
            sums = np.zeros((len(some), _WIDTH), np.float32)
            sums[some.searchsorted(holders)] = np.add.reduceat(parts, opens)
            vectors[start : start + _AT_ONCE] = sums[places]
    return normalised(vectors, tells)


def normalised(vectors: Matrix, is_kept: Bools | bool = True) -> Matrix:
    """In place, as there may be very many."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-9)[:, None]
    vectors *= is_kept
    return vectors


def _term_vectors(clauses: Clauses) -> Matrix:
    """A term with no vector takes a random one by its spelling, and so is like only itself."""
    terms, meanings = clauses.terms, meanings_in(clauses.terms.lang)
    digests = b"".join(sha256(term.encode()).digest() for term in terms.vocabulary)
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, _WIDTH)
    random = (2 * bits.astype(np.float32) - 1) / np.float32(_WIDTH**0.5)
    if not meanings:
        return random
    known = meanings.of_text(terms)
    return np.where(known.any(axis=1, keepdims=True), known, random)
