"""The rows of the table of aspects: the most discussed, and whatever is serious."""

from typing import NamedTuple

from compend.summary import Aspect, Sentence, Summary

# As many as are taken in at a glance. JSON holds them all.
ASPECTS_SHOWN = 10


class Row(NamedTuple):
    aspect: Aspect
    is_serious: bool


def is_serious(sentence: Sentence) -> bool:
    return "serious" in sentence.labels


def rows_of(summary: Summary) -> list[Row]:
    serious = {theme.name: theme for theme in summary.themes if theme.serious}
    aspects = {aspect.name: aspect for aspect in summary.aspects[:ASPECTS_SHOWN]}
    for name, theme in serious.items():  # a rare one may be past the last of the summary's aspects
        aspects.setdefault(name, Aspect(name, 0, theme.count, None, theme.sentences[0]))
    return [Row(aspect, name in serious) for name, aspect in aspects.items()]
