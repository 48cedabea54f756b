"""Ways of saying a thing twice that the themes do not catch."""

import re
from collections.abc import Hashable

import numpy as np

from compend.annotate.themes import Themes
from compend.annotate.views import View, Views, numbered
from compend.arrays import Ints
from compend.text.analysis import Analysis
from compend.text.opinions import WHOLE

_MAIN_VIEWS = 20  # a sentence on one of their aspects is presumed to share them


def capped_concepts(analysis: Analysis, views: Views, themes: Themes) -> tuple[Ints, Ints, Ints]:
    """Offsets, concepts and caps of 1.

    A summary gives one verdict on the whole. It praises one thing once, so "The hotel is clean"
    does not follow "The hotel is quiet", though each fault of a thing is news. And a sentence about
    a main aspect whose opinion was missed ("The staff were suberb") is presumed to praise it, if
    most reviewers do.
    """
    usual = _usual_praise(views)
    subjects = re.compile(views.lexicon.rules.as_subject.format("|".join(map(re.escape, usual))))
    is_verdict = themes.is_in(themes.is_verdict).tolist()

    def said_in(index: int) -> list[Hashable]:
        held = views.opinions[index]
        praise = [each for each in held if each.polarity > 0]
        said: list[Hashable] = [("noun", each.aspect.lower()) for each in praise]
        said += [each.topic for each in praise] + [WHOLE] * is_verdict[index]
        if usual and views.is_parsed[index]:
            matches = subjects.finditer(analysis.texts[index].lower())
            named = [usual[match[match.lastindex or 0]] for match in matches]
            said += [topic for topic in named if all(each.topic != topic for each in held)]
        return said

    offsets, ids, concepts = numbered(map(said_in, range(len(analysis))))
    return offsets, ids, np.ones(len(concepts), np.int32)


def _usual_praise(views: Views) -> dict[str, str]:
    """For each name of a main aspect that most reviews praise, its topic."""
    by_topic: dict[str, View] = {}
    for number in np.argsort(-views.agree, kind="stable")[:_MAIN_VIEWS]:
        if (view := views.all[number]).topic and views.agree[number] > 1:
            by_topic.setdefault(view.topic, view)
    return {
        each.aspect.lower(): each.topic
        for held in views.opinions
        for each in held
        if not each.implied and by_topic.get(each.topic) == View(each.topic, 1)
    }
