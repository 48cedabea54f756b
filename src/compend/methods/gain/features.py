"""What is measured about each word and bigram. No feature names a word."""

import math

import numpy as np

from compend._native import tally
from compend.methods.concepts import find_bigrams
from compend.methods.gain.network import Matrix
from compend.solvers.problem import Floats, Ints
from compend.text import Analysis, words_of
from compend.text.analysis import Grade

WORD_FEATURES, BIGRAM_FEATURES = 26, 34

_FURNITURE_WEIGHT = 0.2
_OPENING_WORDS = 30
_TITLES_READ = 50
_LOG_FLOORS = np.array([[0.02], [0.01], [0.01], [0.5], [0.001], [0.1]], np.float32)
# The rows of `tally`, for the traits that `_traits` gives.
_ROWS = 26
_COUNT, _DOCUMENTS, _STOP, _NAME, _NUMBER, _VERB, _QUOTED, _BRACKETED, _AFTER_MARK = range(9)
_FIRST, _EARLY, _IN_LEAD, _CENTRAL, _OPENS_BLOCK, _LEANS = range(10, 16)
_EARLIEST, _NEAREST_START, _NEAREST_END = 19, 24, 25


class Features:
    """A matrix has a row for each feature, and a column for each word or bigram.

    `room` is how many words the summary holds. An occurrence counts for its sentence's `focus`.
    """

    def __init__(
        self, analysis: Analysis, room: float, rarity: Floats, focus: Floats | None = None
    ) -> None:
        self._analysis, self._rarity = analysis, rarity
        terms = self._terms = analysis.terms
        self._is_text = analysis.grade > Grade.FURNITURE
        self._weights = np.maximum(self._is_text, np.float32(_FURNITURE_WEIGHT))
        if focus is not None:
            self._weights *= focus
        self._document = analysis.opens_document.cumsum(dtype=np.int32) - 1
        self.documents = int(self._document[-1]) + 1
        self._room = max(1.0, room)
        self._total = max(1.0, float((self._weights * terms.sizes).sum()))
        self._traits = self._sentence_traits()
        within_sentence = terms.sentence[1:] == terms.sentence[:-1]
        self.pairs = find_bigrams(terms, within_sentence.nonzero()[0].astype(np.int32))
        self.words = self._words()

    @property
    def in_lead(self) -> Matrix:
        """For each sentence, from 1 at its document's start towards 0 past a summary's length."""
        return self._traits[:, _IN_LEAD - _FIRST]

    def bigrams(self, word_logits: Matrix) -> Matrix:
        """A bigram's own figures, and the chief ones of its two words."""
        pairs = self.pairs
        features = np.empty((BIGRAM_FEATURES, len(pairs.left)), np.float32)
        table = self._measure(features, pairs.ids, pairs.starts + 1)
        features[19] = table[_AFTER_MARK]
        del table
        of_words = np.concatenate((self.words[18:24], word_logits[:1]))
        of_words.take(pairs.left, axis=1, out=features[20:27], mode="clip")
        of_words.take(pairs.right, axis=1, out=features[27:], mode="clip")
        return features

    def _words(self) -> Matrix:
        terms = self._terms
        features = np.empty((WORD_FEATURES, len(terms.vocabulary)), np.float32)
        table = self._measure(features, terms.ids, slice(None))
        features[19:22] = table[_STOP:_VERB]
        features[22] = terms.zipf
        features[23], features[25] = self._in_titles()
        features[24] = table[_VERB]
        return features

    def _measure(self, features: Matrix, ids: Ints, tokens: Ints | slice) -> Matrix:
        """Fill in the first 19 rows, which words and bigrams share."""
        sentences, flags = self._terms.sentence[tokens], self._terms.kinds[tokens]
        size = features.shape[1]
        table = tally(size, ids, sentences, flags, self._document, self._weights, self._traits)
        table = table.reshape(_ROWS, size)
        count = table[_COUNT]

        # Figures are bounded, so that a book or a single line looks like something seen before.
        features[0] = math.log(min(max(self._room, 5), 600))
        features[1] = math.log(min(max(self._total / self._room, 1), 300))
        features[2] = math.log(min(self.documents, 30))
        features[3] = self._lead_centrality
        features[4:6] = table[_QUOTED:_AFTER_MARK]
        features[6:9] = table[_CENTRAL : _LEANS + 1]
        features[9] = table[_EARLIEST]
        features[10:12] = table[_NEAREST_START:]
        np.divide(table[_DOCUMENTS], self.documents, out=features[12])
        logged = features[13:19]
        np.multiply(table[_FIRST:_CENTRAL], count / self.documents, out=logged[:3])
        np.minimum(table[_DOCUMENTS], 30, out=logged[3])
        np.minimum(count * min(1, self._room / self._total), 30, out=logged[4])
        np.minimum(count, 300, out=logged[5])
        logged += _LOG_FLOORS
        np.log(logged, out=logged)
        return table

    def _sentence_traits(self) -> Matrix:
        analysis, is_text = self._analysis, self._is_text
        sizes = self._terms.sizes * is_text
        before = sizes.cumsum() - sizes
        position = before - before[analysis.opens_document][self._document]
        lengths = np.bincount(self._document, sizes)[self._document]
        is_first = (position == 0) & is_text
        centrality = self._centrality()
        self._lead_centrality = min(3.0, centrality[is_first].sum() / self.documents)
        columns = (
            is_first,
            is_text / (1 + position / _OPENING_WORDS),
            is_text * np.exp(position / -self._room),
            np.sqrt(centrality),
            analysis.opens_block,
            analysis.leans,
            is_text * (1 - position / (1 + lengths)),
            before / (1 + before[-1]),
        )
        return np.array(columns, np.float32).T.copy()

    def _centrality(self) -> Floats:
        """How thick each sentence is with words that recur here and are rare elsewhere."""
        terms = self._terms
        counts = np.bincount(terms.ids, self._weights[terms.sentence], len(terms.vocabulary))
        salience = np.log(np.maximum(counts, 1)) * self._rarity
        totals = np.bincount(terms.sentence, salience[terms.ids], len(terms.sizes))
        density = totals / (terms.sizes + 5)
        return np.divide(density, density.sum() / len(density) + 1e-6)

    def _in_titles(self) -> tuple[Floats, bool]:
        """The share of the titles that hold each word, and whether there are any."""
        documents = self._analysis.documents[:_TITLES_READ]
        titles = [document.title for document in documents if document.title]
        shares = np.zeros(len(self._terms.vocabulary))
        for title in titles:
            words = {word.term for word in words_of(title, self._analysis.lang)}
            shares[self._terms.look_up(words)] += 1 / len(titles)
        return shares, bool(titles)
