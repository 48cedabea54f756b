"""Model-written documents and questions, of kinds that no open corpus has.

A document opens with `=== LANG NAME [KIND]`. After `???`, each line is `query => phrase || phrase`,
with phrases from the sentences that answer. In their place, `OFF` marks a query on another subject,
and `NONE` one on the document's subject that it does not answer.
"""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from compend.document import Document, Turn
from experiments.questions import Question

_HELD_OUT = 4  # one document in so many


class Written(NamedTuple):
    answerable: list[Question]
    off_subject: list[Question]
    unanswered: list[Question]


def written_questions(prefix: str, part: Literal["train", "dev", "all"]) -> Written:
    """From the files whose names start so: "en", "ja" or "others"."""
    paths = sorted(Path(__file__).parent.glob(f"{prefix}*.txt"))
    records = [
        each for path in paths for each in re.split("(?m)^=== ", path.read_text("utf-8"))[1:]
    ]
    found = Written([], [], [])
    for number, record in enumerate(records, 1):
        if part == ("train" if number % _HELD_OUT == 0 else "dev"):
            continue
        header, _, rest = record.partition("\n")
        text, _, lines = rest.partition("\n???\n")
        documents = [_document(header, text)]
        for line in filter(str.strip, lines.splitlines()):
            query, _, answers = line.strip().partition(" => ")
            lists = {"OFF": found.off_subject, "NONE": found.unanswered}
            phrases = [] if answers in lists else answers.split(" || ")
            lists.get(answers, found.answerable).append(Question(documents, query, phrases))
    return found


def _document(header: str, text: str) -> Document:
    _, name, *kind = header.split()
    if kind != ["dialogue"]:
        return Document(text, id=name)
    said = (line.partition(": ") for line in text.splitlines())
    return Document(turns=[Turn(words, speaker) for speaker, _, words in said if words], id=name)
