"""A trained machine's decision function, with the kernel (x·y + 1)^d."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from compend.arrays import Floats, Ints
from compend.methods.svm.features import FIGURES, Features
from compend.models import Model

# The paper gives no scaling. Left at 1, the four figures are drowned by the booleans.
FIGURE_SCALE = 3.0
_HIGHEST_DEGREE = 8


@dataclass(frozen=True, eq=False)
class Machine:
    """Support vector i has `figures[:, i]`, and each boolean that lists i among its `holders`."""

    figures: Floats
    holders: dict[str, Ints]
    coefficients: Floats  # λ times y
    bias: float
    degree: int

    def distances(self, features: Features) -> Floats:
        """Equation 5's g(x) for each sentence."""
        found = np.empty(len(features.booleans))
        for index, figures in enumerate(FIGURE_SCALE * features.figures):
            products = (figures[:, None] * self.figures).sum(axis=0)
            for name in features.booleans[index]:
                if name in self.holders:
                    products[self.holders[name]] += 1
            found[index] = (self.coefficients * (products + 1) ** self.degree).sum()
        return found + self.bias

    def to_model(self, lang: str) -> Model:
        arrays: dict[str, np.ndarray] = {
            "figures": self.figures.astype(np.float32),
            "coefficients": self.coefficients,
            "holders": np.concatenate([np.zeros(0, np.int32), *self.holders.values()]),
            "holder_counts": np.array(list(map(len, self.holders.values())), np.int32),
            "bias": np.array([self.bias]),
            "degree": np.array([self.degree]),
        }
        return Model("svm", lang, {"booleans": list(self.holders)}, arrays)

    @staticmethod
    @lru_cache(8)
    def from_model(model: Model) -> "Machine":
        names, coefficients = model.strings("booleans"), model.array("coefficients", None)
        figures = model.array("figures", FIGURES, len(coefficients)).astype(np.float64)
        holders = model.array("holders", None).astype(np.int32)
        if len(holders) and not 0 <= holders.min() <= holders.max() < len(coefficients):
            raise model.damaged("holders")
        degree = int(model.array("degree", 1)[0])
        if not 1 <= degree <= _HIGHEST_DEGREE:
            raise model.damaged("degree")
        ends = model.array("holder_counts", len(names)).astype(np.int64).cumsum()
        by_name = dict(zip(names, np.split(holders, ends), strict=False))
        return Machine(figures, by_name, coefficients, float(model.array("bias", 1)[0]), degree)
