"""The model file, and the weights that ship with compend."""

from compend.models.file import Model, load_model, save_model, shipped_model

__all__ = ["Model", "load_model", "save_model", "shipped_model"]
