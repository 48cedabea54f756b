"""Fitting the gain method's network: Adam on cross-entropy, with the weights averaged."""

import numpy as np

from compend.arrays import Matrix, chances
from compend.methods.gain.network import DEPTH, Network

# For fitting one network:
_UNITS = 32
_BATCH = 256
_RATE = 4e-3
_DECAY = 0.2
_MOMENTUM, _SMOOTHING = 0.9, 0.999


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
