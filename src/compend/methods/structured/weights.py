"""Weights in the augmented space (Daumé, 2007): one shared block, and one for each domain."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from compend.arrays import Floats
from compend.methods.structured.linear import COLUMNS
from compend.models import Model, shipped_model

METHOD = "structured"
ONLY_LABELS = "only_labels"  # a setting of a model whose weights are the shipped ones


@dataclass(frozen=True, eq=False)
class Weights:
    """A block is a flat table with a row for each feature, after a row of zeros for all others."""

    numbers: dict[str, int]  # each feature's row, ascending from 1
    shared: Floats
    domains: dict[str, Floats] = field(default_factory=dict)
    default_domain: str | None = None  # for a conversation that names none

    def at(self, places: np.ndarray, domain: str | None) -> Floats:
        """A domain's weights at these places. An unknown domain has the shared block alone."""
        own = self.domains.get(domain or self.default_domain or "")
        return self.shared[places] if own is None else self.shared[places] + own[places]

    def to_model(self, lang: str | None) -> Model:
        """Features that were given no weight are left out."""
        blocks = np.array([self.shared, *self.domains.values()], np.float32)
        blocks = blocks.reshape(len(blocks), -1, COLUMNS)[:, 1:]
        is_used = np.count_nonzero(blocks, axis=(0, 2)) > 0
        settings = {
            "features": [name for name, used in zip(self.numbers, is_used, strict=True) if used],
            "domains": list(self.domains),
            "default_domain": self.default_domain,
        }
        return Model(METHOD, lang, settings, {"blocks": blocks[:, is_used]})


@lru_cache(8)
def weights_of(model: Model | None) -> Weights:
    """The weights in a user's model, or else the shipped ones."""
    model = model or shipped_model(METHOD)
    names, domains = model.strings("features"), model.strings("domains")
    default_domain = model.settings.get("default_domain")
    if default_domain not in (None, *domains):
        raise model.damaged("default_domain")
    blocks = np.zeros((1 + len(domains), 1 + len(names), COLUMNS))
    blocks[:, 1:] = model.array("blocks", len(blocks), len(names), COLUMNS)
    shared, *own = blocks.reshape(len(blocks), -1)
    numbers = {name: row for row, name in enumerate(names, 1)}
    if len(numbers) < len(names):
        raise model.damaged("features")
    return Weights(numbers, shared, dict(zip(domains, own, strict=True)), default_domain)
