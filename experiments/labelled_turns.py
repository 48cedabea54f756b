"""The corpora of conversations whose turns are labelled, with the pairs that records leave out."""

import gzip
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from compend.document import Document
from compend.readers.records import record_from_json
from experiments.corpora import Corpora


class Labelled(NamedTuple):
    document: Document
    labels: dict[str, list[int]]
    answered: list[tuple[int, int]]  # a question's turn, and its answer's
    refused: list[tuple[int, int]]
    stale: list[int]  # failures that were tried again


def labelled_turns(corpora: Corpora, name: str) -> Iterator[Labelled]:
    with gzip.open(corpora.path(name), "rt", encoding="utf-8") as lines:
        for fields in map(json.loads, lines):
            (document,) = record_from_json(fields, "").documents
            answered, refused = (_pairs(fields.get(key, ())) for key in ("pairs", "refused"))
            yield Labelled(document, fields["labels"], answered, refused, fields.get("stale", []))


def _pairs(listed: Any) -> list[tuple[int, int]]:
    return [(first, second) for first, second in listed]
