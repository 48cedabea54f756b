"""What is measured about each word and bigram. cpp/methods/features.cpp defines each feature."""

import numpy as np

from compend._native import Columns, GainFeatures
from compend.arrays import Floats, Matrix
from compend.methods.concepts import all_bigrams
from compend.text.analysis import Analysis
from compend.text.terms import words_of

WORD_FEATURES = GainFeatures.word_names()
# A bigram takes these from each of its two words, and after them that word's predicted use.
_INHERITED = ("log count", "stop word", "name", "number", "zipf", "in titles")
BIGRAM_FEATURES = GainFeatures.bigram_names() + [
    f"{side} word's {name}" for side in ("left", "right") for name in (*_INHERITED, "logit")
]

_INHERITED_ROWS = np.array([WORD_FEATURES.index(name) for name in _INHERITED])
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
        self._native = GainFeatures(
            terms.ids,
            terms.kinds,
            terms.offsets,
            analysis.is_quotable & ~analysis.is_apparatus,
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
        self.words = self._native.words().reshape(len(WORD_FEATURES), -1)

    def in_lead(self) -> Floats:
        """How far each sentence is in its document's opening, over the number of documents."""
        return self._native.in_lead()

    def bigrams(self, word_logits: Matrix) -> Columns:
        """A bigram's own figures, and the chief ones of its two words."""
        pairs = self.pairs
        of_words = np.concatenate((self.words.take(_INHERITED_ROWS, 0), word_logits[:1]))
        return self._native.bigrams(pairs.starts, pairs.ids, len(pairs.left), of_words)


def _shares_of_titles(analysis: Analysis, titles: list[str]) -> Floats:
    shares = np.zeros(len(analysis.terms.numbers))
    for title in titles:
        for term in analysis.terms.look_up({word.term for word in words_of(title, analysis.lang)}):
            shares[term] += 1 / len(titles)
    return shares
