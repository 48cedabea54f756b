"""The tagger of acts and links, and how a model holds it.

A linear model of phrases reads each sentence alone. One network then sees the acts around it, and
another sees pairs of sentences.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compend.annotate.notes.acts import Act, Link
from compend.annotate.notes.script import PAIR_FEATURES, SENTENCE_FEATURES, Script
from compend.arrays import Indices, Matrix, chances
from compend.models import Model, shipped_model
from compend.models.network import Network
from compend.text.phrases import RESERVED, Phrases
from compend.text.terms import Terms

STEP = 1 / 8  # of a phrase's weight, which is kept in a byte
WITH_WORDS = ("en", "ja")  # the languages that have a shipped tagger of their own


class Tags(NamedTuple):
    """Chances: a row for each `Act` over the sentences, and for each `Link` over some pairs."""

    acts: Matrix
    earlier: Indices
    later: Indices
    links: Matrix


@dataclass(frozen=True, eq=False)
class Tagger:
    phrases: Phrases
    steps: NDArray[np.int8]  # a row for each phrase, and a column for each act
    biases: Matrix
    in_context: Network
    of_pairs: Network
    is_taught: NDArray[np.bool_]  # for each act, whether it was learned in this language

    def alone(self, terms: Terms) -> Matrix:
        """The logits of each act, by the words of each sentence and nothing else."""
        return (self.phrases.weigh(terms, self.steps) * np.float32(STEP) + self.biases).T

    def tag(self, script: Script, logits: Matrix) -> Tags:
        """Given the logits of its sentences alone."""
        logits = np.ascontiguousarray(logits)
        acts = chances(self.in_context.logits(script.sentence_features(logits)))
        earlier, later, pairs = script.pairs(logits, acts)
        return Tags(acts, earlier, later, chances(self.of_pairs.logits(pairs)))

    def added_to(self, model: Model, lang: str) -> Model:
        name = f"notes.{lang}"
        arrays: dict[str, NDArray[Any]] = {
            f"{name}.pairs": self.phrases.pairs.astype(np.uint16),
            f"{name}.steps": self.steps,
            f"{name}.biases": self.biases,
            f"{name}.is_taught": self.is_taught,
            **self.in_context.to_arrays(f"{name}.in_context"),
            **self.of_pairs.to_arrays(f"{name}.of_pairs"),
        }
        settings = model.settings | {f"{name}.terms": list(self.phrases.terms)}
        return Model(model.method, model.lang, settings, model.arrays | arrays)


def has_tagger(model: Model, lang: str) -> bool:
    return f"notes.{lang}.terms" in model.settings


def tagger_for(lang: str, model: Model | None = None) -> Tagger:
    """The user's, if their model was taught labels in this language. Else the shipped one."""
    if model and has_tagger(model, lang):
        return _tagger_in(model, lang)
    lang = lang if lang in WITH_WORDS else "any"
    return _tagger_in(shipped_model(f"notes-{lang}"), lang)


@lru_cache(16)
def _tagger_in(model: Model, lang: str) -> Tagger:
    name = f"notes.{lang}"
    terms, pairs = model.strings(f"{name}.terms"), model.array(f"{name}.pairs", 2, None)
    if pairs.dtype != np.uint16 or pairs.max(initial=0) >= RESERVED + len(terms):
        raise model.damaged(f"{name}.pairs")
    phrases = Phrases(terms, pairs.astype(np.int32))
    return Tagger(
        phrases,
        np.ascontiguousarray(model.array(f"{name}.steps", len(phrases), len(Act)), np.int8),
        model.array(f"{name}.biases", len(Act)).astype(np.float32),
        Network.from_model(model, f"{name}.in_context", SENTENCE_FEATURES, len(Act)),
        Network.from_model(model, f"{name}.of_pairs", PAIR_FEATURES, len(Link)),
        model.array(f"{name}.is_taught", len(Act)).astype(np.bool_),
    )
