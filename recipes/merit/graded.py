"""Excerpts of invented documents, each sentence with a grade. Model-written and model-labelled.

In written/LANGUAGE-GENRE.txt, "= " opens a document, "# " a section, and any other line is a
label and a sentence. "main", "point" and "detail" grade content. The rest name kinds of apparatus.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from compend.annotate.merit import GENRES
from compend.document import Block, Blocks, Document

CONTENT = ("main", "point", "detail")
APPARATUS = tuple("form pointer notice definition thanks reference gloss prompt address".split())

_FOLDER = Path(__file__).parent / "written"


class Graded(NamedTuple):
    document: Document
    labels: dict[int, str]  # by the offset at which a block starts
    genre: str

    @property
    def is_report(self) -> bool:
        return self.genre in GENRES


def graded_documents(lang: str) -> Iterator[Graded]:
    for path in sorted(_FOLDER.glob(f"{lang}-*.txt")):
        for excerpt in re.split(r"(?m)^= .*\n", path.read_text("utf-8"))[1:]:
            yield Graded(*_parsed(excerpt), path.stem.removeprefix(f"{lang}-"))


def _parsed(excerpt: str) -> tuple[Document, dict[int, str]]:
    text, blocks, labels = "", [], {}
    for line in filter(None, excerpt.splitlines()):
        label, _, words = line.partition(" ")
        if label not in ("#", *CONTENT, *APPARATUS):
            raise ValueError(f"Unknown label in {line!r}")
        labels[len(text)] = label
        kind = ("heading", 1) if label == "#" else ("prose", 0)
        blocks.append(Block(len(text), len(text) + len(words), *kind))
        text += f"{words}\n\n"
    return Document(text, id="0", blocks=Blocks(text, blocks)), labels
