"""Putting sentences in an order that reads well (Nishikawa, 2013, chapter 4)."""

import os
from collections.abc import Iterable

import numpy as np

from compend.errors import InputError, ModelError
from compend.methods.coherence.model import coherence_for
from compend.models import Model, load_model
from compend.options import language_code
from compend.text.languages.detection import detect_language
from compend.text.terms import find_terms


def order(
    sentences: Iterable[str],
    lang: str | None = None,
    model: str | os.PathLike[str] | Model | None = None,
) -> list[int]:
    """The sentences' indices in reading order. The order that they are given in is ignored.

    Args:
        sentences: One to a str.
        lang: An ISO 639-1 code. By default it is detected.
        model: A file from `compend train --method coherence`, in place of the shipped weights.

    Example:
        >>> order(["Overall, I would recommend it!", "I bought this kettle last month."])
        [1, 0]
    """
    texts = _checked(sentences)
    own = None if model is None else load_model(model)
    given = lang and language_code(lang)
    # Sorted, so that even ties do not depend on the order given.
    by_text = sorted(range(len(texts)), key=texts.__getitem__)
    texts = [texts[index] for index in by_text]
    if len(texts) < 2:
        return by_text
    lang = given or detect_language(texts)
    if own and own.lang not in (None, lang):
        raise ModelError(
            f"{own.name} was trained on {own.lang!r}, and these sentences are in {lang!r}. "
            "Use a model for that language, or correct it with lang=."
        )
    coherence, rows = coherence_for(lang, own), np.arange(len(texts))
    passages = coherence.passages(texts, find_terms(texts, lang), rows, rows)
    return [by_text[index] for index in coherence.arrange(passages)]


def _checked(sentences: Iterable[str]) -> list[str]:
    if isinstance(sentences, str | bytes) or not isinstance(sentences, Iterable):
        raise InputError(
            f"Cannot order a {type(sentences).__name__}. Give a sequence of sentences, each a str."
        )
    texts = list(sentences)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"Item {index} is a {type(text).__name__}. Give a str.")
    # Half a UTF-16 pair cannot be handed to a tokenizer, and says nothing of order.
    return [text.encode(errors="ignore").decode().strip() for text in texts]
