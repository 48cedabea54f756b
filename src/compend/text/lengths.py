"""Counting a text in each unit that a budget can have."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from compend.errors import ModelError, import_extra
from compend.text.hub import downloaded

Counter = Callable[[str], int]

_FILE = "tokenizer.json"


def count_bytes(text: str) -> int:
    return len(text.encode())


def _count_tokens(tokenizer: Any, text: str) -> int:
    return len(tokenizer.encode(text, add_special_tokens=False))


def token_counter(tokenizer: str | os.PathLike[str] | Counter) -> Counter:
    """A counter from a tokenizer.json, its folder, or the name of a Hugging Face model."""
    if callable(tokenizer):
        return tokenizer
    tokenizers = import_extra("tokenizers", extra="tokens", purpose="--tokenizer")
    path = Path(tokenizer)
    try:
        if path.is_dir():
            path /= _FILE
        elif not path.exists() and path.suffix != ".json":
            path = downloaded(os.fspath(tokenizer), [_FILE], "tokenizer") / _FILE
        loaded = tokenizers.Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises the base class
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{tokenizer}: cannot be loaded as a tokenizer ({cause}). "
            "Give a Hugging Face model's name, or the path of a tokenizer.json."
        ) from error
    # A model's file may ask for either, and both would falsify the count.
    loaded.truncation = loaded.padding = None
    return partial(_count_tokens, loaded.compile())
