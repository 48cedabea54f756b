"""What is measured about each word and bigram. cpp/methods/features.cpp lists the features."""

import numpy as np

from compend._native import Tallies
from compend.methods.concepts import all_bigrams
from compend.methods.gain.network import Matrix
from compend.solvers.problem import Floats
from compend.text.analysis import Analysis, Grade
from compend.text.terms import words_of

WORD_FEATURES, BIGRAM_FEATURES = 26, 34

_COUNTS = slice(13, 19)  # the rows that the networks take as logarithms
_PASSED_TO_BIGRAMS = slice(18, 24)  # a word's count, kind, frequency, and share of the titles
_TITLES_READ = 50


class Features:
    """A matrix has a row for each feature, and a column for each word or bigram.

    `room` is how many words the summary holds. An occurrence counts for its sentence's `focus`.
    """

    def __init__(
        self, analysis: Analysis, room: float, rarity: Floats, focus: Floats | None = None
    ) -> None:
        terms = analysis.terms
        titles = [each.title for each in analysis.documents[:_TITLES_READ] if each.title]
        self._tallies = Tallies(
            terms.ids,
            terms.kinds,
            terms.offsets,
            analysis.grade > Grade.FURNITURE,
            analysis.opens_document,
            analysis.opens_block,
            analysis.leans,
            np.ones(len(analysis)) if focus is None else focus,
            terms.zipf,
            rarity,
            _shares_of_titles(analysis, titles),
            room,
            bool(titles),
        )
        self.pairs = all_bigrams(terms)
        self.words = _as_matrix(self._tallies.words(), WORD_FEATURES)

    def in_lead(self) -> Floats:
        """How far each sentence is in its document's opening, over the number of documents."""
        return self._tallies.in_lead()

    def bigrams(self, word_logits: Matrix) -> Matrix:
        """A bigram's own figures, and the chief ones of its two words."""
        pairs = self.pairs
        of_words = np.concatenate((self.words[_PASSED_TO_BIGRAMS], word_logits[:1]))
        cells = self._tallies.bigrams(pairs.starts, pairs.ids, len(pairs.left), of_words)
        return _as_matrix(cells, BIGRAM_FEATURES)


def _as_matrix(cells: Matrix, rows: int) -> Matrix:
    matrix = cells.reshape(rows, -1)
    np.log(matrix[_COUNTS], out=matrix[_COUNTS])
    return matrix


def _shares_of_titles(analysis: Analysis, titles: list[str]) -> Floats:
    shares = np.zeros(len(analysis.terms.numbers))
    for title in titles:
        for term in analysis.terms.look_up({word.term for word in words_of(title, analysis.lang)}):
            shares[term] += 1 / len(titles)
    return shares
