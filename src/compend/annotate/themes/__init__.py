"""The points that reviews make, in whatever words, and which sentences make each.

`context.py` gives each clause its polarity, `things.py` finds what it judges, and `points.py` puts
those together with its facets. `grouping.py` makes themes of the points, by the vectors of
`likeness.py` where need be. `names.py` names them, and `table.py` is the result.
"""

from collections import Counter

import numpy as np

from compend.annotate.themes.context import chances_in_context
from compend.annotate.themes.grouping import BY_ENCODER, BY_WORDS, UNGROUPED, centres_of, grouped
from compend.annotate.themes.likeness import term_weights, vectors_of
from compend.annotate.themes.names import Names, key_name, subject_names
from compend.annotate.themes.points import Points
from compend.annotate.themes.table import Entries, Themes, reviews_in
from compend.annotate.themes.things import Things
from compend.annotate.views import Views, numbered
from compend.text.analysis import Analysis
from compend.text.encoders import Encoder
from compend.text.opinions.facets import NO_FACET
from compend.text.opinions.reading import FAULT, PRAISE, Clauses

__all__ = ["Themes", "themes_in"]

_SURE_POLARITY = 0.6  # a chance
_SURE_FACET, _WITH_NO_FACET = 1.0, 2.0  # log odds


def themes_in(analysis: Analysis, views: Views, encoder: Encoder | None) -> Themes:
    # Not `kept_on_analysis`, since an encoder need not be hashable.
    if (key := (Themes, views, id(encoder))) not in analysis.kept:
        analysis.kept[key] = _found(analysis, views, encoder)
    return analysis.kept[key]


def _found(analysis: Analysis, views: Views, encoder: Encoder | None) -> Themes:
    clauses = Clauses.of(analysis.texts, views.lexicon)
    chances = chances_in_context(analysis, clauses, views.review)
    things = Things(clauses, views, chances, analysis.documents[0].group or "")
    weights = term_weights(clauses, things.is_product)
    points = Points(clauses, things, chances, weights).found()

    clause, polarity, facet = np.array([each[:3] for each in points], np.int32).reshape(-1, 3).T
    chance = chances[clause, polarity + 1]
    is_of_facet = (facet < NO_FACET) & np.array([not each.written for each in points], np.bool_)
    odds = np.where(is_of_facet, clauses.facets[clause, facet % NO_FACET], _WITH_NO_FACET)
    vectors = vectors_of(clauses, clause, weights, encoder)
    groups, keys = grouped(points, vectors, odds > _SURE_FACET, BY_ENCODER if encoder else BY_WORDS)

    # Groups that have come to one name are one theme, and the most shared come first.
    subjects = subject_names(points, analysis.lang)
    names = [key_name(key, subjects, clauses) for key in keys]
    labels = ([(name or n, keys[n].polarity)] for n, name in enumerate(names))
    (kept,) = (groups != UNGROUPED).nonzero()
    merged, sentence = numbered(labels)[1][groups[kept]], clauses.sentence[clause[kept]]
    _, firsts, merged = np.unique(merged, return_index=True, return_inverse=True)
    order = np.argsort(-reviews_in(merged, views.review[sentence]), kind="stable")
    theme, leaders = order.argsort()[merged], groups[kept[firsts[order]]].tolist()

    centres = centres_of(theme, vectors[kept], len(order))
    likeness = np.einsum("ij,ij->i", vectors[kept], centres[theme])
    # "Even better when it crashes!" is a complaint, but no plain one.
    is_ironic = clauses.lexicon_counts[clause, np.where(polarity < 0, PRAISE, FAULT)] > 0
    typicality = likeness + (chance + 0.15 * odds.clip(-2, 4) - 0.5 * is_ironic)[kept]
    is_sure = ((chance > _SURE_POLARITY) & (odds > _SURE_FACET))[kept]
    entries = Entries(theme, sentence, clause[kept], typicality, is_sure).once_each()
    aspects = [subjects.get(keys[each].topic or keys[each].facet, "") for each in leaders]
    about = Counter(zip(theme.tolist(), (points[each].topic for each in kept), strict=True))
    sizes = np.bincount(theme)
    for (number, topic), count in about.items():
        if topic and not aspects[number] and 2 * count >= sizes[number]:
            aspects[number] = subjects[topic]
    given = [names[each] for each in leaders]
    # Beside other points on the lid, "lid" would seem to count them all.
    sides = Counter(
        (aspect, keys[each].polarity) for aspect, each in zip(aspects, leaders, strict=True)
    )
    for number, each in enumerate(leaders):
        if (
            given[number]
            and given[number] == aspects[number]
            and sides[aspects[number], keys[each].polarity] > 1
        ):
            given[number] = views.lexicon.rules.in_general.format(given[number])
    named = Names(given, aspects, clauses, weights)
    return Themes(analysis, views.review, clauses, [keys[each] for each in leaders], named, entries)
