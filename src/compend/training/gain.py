"""Fitting the gain method: which words and bigrams of their input do the references use?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from compend.annotate.rarity import idf
from compend.arrays import Floats, Matrix
from compend.document import Record
from compend.methods.gain.features import BIGRAM_FEATURES, Features
from compend.methods.gain.weights import Weights, weights_for
from compend.methods.task import Task
from compend.models import Model
from compend.models.network import DEPTH
from compend.progress import Progress, silent
from compend.training.held_out import Trained, against_shipped
from compend.training.network import fit_network
from compend.training.references import References

_COLUMNS = 300_000  # sampled from all the records, which bounds the memory
_STEPS_A_RECORD, _MOST_STEPS = 10, 6000


@dataclass(frozen=True, eq=False)
class Example:
    task: Task
    references: Sequence[str]
    weight: float = 1.0

    def counted(self) -> tuple[Features, References]:
        """Made afresh each time, so that one example's features are in memory at once."""
        analysis = self.task.analysis
        references = References.of(analysis, self.references)
        room = fmean(map(len, references.words))
        return Features(analysis, room, idf(analysis, None)), references


def train(records: Sequence[Record], options: Mapping[str, Any], progress: Progress) -> Trained:
    """Adapt the shipped weights, so that a few records do not undo what many taught."""

    def fit(referenced: Sequence[tuple[Task, Record]]) -> Model:
        examples = [Example(task, record.references) for task, record in referenced]
        steps = min(_MOST_STEPS, _STEPS_A_RECORD * len(examples))
        shipped = weights_for(examples[0].task, examples[0].task.kind)
        return fit_weights(examples, steps, shipped, progress).to_model()

    return against_shipped("gain", fit, records, options, progress)


def fit_weights(
    examples: Sequence[Example],
    steps: int,
    start: Weights | None = None,
    progress: Progress = silent,
    seed: int = 0,
) -> Weights:
    def counted(description: str) -> Iterator[tuple[Features, References]]:
        return map(Example.counted, progress(examples, description))

    word_start, bigram_start = start or (None, None)
    columns = (
        (features.words, references.word_shares(DEPTH))
        for features, references in counted("Fitting words")
    )
    words = fit_network(*_sample(columns, examples, seed), steps, word_start, seed)
    columns = (
        (
            features.bigrams(words.logits(features.words))
            .matrix()
            .reshape(len(BIGRAM_FEATURES), -1),
            references.bigram_shares(features.pairs, DEPTH),
        )
        for features, references in counted("Fitting bigrams")
    )
    return Weights(words, fit_network(*_sample(columns, examples, seed), steps, bigram_start, seed))


def _sample(
    columns: Iterable[tuple[Matrix, Floats]], examples: Sequence[Example], seed: int
) -> tuple[Matrix, Matrix]:
    """Each example gives columns by its weight, so that a long one does not outvote the rest."""
    random = np.random.default_rng(seed)
    total = sum(example.weight for example in examples)
    features, targets = [], []
    for (inputs, shares), example in zip(columns, examples, strict=True):
        if size := inputs.shape[1]:
            taken = random.integers(size, size=1 + int(_COLUMNS * example.weight / total))
            features.append(inputs[:, taken])
            targets.append(shares[taken].T.astype(np.float32))
    return np.concatenate(features, axis=1), np.concatenate(targets, axis=1)
