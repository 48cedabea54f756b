"""The corpora of conversations whose turns are labelled, with the pairs that records leave out."""

import gzip
import json
from collections.abc import Iterator
from typing import NamedTuple

from compend.document import Record
from compend.readers.records import record_from_json
from experiments.corpora import Corpora


class Labelled(NamedTuple):
    record: Record
    refused: list[tuple[int, int]]  # an offer's turn, and its refusal's
    stale: list[int]  # failures that were tried again


def labelled_turns(corpora: Corpora, name: str) -> Iterator[Labelled]:
    with gzip.open(corpora.path(name), "rt", encoding="utf-8") as lines:
        for fields in map(json.loads, lines):
            refused = [(offer, refusal) for offer, refusal in fields.get("refused", ())]
            yield Labelled(record_from_json(fields, ""), refused, fields.get("stale", []))
