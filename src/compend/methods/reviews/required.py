"""The themes that a summary of reviews must hold, as far as its budget goes."""

from collections import defaultdict

import numpy as np

from compend.annotate.themes import Themes
from compend.annotate.themes.table import TYPICAL
from compend.arrays import Bools, Indices
from compend.budget import Budget

_LEADS = 1 / 3  # of the remarks on an aspect


def required_themes(themes: Themes, is_pertinent: Bools, budget: Budget) -> Indices:
    """Serious reports, then the common complaints, leaving room for the most shared praise."""
    # A low opinion of the whole names no fault.
    is_named = is_pertinent & ~themes.is_verdict & ~themes.is_serious
    # Where reviews make very many points, not even the commonest is in a tenth of them.
    enough = min(themes.reviews / 10, themes.sure_count.max(where=is_named, initial=0) / 2)
    is_common = is_named & (_support(themes) >= max(2, enough))
    (reports,) = (is_pertinent & themes.is_serious).nonzero()
    complaints, praise = (
        np.flatnonzero(is_common & (themes.polarity == s)).tolist() for s in (-1, 1)
    )

    def cost(theme: int) -> float:
        costs = budget.costs[themes.holders_of(theme)[:TYPICAL]]
        return float(np.quantile(costs, 0.25, method="lower"))

    # The first report has its place in any case. The rest must leave half to what many say.
    spent = np.cumsum([cost(theme) for theme in reports.tolist()])
    chosen = reports[: max(1, np.count_nonzero(spent <= budget.capacity / 2))].tolist()
    room = budget.capacity - sum(map(cost, chosen))
    if not complaints or not (chosen or 2 * cost(complaints[0]) <= room):
        return np.array(chosen, np.int64)
    for theme in (complaints[0], *praise[:1], *complaints[1:]):
        if (room := room - cost(theme)) < 0:
            break
        chosen.append(theme)
    return np.array(chosen, np.int64)


def _support(themes: Themes) -> Indices:
    """The reviews that surely make each point. One that leads its aspect has all the aspect's."""
    support = np.maximum(themes.sure_count, themes.count.clip(max=2))  # two bear each other out
    sides = defaultdict(list)
    for number, side in enumerate(zip(themes.names.aspects, themes.polarity.tolist(), strict=True)):
        sides[side].append(number)
    for (aspect, _), numbers in sides.items():
        if aspect and len(numbers) > 1 and support[numbers[0]] >= _LEADS * support[numbers].sum():
            support[numbers[0]] = themes.reviews_of(numbers, surely=True)
    return support
