"""`compend train --method coherence`: gather the texts, and judge on some that are held out."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from statistics import fmean
from typing import Any

from compend.annotate.prose import Prose
from compend.document import Document, Record, as_documents
from compend.errors import InputError
from compend.evaluation.ordering import kendall_tau, neighbours_kept
from compend.masking import masked_documents
from compend.methods.coherence import order
from compend.models import Model
from compend.options import language_code
from compend.progress import Progress, silent
from compend.text.languages.detection import detect_language
from compend.training.coherence_fitting import SHORTEST, Text, fit, passage_spans
from compend.training.held_out import HELD_OUT_SHARE, Figures, Trained
from compend.training.online import Learner

_FEWEST_TEXTS = 10
_MOST_SENTENCES = 150_000
_MOST_HELD_OUT = 1000


def train(
    records: Sequence[Record],
    options: Mapping[str, Any],
    progress: Progress = silent,
    learner: Learner = "pa2",
) -> Trained:
    lang = _language(records, options.get("lang"))
    documents = [document for record in records for document in as_documents(record.documents)]
    documents = list(masked_documents(documents, options.get("mask")))
    random.Random(0).shuffle(documents)
    by_lines = options.get("split") == "lines"
    texts, notes = _enough_texts(progress(documents, "Splitting"), lang, by_lines)
    size = min(_MOST_HELD_OUT, len(texts) // HELD_OUT_SHARE)
    passages = [text[span] for text in texts[:size] for span in passage_spans(len(text))]
    passages = passages[:_MOST_HELD_OUT]
    trial = fit(texts[size:], lang, learner, progress).to_model(lang)
    scores = {
        "trained": _judge(passages, lang, trial),
        "shipped": _judge(passages, lang),
    }
    if scores["trained"]["Kendall's tau"] < scores["shipped"]["Kendall's tau"]:
        notes.append("The shipped model orders this text better. Keep to it, or train on more.")
    return Trained(fit(texts, lang, learner, progress).to_model(lang), len(passages), scores, notes)


def _language(records: Sequence[Record], given: str | None) -> str:
    named = {language_code(lang) for record in records if (lang := given or record.lang)}
    if len(named) > 1:
        raise InputError(
            f"The records are in {' and '.join(sorted(named))}. Train a model for each language."
        )
    sources = (s for r in records for d in r.documents for s in d.turns or (d,))
    return named.pop() if named else detect_language([source.text for source in sources])


def _enough_texts(
    documents: Iterable[Document], lang: str, by_lines: bool
) -> tuple[list[Text], list[str]]:
    # A copy would otherwise be held out from a model that had seen it.
    texts: dict[Text, None] = {}
    notes, room = [], _MOST_SENTENCES
    for document in documents:
        if room < SHORTEST:
            notes.append(f"Used {_MOST_SENTENCES:,} sentences, from documents taken at random.")
            break
        sentences = sentences_of(document, lang, by_lines=by_lines)
        text = tuple(sentences[: min(room, _MOST_SENTENCES // _FEWEST_TEXTS)])
        if len(text) >= SHORTEST and text not in texts:
            texts[text] = None
            room -= len(text)
    if len(texts) < _FEWEST_TEXTS:
        raise InputError(
            f"Learning an order takes at least {_FEWEST_TEXTS} different documents of {SHORTEST} "
            f"sentences or more, and there are {len(texts)}. Give more, or divide long ones."
        )
    return list(texts), notes


def sentences_of(document: Document, lang: str, *, by_lines: bool = False) -> list[str]:
    """A document's sentences, without its headings and other furniture."""
    try:
        analysis = Prose.of([document], lang, by_lines=by_lines)
    except InputError:  # it holds no text that can be read
        return []
    return list(compress(analysis.texts, analysis.is_quotable))


def _judge(passages: Sequence[Text], lang: str, model: Model | None = None) -> Figures:
    """How nearly a model restores shuffled passages."""
    shuffler = random.Random(0)
    paths = []
    for passage in passages:
        shuffled = shuffler.sample(range(len(passage)), len(passage))
        paths.append([shuffled[i] for i in order([passage[i] for i in shuffled], lang, model)])
    return {
        "Kendall's tau": fmean(map(kendall_tau, paths)),
        "neighbours kept": fmean(map(neighbours_kept, paths)),
    }
