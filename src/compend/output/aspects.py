"""The rows of the table of aspects: the most discussed, and whatever is serious."""

from typing import NamedTuple

from compend.summary import Aspect, Sentence, Summary, Theme

# As many as are taken in at a glance. JSON holds them all.
ASPECTS_SHOWN = 10


class Row(NamedTuple):
    aspect: Aspect
    is_serious: bool


def is_serious(sentence: Sentence) -> bool:
    return "serious" in sentence.labels


def rows_of(summary: Summary) -> list[Row]:
    # One report of a fire does not make every complaint about the battery serious.
    serious = dict.fromkeys(
        theme.aspect for theme in summary.themes if all(map(is_serious, theme.sentences))
    )
    aspects = {aspect.name: aspect for aspect in summary.aspects[:ASPECTS_SHOWN]}
    aspects |= {
        name: _aspect(name, summary.themes) for name in serious if name and name not in aspects
    }
    return [Row(aspect, name in serious) for name, aspect in aspects.items()]


def _aspect(name: str, themes: tuple[Theme, ...]) -> Aspect:
    """A rare theme may be past the last of the summary's own aspects."""
    sides = {theme.polarity: theme for theme in themes if theme.aspect == name}
    counts = {side: theme.count for side, theme in sides.items()}
    typical = {side: theme.sentences[0] for side, theme in sides.items()}
    return Aspect(name, counts.get(1, 0), counts.get(-1, 0), typical.get(1), typical.get(-1))
