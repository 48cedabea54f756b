"""Fitting the gain method: which words and bigrams of their input do the references use?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from compend.document import Record
from compend.methods.gain.features import Features
from compend.methods.gain.network import DEPTH, Matrix
from compend.methods.gain.weights import Weights, weights_for
from compend.methods.rarity import idf
from compend.methods.task import Task
from compend.models import Model
from compend.progress import Progress, silent
from compend.text import words_of
from compend.training.held_out import Trained, against_shipped
from compend.training.network import fit_network

_COLUMNS = 300_000  # sampled from all the records, which bounds the memory
_STEPS_A_RECORD, _MOST_STEPS = 10, 6000


@dataclass(frozen=True, eq=False)
class Example:
    task: Task
    references: Sequence[str]
    weight: float = 1.0

    def features(self) -> Features:
        analysis = self.task.analysis
        room = fmean(len(words_of(text, analysis.lang)) for text in self.references)
        return Features(analysis, room, idf(analysis.terms, None))

    def uses(self, concepts: Iterable[tuple[int, ...]], size: int) -> Matrix:
        """For runs of `size` terms, the share of the references with 1, 2 and 3 uses or more."""
        analysis, wanted = self.task.analysis, list(concepts)
        counts = []
        for text in self.references:
            ids = [analysis.terms.vocabulary.get(w.term) for w in words_of(text, analysis.lang)]
            used = Counter(pairwise(ids) if size == 2 else zip(ids))
            counts.append([used[concept] for concept in wanted])
        return np.array([np.greater(counts, k).mean(axis=0) for k in range(DEPTH)], np.float32)


def train(records: Sequence[Record], options: Mapping[str, Any], progress: Progress) -> Trained:
    """Adapt the shipped weights, so that a few records do not undo what many taught."""

    def fit(referenced: Sequence[tuple[Task, Record]]) -> Model:
        examples = [Example(task, record.references) for task, record in referenced]
        steps = min(_MOST_STEPS, _STEPS_A_RECORD * len(examples))
        return fit_weights(examples, steps, weights_for(examples[0].task), progress).to_model()

    return against_shipped("gain", fit, records, options, progress)


def fit_weights(
    examples: Sequence[Example],
    steps: int,
    start: Weights | None = None,
    progress: Progress = silent,
) -> Weights:
    def word_columns() -> Iterator[tuple[Matrix, Matrix]]:
        for example in progress(examples, "Fitting words", len(examples)):
            words = example.features().words
            yield words, example.uses(zip(range(words.shape[1])), 1)

    word_start, bigram_start = (start.words, start.bigrams) if start else (None, None)
    words = fit_network(*_sample(word_columns(), examples), steps, word_start)

    def bigram_columns() -> Iterator[tuple[Matrix, Matrix]]:
        for example in progress(examples, "Fitting bigrams", len(examples)):
            features = example.features()
            pairs = zip(features.pairs.left.tolist(), features.pairs.right.tolist(), strict=True)
            yield features.bigrams(words.logits(features.words)), example.uses(pairs, 2)

    bigrams = fit_network(*_sample(bigram_columns(), examples), steps, bigram_start)
    return Weights(words, bigrams)


def _sample(
    columns: Iterable[tuple[Matrix, Matrix]], examples: Sequence[Example]
) -> tuple[Matrix, Matrix]:
    """Each example gives columns by its weight, so that a long one does not outvote the rest."""
    random = np.random.default_rng(0)
    total = sum(example.weight for example in examples)
    features, targets = [], []
    for (inputs, labels), example in zip(columns, examples, strict=True):
        if size := inputs.shape[1]:
            taken = random.integers(size, size=1 + int(_COLUMNS * example.weight / total))
            features.append(inputs[:, taken])
            targets.append(labels[:, taken])
    return np.concatenate(features, axis=1), np.concatenate(targets, axis=1)
