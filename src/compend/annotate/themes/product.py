"""The words for what is reviewed. To praise it is a verdict, and to name it tells nothing."""

from collections.abc import Callable

import numpy as np

from compend.annotate.views import Views
from compend.arrays import Bools, Floats
from compend.text import forms
from compend.text.opinions import WHOLE
from compend.text.opinions.facets import BY_TOPIC
from compend.text.terms import Terms

_POINTED_AT = 0.15  # of a noun's uses, as in "this kettle"
_OFTEN = 0.1  # uses for each review
_RUNNER_UP = 0.5  # of the likeliest word's count, for a second name


def product_terms(terms: Terms, views: Views, group: str, ids: Callable[[str], list[int]]) -> Bools:
    """For each term. `group` is what the reviews are filed under, and `ids` finds a phrase's."""
    lexicon, size, reviews = views.lexicon, len(terms.numbers), views.review[-1] + 1
    heads = (
        ids(each.aspect)[-1:]
        for held in views.opinions
        for each in held
        if each.topic not in BY_TOPIC
    )
    is_judged = np.bincount([term for head in heads for term in head], minlength=size) > 0
    uses = np.bincount(terms.ids, minlength=size)

    is_pointed = np.roll(np.isin(terms.ids, terms.look_up(lexicon.rules.this)), 1)
    qualifies = is_pointed & np.roll(is_judged[terms.ids] & ~terms.after_mark, -1)
    is_pointed ^= qualifies | np.roll(qualifies, 1)  # "this steel kettle"
    pointed = np.bincount(terms.ids, is_pointed & ~terms.after_mark, size)
    nouns = is_judged & (pointed >= np.maximum(max(2, _OFTEN * reviews / 3), _POINTED_AT * uses))

    capitals = np.bincount(terms.ids, (terms.kinds & forms.NAME > 0) & ~terms.after_mark, size)
    names = is_judged & (2 * capitals > uses) & (uses >= max(4, _OFTEN * reviews))

    found = _foremost(pointed * nouns) | _foremost(1.0 * uses * names)
    usual = terms.look_up(lexicon.rules.products)
    found[usual] |= uses[usual] >= 2 * _OFTEN * reviews
    listed = (ids(name) for name, topic in lexicon.topics.items() if topic == WHOLE)
    found[[each[0] for each in listed if len(each) == 1] + ids(group)[-1:]] = True
    return found


def _foremost(counts: Floats) -> Bools:
    """Reviews also name rivals, shops and streets, but less often."""
    return counts > _RUNNER_UP * counts.max(initial=0)
