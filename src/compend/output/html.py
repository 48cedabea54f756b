"""HTML: one page that needs no other file and runs no script."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from compend.document import Document
from compend.errors import InputError
from compend.masking import masked_documents
from compend.options import Mask
from compend.output.aspects import is_serious, rows_of
from compend.output.counts import Counts
from compend.output.excerpts import Mark, position, stretches
from compend.output.templating import TEMPLATES
from compend.output.wording import Point, Wording
from compend.summary import Result, Sentence, Summary
from compend.text.languages.detection import detect_language
from compend.text.reviews import divided

_SPEAKER_COLOURS = 6
_IN_VIEW = 3  # sentences, before a summary must be scrolled


def write(
    results: Sequence[Result],
    documents: Sequence[Document],
    mask: Mask = "cards",
    whole: bool = True,
) -> str:
    """Unless `whole`, the body alone, for another page that has the same style sheet."""
    documents = masked_documents(documents, mask)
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
    helpers = {"stretches": stretches, "is_serious": is_serious, "point_of": Point.of}
    return template.render(helpers, sections=sections, lang=lang, say=Wording(lang))


def _texts_in(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        yield document.text
        yield from (turn.text for turn in document.turns)


def _check_given(names: Sequence[str | None], documents: Sequence[Document]) -> None:
    given = {document.id for document in documents}
    if missing := [name for name in names if name not in given]:
        raise InputError(
            f"The summary quotes document {missing[0]}, which is not among those given. "
            "A page shows its sources, so give the documents that were summarized."
        )


class Section:
    """One summary, and the documents that it was drawn from."""

    def __init__(self, summary: Summary, anchor: str, documents: Sequence[Document]) -> None:
        self.summary, self.id, self.documents = summary, summary.id, documents
        self.rows = rows_of(summary)
        self.aspects = [row.aspect for row in self.rows]
        self.counts = counts = Counts(summary, anchor, documents)
        self._anchors: dict[object, str] = {}
        self.marks: dict[str | None, list[Mark]] = {}
        sides = (each for aspect in self.aspects for each in (aspect.praise, aspect.complaint))
        for count, sentence in enumerate([*summary.sentences, *filter(None, sides)], 1):
            if (place := position(sentence)) not in self._anchors:
                self._anchors[place] = name = f"{anchor}-{count}"
                mark = Mark(sentence, name, count if count <= len(summary.sentences) else None)
                self.marks.setdefault(sentence.document, []).append(mark)
        counted = (each.document for theme in summary.themes for each in theme.sentences)
        _check_given([*self.marks, *counted], documents)
        self.under = {each: counts.link_under(each) for each in summary.sentences}
        self.bars = {
            (aspect.name, polarity): counts.link_to_aspect(aspect, polarity)
            for aspect in self.aspects
            for polarity in (-1, 1)
        }
        # Reviews are shown with the lines that their sentences were found in.
        is_counted = summary.themes or any(each.agree for each in summary.sentences)
        self.divisions = divided(documents) if is_counted else []
        documents = [each.document for each in self.divisions] or documents
        by_id = {document.id: document for document in documents}
        # In the order in which the summary and then the aspects quote them.
        self.quoted = [by_id[name] for name in self.marks]
        self.unquoted = [document for document in documents if document.id not in self.marks]
        speakers = (turn.speaker for document in documents for turn in document.turns)
        self.colours = dict(zip(dict.fromkeys(speakers), cycle(range(_SPEAKER_COLOURS))))

    @property
    def longest_bar(self) -> int:
        return max(1, *(max(aspect.positive, aspect.negative) for aspect in self.aspects))

    @property
    def signposts(self) -> dict[str, list[tuple[int, Sentence]]]:
        """The sentences that must not be missed, with their numbers, if any is out of view."""
        numbered = list(enumerate(self.summary.sentences, 1))
        marked = {
            "serious": [(number, each) for number, each in numbered if is_serious(each)],
            "best answer": [(number, each) for number, each in numbered if each.best_answer][:1],
        }
        return {name: found for name, found in marked.items() if found and found[-1][0] > _IN_VIEW}

    def anchor_of(self, sentence: Sentence) -> str:
        return self._anchors[position(sentence)]
