"""Fitting `structured` to several corpora at once: all of them to ship, or all but one to test."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from compend.api import Summarizer
from compend.document import Record
from compend.methods.structured.weights import Weights
from compend.models import Model
from compend.training.adaptation import Trainer
from compend.training.examples import Example, example_of
from experiments.conversations import BUDGETS, records, with_speakers, written
from experiments.corpora import Corpora

# How often an epoch visits each conversation, so that no kind drowns another.
_VISITS = {"tweetsumm": 2, "asdc": 4, "written": 6}
_UNNAMED_EVERY = 9
_SEEDS = 8
_AGGRESSIVENESS = 0.003


def fit_to(kinds: Mapping[str, list[Example]], seeds: int = _SEEDS) -> Model:
    """The mean of several runs, which differ in the order of the examples."""
    examples = [each for name, kind in kinds.items() for each in kind * _VISITS.get(name, 1)]
    trainer = replace(Trainer.of(examples), aggressiveness=_AGGRESSIVENESS)
    runs = [replace(trainer, seed=seed).plain(examples, trainer.base) for seed in range(seeds)]
    return Weights(trainer.numbers, np.mean(runs, axis=0)).to_model(None)


def examples_by_corpus(corpora: Corpora) -> dict[str, list[Example]]:
    kinds = {
        name: _examples(records(corpora, f"{name}.train"), Summarizer(**budget))
        for name, budget in BUDGETS.items()
    }
    return kinds | {"written": _examples(written("en") + written("ja"), Summarizer())}


def _examples(found: Iterable[Record], summarizer: Summarizer) -> list[Example]:
    """Some lose their speakers, as a recogniser's output does."""
    varied = (
        record if count % _UNNAMED_EVERY else with_speakers(record, {})
        for count, record in enumerate(found, 1)
    )
    return [example for record in varied if (example := example_of(record, summarizer))]
