"""HTML: one page that needs no other file and runs no script."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from compend.document import Document
from compend.errors import InputError
from compend.output.excerpts import Mark, stretches
from compend.output.templating import TEMPLATES
from compend.output.wording import ASPECTS_SHOWN, Wording
from compend.summary import Result, Sentence, Summary
from compend.text.languages.detection import detect_language

_SPEAKER_COLOURS = 6


def write(results: Sequence[Result], documents: Sequence[Document], whole: bool = True) -> str:
    """Unless `whole`, the body alone, for another page that has the same style sheet."""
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
    quoted = [result.text for result in results if isinstance(result, Summary) and result.text]
    lang = detect_language(quoted or list(_texts_in(documents)))
    template = TEMPLATES.get_template("summaries.html" if whole else "sections.html")
    return template.render(sections=sections, lang=lang, say=Wording(lang), stretches=stretches)


def _texts_in(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        yield document.text
        yield from (turn.text for turn in document.turns)


class Section:
    """One summary, and the documents that it was drawn from."""

    def __init__(self, summary: Summary, anchor: str, documents: Sequence[Document]) -> None:
        self.summary, self.id, self.documents = summary, summary.id, documents
        self.aspects = summary.aspects[:ASPECTS_SHOWN]
        self._anchors: dict[object, str] = {}
        self.marks: dict[str | None, list[Mark]] = {}
        sides = (each for aspect in self.aspects for each in (aspect.praise, aspect.complaint))
        for count, sentence in enumerate([*summary.sentences, *filter(None, sides)], 1):
            if (place := _position(sentence)) not in self._anchors:
                self._anchors[place] = name = f"{anchor}-{count}"
                mark = Mark(sentence, name, count if count <= len(summary.sentences) else None)
                self.marks.setdefault(sentence.document, []).append(mark)
        by_id = {document.id: document for document in documents}
        if missing := [name for name in self.marks if name not in by_id]:
            raise InputError(
                f"The summary quotes document {missing[0]}, which is not among those given. "
                "A page shows its sources, so give the documents that were summarized."
            )
        # In the order in which the summary and then the aspects quote them.
        self.quoted = [by_id[name] for name in self.marks]
        self.unquoted = [document for document in documents if document.id not in self.marks]
        speakers = (turn.speaker for document in documents for turn in document.turns)
        self.colours = dict(zip(dict.fromkeys(speakers), cycle(range(_SPEAKER_COLOURS))))

    @property
    def longest_bar(self) -> int:
        return max(1, *(max(aspect.positive, aspect.negative) for aspect in self.aspects))

    def anchor_of(self, sentence: Sentence) -> str:
        return self._anchors[_position(sentence)]


def _position(sentence: Sentence) -> object:
    return sentence.document, sentence.turn, sentence.start
