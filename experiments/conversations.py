"""The open corpora of conversations, each with its budget, and the model-written ones."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from compend.document import Document, Record, Turn
from experiments.corpora import Corpora

BUDGETS = {
    "tweetsumm": {"words": 40},
    "asdc": {"chars": 150},
    "ami": {"words": 200},
    "qmsum": {"words": 110},
    "mts-dialog": {"words": 40},
}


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


def written(lang: str) -> list[Record]:
    """Model-written conversations, of kinds that no open corpus has. Stars mark the extracts."""
    text = (Path(__file__).parent / "written" / f"{lang}.txt").read_text("utf-8")
    found = []
    for conversation in text.strip().split("\n\n"):
        lines = [line.partition(": ") for line in conversation.split("\n")]
        turns = [Turn(said, speaker.lstrip("*")) for speaker, _, said in lines]
        extract = [index for index, line in enumerate(lines) if line[0].startswith("*")]
        found.append(Record(None, [Document(turns=turns)], lang, extracts=[extract]))
    return found
