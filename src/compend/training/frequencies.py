"""Document frequencies from the user's own corpus, in place of the language's word list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from compend.annotate.rarity import frequency_model
from compend.api import Summarizer
from compend.document import Record
from compend.errors import InputError
from compend.evaluation.comparison import prepare
from compend.progress import Progress
from compend.training.held_out import Trained


def train(records: Sequence[Record], options: Mapping[str, Any], progress: Progress) -> Trained:
    summarizer = Summarizer(**options)
    singles = [replace(record, documents=[each]) for record in records for each in record.documents]
    holders: Counter[str] = Counter()
    counted = 0
    for record in progress(singles, "Counting"):
        (document,) = record.documents
        if any(map(str.isalnum, document.text + "".join(turn.text for turn in document.turns))):
            holders.update(prepare(summarizer, record).analysis.terms.vocabulary.keys())
            counted += 1
    if not counted:
        raise InputError("There is no text to count: the records hold no words.")
    note = f"Counted {len(holders):,} terms in {counted:,} documents."
    return Trained(frequency_model(holders, counted), 0, {}, [note])
