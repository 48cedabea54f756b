"""How the sentences of a summary are grouped for showing: under headings, and into tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from compend.output.inert import label, quotation
from compend.output.wording import source_name
from compend.summary import Sentence, Summary
from compend.text.cells import cells_of


class Part(NamedTuple):
    """A section of a brief, or the whole of any other summary."""

    title: str  # fit to show, and empty if there is nothing to show
    heading: str | None  # as the source has it
    text: str
    sentences: Sequence[Sentence]
    first: int  # the number of its first sentence in the summary, from 1


def parts_of(summary: Summary) -> Iterator[Part]:
    if summary.sentences and not summary.sections:
        yield Part("", None, summary.text, summary.sentences, 1)
    names_documents = len({section.document for section in summary.sections}) > 1
    first = 1
    for section in summary.sections:
        name = source_name(section.document) if names_documents else ""
        title = ": ".join(filter(None, [name, label(section.heading or "")]))
        yield Part(title, section.heading, section.text, section.sentences, first)
        first += len(section.sentences)


def runs_of(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """The rows of one table together, and every other sentence alone."""

    def table(sentence: Sentence) -> object:
        is_row = sentence.block == "table"
        return is_row and (sentence.document, sentence.section, len(shown_cells(sentence)))

    for is_table, group in groupby(sentences, table):
        run = list(group)
        yield from [run] if is_table else ([sentence] for sentence in run)


def shown_cells(row: Sentence) -> list[str]:
    return cells_of(quotation(row))
