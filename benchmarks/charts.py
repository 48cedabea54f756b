"""Charts for the docs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.pyplot as plt

_IMAGES = Path(__file__).parents[1] / "docs" / "images"


@contextmanager
def chart(name: str, x_label: str, y_label: str) -> Iterator[plt.Axes]:
    """Axes to draw on, which are then saved among the docs' images."""
    style = {"svg.hashsalt": name, "svg.fonttype": "none", "font.family": "sans-serif"}
    with plt.rc_context(style):
        figure, axes = plt.subplots(figsize=(6.6, 3.6), layout="constrained")
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.spines[["top", "right"]].set_visible(False)
        yield axes
        figure.savefig(_IMAGES / f"{name}.svg", metadata={"Date": None, "Creator": None})
    plt.close(figure)
