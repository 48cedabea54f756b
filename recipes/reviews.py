"""The opinion method's correction of word gains. It holds no vocabulary. Fit `gain` first."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from compend.api import Summarizer
from compend.arrays import Matrix
from compend.document import Record
from compend.methods.gain import expected_gains
from compend.methods.reviews import word_gains
from compend.models import Model
from compend.models.network import DEPTH, Network
from compend.text.terms import words_of
from compend.training.network import fit_network
from experiments.corpora import Corpora

# Each corpus, the words in its summaries, and how many times a record counts.
_CORPORA = (("space.dev", 75, 1), ("fewsum_amazon.train", 50, 2), ("fewsum_yelp.train", 50, 2))
_STEPS = 8000
_RARE = 0.003  # below this plain gain, one concept in `_THINNING` is kept
_THINNING = 4


def fit(corpora: Corpora) -> dict[str, Model]:
    examples = [
        example
        for name, words, copies in _CORPORA
        for record in corpora.records(name)
        for example in [columns(record, words)] * copies
    ]
    return {word_gains.NAME: Model("opinion", "en", arrays=fit_to(examples).to_arrays("concepts"))}


def fit_to(examples: Sequence[tuple[Matrix, Matrix]], steps: int = _STEPS) -> Network:
    features, targets = (np.concatenate(part, axis=1) for part in zip(*examples, strict=True))
    return fit_network(features, targets, steps)


def columns(record: Record, words: int) -> tuple[Matrix, Matrix]:
    """Each concept's features, and the share of the references that use it 1, 2 and 3 times."""
    task = Summarizer(kind="reviews", words=words).prepare(record)
    terms, plain = task.analysis.terms, expected_gains(task, task.kind)
    concepts, places = np.unique(plain.concepts, return_index=True)
    concepts, places = concepts[:-1], places[:-1]  # the last is no bigram
    runs = [tuple(terms.ids[place // 2 : (place + 3) // 2].tolist()) for place in places]
    counts = []
    for text in record.references:
        ids = [terms.vocabulary.get(word.term) for word in words_of(text, "en")]
        used = Counter([*zip(ids), *pairwise(ids)])
        counts.append([used[run] for run in runs])
    targets = np.array([np.greater(counts, k).mean(axis=0) for k in range(DEPTH)], np.float32)
    features = word_gains.features(task, plain)[:, concepts]
    # A hundred reviews hold thousands of hopeless bigrams, which would swamp the rest.
    is_kept = (plain.gains[concepts, 0] > _RARE) | (concepts % _THINNING == 0)
    return features[:, is_kept], targets[:, is_kept]
