"""Judging a new model on records that it was not fitted to."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from compend.api import Summarizer
from compend.document import Record
from compend.evaluation import Rouge
from compend.evaluation.comparison import score_record
from compend.models import Model

_ROUGE = Rouge(measures=("1", "2"), combine="mean", headline="f")
_HELD_OUT_SHARE = 5
_MOST_HELD_OUT = 300


@dataclass(frozen=True)
class Trained:
    """A model, and how its kind did beside the alternatives on held-out records."""

    model: Model
    held_out: int  # how many records
    scores: dict[str, dict[str, float]]  # by system, then measure
    notes: Sequence[str] = ()


def hold_out(records: Sequence[Record]) -> tuple[list[Record], list[Record]]:
    """Records to fit to, and a fifth to judge on. The same records always divide alike."""
    shuffled = random.Random(0).sample(list(records), len(records))
    size = min(_MOST_HELD_OUT, len(records) // _HELD_OUT_SHARE)
    return shuffled[size:], shuffled[:size]


def mean_rouge(records: Sequence[Record], options: Mapping[str, Any]) -> dict[str, float]:
    """The F1 of ROUGE-1 and ROUGE-2, out of 100, of summaries made with these options."""
    summarizer = Summarizer(**options)
    scores = [score_record(summarizer, record, _ROUGE)[1] for record in records]
    return {f"ROUGE-{name}": fmean(each[name] for each in scores) for name in _ROUGE.measures}
