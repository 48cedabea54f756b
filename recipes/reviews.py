"""The opinion method's correction of word gains. It holds no vocabulary. Fit `gain` first."""

import numpy as np

from compend.api import Summarizer
from compend.arrays import Matrix
from compend.document import Record
from compend.methods.concepts import all_bigrams
from compend.methods.gain import expected_gains
from compend.methods.reviews import word_gains
from compend.models import Model
from compend.models.network import DEPTH
from compend.training.network import fit_network
from compend.training.references import References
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
        for example in [_columns(record, words)] * copies
    ]
    features, targets = (np.concatenate(part, axis=1) for part in zip(*examples, strict=True))
    arrays = fit_network(features, targets, _STEPS).to_arrays("concepts")
    return {word_gains.NAME: Model("opinion", "en", arrays=arrays)}


def _columns(record: Record, words: int) -> tuple[Matrix, Matrix]:
    """Each concept's features, and the share of the references that use it 1, 2 and 3 times."""
    task = Summarizer(kind="reviews", words=words).prepare(record)
    plain, bigrams = expected_gains(task, task.kind), all_bigrams(task.analysis.terms)
    references = References.of(task.analysis, record.references)
    shares = np.vstack([references.word_shares(DEPTH), references.bigram_shares(bigrams, DEPTH)])
    concepts = np.unique(plain.concepts)[:-1]  # the last is no bigram
    targets = shares[concepts].T.astype(np.float32)
    features = word_gains.features(task, plain)[:, concepts]
    # A hundred reviews hold thousands of hopeless bigrams, which would swamp the rest.
    is_kept = (plain.gains[concepts, 0] > _RARE) | (concepts % _THINNING == 0)
    return features[:, is_kept], targets[:, is_kept]
