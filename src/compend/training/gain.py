"""Fitting the gain method: which words and bigrams of their input do the references use?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from compend.annotate.rarity import idf
from compend.arrays import Floats, Matrix
from compend.document import Record
from compend.methods.gain.features import Features
from compend.methods.gain.network import DEPTH, Network, Weights, chances, weights_for
from compend.methods.task import Task
from compend.models import Model
from compend.progress import Progress, silent
from compend.training.held_out import Trained, against_shipped
from compend.training.references import References

_COLUMNS = 300_000  # sampled from all the records, which bounds the memory
_STEPS_A_RECORD, _MOST_STEPS = 10, 6000

# For fitting one network:
_UNITS = 32
_BATCH = 256
_RATE = 4e-3
_DECAY = 0.2
_MOMENTUM, _SMOOTHING = 0.9, 0.999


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
) -> Weights:
    def counted(description: str) -> Iterator[tuple[Features, References]]:
        return map(Example.counted, progress(examples, description))

    word_start, bigram_start = start or (None, None)
    columns = (
        (features.words, references.word_shares(DEPTH))
        for features, references in counted("Fitting words")
    )
    words = fit_network(*_sample(columns, examples), steps, word_start)
    columns = (
        (
            features.bigrams(words.logits(features.words)),
            references.bigram_shares(features.pairs, DEPTH),
        )
        for features, references in counted("Fitting bigrams")
    )
    return Weights(words, fit_network(*_sample(columns, examples), steps, bigram_start))


def _sample(
    columns: Iterable[tuple[Matrix, Floats]], examples: Sequence[Example]
) -> tuple[Matrix, Matrix]:
    """Each example gives columns by its weight, so that a long one does not outvote the rest."""
    random = np.random.default_rng(0)
    total = sum(example.weight for example in examples)
    features, targets = [], []
    for (inputs, shares), example in zip(columns, examples, strict=True):
        if size := inputs.shape[1]:
            taken = random.integers(size, size=1 + int(_COLUMNS * example.weight / total))
            features.append(inputs[:, taken])
            targets.append(shares[taken].T.astype(np.float32))
    return np.concatenate(features, axis=1), np.concatenate(targets, axis=1)


def fit_network(
    features: Matrix, targets: Matrix, steps: int, start: Network | None = None
) -> Network:
    """Adam on cross-entropy, with the weights averaged.

    Each column is an example. From a `start`, the weights decay towards it and not to zero.
    """
    random = np.random.default_rng(0)
    mean, scale = features.mean(axis=1), np.maximum(features.std(axis=1), 0.1)
    inputs = np.ascontiguousarray(((features - mean[:, None]) / scale[:, None]).T)
    targets = np.ascontiguousarray(targets.T)
    if start:
        anchor = list(_for_scaled_inputs(start, mean, scale))
        weights = [array.copy() for array in anchor]
    else:
        weights = _random_weights(len(features), targets, random)
        anchor = [0 * weights[0], 0 * weights[1], 0 * weights[2], weights[3].copy()]

    velocity, spread, average = ([np.zeros_like(w) for w in weights] for _ in range(3))
    averaged = max(1, steps // 2)
    for step in range(1, steps + 1):
        batch = random.integers(len(inputs), size=_BATCH)
        rate = _RATE * (1 - _SMOOTHING**step) ** 0.5 / (1 - _MOMENTUM**step)
        for i, gradient in enumerate(_gradients(weights, inputs[batch], targets[batch])):
            velocity[i] += (1 - _MOMENTUM) * (gradient - velocity[i])
            spread[i] += (1 - _SMOOTHING) * (gradient**2 - spread[i])
            weights[i] -= rate * velocity[i] / (np.sqrt(spread[i]) + 1e-6)
            weights[i] -= _RATE * _DECAY * (weights[i] - anchor[i])
            if step > steps - averaged:
                average[i] += weights[i] / averaged
    return _for_scaled_inputs(Network(*average), -mean / scale, 1 / scale)


def _random_weights(size: int, targets: Matrix, random: np.random.Generator) -> list[Matrix]:
    base_rates = np.clip(targets.mean(axis=0), 1e-4, 0.5)
    weights = [
        random.normal(0, size**-0.5, (_UNITS, size)),
        np.zeros(_UNITS),
        random.normal(0, 0.1 * _UNITS**-0.5, (DEPTH, _UNITS)),
        np.log(base_rates / (1 - base_rates)),
    ]
    return [array.astype(np.float32) for array in weights]


def _gradients(weights: list[Matrix], inputs: Matrix, targets: Matrix) -> list[Matrix]:
    hidden_weights, hidden_biases, output_weights, output_biases = weights
    hidden = np.maximum(0, inputs @ hidden_weights.T + hidden_biases)
    error = (chances(hidden @ output_weights.T + output_biases) - targets) / len(inputs)
    back = (error @ output_weights) * (hidden > 0)
    return [back.T @ inputs, back.sum(axis=0), error.T @ hidden, error.sum(axis=0)]


def _for_scaled_inputs(network: Network, mean: Matrix, scale: Matrix) -> Network:
    """The network that gives for (x - mean) / scale what this one gives for x."""
    return network._replace(
        hidden_weights=network.hidden_weights * scale,
        hidden_biases=network.hidden_biases + network.hidden_weights @ mean,
    )
