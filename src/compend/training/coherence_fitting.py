"""Fitting the coherence model to raw text, whose sentences are taken to be in a good order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from compend.arrays import Floats, Indices
from compend.errors import import_extra
from compend.evaluation.ordering import kendall_tau
from compend.methods.coherence import features
from compend.methods.coherence.features import LINKS, SHAPES, Keys, Sentences
from compend.methods.coherence.model import (
    Coherence,
    best_path,
    find_cues,
    pair_scores,
    symbols_of,
)
from compend.progress import Progress, silent
from compend.text.terms import Terms, find_terms
from compend.training.online import Learner, Sparse, learn

Text = Sequence[str]  # the sentences of one document

SHORTEST, LONGEST = 3, 10  # sentences that are ordered at a time
_WORDS = 3000
_PAIRED_WORDS = 200
_CUES = 30_000
_LEAST_COUNT = 3  # of a word or cue
_FOLDS = 4
_RIDGE = 0.025  # times the square root of the number of sentences
_PAIR_SCALE = 1.5
_AGGRESSIVENESS = 0.005
_BACK = 1.5  # the cost of a step back
_STEPS = 30_000  # at most, unless one epoch takes more


@dataclass(frozen=True, eq=False)
class _Passage:
    """Shuffled sentences, as features. The mark is the last row and column."""

    links: np.ndarray
    symbols: Indices
    values: Floats
    ranks: list[int]  # each sentence's true place


def fit(
    texts: Sequence[Text],
    lang: str,
    learner: Learner = "pa2",
    progress: Progress = silent,
    *,
    word_free: bool = False,
) -> Coherence:
    """First where each sentence belongs, by regression. Then the arcs, which build on that."""
    flat = [sentence for text in texts for sentence in text]
    terms = find_terms(flat, lang)
    sizes = np.array(list(map(len, texts)))
    words = symbols_of([] if word_free else _common_words(terms, sizes))
    sentences = Sentences.of(flat, terms, np.arange(len(flat)), words)
    cues, cue_weights, leanings = _fit_leanings(sentences, sizes, progress)

    paired = SHAPES + min(len(words), _PAIRED_WORDS)
    shuffler = np.random.default_rng(0)
    examples = []
    for start, size in zip(sizes.cumsum() - sizes, progress(sizes, "Pairing"), strict=True):
        for span in passage_spans(size):
            ranks = shuffler.permutation(span.stop - span.start)
            rows = start + span.start + ranks
            # The beam takes sentences in the order given, and `order` gives them by place.
            by_place = np.argsort(leanings[rows, 0], kind="stable")
            ranks, rows = ranks[by_place], rows[by_place]
            some = sentences.take(rows)
            links = features.links(some, some, leanings[rows])
            passage = _Passage(links, *features.paired_symbols(some, paired), ranks.tolist())
            examples.append((passage, np.argsort(ranks).tolist()))
    link_weights, pair_weights = _fit_arcs(examples, paired, learner, progress)
    return Coherence(words, cues, cue_weights, link_weights, pair_weights)


def passage_spans(size: int) -> list[slice]:
    """A text cut into passages of nearly equal length."""
    count = -(-size // LONGEST)
    return [slice(size * part // count, size * (part + 1) // count) for part in range(count)]


def _common_words(terms: Terms, sizes: Indices) -> list[str]:
    """By how many texts hold them, so that one text's subject does not count for much."""
    size = len(terms.vocabulary)
    text = np.arange(len(sizes)).repeat(sizes)[terms.sentence]
    counts = np.bincount(np.unique(text * size + terms.ids) % size, minlength=size)
    ranked = Counter(dict(zip(terms.vocabulary, counts.tolist(), strict=True))).most_common(_WORDS)
    return [word for word, count in ranked if count >= _LEAST_COUNT]


def _fit_leanings(
    sentences: Sentences, sizes: Indices, progress: Progress
) -> tuple[Keys, Floats, Floats]:
    """The cues, their weights, and each sentence's leanings by weights not fitted to its text.

    Arcs fitted to leanings that had seen the answer would trust them too far.
    """
    purpose = "Training a coherence model"
    sparse = import_extra("scipy.sparse", extra="train", purpose=purpose)
    linear = import_extra("sklearn.linear_model", extra="train", purpose=purpose)

    keys = features.cues(sentences)
    distinct, counts = np.unique(keys, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_CUES]
    cues = np.union1d(0, distinct[commonest[counts[commonest] >= _LEAST_COUNT]])
    places, values = find_cues(cues, keys)
    held = np.nonzero(values)
    table = sparse.csr_array((values[held], (held[0], places[held])), (len(keys), len(cues)))

    size = sizes.repeat(sizes)
    rank = np.arange(len(keys)) - (sizes.cumsum() - sizes).repeat(sizes)
    targets = np.column_stack(
        (rank / (size - 1) - 0.5, (rank == 0) - 1 / size, (rank == size - 1) - 1 / size)
    )
    fold = np.arange(len(sizes)).repeat(sizes) % _FOLDS
    ridge = linear.Ridge(
        _RIDGE * len(keys) ** 0.5, fit_intercept=False, solver="sparse_cg", tol=1e-3
    )
    leanings = np.zeros_like(targets)
    for part in progress(range(_FOLDS), "Placing"):
        ridge.fit(table[fold != part], targets[fold != part])
        leanings[fold == part] = ridge.predict(table[fold == part])
    return cues, ridge.fit(table, targets).coef_.T, leanings


def _fit_arcs(
    examples: Sequence[tuple[_Passage, list[int]]],
    paired: int,
    learner: Learner,
    progress: Progress,
) -> tuple[Floats, Floats]:
    noise = np.random.default_rng(0)

    def decode(weights: Floats, passage: _Passage) -> list[int]:
        symbols = passage.symbols, passage.values
        pairs = pair_scores(weights[LINKS:].reshape(paired, paired), symbols, symbols)
        links = np.einsum("k,kij->ij", weights[:LINKS], passage.links)
        # With noise, guesses are samples. The best guess alone soon differs too little to teach.
        return best_path(_PAIR_SCALE * pairs + links + noise.gumbel(size=links.shape))

    def describe(passage: _Passage, path: list[int]) -> Sparse:
        sources, targets = [-1, *path], [*path, -1]
        first, second = passage.symbols[sources][:, :, None], passage.symbols[targets][:, None]
        held = (first > 0) & (second > 0)
        values = _PAIR_SCALE * passage.values[sources] * passage.values[targets]
        return (
            np.concatenate((np.arange(LINKS), (LINKS + first * paired + second)[held])),
            np.concatenate(
                (passage.links[:, sources, targets].sum(axis=1), values.repeat(held.sum((1, 2))))
            ),
        )

    # Left free, this weight shrinks: people vary their order too much for a margin to reward it.
    goes_back = np.arange(LINKS + paired**2) == features.BACK
    weights = learn(
        examples,
        -_BACK * goes_back,
        frozen=goes_back,
        decode=decode,
        features=describe,
        loss=lambda passage, _, path: 1 - kendall_tau([passage.ranks[i] for i in path]),
        learner=learner,
        aggressiveness=_AGGRESSIVENESS,
        epochs=min(5, max(1, _STEPS // len(examples))),
        progress=progress,
    )
    return weights[:LINKS], _PAIR_SCALE * weights[LINKS:].reshape(paired, paired)
