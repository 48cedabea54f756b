"""The shipped model: a network ranks the sentences, and a regression says if any is an answer."""

import numpy as np

from compend.annotate.divisions import divisions_in
from compend.annotate.relevance import Relevance
from compend.annotate.relevance.features import Features
from compend.annotate.relevance.meanings import meanings_in
from compend.annotate.relevance.query import read_query
from compend.annotate.relevance.rescoring import rescored
from compend.arrays import Floats, Matrix
from compend.models import shipped_model
from compend.models.network import Network
from compend.options import Encoder
from compend.text.analysis import Analysis
from compend.text.languages.rules import Division

_CITED = 6.0  # in log odds


def judge(analysis: Analysis, text: str, encoder: Encoder | None) -> Relevance | None:
    query = read_query(text, analysis.lang)
    if not query.words:
        if query.wording and query.wanted is None:  # "What is it about?"
            return None
        nothing = np.zeros(len(analysis))
        return Relevance(analysis, query, False, nothing, nothing.astype(np.float32))
    features = Features(analysis, query, meanings := meanings_in(analysis.lang))
    logits = _logits(features.of_sentences())
    if analysis.is_heading.any():  # the title of a cited work repeats a query, and says nothing
        logits -= _CITED * (divisions_in(analysis) == Division.REFERENCES)
    odds = odds_of_match(features.of_text(logits), has_vectors=meanings is not None)
    matched = features.has_every_word or (features.has_any_trace and odds > 0)
    if encoder is not None:
        logits, stands_out = rescored(logits, analysis, text, encoder)
        matched = matched or stands_out
    return Relevance(analysis, query, bool(matched), logits, features.evidence)


def odds_of_match(features: Floats, *, has_vectors: bool) -> float:
    """Log odds, which lean to a match: to lose an answer is worse than to quote a poor one."""
    weights = shipped_model("relevance").array("match", 2, len(features) + 1)[int(has_vectors)]
    return float(np.append(features, 1) @ weights)


def _logits(features: Matrix) -> Floats:
    network = Network.from_model(shipped_model("relevance"), "sentences", len(features), 1)
    return network.logits(features)[0].astype(np.float64)
