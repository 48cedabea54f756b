"""Teaching the tagger a user's own reasons, outcomes, decisions and actions."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from compend.annotate.conversation import Conversation, as_conversation
from compend.annotate.notes import Notes
from compend.annotate.notes.acts import Act
from compend.annotate.notes.tagger import Tagger, tagger_for
from compend.api import Summarizer
from compend.document import Record
from compend.errors import InputError, import_extra
from compend.evaluation.comparison import prepare
from compend.progress import Progress
from compend.summary import LABELS
from compend.training.adaptation import FEWEST_CONVERSATIONS
from compend.training.examples import check_turns
from compend.training.held_out import HELD_OUT_SHARE, Trained
from compend.training.marks import Marks, lesson_of

Labelled = tuple[Conversation, Record]


def with_labels(
    trained: Trained, records: Sequence[Record], summarizer: Summarizer, progress: Progress
) -> Trained:
    """The model, with a tagger for each language that the labelled records are in."""
    import_extra("scipy", extra="train", purpose="Learning labels")
    by_language: dict[str, list[Labelled]] = defaultdict(list)
    for record in progress(records, "Reading labels"):
        talk = _conversation(record, summarizer)
        by_language[talk.lang].append((talk, record))
    model, notes = trained.model, list(trained.notes)
    for lang, found in progress(sorted(by_language.items()), "Learning labels"):
        if not any(turns for _, record in found for turns in record.labels.values()):
            notes.append(f"Learned no labels in {lang!r}: none of them names a turn.")
            continue
        model = _taught(found, lang).added_to(model, lang)
        notes += [f"Learned labels in {lang!r} from {len(found)} records.", *_judged(found, lang)]
    if set(by_language) - {model.lang}:
        model = replace(model, lang=None)
    return replace(trained, model=model, notes=notes)


def _conversation(record: Record, summarizer: Summarizer) -> Conversation:
    talk = as_conversation(prepare(summarizer, record).analysis)
    if len(talk.documents) > 1 or not (count := len(talk.documents[0].turns)):
        raise InputError(
            f'Record {record.id}: "labels" names turns, so it must be one conversation with '
            '"turns". Correct it, or remove its labels.'
        )
    for label, turns in record.labels.items():
        check_turns(record, label, turns, count)
    return talk


def _taught(found: Sequence[Labelled], lang: str) -> Tagger:
    from compend.training.tagger import fit_tagger, phrases_in  # which need the extra

    shipped = tagger_for(lang)
    lessons = [lesson_of(talk, _marks(record), shipped) for talk, record in found]
    phrases = phrases_in(lessons, FEWEST_CONVERSATIONS, FEWEST_CONVERSATIONS, shipped.phrases)
    return fit_tagger(lessons, phrases, shipped)


def _marks(record: Record) -> Marks:
    return Marks({act: record.labels[name] for act, name in _named(record)})


def _named(record: Record) -> list[tuple[Act, str]]:
    return [(Act(number), name) for number, name in enumerate(LABELS) if name in record.labels]


def _judged(found: Sequence[Labelled], lang: str) -> Iterator[str]:
    """How a tagger that never saw a fifth of the records labels them, beside the shipped one."""
    if len(found) < HELD_OUT_SHARE:
        return
    found = random.Random(0).sample(found, len(found))
    held_out, rest = found[: len(found) // HELD_OUT_SHARE], found[len(found) // HELD_OUT_SHARE :]
    own, shipped = (_counts(held_out, each) for each in (_taught(rest, lang), tagger_for(lang)))
    yield f"Labels that were right, of those given to {len(held_out)} held out:"
    for name, (right, given) in own.items():
        yield f"  {name}: {right} of {given} (shipped: {shipped[name][0]} of {shipped[name][1]})"


def _counts(found: Sequence[Labelled], tagger: Tagger) -> dict[str, list[int]]:
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for talk, record in found:
        labels = Notes(talk, tagger).labels
        for _, name in _named(record):
            turns = talk.turn[[name in each for each in labels]]
            counts[name][0] += int(np.isin(turns, record.labels[name]).sum())
            counts[name][1] += len(turns)
    return counts
