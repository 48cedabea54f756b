"""The comparison that `compend evaluate` makes, drawn as a page."""

import math
from collections.abc import Mapping
from typing import Any

from compend.output.templating import TEMPLATES

_MOST_STEPS = 6
_NARROWEST_SPAN = 0.5  # ROUGE points; one record's interval has no width at all


class Axis:
    """Round numbers that enclose some intervals."""

    def __init__(self, low: float, high: float) -> None:
        span = max(high - low, _NARROWEST_SPAN)
        magnitude = 10 ** math.floor(math.log10(span / _MOST_STEPS))
        step = next(n * magnitude for n in (1, 2, 5, 10) if span / (n * magnitude) <= _MOST_STEPS)
        first = min(math.floor(low / step), round(100 / step) - 1)
        last = max(math.ceil(high / step), first + 1)
        self.ticks = [round(n * step, 6) for n in range(first, last + 1)]

    def at(self, value: float) -> str:
        """How far along the axis a value lies, as SVG writes it."""
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"


def write(comparison: Mapping[str, Any], significant: float) -> str:
    """`comparison` is as `compend evaluate --json` writes it."""
    systems = comparison["estimates"].values()
    axes = {
        measure: Axis(
            min(system[measure]["low"] for system in systems),
            max(system[measure]["high"] for system in systems),
        )
        for measure in comparison["differences"]
    }
    template = TEMPLATES.get_template("comparison.html")
    return template.render(comparison, axes=axes, significant=significant, lang="en")
