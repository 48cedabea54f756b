"""The four ways to use examples from several domains (Nishikawa, 2013, sections 5.4 and 5.6.2)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from compend.arrays import Floats, Indices
from compend.methods.structured.linear import COLUMNS, is_term
from compend.methods.structured.weights import Weights
from compend.training.examples import Example
from compend.training.online import Learner, Sparse, learn

Setting = Literal["adapted", "pooled", "target-only", "source-only"]

_EPOCHS = 5
# About the size of a passive-aggressive step, so that the perceptron can build on such weights.
_PERCEPTRON_RATE = 0.002
# A rarer word would teach little, and might be somebody's name or number.
FEWEST_CONVERSATIONS = 4
# These visits hide the words, so that the other features can do without them in a new domain.
_WORDLESS_EVERY = 4


class _Visit(NamedTuple):
    example: Example
    places: Indices
    own: int  # where its domain's block begins, or 0 if it has none


@dataclass(frozen=True, eq=False)
class Trainer:
    """Fits weights in one space of features, on top of `base` where a setting uses the source."""

    numbers: dict[str, int]
    base: Floats
    learner: Learner = "pa2"
    seed: int = 0
    aggressiveness: float = 0.03  # suits tens of examples; thousands do better with less

    @classmethod
    def of(
        cls, examples: Sequence[Example], base: Weights | None = None, learner: Learner = "pa2"
    ) -> "Trainer":
        seen = Counter(name for example in set(examples) for name in example.features.names)
        common = (name for name in seen if seen[name] >= FEWEST_CONVERSATIONS or not is_term(name))
        names = dict.fromkeys([*(base.numbers if base else ()), *sorted(common)])
        start = np.zeros((1 + len(names)) * COLUMNS)
        if base:
            start[: len(base.shared)] = base.shared
        return cls({name: row for row, name in enumerate(names, 1)}, start, learner)

    def fit(
        self, setting: Setting, examples: Sequence[Example], targets: Sequence[str | None]
    ) -> Weights:
        """Weights for the target domains. None stands for conversations that name no domain."""
        if setting == "adapted":
            return self._augmented(examples)
        if setting == "pooled":
            return self._as_blocks(dict.fromkeys([None, *targets], self.plain(examples, self.base)))
        fitted = {}
        for target in targets:
            if setting == "target-only":
                own = [example for example in examples if example.domain == target]
                fitted[target] = self.plain(own, 0 * self.base) if own else self.base
            else:
                others = [example for example in examples if example.domain != target]
                fitted[target] = self.plain(others, self.base)
        return self._as_blocks(fitted)

    def plain(self, examples: Sequence[Example], start: Floats) -> Floats:
        """One block for all the examples."""
        return self._learn(examples, start, [], freeze_shared=False)[0]

    def _augmented(self, examples: Sequence[Example]) -> Weights:
        domains = sorted({example.domain for example in examples if example.domain})
        # One domain cannot tell what is general from what is its own.
        is_alone = len(domains) == 1 and all(example.domain for example in examples)
        shared, *own = self._learn(examples, self.base, domains, freeze_shared=is_alone)
        return Weights(self.numbers, shared, dict(zip(domains, own, strict=True)))

    def _as_blocks(self, fitted: dict[str | None, Floats]) -> Weights:
        shared = fitted.get(None, self.base)
        own = {domain: weights - shared for domain, weights in fitted.items() if domain}
        return Weights(self.numbers, shared, own)

    def _learn(
        self, examples: Sequence[Example], start: Floats, domains: list[str], *, freeze_shared: bool
    ) -> Floats:
        """The shared block and then each domain's, a row each."""
        blocks = np.zeros((1 + len(domains), len(start)))
        blocks[0] = start
        frozen = np.zeros(blocks.shape, np.bool_)
        frozen[0], frozen[:, :COLUMNS] = freeze_shared, True
        offsets = {domain: len(start) * block for block, domain in enumerate(domains, 1)}
        general = {name: row for name, row in self.numbers.items() if not is_term(name)}
        visits = []
        for count, example in enumerate(examples, 1 + self.seed):
            places = example.features.places(self.numbers if count % _WORDLESS_EVERY else general)
            own = offsets.get(example.domain or "", 0)
            visits.append((_Visit(example, places, own), example.target))
        learned = learn(
            visits,
            blocks.ravel(),
            decode=_decode,
            features=self._features,
            loss=lambda visit, _, guess: visit.example.loss(guess),
            learner=self.learner,
            aggressiveness=self.aggressiveness,
            epochs=_EPOCHS,
            frozen=frozen.ravel(),
            seed=self.seed,
        )
        return learned.reshape(blocks.shape)

    def _features(self, visit: _Visit, sentences: list[int]) -> Sparse:
        entries = visit.example.features.entries(sentences)
        places, values = visit.places[entries], visit.example.features.values[entries]
        if self.learner == "perceptron":
            values = values * _PERCEPTRON_RATE
        if not visit.own:
            return places, values
        return np.concatenate((places, places + visit.own)), np.concatenate((values, values))


def _decode(weights: Floats, visit: _Visit) -> list[int]:
    own = weights[visit.places + visit.own] if visit.own else 0
    return visit.example.decode(weights[visit.places] + own)
