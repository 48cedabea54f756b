"""What a sentence costs a reader who has not seen its context. Overlap alone is blind to it."""

import numpy as np

from compend._native import bare_surnames
from compend.arrays import Bools, Floats, Matrix
from compend.text.analysis import Analysis
from compend.text.languages import language

# The effort of reading a sentence alone:
_FULL_STATEMENT = 11  # words; shorter sentences tend to lean on their paragraph
_SHORTNESS = 0.7
_UNINTRODUCED = 0.4
_NO_SUBJECT = 0.3
_FULL_JAPANESE_STATEMENT = 16
_WORDINESS = 0.5


def effort(analysis: Analysis, word_chances: Matrix) -> Floats:
    """In words."""
    terms, rules = analysis.terms, language(analysis.lang)
    sizes = terms.sizes
    if rules.subject_marks:
        shortness = np.maximum(0, _FULL_JAPANESE_STATEMENT - sizes)
        return _NO_SUBJECT * shortness * _lacks_subject(analysis) + _WORDINESS * _padding(analysis)
    # Only what is short for this text, so that a list of terse notes still fills its budget.
    usual = min(_FULL_STATEMENT, len(terms.ids) / len(sizes) * 2 / 3)
    cost = _SHORTNESS * np.maximum(0.0, usual - sizes)
    if rules.capitals_mark_names:
        # "Okafor said" puzzles unless the summary is likely to hold "Mayor Ada Okafor" too.
        doubt = bare_surnames(terms.ids, terms.kinds, terms.offsets, 1 - word_chances)
        cost += _UNINTRODUCED * sizes * doubt
    return cost


def _lacks_subject(analysis: Analysis) -> Bools:
    """Japanese leaves out a subject that the sentence before supplies."""
    terms = analysis.terms
    is_mark = np.zeros(len(terms.vocabulary), np.bool_)
    is_mark[terms.look_up(language(analysis.lang).subject_marks)] = True
    lacks = ~analysis.opens_document
    lacks[terms.sentence[is_mark[terms.ids]]] = False
    return lacks


def _padding(analysis: Analysis) -> Floats:
    """How many more words a sentence has than is usual for its length: particles and endings."""
    sizes, lengths = analysis.terms.sizes, np.fromiter(map(len, analysis.texts), np.float64)
    return sizes - lengths * (sizes.sum() / lengths.sum())
