"""The corpora of questions, whose records list `questions`, each a `query` with its `answers`."""

import gzip
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from compend.document import Document
from experiments.corpora import Corpora


class Question(NamedTuple):
    documents: Sequence[Document]
    query: str
    answers: Sequence[str]


def questions_in(corpora: Corpora, name: str) -> list[Question]:
    """Every question of a split, in file order. Those of one record share its `documents`."""
    # A Record has no place for questions, so the file is read again for them.
    with gzip.open(corpora.path(name)) as lines:
        asked = [json.loads(line)["questions"] for line in lines]
    return [
        Question(record.documents, question["query"], question["answers"])
        for record, questions in zip(corpora.records(name), asked, strict=True)
        for question in questions
    ]


def holds_answer(text: str, answers: Iterable[str]) -> bool:
    """Whether any of the answers is in the text, case and white space aside."""
    squeezed = _squeezed(text)
    return any(_squeezed(answer) in squeezed for answer in answers)


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())
