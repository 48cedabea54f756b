"""The model file, and the weights that ship with compend."""

from compend.models.file import Model, is_model, load_model, save_model, shipped_model, shipped_path

__all__ = ["Model", "is_model", "load_model", "save_model", "shipped_model", "shipped_path"]
