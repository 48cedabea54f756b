"""The shipped `structured` weights: one block, fitted to every open corpus of conversations."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.corpora import Corpora
from compend.api import Summarizer
from compend.document import Document, Record, Turn
from compend.methods.structured.weights import Weights
from compend.models import Model
from compend.training.adaptation import Trainer
from compend.training.examples import Example, example_of

BUDGETS = {
    "tweetsumm": {"words": 40},
    "asdc": {"chars": 150},
    "ami": {"words": 200},
    "qmsum": {"words": 110},
    "mts-dialog": {"words": 40},
}
# How often an epoch visits each conversation, so that no kind drowns another.
_VISITS = {"tweetsumm": 2, "asdc": 4, "written": 6}
_UNNAMED_EVERY = 9
_SEEDS = 8
_AGGRESSIVENESS = 0.003


def fit(corpora: Corpora) -> dict[str, Model]:
    return {"structured": fit_to(examples_by_corpus(corpora))}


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
    return kinds | {"written": _examples(_written("en") + _written("ja"), Summarizer())}


def records(corpora: Corpora, split: str) -> list[Record]:
    """Those of a split's records that call for a summary of the whole conversation."""
    found = [record for record in corpora.records(split) if record.references]
    if split.startswith("qmsum"):  # its product meetings are AMI's
        return [record for record in found if record.domain != "product"]
    if split.startswith("mts-dialog"):  # many of its notes are a word or two, such as "None."
        return [
            record
            for record in found
            if len(record.references[0].split()) >= 20
            and sum(len(turn.text.split()) for turn in record.documents[0].turns) >= 80
        ]
    return found


def with_speakers(record: Record, names: Mapping[str | None, str | None]) -> Record:
    """The record with its speakers renamed. One who is not listed has no name."""
    (document,) = record.documents
    turns = [replace(turn, speaker=names.get(turn.speaker)) for turn in document.turns]
    return replace(record, documents=[replace(document, turns=turns)])


def _examples(found: Iterable[Record], summarizer: Summarizer) -> list[Example]:
    """Some lose their speakers, as a recogniser's output does."""
    varied = (
        record if count % _UNNAMED_EVERY else with_speakers(record, {})
        for count, record in enumerate(found, 1)
    )
    return [example for record in varied if (example := example_of(record, summarizer))]


def _written(lang: str) -> list[Record]:
    """Model-written conversations, of kinds that no open corpus has. Stars mark the extracts."""
    text = (Path(__file__).parent / "conversations" / f"{lang}.txt").read_text("utf-8")
    found = []
    for conversation in text.strip().split("\n\n"):
        lines = [line.partition(": ") for line in conversation.split("\n")]
        turns = [Turn(said, speaker.lstrip("*")) for speaker, _, said in lines]
        extract = [index for index, line in enumerate(lines) if line[0].startswith("*")]
        found.append(Record(None, [Document(turns=turns)], lang, extracts=[extract]))
    return found
