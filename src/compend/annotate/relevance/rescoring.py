"""A second opinion on the likeliest sentences, from the user's own encoder."""

import numpy as np

from compend.arrays import Floats
from compend.options import Encoder
from compend.text.analysis import Analysis
from compend.text.encoders import unit_vectors

_SHORTLIST = 24  # sentences, which bounds the cost
_LONGEST = 600  # characters of each
# These were chosen on development sets, with all-MiniLM-L6-v2.
_OWN, _TRUST, _IF_SURE = 0.8, 3.5, 5.0
_STANDS_OUT = 0.25


def rescored(
    logits: Floats, analysis: Analysis, query: str, encoder: Encoder
) -> tuple[Floats, bool]:
    """New logits, and whether the encoder finds one sentence much closer than the rest."""
    ranked = np.lexsort((-logits, analysis.is_heading))[:_SHORTLIST].tolist()
    texts = [_in_context(analysis, index) for index in ranked]
    vectors = unit_vectors(encoder, [query, *texts]).astype(np.float64)
    cosines = np.einsum("sd,d->s", vectors[1:], vectors[0])
    # Some encoders put unrelated texts near 0 and others near 0.8, so only the rest is measured.
    usual = np.quantile(cosines, 0.4, method="lower")
    leads = ((cosines - usual) / max(1 - usual, 0.05)).clip(-1)
    logits = _OWN * logits
    logits[ranked] += _TRUST * leads + _IF_SURE * leads.clip(0) ** 3
    return logits, bool(leads.max() >= _STANDS_OUT)


def _in_context(analysis: Analysis, index: int) -> str:
    text = analysis.texts[index][:_LONGEST]
    above = analysis.sections.of(index)
    title = above[-1] if above else analysis.documents[analysis.document[index]].title
    return f"{title[:_LONGEST]}: {text}" if title else text
