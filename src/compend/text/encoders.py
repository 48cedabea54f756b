"""A user's own sentence encoder, and the vectors that it gives."""

import os
from collections.abc import Sequence

import numpy as np

from compend.arrays import Matrix
from compend.errors import ModelError
from compend.options import Encoder


def load_encoder(encoder: str | os.PathLike[str] | Encoder) -> Encoder:
    """The ONNX model of a Hugging Face name or a folder. Any other encoder is already loaded."""
    if not isinstance(encoder, str | os.PathLike):  # asked this way, as a str has `encode` too
        return encoder
    from compend.text.onnx_encoder import OnnxEncoder

    return OnnxEncoder(os.fspath(encoder))


def unit_vectors(encoder: Encoder, texts: Sequence[str]) -> Matrix:
    """A row of length 1 for each text, or of zeros where the encoder gives only zeros."""
    if not len(texts):
        return np.zeros((0, 0), np.float32)
    encoded = encoder.encode(list(texts))
    wanted = "Its encode(texts) must return a vector of numbers for each text, all of one length."
    try:
        vectors = np.asarray(encoded, dtype=np.float64)  # in which no float32 overflows if squared
    except (TypeError, ValueError) as error:
        raise ModelError(f"The encoder gave no matrix ({error}). {wanted}") from error
    if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size:
        raise ModelError(
            f"The encoder gave an array of shape {vectors.shape} for {len(texts)} texts. {wanted}"
        )
    if not np.isfinite(vectors).all():
        raise ModelError("The encoder gave a vector that holds NaN or infinity. Use another.")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32)
