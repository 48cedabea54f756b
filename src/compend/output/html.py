"""HTML: one page that needs no other file and runs no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from compend.document import Document
from compend.errors import InputError
from compend.output.excerpts import Mark, Position, Stretch, position, stretches
from compend.output.results import ASPECTS_SHOWN, Result
from compend.output.templating import TEMPLATES
from compend.output.wording import Wording
from compend.summary import Aspect, Sentence, Summary
from compend.text.languages.detection import detect_language

_SPEAKER_COLOURS = 6


def write(results: Sequence[Result], documents: Sequence[Document]) -> str:
    return _fill("summaries.html", results, documents)


def fragment(results: Sequence[Result], documents: Sequence[Document]) -> str:
    """The body of the page alone, for another page that has the same style sheet."""
    return _fill("sections.html", results, documents)


def _fill(template: str, results: Sequence[Result], documents: Sequence[Document]) -> str:
    groups: dict[str | None, list[Document]] = {}
    for document in documents:
        if document.group is not None:
            groups.setdefault(document.group, []).append(document)
    sections = [
        Section(result, f"g{number}", groups.get(result.id, documents))
        if isinstance(result, Summary)
        else result
        for number, result in enumerate(results, 1)
    ]
    lang = detect_language([result.text for result in results if isinstance(result, Summary)])
    return TEMPLATES.get_template(template).render(sections=sections, lang=lang, say=Wording(lang))


@dataclass(frozen=True)
class Section:
    """One summary, and the documents that it was drawn from."""

    summary: Summary
    anchor: str
    documents: Sequence[Document]

    def __post_init__(self) -> None:
        if missing := self._marks_in.keys() - {document.id for document in self.documents}:
            raise InputError(
                f"The summary quotes document {min(missing)}, which is not among those given. "
                "A page shows its sources, so give the documents that were summarized."
            )

    @property
    def id(self) -> str | None:
        return self.summary.id

    @property
    def aspects(self) -> Sequence[Aspect]:
        return self.summary.aspects[:ASPECTS_SHOWN]

    @cached_property
    def longest_bar(self) -> int:
        return max(1, *(max(aspect.positive, aspect.negative) for aspect in self.aspects))

    @cached_property
    def quoted(self) -> list[Document]:
        """The sources, in the order in which the summary and then the aspects quote them."""
        by_id = {document.id: document for document in self.documents}
        return [by_id[name] for name in self._marks_in]

    @cached_property
    def unquoted(self) -> list[Document]:
        return [document for document in self.documents if document.id not in self._marks_in]

    def stretches(self, document: Document, lang: str) -> list[Stretch]:
        return stretches(document, self._marks_in.get(str(document.id), []), lang)

    def anchor_of(self, sentence: Sentence) -> str | None:
        return self._marks[position(sentence)].anchor

    def colour_of(self, speaker: str | None) -> int:
        return self._speakers.get(speaker, 0) % _SPEAKER_COLOURS

    @cached_property
    def _speakers(self) -> dict[str | None, int]:
        speakers = (turn.speaker for document in self.documents for turn in document.turns)
        return {speaker: number for number, speaker in enumerate(dict.fromkeys(speakers))}

    @cached_property
    def _marks(self) -> dict[Position, Mark]:
        sides = (each for aspect in self.aspects for each in (aspect.praise, aspect.complaint))
        marks: dict[Position, Mark] = {}
        for count, sentence in enumerate([*self.summary.sentences, *filter(None, sides)], 1):
            number = count if count <= len(self.summary.sentences) else None
            marks.setdefault(position(sentence), Mark(sentence, f"{self.anchor}-{count}", number))
        return marks

    @cached_property
    def _marks_in(self) -> dict[str, list[Mark]]:
        by_document: dict[str, list[Mark]] = {}
        for mark in self._marks.values():
            by_document.setdefault(mark.sentence.document, []).append(mark)
        return by_document
