"""Fails if the defaults' quality on dev samples has dropped."""

import sys
from statistics import fmean

from benchmarks import notes
from benchmarks.report import print_table, score, summaries
from benchmarks.themes import pair_scores
from compend import Summarizer
from experiments.corpora import Corpora
from experiments.labelled_turns import labelled_turns
from experiments.questions import holds_answer, questions_in

# A corpus, its options, and the F1 of ROUGE-1 and ROUGE-2 on its first records. When a change
# gains, raise the figures.
_EXPECTED = [
    ("duc2003.dev", {"words": 100}, (40.4, 11.5)),
    ("duc2001-single.dev", {"words": 100}, (45.8, 20.0)),
    ("duc2006.dev", {"words": 250}, (41.4, 10.4)),
    ("kyoto-wiki-ja.dev", {"chars": 200}, (41.2, 15.3)),
    ("elife.dev", {"words": 150}, (50.0, 17.4)),
    ("tosdr.dev", {"words": 250}, (46.5, 21.2)),
    ("tweetsumm.dev", {"words": 40}, (31.2, 12.3)),
    ("asdc.dev", {"chars": 150}, (47.2, 29.9)),
    ("fewsum_amazon.dev", {"words": 50, "kind": "reviews"}, (35.0, 7.5)),
]
# The same, with the share of answers that are kept, in per cent.
_EXPECTED_ANSWERS = [
    ("nq.dev", {"words": 50}, 78.8),
    ("jsquad.dev", {"chars": 125}, 89.3),
]
# And with the F1 of the pairs of sentences that share a theme.
_EXPECTED_THEMES = [("huliu.dev", 35.0)]
# And with the share of notes that hold both the reason and the outcome.
_EXPECTED_NOTES = [("sgd-labels", 88.0), ("jmultiwoz-labels", 96.0)]
_RECORDS, _QUESTIONS = 150, 400
_TOLERANCE, _WIDER_TOLERANCE = 0.4, 1.5  # about what refitting with another seed moves


def run(corpora: Corpora) -> None:
    checks = _with_less_rouge, _with_fewer_answers, _with_worse_themes, _with_worse_notes
    if dropped := [name for check in checks for name in check(corpora)]:
        sys.exit(f"Quality dropped on {', '.join(dropped)}.")


def _with_less_rouge(corpora: Corpora) -> list[str]:
    rows, dropped = [], []
    for name, options, expected in _EXPECTED:
        records = corpora.records(name)[:_RECORDS]
        found = list(map(fmean, score({"": summaries(records, **options)}, records)[""].values()))
        rows.append([name, *(f"{a:.2f} ({b})" for a, b in zip(found, expected, strict=True))])
        if any(a < b - _TOLERANCE for a, b in zip(found, expected, strict=True)):
            dropped.append(name)
    print_table(["dev sample", "ROUGE-1 (expected)", "ROUGE-2 (expected)"], rows)
    return dropped


def _with_fewer_answers(corpora: Corpora) -> list[str]:
    rows, dropped = [], []
    for name, options, expected in _EXPECTED_ANSWERS:
        summarizer, every = Summarizer(**options), questions_in(corpora, name)
        kept = 100 * fmean(
            holds_answer(summarizer.summarize(each.documents, query=each.query).text, each.answers)
            for each in every[:: max(1, len(every) // _QUESTIONS)]
        )
        rows.append([name, f"{kept:.1f} ({expected})"])
        if kept < expected - _WIDER_TOLERANCE:
            dropped.append(name)
    print_table(["dev sample", "answers kept (expected)"], rows)
    return dropped


def _with_worse_themes(corpora: Corpora) -> list[str]:
    found = [(name, pair_scores(corpora, name)[-1], f1) for name, f1 in _EXPECTED_THEMES]
    rows = ([name, f"{f1:.1f} ({expected})"] for name, f1, expected in found)
    print_table(["dev sample", "F1 of themes (expected)"], rows)
    return [name for name, f1, expected in found if f1 < expected - _WIDER_TOLERANCE]


def _with_worse_notes(corpora: Corpora) -> list[str]:
    rows, dropped = [], []
    for name, expected in _EXPECTED_NOTES:
        found = notes.shares(labelled_turns(corpora, f"{name}.dev"), notes.BUDGETS[name])
        share, _ = found["holds reason and outcome"]
        rows.append([f"{name}.dev", f"{share:.1f} ({expected})"])
        if share < expected - _WIDER_TOLERANCE:
            dropped.append(name)
    print_table(["dev sample", "notes that hold both parts (expected)"], rows)
    return dropped
