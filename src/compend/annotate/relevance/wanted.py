"""Which sentences hold the kind of thing that a question asks for, such as a date or a name."""

import re
from collections.abc import Sequence

import numpy as np

from compend.arrays import Bools, Floats
from compend.text import forms
from compend.text.languages import language
from compend.text.languages.rules import Wanted
from compend.text.terms import Terms


def giving(wanted: Wanted | None, small: Sequence[str], has_name: Bools, lang: str) -> Floats:
    """1 or -1 for each sentence, or 0 if it is not known what is wanted. `small` are folded."""
    patterns = language(lang).asking.gives
    if wanted in (Wanted.PERSON, Wanted.PLACE):
        return 2.0 * has_name - 1
    if wanted is None or wanted not in patterns:
        return np.zeros(len(has_name))
    found = map(re.compile(patterns[wanted]).search, small)
    return np.array([1.0 if each else -1.0 for each in found])


def are_names(terms: Terms) -> Bools:
    """For each token."""
    is_name = terms.kinds & forms.NAME > 0
    if not language(terms.lang).has_tagger:  # any word may have a capital at a sentence's start
        is_name[terms.offsets[:-1][terms.sizes > 0]] = False
    return is_name
