"""What a summary of reviews tells besides its text: who agrees, and a table of aspects."""

from collections import Counter
from dataclasses import replace

import numpy as np

from compend.annotate.flaws import flaws_of
from compend.methods.reviews.tally import Tally, View, tally_of
from compend.methods.task import Task
from compend.summary import Aspect, Sentence, Summary
from compend.text.analysis import NO_TURN, Analysis
from compend.text.languages.en.opinions.aspects import ASPECT_VERBS

_ROWS = 20
_BEST_LENGTH = 10  # words in a quotation


def annotate(task: Task, summary: Summary) -> Summary:
    analysis, tally = task.analysis, tally_of(task)
    sentences = [
        replace(sentence, agree=_agreement(analysis, tally, _index_of(analysis, sentence)))
        for sentence in summary.sentences
    ]
    return replace(summary, sentences=tuple(sentences), aspects=_table(analysis, tally))


def _index_of(analysis: Analysis, sentence: Sentence) -> int:
    turn = NO_TURN if sentence.turn is None else sentence.turn
    return next(
        int(index)
        for index in np.flatnonzero(analysis.turn == turn)
        if analysis.spans[index].start == sentence.start
        and str(analysis.documents[analysis.document[index]].id) == sentence.document
    )


def _agreement(analysis: Analysis, tally: Tally, index: int) -> int:
    """How many reviews hold the sentence's most shared opinion, or else the sentence itself."""
    views = tally.held_by(index)
    if not len(views):
        return len(np.unique(tally.review[analysis.first_copy == analysis.first_copy[index]]))
    named = views[tally.is_named[views]]
    return int(tally.agree[named if len(named) else views].max())


def _table(analysis: Analysis, tally: Tally) -> tuple[Aspect, ...]:
    mentions = np.bincount(tally.topic, tally.agree * tally.is_named * np.abs(tally.polarity))
    topics = list(dict.fromkeys(view.topic for view in tally.views))
    numbers = {view: number for number, view in enumerate(tally.views)}
    names = _names(tally)

    def side(topic: str, polarity: int) -> tuple[int, Sentence | None]:
        if (view := numbers.get(View(topic, polarity))) is None:
            return 0, None
        count = int(tally.agree[view])
        return count, replace(analysis.cite(_quotation(analysis, tally, view)), agree=count)

    rows = []
    for number in np.argsort(-mentions, kind="stable")[: min(_ROWS, np.count_nonzero(mentions))]:
        topic = topics[number]
        (positive, praise), (negative, complaint) = side(topic, 1), side(topic, -1)
        rows.append(Aspect(names[topic], positive, negative, praise, complaint))
    return tuple(rows)


def _names(tally: Tally) -> dict[str, str]:
    """Each topic as the reviewers most often name it: "wifi" for "internet"."""
    written: dict[str, Counter[str]] = {topic: Counter() for topic, _ in tally.views}
    for held in tally.opinions:
        for opinion in held:
            name = opinion.aspect.lower()
            is_name = not opinion.implied and name not in ASPECT_VERBS
            written[opinion.topic][name if is_name else opinion.topic] += 1
    return {
        topic: max(counts, key=lambda name: (counts[name], name == topic, -len(name)))
        for topic, counts in written.items()
    }


def _quotation(analysis: Analysis, tally: Tally, view: int) -> int:
    """A sentence that reads well, says little else, and uses the words that others use."""
    holders = tally.holders_of(view)
    said = [
        next(
            opinion.expression.lower()
            for opinion in tally.opinions[holder]
            if (opinion.topic, opinion.polarity) == tally.views[view]
        )
        for holder in holders
    ]
    _, wordings, counts = np.unique(said, return_inverse=True, return_counts=True)
    is_contrary = tally.polarity[tally.ids] != tally.polarity[view]
    faults = (
        flaws_of(analysis)[holders]
        + 0.2 * np.diff(tally.offsets)[holders]
        + 0.3 * np.bincount(tally.holder, is_contrary, len(analysis))[holders]
        + 0.3 * np.abs(np.log(analysis.terms.sizes[holders].clip(1) / _BEST_LENGTH))
        - 0.3 * counts[wordings] / counts.max()
    )
    return int(holders[faults.argmin()])
