"""The types of the arrays that every layer passes around, and the logistic function."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int32]
Indices = NDArray[np.integer]  # of whatever width NumPy gave them
Floats = NDArray[np.float64]
Strings = NDArray[np.str_]
Matrix = NDArray[np.float32]  # a network's inputs, weights or outputs


def chances(logits: NDArray[np.floating]) -> NDArray[Any]:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)  # which cannot overflow, as exp could
