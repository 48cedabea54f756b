"""Fitting a network: Adam, with the weights averaged."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from compend.arrays import Indices, Matrix, chances
from compend.models.network import Network

Errors = Callable[[Matrix], Matrix]  # from logits to the gradient of the loss, a row each
Lesson = tuple[Indices, Errors]  # some of the examples, and how to mark them

_UNITS = 32
_BATCH = 256
_RATE = 4e-3
_DECAY = 0.2
_MOMENTUM, _SMOOTHING = 0.9, 0.999


def fit_network(
    features: Matrix, targets: Matrix, steps: int, start: Network | None = None, seed: int = 0
) -> Network:
    """Adam on cross-entropy, with the weights averaged.

    Each column is an example. From a `start`, the weights decay towards it and not to zero.
    """
    targets = np.ascontiguousarray(targets.T)

    def lesson(random: np.random.Generator) -> Lesson:
        batch = random.integers(len(targets), size=_BATCH)
        return batch, lambda logits: (chances(logits) - targets[batch]) / _BATCH

    base_rates = np.clip(targets.mean(axis=0), 1e-4, 0.5)
    origin = start or np.log(base_rates / (1 - base_rates))
    return descend(features, lesson, steps, origin, seed=seed)


def descend(
    features: Matrix,
    lesson: Callable[[np.random.Generator], Lesson],
    steps: int,
    start: Network | Matrix,
    decay: float = _DECAY,
    units: int = _UNITS,
    seed: int = 0,
) -> Network:
    """Learn a lesson at each step, from a network or else from the biases of its outputs."""
    random = np.random.default_rng(seed)
    mean, scale = features.mean(axis=1), np.maximum(features.std(axis=1), 0.1)
    inputs = np.ascontiguousarray(((features - mean[:, None]) / scale[:, None]).T)
    if isinstance(start, Network):
        anchor = list(_for_scaled_inputs(start, mean, scale))
        weights = [array.copy() for array in anchor]
    else:
        weights = _random_weights(len(features), units, start, random)
        anchor = [0 * weights[0], 0 * weights[1], 0 * weights[2], weights[3].copy()]

    velocity, spread, average = ([np.zeros_like(w) for w in weights] for _ in range(3))
    averaged = max(1, steps // 2)
    for step in range(1, steps + 1):
        batch, errors = lesson(random)
        rate = _RATE * (1 - _SMOOTHING**step) ** 0.5 / (1 - _MOMENTUM**step)
        for i, gradient in enumerate(_gradients(weights, inputs[batch], errors)):
            velocity[i] += (1 - _MOMENTUM) * (gradient - velocity[i])
            spread[i] += (1 - _SMOOTHING) * (gradient**2 - spread[i])
            weights[i] -= rate * velocity[i] / (np.sqrt(spread[i]) + 1e-6)
            weights[i] -= _RATE * decay * (weights[i] - anchor[i])
            if step > steps - averaged:
                average[i] += weights[i] / averaged
    return _for_scaled_inputs(Network(*average), -mean / scale, 1 / scale)


def _random_weights(
    size: int, units: int, biases: Matrix, random: np.random.Generator
) -> list[Matrix]:
    weights: list[NDArray[np.floating]] = [
        random.normal(0, size**-0.5, (units, size)),
        np.zeros(units),
        random.normal(0, 0.1 * units**-0.5, (len(biases), units)),
        biases,
    ]
    return [array.astype(np.float32) for array in weights]


def _gradients(weights: list[Matrix], inputs: Matrix, errors: Errors) -> list[Matrix]:
    hidden_weights, hidden_biases, output_weights, output_biases = weights
    hidden = np.maximum(0, inputs @ hidden_weights.T + hidden_biases)
    error = errors(hidden @ output_weights.T + output_biases)
    back = (error @ output_weights) * (hidden > 0)
    return [back.T @ inputs, back.sum(axis=0), error.T @ hidden, error.sum(axis=0)]


def _for_scaled_inputs(network: Network, mean: Matrix, scale: Matrix) -> Network:
    """The network that gives for (x - mean) / scale what this one gives for x."""
    return network._replace(
        hidden_weights=network.hidden_weights * scale,
        hidden_biases=network.hidden_biases + network.hidden_weights @ mean,
    )
