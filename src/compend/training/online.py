"""Averaged online structured learning: the perceptron (Collins, 2002), and the passive-aggressive
updates (Crammer et al., 2006)."""

import random
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import numpy as np

from compend.arrays import Bools, Floats, Indices
from compend.progress import Progress, silent

X = TypeVar("X")
Y = TypeVar("Y")

Learner = Literal["perceptron", "pa", "pa2"]
# Indices and their values. The values of a repeated index add up.
Sparse = tuple[Indices, Floats]


def learn(
    examples: Sequence[tuple[X, Y]],
    start: Floats,
    *,
    decode: Callable[[Floats, X], Y],
    features: Callable[[X, Y], Sparse],
    loss: Callable[[X, Y, Y], float],
    learner: Learner = "pa2",
    aggressiveness: float = 1.0,
    epochs: int = 5,
    frozen: Bools | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Floats:
    """The mean of the weights after each step, from `start`, which is not changed.

    Each example is an input and its true output. `loss` takes the input, the truth and a guess,
    and a guess with no loss teaches nothing. `aggressiveness` is the C of "pa2". Weights marked
    `frozen` count in scores and keep their starting values.
    """
    shuffler = random.Random(seed)
    visits = [each for _ in range(epochs) for each in shuffler.sample(examples, len(examples))]
    weights = start.astype(np.float64)
    # Each change, times the steps that went by without it: the mean then costs nothing per step.
    missed = np.zeros_like(weights)
    for step, (given, truth) in enumerate(progress(visits, "Learning")):
        guess = decode(weights, given)
        if (cost := loss(given, truth, guess)) <= 0:
            continue
        indices, values = _difference(features(given, truth), features(given, guess))
        shortfall = cost - float((weights[indices] * values).sum())
        if frozen is not None:
            values = values * ~frozen[indices]
        change = values * _step_size(learner, shortfall, float((values**2).sum()), aggressiveness)
        weights[indices] += change
        missed[indices] += step * change
    return weights - missed / max(1, len(visits))


def _difference(first: Sparse, second: Sparse) -> Sparse:
    indices, places = np.unique(np.concatenate((first[0], second[0])), return_inverse=True)
    values = np.bincount(places, np.concatenate((first[1], -second[1])), len(indices))
    return indices, values.astype(np.float64)


def _step_size(learner: Learner, shortfall: float, norm: float, aggressiveness: float) -> float:
    if learner == "perceptron":
        return 1.0
    # An inexact decoder's guess can already trail the truth by more than its loss.
    if shortfall <= 0 or norm < 1e-12:
        return 0.0
    return shortfall / (norm if learner == "pa" else norm + 1 / (2 * aggressiveness))
