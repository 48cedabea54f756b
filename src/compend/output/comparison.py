"""The comparison that `compend evaluate` makes, as a page, and the words that its report shares.

A `comparison` here is as `compend evaluate --json` writes it.
"""

import math
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from compend.output.inert import label
from compend.output.templating import TEMPLATES

_MOST_NAMES = 3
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


def title(comparison: Mapping[str, Any], corpora: Sequence[str]) -> str:
    """What was scored. Folders are left out, since a page gets passed on."""
    names = [
        "standard input" if path == "-" else label(PurePath(path).name or path) for path in corpora
    ]
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    records = "1 record" if comparison["records"] == 1 else f"{comparison['records']:,} records"
    return f"ROUGE on {records} of {', '.join(names[:_MOST_NAMES])}{more}"


def omissions(comparison: Mapping[str, Any]) -> list[str]:
    """The records that were left out, and those that scored 0 for want of an answer."""
    said = [
        f"{label(name)} found no answer to the query in {count:,}, which scored 0."
        for name, count in comparison["unmatched"].items()
        if count
    ]
    if count := comparison["unreferenced"]:
        said.insert(0, f"{count:,} more had no reference, and went unscored.")
    return said


def write(comparison: Mapping[str, Any], corpora: Sequence[str], significant: float) -> str:
    systems = comparison["estimates"].values()
    axes = {
        measure: Axis(
            min(system[measure]["low"] for system in systems),
            max(system[measure]["high"] for system in systems),
        )
        for measure in comparison["differences"]
    }
    template = TEMPLATES.get_template("comparison.html")
    return template.render(
        comparison,
        heading=title(comparison, corpora),
        omissions=omissions(comparison),
        axes=axes,
        significant=significant,
        lang="en",
    )
