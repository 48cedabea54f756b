"""Inverse document frequency: from the language's word list, or from the user's own corpus."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from compend.arrays import Floats
from compend.models import Model
from compend.text.analysis import Analysis, kept_on_analysis

FREQUENCIES = "frequencies"  # the method of a model that holds them

_ARTICLE_WORDS = 500
# The word list counts for this many of the user's documents, so a small corpus does no harm.
_PRIOR_DOCUMENTS = 20


@kept_on_analysis
def idf(analysis: Analysis, model: Model | None) -> Floats:
    """log(N / df) for each term."""
    terms = analysis.terms
    # The chance that an article holds the word, if words fall at random.
    share = -np.expm1(-_ARTICLE_WORDS * 10.0 ** (terms.zipf.astype(np.float64) - 9))
    if model and model.method == FREQUENCIES:
        table, documents = _table(model)
        counts = np.array([table.get(term, 0) for term in terms.vocabulary])
        share = (counts + _PRIOR_DOCUMENTS * share) / (documents + _PRIOR_DOCUMENTS)
    return -np.log(share)


def frequency_model(holders: Mapping[str, int], documents: int) -> Model:
    """A model that says how many of so many documents hold each term."""
    terms = sorted(holders)
    arrays = {
        "document_frequencies": np.array([holders[term] for term in terms], np.int32),
        "document_count": np.array([documents]),
    }
    return Model(FREQUENCIES, settings={"document_terms": terms}, arrays=arrays)


@lru_cache(8)
def _table(model: Model) -> tuple[dict[str, int], int]:
    names = model.strings("document_terms")
    counts = model.array("document_frequencies", len(names))
    documents = int(model.array("document_count", 1)[0])
    if counts.min(initial=0) < 0 or counts.max(initial=0) > documents:
        raise model.damaged("document_frequencies")
    return dict(zip(names, counts.tolist(), strict=True)), documents
