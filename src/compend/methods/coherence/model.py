"""How well one sentence follows another (Nishikawa, 2013, section 4.4.2), and the best order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from compend._native import beam_path
from compend.arrays import Floats, Indices
from compend.errors import ModelError
from compend.methods.coherence import features
from compend.methods.coherence.features import LEANINGS, LINKS, SHAPES, Keys, Sentences
from compend.models import Model, shipped_model
from compend.text.terms import Terms

METHOD = "coherence"
_BEAM = 64
_BLOCK = 40
_LARGEST_WEIGHT = 1e12
_SHIPPED = ("en", "ja")  # other languages share a model that knows no words


@dataclass(frozen=True, eq=False)
class Passages:
    """Sentences, or runs of them, to be put in order."""

    opening: Sentences
    closing: Sentences
    leanings: Floats

    def take(self, rows: Indices) -> "Passages":
        return Passages(self.opening.take(rows), self.closing.take(rows), self.leanings[rows])


@dataclass(frozen=True, eq=False)
class Coherence:
    words: dict[str, int]  # their symbols, the commonest first
    cues: Keys  # ascending, from the 0 that pads
    cue_weights: Floats  # (cues, LEANINGS)
    link_weights: Floats
    pair_weights: Floats  # from each of the first symbols to each

    @staticmethod
    @lru_cache(8)
    def from_model(model: Model) -> "Coherence":
        if model.method != METHOD:
            raise ModelError(
                f"{model.name} is a model for {model.method}, and cannot order sentences. "
                "Give one made by `compend train --method coherence`."
            )

        def weights(key: str, *shape: int) -> Floats:
            array = model.array(key, *shape).astype(float)
            if np.abs(array).max() > _LARGEST_WEIGHT:
                raise model.damaged(key)
            return array

        words, steps = model.strings("words"), model.array("cues", None)
        if steps.dtype != np.int64 or steps[:1].tolist() != [0] or (steps < 0).any():
            raise model.damaged("cues")
        paired = max(SHAPES, len(model.array("pair_weights", None, None)))
        return Coherence(
            symbols_of(words),
            steps.cumsum(),
            weights("cue_weights", len(steps), LEANINGS),
            weights("link_weights", LINKS),
            weights("pair_weights", paired, paired),
        )

    def to_model(self, lang: str | None) -> Model:
        arrays = {
            "cues": np.diff(self.cues, prepend=0),  # steps compress far better than keys
            "cue_weights": _coarse(self.cue_weights),
            "link_weights": self.link_weights.astype(np.float32),
            "pair_weights": _coarse(self.pair_weights),
        }
        return Model(METHOD, lang, {"words": list(self.words)}, arrays)

    def passages(
        self, texts: Sequence[str], terms: Terms, first: Indices, last: Indices
    ) -> Passages:
        """The runs of these texts from each `first` to its `last`."""
        opening = closing = Sentences.of(texts, terms, first, self.words)
        leanings = self.leanings(opening)
        if (first != last).any():
            closing = Sentences.of(texts, terms, last, self.words)
            leanings[:, 2] = self.leanings(closing)[:, 2]
        return Passages(opening, closing, leanings)

    def leanings(self, sentences: Sentences) -> Floats:
        places, values = find_cues(self.cues, features.cues(sentences))
        return np.einsum("ijk,ij->ik", self.cue_weights[places], values)

    def arcs(self, passages: Passages) -> Floats:
        """The score of each passage after each other. The mark is the last row and column."""
        ends, limit = (passages.closing, passages.opening), len(self.pair_weights)
        pairs = pair_scores(self.pair_weights, *(features.paired_symbols(e, limit) for e in ends))
        links = features.links(*ends, passages.leanings)
        return pairs + np.einsum("k,kij->ij", self.link_weights, links)

    def arrange(self, passages: Passages) -> list[int]:
        """The best order found. Many passages are sorted by place, then ordered in blocks."""
        by_place = np.argsort(passages.leanings[:, 0], kind="stable")
        path: list[int] = []
        for start in range(0, len(by_place), _BLOCK):
            block = by_place[start : start + _BLOCK]
            arcs = self.arcs(passages.take(np.append(path[-1:], block).astype(np.intp)))
            if path:  # this block starts from where the last one ended
                arcs[-1] = arcs[0]
                arcs = arcs[1:, 1:].copy()
            if start + _BLOCK < len(by_place):
                arcs[:, -1] = 0
            path += block[best_path(arcs)].tolist()
        return path


def coherence_for(lang: str, own: Model | None = None) -> Coherence:
    shipped = f"{METHOD}-{lang if lang in _SHIPPED else 'any'}"
    return Coherence.from_model(own or shipped_model(shipped))


def symbols_of(words: Sequence[str]) -> dict[str, int]:
    return {word: symbol for symbol, word in enumerate(words, SHAPES)}


def find_cues(known: Keys, keys: Keys) -> tuple[Indices, Floats]:
    """Each key's place among those known, and its value, which is 0 if it is not there."""
    places = known.searchsorted(keys, side="right") - 1
    found = (known[places] == keys) & (keys > 0)
    return places, found / np.sqrt(1 + np.count_nonzero(keys, axis=1, keepdims=True))


def pair_scores(
    weights: Floats, before: tuple[Indices, Floats], after: tuple[Indices, Floats]
) -> Floats:
    (first, first_values), (second, second_values) = before, after
    sums = weights[first].sum(axis=1).T[second].sum(axis=1).T
    return sums * np.outer(first_values, second_values)


def best_path(arcs: Floats) -> list[int]:
    return beam_path(arcs, _BEAM)


def _coarse(weights: Floats) -> np.ndarray:
    """Rounded to a power of two near a hundredth of the largest, which keeps the file small."""
    step = 2.0 ** np.floor(np.log2(np.abs(weights).max() or 1) - 6)
    return (np.rint(weights / step) * step + 0).astype(np.float32)
