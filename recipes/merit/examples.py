"""The sentences that the models of merit learn from, with what is known of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from compend.annotate.divisions import divisions_in
from compend.annotate.merit import FAMILIES
from compend.annotate.prose import Prose
from compend.arrays import Floats
from compend.document import Record
from compend.text.languages.rules import Division
from compend.training.references import References
from experiments.corpora import Corpora
from recipes.merit.graded import CONTENT, Graded, graded_documents

WRITTEN = "written"
_FAMILY_OF = {label: number for number, label in enumerate(FAMILIES, 1)}
_LIKE = {"address": "reference", "thanks": "notice", "gloss": "definition"}
_FAMILY_OF |= {label: _FAMILY_OF[family] for label, family in _LIKE.items()}

# Abstracts show what the main points of these are. Each comes with its genre.
_WITH_ABSTRACTS = {
    "en": {"elife.train": "papers", "scisumm-sections.train": "papers", "peps.train": "technical"},
    "ja": {},
}
# These hold next to no apparatus. Each comes with how many records to take.
_STORIES = {
    "en": {
        "wikinews-en.train": 293,
        "multiling2011.train": 10,
        "kyoto-wiki-en.train": 100,
        "squality.train": 15,
    },
    "ja": {"wikinews-ja.train": 600, "kyoto-wiki-ja.train": 150},
}
_CHANCES = {"main": 0.8, "point": 0.2, "detail": 0.01}
# A written detail stands for many, since real documents are mostly details.
_WRITTEN_WEIGHTS = {"main": 5, "point": 5, "detail": 15}
_STORY_WEIGHT, _REPORT_WEIGHT = 0.2, 0.1  # against a written sentence's 1
_THINNING = 4  # of a paper's ordinary sentences, one is taken for this many
_KEEPS_ABSTRACT = 8  # one paper in this many has it put back


@dataclass(frozen=True, eq=False)
class Example:
    """A document. Each target has a row of values and one of weights, over its sentences."""

    analysis: Prose
    source: str
    genre: str
    main_point: Floats
    family: Floats  # of apparatus, from 1
    report: Floats


def examples_in(corpora: Corpora, lang: str) -> Iterator[Example]:
    yield from (_written(each, lang) for each in graded_documents(lang))
    for name, genre in _WITH_ABSTRACTS[lang].items():
        for number, record in enumerate(corpora.records(name)):
            whole = record if number % _KEEPS_ABSTRACT else _with_abstract(record)
            yield _by_abstract(whole, name, genre)
    if lang == "ja":
        yield _ungraded(corpora.records("chabsa.train"), lang)
    for name, count in _STORIES[lang].items():
        yield from (_story(record, name) for record in corpora.records(name)[:count])


def _written(graded: Graded, lang: str) -> Example:
    analysis = Prose.of([graded.document], lang)
    labels = [graded.labels[span.block.start] for span in analysis.spans]
    chances = [_CHANCES.get(label, 0) for label in labels]
    weights = [_WRITTEN_WEIGHTS.get(label, _WRITTEN_WEIGHTS["main"]) for label in labels]
    is_text = ~analysis.is_heading
    return Example(
        analysis,
        WRITTEN,
        graded.genre,
        _target(chances, weights * is_text * graded.is_report),
        _target([_FAMILY_OF.get(label, 0) for label in labels], is_text),
        _target(graded.is_report, np.isin(labels, CONTENT)),
    )


def _with_abstract(record: Record) -> Record:
    (paper,), (abstract, *_) = record.documents, record.references
    text = f"# Abstract\n\n{abstract}\n\n{paper.text}"
    return replace(record, documents=[replace(paper, text=text)])


def _by_abstract(record: Record, name: str, genre: str) -> Example:
    analysis = Prose.of(record.documents, record.lang)
    terms, (abstract, *_) = analysis.terms, References.of(analysis, record.references).words
    shared, ids = set(pairwise(abstract)), terms.ids.tolist()
    hits = [len(shared.intersection(pairwise(ids[a:b]))) for a, b in pairwise(terms.offsets)]
    overlap, divisions = hits / (terms.sizes + 8), divisions_in(analysis)
    # Some authors repeat themselves more than others, so the best of each body set its scale.
    best = np.sort(overlap[divisions != Division.ABSTRACT])[-4:].mean()
    chances = _CHANCES["main"] * np.minimum(1, overlap / max(0.1, best)) ** 3
    under = [divisions == Division.REFERENCES, divisions == Division.APPARATUS]
    families = np.select(under, [_FAMILY_OF["reference"], _FAMILY_OF["thanks"]])
    # The body has unlabelled glosses and pointers, but what echoes the abstract is content.
    is_known = ((families > 0) | (chances > 0.03)) & analysis.is_quotable
    is_taken = (np.arange(len(analysis)) % _THINNING == 0) & analysis.is_quotable
    return Example(
        analysis,
        name,
        genre,
        _target(chances, np.where(chances > 0.1, analysis.is_quotable, _THINNING * is_taken)),
        _target(families, _REPORT_WEIGHT * is_known),
        _target(True, _REPORT_WEIGHT * is_taken),
    )


def _story(record: Record, name: str) -> Example:
    analysis = Prose.of(record.documents, record.lang)
    neither = _target(False, _STORY_WEIGHT * analysis.is_whole)
    return Example(analysis, name, "news", 0 * neither, neither, neither)


def _ungraded(sentences: Sequence[Record], lang: str) -> Example:
    """Of these it is known only that they come from reports."""
    analysis = Prose.of([each.documents[0] for each in sentences], lang)
    unknown = np.zeros((2, len(analysis)))
    report = _target(True, np.full(len(analysis), _REPORT_WEIGHT))
    return Example(analysis, "companies", "findings", unknown, unknown, report)


def _target(values: ArrayLike, weights: ArrayLike) -> Floats:
    return np.array(np.broadcast_arrays(values, weights), np.float64)
