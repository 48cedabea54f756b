"""What each open corpus teaches the tagger, and its weight against a written conversation.

People's labels are kept where they mean what ours do. The files in labelled/ add model-labelled
tags, in the terms of experiments/written_calls, under each record's id and its turns' numbers.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from compend.annotate.notes.acts import Act, Link
from compend.document import Document, Record
from compend.training.marks import Marks
from experiments.corpora import Corpora
from experiments.labelled_turns import Labelled, labelled_turns
from experiments.written_calls import marks_from

Teaching = Iterator[tuple[Marks, float]]  # with weights

_ID_LENGTH = 10


def teachings(corpora: Corpora, lang: str) -> Iterator[tuple[Document, Marks, float]]:
    for name, (language, taught_by) in _CORPORA.items():
        for each in labelled_turns(corpora, f"{name}.train") if language == lang else ():
            if name == "qmsum":
                each = each._replace(record=_sentence_a_turn(each.record))
            yield from ((each.record.documents[0], *taught) for taught in taught_by(each))


def _sentence_a_turn(record: Record) -> Record:
    """Speeches are too long to label whole. The cut is a simple one, so that the numbers last."""
    (document,) = record.documents
    turns = [
        replace(turn, text=text)
        for turn in document.turns
        for text in re.split(r"(?<=[.?!]) +(?=\S)", turn.text)
    ]
    return replace(record, documents=[replace(document, turns=turns)])


def _booking(each: Labelled) -> Marks:
    """Every change of intent is marked as a reason, though most only say "Book it"."""
    reasons, outcomes = each.record.labels["reason"], each.record.labels["outcome"]
    acts = {Act.REASON: reasons[:1], Act.OUTCOME: outcomes, Act.DECISION: []}
    return Marks(acts, unsure={Act.REASON: reasons})


def _japanese_booking(each: Labelled) -> Teaching:
    yield _booking(each), 0.1


def _english_booking(each: Labelled) -> Teaching:
    marks, last = _booking(each), each.record.labels["outcome"][-1]
    retried = [(turn, last) for turn in each.stale if turn < last]
    acts = {Act.NO: [refusal for _, refusal in each.refused]}
    links = {Link.REFUSES: each.refused}
    if retried:
        acts |= {Act.VOID: [turn for turn, _ in retried], Act.OVERTURN: [last]}
        links[Link.OVERTURNS] = retried
    yield Marks({**marks.acts, **acts}, links, marks.unsure), 0.25


def _thread(each: Labelled) -> Teaching:
    """What people marked as the outcome is mostly a request to write in private, which is none."""
    reasons = each.record.labels.get("reason", [])
    if tagged := _model_labelled("tweetsumm").get(each.record.id[:_ID_LENGTH]):
        marks = marks_from(tagged)
        ours = marks.acts[Act.REASON]
        agreed = [turn for turn in ours if turn in reasons] or reasons or ours
        acts = {**marks.acts, Act.REASON: agreed}
        yield Marks(acts, marks.links, {Act.REASON: [*ours, *reasons]}), 0.7
    elif reasons:
        yield Marks({Act.REASON: reasons, Act.DECISION: []}), 0.3


def _meeting(each: Labelled) -> Teaching:
    """People linked many turns to each decision and task. Few of them state it."""
    linked = [*each.record.labels["decision"], *each.record.labels["action"]]
    yield from _settling(each, _model_labelled("ami")[each.record.id], linked)


def _long_meeting(each: Labelled) -> Teaching:
    """Its product meetings are AMI's, and were not read."""
    if tagged := _model_labelled("qmsum").get(each.record.id):
        yield from _settling(each, tagged, ())


def _settling(each: Labelled, tagged: dict[int, str], linked: Sequence[int]) -> Teaching:
    """The likeliest decisions and tasks were read. The rest are none, unless `linked`."""
    settling = [Act.DECISION, Act.ACTION]
    absent = dict.fromkeys([Act.REASON, Act.OUTCOME, Act.OVERTURN, *settling], ())
    yield Marks(absent, {Link.OVERTURNS: []}, dict.fromkeys(settling, (*linked, *tagged))), 0.05
    acts = {act: [turn for turn in tagged if act.name.lower() in tagged[turn]] for act in settling}
    turns = range(len(each.record.documents[0].turns))
    unread = [turn for turn in turns if tagged.get(turn, "unsure") == "unsure"]
    yield Marks(acts, unsure=dict.fromkeys(settling, unread)), 1


def _where_labelled(corpus: str) -> Callable[[Labelled], Teaching]:
    def teaching(each: Labelled) -> Teaching:
        if tagged := _model_labelled(corpus).get(each.record.id):
            yield marks_from(tagged), 0.7

    return teaching


@cache
def _model_labelled(corpus: str) -> dict[str, dict[int, str]]:
    found = {}
    for path in sorted(Path(__file__).with_name("labelled").glob(f"{corpus}*.txt")):
        for line in path.read_text("utf-8").splitlines():
            name, _, listed = line.partition(":")
            turns = (each.strip().partition(" ") for each in listed.split(";") if each.strip())
            found[name] = {int(number): tags for number, _, tags in turns}
    return found


_CORPORA = {
    "sgd-labels": ("en", _english_booking),
    "tweetsumm-labels": ("en", _thread),
    "ami-labels": ("en", _meeting),
    "qmsum": ("en", _long_meeting),
    "mts-dialog": ("en", _where_labelled("mts-dialog")),
    "jmultiwoz-labels": ("ja", _japanese_booking),
    "asdc": ("ja", _where_labelled("asdc")),
}
