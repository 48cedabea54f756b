"""Ways of saying an opinion twice that the views do not catch."""

import re
from collections.abc import Hashable

import numpy as np

from compend.annotate.views import View, Views
from compend.arrays import Ints
from compend.text.analysis import Analysis
from compend.text.opinions import WHOLE
from compend.text.parsers import review_rules

_MAIN_VIEWS = 20


def capped_concepts(analysis: Analysis, views: Views) -> tuple[Ints, Ints, Ints]:
    """Offsets, concepts and caps of 1.

    A summary gives one verdict on the whole. It judges one noun one way once, so "The hotel is
    clean" does not follow "The hotel is quiet". And a sentence about a main aspect whose opinion
    was missed ("The staff were suberb") is presumed to say what most reviewers do.
    """
    usual = _usual_views(views)
    as_subject = review_rules(analysis.lang).as_subject
    subjects = re.compile(as_subject.format("|".join(map(re.escape, usual))))
    numbers: dict[Hashable, int] = {}
    ids: list[int] = []
    offsets = [0]
    for text, held in zip(analysis.texts, views.opinions, strict=True):
        said: list[Hashable] = [("noun", each.aspect.lower(), each.polarity) for each in held]
        said += [View(each.topic, each.polarity) if each.topic else WHOLE for each in held]
        topics = {each.topic for each in held}
        for match in subjects.finditer(text.lower()) if usual else ():
            if (view := usual[match[match.lastindex or 0]]).topic not in topics:
                said.append(view)
        ids += [numbers.setdefault(each, len(numbers)) for each in dict.fromkeys(said)]
        offsets.append(len(ids))
    return np.array(offsets, np.int32), np.array(ids, np.int32), np.ones(len(numbers), np.int32)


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
