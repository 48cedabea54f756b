"""How far each sentence holds each piece of a query: a word, its meaning, or a run of letters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from compend.annotate.relevance.meanings import Meanings
from compend.annotate.relevance.query import Query, parts_of, telling
from compend.arrays import Matrix
from compend.text.terms import Terms

_UNRELATED = 0.15  # a cosine that two words reach by chance
_SPELLED_ALIKE = 0.7


class Matches(NamedTuple):
    """Each has a column for each sentence, and is at most 1."""

    words: Matrix  # a row for each word of the query
    meanings: Matrix  # the same, for the word that is nearest to it in meaning
    runs: Matrix  # a row for each run of letters
    kin: Matrix  # as `meanings`, but for other words only: "red" for "colour"
    gist: Matrix  # one row: how like the whole query the whole sentence is
    theme: float = 0.0  # and how like it the whole text is

    @property
    def pieces(self) -> Matrix:
        return np.concatenate((self.words, self.meanings, self.runs))


def matches_of(
    query: Query, terms: Terms, small: Sequence[str], meanings: Meanings | None
) -> Matches:
    """`small` are the sentences, folded."""
    is_same = np.zeros((len(query.words), len(terms.numbers)), np.float32)
    for row, word in zip(is_same, query.words, strict=True):
        row[terms.look_up([word.term])] = 1
    words = _best_in_each(is_same, terms)
    runs = _holding(query.runs, small)
    if not meanings:
        # Words that are spelled alike often mean alike.
        parts = [_holding(parts_of(word.term), small) for word in query.words]
        kin = _SPELLED_ALIKE * np.array([each.sum(axis=0) / max(len(each), 2) for each in parts])
        return Matches(words, np.maximum(words, kin), runs, kin * (1 - words), 0 * words[:1])

    asked = meanings.of_words(word.term for word in query.words)
    held = meanings.of_text(terms)
    cosines = np.einsum("qd,td->qt", asked, held)  # which, unlike `@`, starts no threads
    likeness = ((cosines - _UNRELATED) / (1 - _UNRELATED)).clip(0, 1)
    kin = _best_in_each(likeness * (1 - is_same), terms)
    weights = query.weights / max(1e-6, float(np.linalg.norm(query.weights @ asked)))
    to_query = np.einsum("q,qt->t", weights, cosines)
    uses = np.log1p(np.bincount(terms.ids, terms.is_content, len(held))).astype(np.float32)
    uses *= telling(terms.zipf)
    theme = (uses * to_query).sum() / max(1e-6, np.linalg.norm(np.einsum("t,td->d", uses, held)))
    return Matches(words, np.maximum(words, kin), runs, kin, _along(to_query, terms)[None], theme)


def _holding(pieces: Sequence[str], small: Sequence[str]) -> Matrix:
    held = np.zeros((len(pieces), len(small)), np.float32)
    for row, piece in zip(held, pieces, strict=True):
        row[:] = [piece in text for text in small]
    return held


def _best_in_each(values: Matrix, terms: Terms) -> Matrix:
    """From a column for each term to one for each sentence. Stop words do not count."""
    ids = terms.ids[terms.is_content]
    starts = np.append(0, terms.is_content.cumsum())[terms.offsets]
    (filled,) = (starts[1:] > starts[:-1]).nonzero()
    best = np.zeros((len(values), len(terms.sizes)), np.float32)
    for row, of_terms in zip(best, values, strict=True):
        row[filled] = np.maximum.reduceat(of_terms.take(ids), starts[filled])
    return best


def _along(cosines: Matrix, terms: Terms) -> Matrix:
    """From each term's cosine to each sentence's, as if its words were at right angles."""
    weights, size = telling(terms.zipf).take(terms.ids) * terms.is_content, len(terms.sizes)
    along = np.bincount(terms.sentence, cosines.take(terms.ids) * weights, size)
    lengths = np.sqrt(np.bincount(terms.sentence, weights**2, size) + 0.5)
    return (along / lengths).astype(np.float32)
