"""Between the parser's rules and the model: the rules are trusted, unless the model is sure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from compend.arrays import Floats, Indices
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.reading import Clauses
from compend.text.opinions.stated import Opinion
from compend.text.terms import words_of

_OVERRULES = 0.8  # the chance at which a clause is taken to mean the opposite of its opinion words


def polarity_of(chances: Floats, least: float) -> Indices:
    return (chances[:, 2] > least).astype(np.int32) - (chances[:, 0] > least)


def checked(
    stated: Sequence[Sequence[Opinion]], clauses: Clauses, chances: Floats
) -> dict[int, list[Opinion]]:
    """Each sentence's opinions by clause, turned round where it plainly means the opposite."""
    held = defaultdict(list)
    for sentence, opinions in enumerate(stated):
        for each in opinions:
            held[clauses.at(sentence, each.expression_start)].append(each)
    # The rules follow a negation through the parse, where the model only sees what is near it.
    surely = polarity_of(chances, _OVERRULES) * ~clauses.has_denial
    for clause, opinions in held.items():
        polarity, text = int(surely[clause]), clauses.texts[clause]
        is_opposed = polarity and all(
            each.polarity == _as_listed(each, clauses.lexicon) == -polarity for each in opinions
        )
        if is_opposed and not clauses.lexicon.has_own_word(text):
            opinions[:] = [replace(each, polarity=polarity) for each in opinions]
    return dict(held)


def _as_listed(opinion: Opinion, lexicon: Lexicon) -> int:
    """The polarity of its words alone. If it has another, the rules have seen a reason."""
    words = words_of(opinion.expression, lexicon.lang)
    return next(filter(None, (lexicon.polar_terms.get(word.term) for word in words)), 0)
