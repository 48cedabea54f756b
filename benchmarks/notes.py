"""Notes of calls and meetings, against the corpora's labelled turns and model-written ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

from benchmarks.report import print_table
from compend.annotate.notes.acts import Act, Link
from compend.api import Summarizer
from compend.document import Record
from compend.summary import LABELS, Sentence
from experiments.corpora import Corpora
from experiments.labelled_turns import Labelled, labelled_turns
from experiments.written_calls import written_calls

BUDGETS = {
    "sgd-labels": {"words": 40},
    "tweetsumm-labels": {"words": 40},
    "jmultiwoz-labels": {"chars": 100},
    "ami-labels": {"words": 200},
}
_WRITTEN = {"en": {"words": 50}, "ja": {"chars": 130}}

Checks = Iterator[tuple[str, bool]]


def run(corpora: Corpora) -> None:
    columns = {
        f"{name}.test": shares(labelled_turns(corpora, f"{name}.test"), budget)
        for name, budget in BUDGETS.items()
    }
    columns |= {f"written, {lang}": _of_written(lang, budget) for lang, budget in _WRITTEN.items()}
    measures = sorted({measure for column in columns.values() for measure in column})
    rows = (
        [
            name,
            *(
                "{:.0f} ({})".format(*each[name]) if name in each else ""
                for each in columns.values()
            ),
        ]
        for name in measures
    )
    print_table(["per cent (of how many)", *columns], rows)


def shares(found: Iterable[Labelled], budget: dict[str, int]) -> dict[str, tuple[float, int]]:
    summarizer = Summarizer(**budget)
    return _tallied(
        check
        for each in found
        for check in _checks(each, summarizer.summarize(each.record.documents).sentences)
    )


def _of_written(lang: str, budget: dict[str, int]) -> dict[str, tuple[float, int]]:
    summarizer, checks = Summarizer(**budget), []
    for _, document, marks in written_calls("test", lang):
        labels = {name: list(marks.acts[Act[name.upper()]]) for name in LABELS}
        each = Labelled(Record(None, [document], labels=labels), marks.links[Link.REFUSES], [])
        sentences = summarizer.summarize(document).sentences
        quoted = {sentence.turn for sentence in sentences}
        checks += _checks(each, sentences)
        checks.append(("quotes a formula", not quoted.isdisjoint(marks.acts[Act.EMPTY])))
        if reversals := marks.links[Link.OVERTURNS]:
            told = {void for void, reversal in reversals if reversal in quoted}
            void = quoted.intersection(marks.acts[Act.VOID])
            checks.append(("quotes what was overturned, alone", bool(void - told)))
        if labels["reason"] and not labels["outcome"]:
            is_shown = any("outcome" in sentence.labels for sentence in sentences)
            checks.append(("shows an outcome where there is none", is_shown))
    return _tallied(checks)


def _checks(each: Labelled, sentences: Iterable[Sentence]) -> Checks:
    labels, quoted = each.record.labels, {sentence.turn for sentence in sentences}
    for name, turns in labels.items():
        shown = [sentence.turn for sentence in sentences if name in sentence.labels]
        yield from ((f"{name}: right", turn in turns) for turn in shown)
        if turns:
            yield f"{name}: shown", bool(shown)
    if labels.get("reason") and labels.get("outcome"):
        yield "holds reason and outcome", all(quoted & {*labels[name]} for name in LABELS[:2])
    if each.refused:
        is_alone = (offer in quoted and refusal not in quoted for offer, refusal in each.refused)
        yield "quotes what was refused, alone", any(is_alone)
    speakers = [turn.speaker for turn in each.record.documents[0].turns]
    asked = {sentence.turn for sentence in sentences if sentence.text[-1] in "?？"}
    replies = (_reply_to(turn, speakers) for turn in asked.difference(labels.get("reason", ())))
    yield "quotes a question, alone", any(reply and quoted.isdisjoint(reply) for reply in replies)


def _reply_to(turn: int, speakers: list[str | None]) -> range:
    """The next speaker's turns, until somebody else speaks."""
    changes = [at for at in range(turn + 1, len(speakers)) if speakers[at] != speakers[at - 1]]
    return range(*[*changes, len(speakers), len(speakers)][:2])


def _tallied(checks: Iterable[tuple[str, bool]]) -> dict[str, tuple[float, int]]:
    results = defaultdict(list)
    for name, holds in checks:
        results[name].append(holds)
    return {name: (100 * fmean(found), len(found)) for name, found in results.items()}
