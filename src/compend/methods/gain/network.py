"""The small neural networks from a concept's features to its chances of being used."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from compend._native import run_network
from compend.arrays import Matrix
from compend.kinds import Kind
from compend.methods.gain.features import BIGRAM_FEATURES, WORD_FEATURES, Features
from compend.methods.task import Task
from compend.models import Model, shipped_model

DEPTH = 3  # it predicts the chances of at least one, two and three uses


class Network(NamedTuple):
    """One hidden layer of rectified units. Each column of a matrix is one concept."""

    hidden_weights: Matrix
    hidden_biases: Matrix
    output_weights: Matrix
    output_biases: Matrix

    def logits(self, features: Matrix) -> Matrix:
        return run_network(features, *self).reshape(DEPTH, -1)

    def to_arrays(self, name: str) -> dict[str, Matrix]:
        return {f"{name}.{part}": array for part, array in self._asdict().items()}

    @staticmethod
    @lru_cache(16)
    def from_model(model: Model, name: str, feature_count: int) -> "Network":
        units = len(model.array(f"{name}.hidden_biases", None))
        shapes = {
            "hidden_weights": (units, feature_count),
            "hidden_biases": (units,),
            "output_weights": (DEPTH, units),
            "output_biases": (DEPTH,),
        }
        if not units:
            raise model.damaged(f"{name}.hidden_biases")
        arrays = (model.array(f"{name}.{part}", *shape) for part, shape in shapes.items())
        return Network(*(np.ascontiguousarray(array, np.float32) for array in arrays))


def chances(logits: Matrix) -> Matrix:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)  # the logistic function, which cannot overflow so


class Weights(NamedTuple):
    words: Network
    bigrams: Network

    def predict(self, features: Features) -> tuple[Matrix, Matrix]:
        """Each word's and each bigram's chances of one, two and three uses."""
        word_logits = self.words.logits(features.words)
        return chances(word_logits), chances(self.bigrams.logits(features.bigrams(word_logits)))

    def to_model(self) -> Model:
        arrays = self.words.to_arrays("words") | self.bigrams.to_arrays("bigrams")
        return Model("gain", arrays=arrays)


def weights_for(task: Task, kind: Kind) -> Weights:
    model = task.own_model("gain") or shipped_model(kind.gain_weights(task.analysis.lang))
    return Weights(
        Network.from_model(model, "words", len(WORD_FEATURES)),
        Network.from_model(model, "bigrams", len(BIGRAM_FEATURES)),
    )
