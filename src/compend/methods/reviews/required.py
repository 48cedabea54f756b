"""The themes that a summary of reviews must hold, as far as its budget goes."""

import numpy as np

from compend.annotate.themes import Themes
from compend.annotate.themes.table import TYPICAL
from compend.arrays import Bools, Indices
from compend.budget import Budget


def required_themes(themes: Themes, is_pertinent: Bools, budget: Budget) -> Indices:
    """Serious reports, then the common complaints, leaving room for the most shared praise."""
    # A low opinion of the whole names no fault.
    is_named = is_pertinent & ~themes.is_verdict & ~themes.is_serious
    # Where reviews make very many points, not even the commonest is in a tenth of them.
    enough = min(themes.reviews / 10, themes.sure_count.max(where=is_named, initial=0) / 2)
    is_common = is_named & (themes.sure_count >= max(2, enough))
    (reports,) = (is_pertinent & themes.is_serious).nonzero()
    complaints, praise = ((is_common & (themes.polarity == sign)).nonzero()[0] for sign in (-1, 1))

    def cost(theme: int) -> float:
        costs = budget.costs[themes.holders_of(theme)[:TYPICAL]]
        return float(np.quantile(costs, 0.25, method="lower"))

    # The first report has its place in any case. The rest must leave half to what many say.
    spent = np.cumsum([cost(theme) for theme in reports])
    chosen = reports[: max(1, np.count_nonzero(spent <= budget.capacity / 2))].tolist()
    room = budget.capacity - sum(map(cost, chosen))
    if not len(complaints) or not (chosen or 2 * cost(complaints[0]) <= room):
        return np.array(chosen, np.int64)
    for theme in (complaints[0], *praise[:1], *complaints[1:]):
        if (room := room - cost(theme)) < 0:
            break
        chosen.append(theme)
    return np.array(chosen, np.int64)
