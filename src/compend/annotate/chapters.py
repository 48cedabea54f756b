"""The top-level sections of documents, which are called chapters here."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from compend.arrays import Bools
from compend.text.analysis import Analysis, kept_on_analysis

# A heading with this share of the text under it divides nothing, so those below it do instead.
_NEARLY_ALL = 0.9
# Nor do "Part I" and "Part II" of a long text: two volumes, beside any slight ones.
_SLIGHT, _VOLUME = 0.05, 3000  # of the content, and in words


class Chapter(NamedTuple):
    """Sentences `start` to `end`, from its heading on."""

    heading: str | None
    start: int
    end: int


class _Run(NamedTuple):
    """A heading or a stack of them, and the sentences before the next, of whatever level."""

    headings: tuple[str, ...]
    start: int
    end: int
    content: int  # the words in it that are fit to quote


def is_content(analysis: Analysis) -> Bools:
    return analysis.is_whole & ~analysis.is_apparatus


@kept_on_analysis
def chapters_in(analysis: Analysis) -> list[Chapter]:
    """In order. Every sentence is in one, and none spans two documents."""
    words = np.append(0, (analysis.terms.sizes * is_content(analysis)).cumsum()).tolist()
    opens_run = analysis.is_heading.copy()
    opens_run[1:] &= ~analysis.is_heading[:-1]
    chapters: list[Chapter] = []
    for first, last in analysis.document_bounds():
        later = (first + 1 + opens_run[first + 1 : last].nonzero()[0]).tolist()
        runs = [
            _Run(analysis.cite(end - 1).section, start, end, words[end] - words[start])
            for start, end in pairwise([first, *later, last])
        ]
        for heading, group in groupby(_divided(runs, 0), lambda chapter: chapter.heading):
            alike = list(group)
            chapters.append(Chapter(heading, alike[0].start, alike[-1].end))
    return chapters


def _divided(
    runs: list[_Run], depth: int, above: str | None = None, *, in_volume: bool = False
) -> Iterator[Chapter]:
    """Divide at the headings of one depth. What comes before the first is under `above`.

    So is what stands under a title: a heading that has all the content below it.
    """
    by_heading = groupby(runs, lambda run: run.headings[depth : depth + 1])
    groups = [(heading, list(group)) for heading, group in by_heading]
    total = sum(run.content for run in runs)
    headed = sum(run.content for run in runs if run.headings[depth:])
    count = sum(sum(run.content for run in group) > _SLIGHT * total for _, group in groups)
    for heading, group in groups:
        content, name = sum(run.content for run in group), heading[0] if heading else above
        has_parts = any(run.content and run.headings[depth + 1 :] for run in group)
        is_volume = not in_volume and count == 2 and content > _VOLUME
        if heading and has_parts and (is_volume or content > _NEARLY_ALL * headed):
            name = above if content == total else name
            yield from _divided(group, depth + 1, name, in_volume=in_volume or is_volume)
        else:
            is_title = content == total > 0
            yield Chapter(above if is_title else name, group[0].start, group[-1].end)
