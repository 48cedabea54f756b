"""Judging a new model on records that it was not fitted to."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median_high
from typing import Any

from compend.api import Summarizer
from compend.document import Record
from compend.errors import InputError, OptionError
from compend.evaluation.comparison import prepare, score_record
from compend.evaluation.rouge import F1
from compend.methods.task import Task
from compend.models import Model
from compend.options import BUDGET_UNITS
from compend.progress import Progress
from compend.text.languages import language

Figures = dict[str, float]  # by measure

HELD_OUT_SHARE = 5  # one in so many
_MOST_HELD_OUT = 300


@dataclass(frozen=True)
class Trained:
    """A model, and how its kind did beside the alternatives on held-out records."""

    model: Model
    held_out: int  # how many records
    scores: dict[str, Figures]  # by system
    notes: Sequence[str] = ()


def mean_rouge(by_record: Sequence[Figures]) -> Figures:
    return {f"ROUGE-{name}": fmean(each[name] for each in by_record) for name in F1.measures}


def overall(figures: Figures) -> float:
    """The one number by which systems are ranked."""
    return sum(figures.values())


def against_shipped(
    method: str,
    fit: Callable[[Sequence[tuple[Task, Record]]], Model],
    records: Sequence[Record],
    options: Mapping[str, Any],
    progress: Progress,
) -> Trained:
    """Fit to most of the records and score on the rest; then fit to them all."""
    if "domain" in options:
        raise OptionError(f"--domain is for structured, not {method}.")
    referenced = list(filter(None, map(_referenced, records)))
    if not referenced:
        raise InputError(f'No record has "references", which {method} learns from. Add some.')
    options = {**options, "method": method}
    summarizer = Summarizer(**options)
    pairs = [(prepare(summarizer, record), record) for record in progress(referenced, "Reading")]
    if not any(task.analysis.terms.sizes.max() > 1 for task, _ in pairs):
        raise InputError("The records hold no sentence of two words or more to learn from.")

    notes, scores = [], {}
    if skipped := len(records) - len(referenced):
        notes.append(f"{skipped} records have no reference, and were left out.")
    shuffled = random.Random(0).sample(pairs, len(pairs))  # the same records always divide alike
    size = min(_MOST_HELD_OUT, len(pairs) // HELD_OUT_SHARE)
    judging = [record for _, record in shuffled[:size]]
    if judging:
        options |= _budget_like_references(referenced, pairs[0][0], options)
        model = fit(shuffled[size:])
        shipped = Summarizer(**options)
        for name, judged in {"trained": replace(shipped, model=model), "shipped": shipped}.items():
            scores[name] = mean_rouge(
                [
                    score_record(judged, record, F1).figures
                    for record in progress(judging, "Scoring")
                ]
            )
        if overall(scores["trained"]) < overall(scores["shipped"]):
            notes.append("The shipped model did better. More records may change that.")
    else:
        notes.append(f"With under {HELD_OUT_SHARE} records, none could be held out for a score.")
    return Trained(fit(pairs), size, scores, notes)


def _referenced(record: Record) -> Record | None:
    references = [text for text in record.references if any(map(str.isalnum, text))]
    return replace(record, references=references) if references else None


def _budget_like_references(
    records: Sequence[Record], task: Task, options: Mapping[str, Any]
) -> dict[str, int]:
    if any(unit in options for unit in (*BUDGET_UNITS, "ratio")):
        return {}
    texts = [text for record in records for text in record.references]
    if language(task.analysis.lang).is_unspaced:
        return {"chars": median_high(map(len, texts))}
    return {"words": median_high(len(text.split()) for text in texts)}
