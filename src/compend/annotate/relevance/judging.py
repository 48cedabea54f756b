"""The shipped model: a network ranks the sentences, and a regression says if any is an answer."""

import re

import numpy as np

from compend.annotate.divisions import divisions_in
from compend.annotate.relevance import Relevance
from compend.annotate.relevance.features import Features
from compend.annotate.relevance.meanings import meanings_in
from compend.annotate.relevance.query import Query, folded, read_query
from compend.annotate.relevance.rescoring import rescored
from compend.annotate.relevance.wanted import are_names, giving
from compend.arrays import Floats, Matrix
from compend.models import shipped_model
from compend.models.network import Network
from compend.options import Encoder
from compend.text.analysis import Analysis
from compend.text.languages.rules import Division, Wanted

_CITED, _SPELLED, _ABSENT = 6.0, 4.0, 30.0  # in log odds


def judge(analysis: Analysis, text: str, encoder: Encoder | None) -> Relevance | None:
    query = read_query(text, analysis.lang)
    spelled = _holding(query.verbatim, analysis)
    if not query.words:
        return _with_no_subject(analysis, query, spelled)
    features = Features(analysis, query, meanings := meanings_in(analysis.lang))
    logits = _logits(features.of_sentences()) + _SPELLED * spelled
    if analysis.is_heading.any():  # the title of a cited work repeats a query, and says nothing
        logits -= _CITED * (divisions_in(analysis) == Division.REFERENCES)
    odds = _odds_of_match(features.of_text(logits), has_vectors=meanings is not None)
    matched = spelled.any() or features.has_every_word or (features.has_any_trace and odds > 0)
    if encoder is not None:
        logits, stands_out = rescored(logits, analysis, text, encoder)
        matched = matched or stands_out
    return Relevance(analysis, query, bool(matched), logits, features.evidence)


def _with_no_subject(analysis: Analysis, query: Query, spelled: Floats) -> Relevance | None:
    """For "When was it?", the first sentences with a date. "What is it about?" asks for none."""
    found, terms = spelled > 0, analysis.terms
    if query.wanted not in (None, Wanted.REASON, Wanted.OUTCOME) and not found.any():
        has_name = np.bincount(terms.sentence, are_names(terms), len(analysis)) > 0
        small = list(map(folded, analysis.texts))
        found = giving(query.wanted, small, has_name, analysis.lang) > 0
        found &= analysis.is_quotable | analysis.is_listing
    elif not found.any() and query.wording and (query.is_question or not query.verbatim):
        return None
    logits = np.where(found, -np.log(found.cumsum().clip(1)), -_ABSENT)
    return Relevance(analysis, query, bool(found.any()), logits, found.astype(np.float32))


def _holding(phrases: list[str], analysis: Analysis) -> Floats:
    """The share of them that each sentence has, spelled exactly so."""
    held = np.zeros(len(analysis))
    for phrase in phrases:
        pattern = re.compile(rf"(?a)(?<![\w-]){re.escape(phrase)}(?![\w+#-])")
        held += [phrase in text and bool(pattern.search(text)) for text in analysis.texts]
    return held / max(1, len(phrases))


def _odds_of_match(features: Floats, *, has_vectors: bool) -> float:
    """Log odds, which lean to a match: to lose an answer is worse than to quote a poor one."""
    weights = shipped_model("relevance").array("match", 2, len(features) + 1)[int(has_vectors)]
    return float(np.append(features, 1) @ weights)


def _logits(features: Matrix) -> Floats:
    network = Network.from_model(shipped_model("relevance"), "sentences", len(features), 1)
    return network.logits(features)[0].astype(np.float64)
