"""The points that reviews make, in whatever words, and which sentences make each.

`context.py` gives each clause its polarity, `things.py` finds what it judges, and `points.py` puts
those together with its facets. `grouping.py` makes themes of the points, by the vectors of
`likeness.py` where need be. `names.py` names them, and `table.py` is the result.
"""

from collections.abc import Sequence

import numpy as np

from compend.annotate.themes.context import chances_in_context
from compend.annotate.themes.grouping import (
    BY_ENCODER,
    BY_WORDS,
    UNGROUPED,
    Key,
    centres_of,
    grouped,
)
from compend.annotate.themes.likeness import term_weights, vectors_of
from compend.annotate.themes.names import Names, aspect_names, key_name, subject_names, theme_names
from compend.annotate.themes.point import Point
from compend.annotate.themes.points import Points
from compend.annotate.themes.table import Entries, Themes
from compend.annotate.themes.things import Things
from compend.annotate.views import Views, reviews_in
from compend.arrays import Bools, Floats, Indices
from compend.options import Encoder
from compend.text.analysis import Analysis
from compend.text.opinions.facets import LIKELY, NO_FACET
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

    clause = np.array([each.clause for each in points], np.int32)
    vectors = vectors_of(clauses, clause, weights, encoder)
    plainness, is_sure, has_sure_facet = _certainty(points, clauses, chances)
    groups, keys = grouped(points, vectors, has_sure_facet, BY_ENCODER if encoder else BY_WORDS)

    subjects = subject_names(points, analysis.lang)
    (kept,) = (groups != UNGROUPED).nonzero()
    sentence, vectors = clauses.sentence[clause[kept]], vectors[kept]
    names = [key_name(key, subjects, views.lexicon) for key in keys]
    theme, keys = _by_name(groups[kept], keys, names, views.review[sentence])

    likeness = np.einsum("ij,ij->i", vectors, centres_of(theme, vectors, len(keys))[theme])
    entries = Entries(theme, sentence, clause[kept], likeness + plainness[kept], is_sure[kept])
    aspects = aspect_names(keys, theme, [points[each] for each in kept], subjects)
    named = Names(theme_names(keys, aspects, subjects, views.lexicon), aspects, clauses, weights)
    return Themes(analysis, views.review, clauses, keys, named, entries.once_each())


def _certainty(
    points: Sequence[Point], clauses: Clauses, chances: Floats
) -> tuple[Floats, Bools, Bools]:
    """How plainly each point is made, whether surely, and whether its facet at least is sure."""
    clause, polarity, facet = np.array([each[:3] for each in points], np.int32).reshape(-1, 3).T
    chance, own = chances[clause, polarity + 1], clauses.facets[clause, facet % NO_FACET]
    is_of_facet = (facet < NO_FACET) & np.array([not each.written for each in points], np.bool_)
    odds = np.where(is_of_facet, own, _WITH_NO_FACET)
    # "Even better when it crashes!" is a complaint, and "slow to open" has a little of a crash.
    is_ironic = clauses.lexicon_counts[clause, np.where(polarity < 0, PRAISE, FAULT)] > 0
    has_rival = (clauses.facets > LIKELY).sum(axis=1)[clause] > (facet < NO_FACET)
    plainness = chance + 0.15 * odds.clip(-2, 4) - 0.5 * is_ironic - 0.3 * has_rival
    return plainness, (chance > _SURE_POLARITY) & (odds > _SURE_FACET), odds > _SURE_FACET


def _by_name(
    groups: Indices, keys: Sequence[Key], names: Sequence[str], reviews: Indices
) -> tuple[Indices, list[Key]]:
    """Each point's theme, and each theme's key. Groups of one name are one; largest first."""
    # A thing that bears a facet's name, such as "overall", goes with the facet.
    present = sorted(np.unique(groups).tolist(), key=lambda group: bool(keys[group].topic))
    leaders: dict[object, int] = {}
    into = np.zeros(len(keys), np.int64)
    for group in present:
        into[group] = leaders.setdefault((names[group] or group, keys[group].polarity), group)
    found, theme = np.unique(into[groups], return_inverse=True)
    order = np.argsort(-reviews_in(theme, reviews), kind="stable")
    return order.argsort()[theme], [keys[group] for group in found[order].tolist()]
