"""A small neural network, from the features of a concept or a sentence to some log odds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from compend._native import Columns, run_network
from compend.arrays import Matrix
from compend.models import Model

DEPTH = 3  # outputs for a concept: its chances of at least one, two and three uses


class Network(NamedTuple):
    """One hidden layer of rectified units. Each column of a matrix is one example."""

    hidden_weights: Matrix
    hidden_biases: Matrix
    output_weights: Matrix
    output_biases: Matrix

    def logits(self, features: Matrix | Columns) -> Matrix:
        return run_network(features, *self).reshape(len(self.output_biases), -1)

    def to_arrays(self, name: str) -> dict[str, Matrix]:
        return {f"{name}.{part}": array for part, array in self._asdict().items()}

    @staticmethod
    @lru_cache(16)
    def from_model(model: Model, name: str, feature_count: int, outputs: int = DEPTH) -> "Network":
        units = len(model.array(f"{name}.hidden_biases", None))
        shapes = {
            "hidden_weights": (units, feature_count),
            "hidden_biases": (units,),
            "output_weights": (outputs, units),
            "output_biases": (outputs,),
        }
        if not units:
            raise model.damaged(f"{name}.hidden_biases")
        arrays = (model.array(f"{name}.{part}", *shape) for part, shape in shapes.items())
        return Network(*(np.ascontiguousarray(array, np.float32) for array in arrays))
