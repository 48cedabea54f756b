"""What words mean: a vector for each common term, distilled from a sentence encoder."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from compend.arrays import Indices, Matrix
from compend.models import Model, shipped_model
from compend.text.languages import language
from compend.text.terms import Terms

# Many rough numbers say more than a few exact ones, so each has only four bits.
_LEVELS = 16
_STEP = 0.34  # standard deviations; the best for so many levels of a normal distribution
_MIDDLE = (_LEVELS - 1) / 2
_UNPACKED = (np.stack(np.divmod(np.arange(256), _LEVELS), axis=1) - _MIDDLE).astype(np.float32)
_UNKNOWN = -1


class Meanings:
    """Each method gives a row of length 1 for each term that is known, and zeros for the others."""

    def __init__(self, model: Model) -> None:
        self.terms = terms = model.settings["terms"].split()  # the commonest first
        self._rows = dict(zip(terms, range(len(terms)), strict=True))
        self._packed = model.array("vectors", len(terms), None)

    def of_words(self, terms: Iterable[str]) -> Matrix:
        return self._at(np.array([self._rows.get(term, _UNKNOWN) for term in terms]))

    def of_text(self, terms: Terms) -> Matrix:
        unknown = np.full(len(terms.numbers), _UNKNOWN, np.int32)
        return self._at(terms.table.translate(terms.numbers, self._rows, unknown))

    def _at(self, rows: Indices) -> Matrix:
        packed = self._packed.take(rows, axis=0)
        vectors = _UNPACKED.take(packed, axis=0).reshape(len(rows), 2 * packed.shape[1])
        lengths = np.sqrt(np.einsum("td,td->t", vectors, vectors))
        vectors *= ((rows != _UNKNOWN) / lengths)[:, None]
        return vectors


def vectors_model(terms: Sequence[str], vectors: Matrix, lang: str) -> Model:
    scaled = vectors / (_STEP * np.sqrt(np.mean(vectors**2, axis=1, keepdims=True)))
    levels = (scaled + _MIDDLE).round().clip(0, _LEVELS - 1).astype(np.uint8)
    packed = levels[:, 0::2] * _LEVELS + levels[:, 1::2]
    return Model("vectors", lang, {"terms": " ".join(terms)}, {"vectors": packed})


@cache
def meanings_in(lang: str) -> Meanings | None:
    name = language(lang).word_vectors
    return Meanings(shipped_model(name)) if name else None
