"""The features of Hirao et al. (2002), section 2.3. spaCy stands in for TreeTagger."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from compend.annotate.rarity import idf
from compend.arrays import Floats
from compend.methods.task import Task
from compend.models import Model
from compend.options import File
from compend.progress import Progress
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.parsers import parse
from compend.text.terms import content_words

FIGURES = 4  # position, length, weight, and likeness to the headline

_NOUN_OR_UNKNOWN = ("NOUN", "PROPN", "X")
_PREPOSITION_OR_VERB = {"ADP": "preposition", "VERB": "verb", "AUX": "verb"}


@dataclass(frozen=True, eq=False)
class Features:
    """For each sentence: figures from 0 to 1, and the names of its true booleans."""

    figures: Floats
    booleans: list[list[str]]


def sentence_features(task: Task) -> Features:
    return _measure(task.analysis, task.options.parser, task.model, progress=task.progress)


@kept_on_analysis
def _measure(
    analysis: Analysis, parser: File, model: Model | None, *, progress: Progress
) -> Features:
    known = analysis.terms.vocabulary
    nouns, booleans = [], []
    tagged = parse(analysis.texts, analysis.lang, parser, tags_only=True)
    for doc in progress(tagged, "Tagging", len(analysis)):
        words = " ".join(word.text for word in doc if word.pos_ in _NOUN_OR_UNKNOWN)
        nouns.append([known[term] for term in content_words(words, analysis.lang) if term in known])
        names = {
            f"{kind}:{word.lemma_.lower()}"
            for word in doc
            if (kind := _PREPOSITION_OR_VERB.get(word.pos_))
        }
        booleans.append(sorted(names))

    rarity = idf(analysis, model)
    figures = np.zeros((len(analysis), FIGURES))
    for start, end in analysis.document_bounds():
        lengths = np.array(list(map(len, analysis.texts[start:end])))
        body = lengths * analysis.is_quotable[start:end]
        figures[start:end, 0] = 1 - (body.cumsum() - body) / max(1, body.sum())
        figures[start:end, 1] = lengths / lengths.max()
        figures[start:end, 2] = _weights(nouns[start:end], rarity)
        figures[start:end, 3] = _likeness_to_headline(analysis, start, end)
    return Features(figures, booleans)


def _weights(nouns: list[list[int]], rarity: Floats) -> Floats:
    """The sum of each sentence's tf-idf weights, as a share of its document's greatest."""
    counts = Counter(term for sentence in nouns for term in sentence)
    most = max(counts.values(), default=1)
    weight = {term: 0.5 * (1 + count / most) * rarity[term] for term, count in counts.items()}
    sums = np.array([sum(map(weight.__getitem__, sentence)) for sentence in nouns], np.float64)
    return sums / (sums.max() or 1)


def _likeness_to_headline(analysis: Analysis, start: int, end: int) -> list[float]:
    """The cosine between boolean vectors of terms."""
    headline = analysis.documents[analysis.document[start]].title
    title = set(content_words(headline or "", analysis.lang))
    in_title = set(analysis.terms.look_up(title))
    return [
        len(held & in_title) / max(1, len(held) * len(title)) ** 0.5
        for held in map(analysis.content_of, range(start, end))
    ]
