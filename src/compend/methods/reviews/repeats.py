"""Ways of saying an opinion twice that the views do not catch."""

import re
from collections.abc import Hashable, Sequence

import numpy as np

from compend.annotate.views import View, Views, numbered
from compend.arrays import Ints
from compend.text.analysis import Analysis
from compend.text.opinions import WHOLE, Opinion
from compend.text.parsers import review_rules

_MAIN_VIEWS = 20  # a sentence on one of their aspects is presumed to share them


def capped_concepts(analysis: Analysis, views: Views) -> tuple[Ints, Ints, Ints]:
    """Offsets, concepts and caps of 1, for ways to repeat an opinion that views do not catch.

    A summary gives one verdict on the whole. It judges one noun one way once, so "The hotel is
    clean" does not follow "The hotel is quiet". And a sentence about a main aspect whose opinion
    was missed ("The staff were suberb") is presumed to say what most reviewers do.
    """
    usual = _usual_views(views)
    as_subject = review_rules(analysis.lang).as_subject
    subjects = re.compile(as_subject.format("|".join(map(re.escape, usual))))

    def said_in(text: str, held: Sequence[Opinion]) -> list[Hashable]:
        said: list[Hashable] = [("noun", each.aspect.lower(), each.polarity) for each in held]
        said += [View(each.topic, each.polarity) if each.topic else WHOLE for each in held]
        topics = {each.topic for each in held}
        for match in subjects.finditer(text.lower()) if usual else ():
            if (view := usual[match[match.lastindex or 0]]).topic not in topics:
                said.append(view)
        return said

    offsets, ids, concepts = numbered(map(said_in, analysis.texts, views.opinions))
    return offsets, ids, np.ones(len(concepts), np.int32)


def _usual_views(views: Views) -> dict[str, View]:
    """For each name of a main aspect, the view of it that most reviews hold."""
    by_topic: dict[str, View] = {}
    for number in np.argsort(-views.agree, kind="stable")[:_MAIN_VIEWS]:
        if views.is_named[number] and views.agree[number] > 1:
            by_topic.setdefault(views.all[number].topic, views.all[number])
    return {
        each.aspect.lower(): by_topic[each.topic]
        for held in views.opinions
        for each in held
        if each.topic in by_topic and not each.implied
    }
