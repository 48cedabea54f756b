"""`compend train --method structured`: try each way to use the examples, and keep the best."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from compend.api import Summarizer
from compend.document import Record
from compend.errors import InputError, OptionError
from compend.evaluation.rouge import F1
from compend.methods.selection import summary_of
from compend.methods.structured.weights import METHOD, ONLY_LABELS, Weights, weights_of
from compend.models import Model
from compend.progress import Progress, silent
from compend.training.adaptation import Setting, Trainer
from compend.training.examples import Example, example_of, summaries_of
from compend.training.held_out import HELD_OUT_SHARE, Figures, Trained, mean_rouge, overall
from compend.training.labels import with_labels
from compend.training.online import Learner

_FOLDS = HELD_OUT_SHARE
_ENOUGH_HELD_OUT = 100
_SHIPPED = "shipped"

Scores = dict[str, Figures]


def train(
    records: Sequence[Record],
    options: Mapping[str, Any],
    progress: Progress = silent,
    learner: Learner = "pa2",
) -> Trained:
    """`domain`, among the options, is the target; without it, each domain is one in its turn."""
    target = options.get("domain")
    options = {**options, "method": METHOD, "domain": None}
    summarizer = Summarizer(**options)
    labelled = [record for record in records if record.labels]
    if labelled and not any(map(summaries_of, records)):
        if target:
            raise OptionError(
                'Only "references" and "extracts" teach a domain. Leave out --domain.'
            )
        note = 'Kept the shipped weights: no record has "references" or "extracts".'
        model = weights_of(None).to_model(None)
        model.settings[ONLY_LABELS] = True
        trained = Trained(model, 0, {}, [note])
    else:
        trained = _weighted(records, summarizer, target, progress, learner)
    return with_labels(trained, labelled, summarizer, progress) if labelled else trained


def _weighted(
    records: Sequence[Record],
    summarizer: Summarizer,
    target: str | None,
    progress: Progress,
    learner: Learner,
) -> Trained:
    placed = [replace(record, domain=record.domain or target) for record in records]
    found = (example_of(each, summarizer) for each in progress(placed, "Reading"))
    examples = [example for example in found if example]
    domains = _domains(examples, target)
    targets = [target] if target else domains
    settings: list[Setting] = ["adapted", "pooled", "target-only", "source-only"]
    if len(domains) == 1:
        settings.remove("pooled")

    trainer = Trainer.of(examples, weights_of(None), learner)
    held_out, scores = _compare(trainer, examples, targets, settings, progress)
    best = max(settings, key=lambda name: overall(scores[name])) if scores else "adapted"
    weights = trainer.fit(best, examples, targets)
    if len(targets) == 1:
        weights = replace(weights, default_domain=targets[0])
    languages = {example.task.analysis.lang for example in examples}
    model = weights.to_model(languages.pop() if len(languages) == 1 else None)
    notes = _notes(best, weights, scores, len(records) - len(examples))
    return Trained(model, held_out, scores, list(notes))


def rouge_of(examples: Sequence[Example], model: Model | None) -> list[Figures]:
    """Each example's ROUGE-1 and ROUGE-2, out of 100, when it is summarized with this model."""
    results = []
    for example in examples:
        task = replace(example.task, model=model)
        scores = F1.score(summary_of(task).text, example.summaries, task.analysis.lang)
        results.append({measure: 100 * score.f for measure, score in scores.items()})
    return results


def _domains(examples: Sequence[Example], target: str | None) -> list[str | None]:
    if not examples:
        raise InputError(
            'There is nothing to learn from: no record has "references" or "extracts", and a '
            "sentence that fits the budget. Add them, or raise the budget."
        )
    domains = sorted({example.domain for example in examples}, key=lambda name: name or "")
    if target and target not in domains:
        raise OptionError(
            f"No record to learn from has the domain {target!r}. "
            f"They have: {', '.join(filter(None, domains))}."
        )
    return domains


def _compare(
    trainer: Trainer,
    examples: Sequence[Example],
    targets: Sequence[str | None],
    settings: Sequence[Setting],
    progress: Progress,
) -> tuple[int, Scores]:
    """How many examples were held out, and each setting's mean scores on them."""
    folds = _folds(examples, targets)
    if not folds:
        return 0, {}
    results: dict[str, list[Figures]] = {setting: [] for setting in settings}
    trials = [(fold, setting) for fold in folds for setting in settings]
    for fold, setting in progress(trials, "Comparing"):
        unseen = set(fold)
        weights = trainer.fit(setting, [each for each in examples if each not in unseen], targets)
        results[setting] += rouge_of(fold, weights.to_model(None))
    held_out = [example for fold in folds for example in fold]
    results[_SHIPPED] = rouge_of(held_out, None)
    return len(held_out), {name: mean_rouge(figures) for name, figures in results.items()}


def _folds(examples: Sequence[Example], targets: Sequence[str | None]) -> list[list[Example]]:
    """Fifths of the targets' examples, each domain spread evenly, until enough are held out."""
    judged = [example for example in examples if example.domain in targets]
    if len(judged) < _FOLDS:
        return []
    random.Random(0).shuffle(judged)
    judged.sort(key=lambda example: example.domain or "")
    needed = -(-_ENOUGH_HELD_OUT * _FOLDS // len(judged))
    return [judged[fold::_FOLDS] for fold in range(min(_FOLDS, needed))]


def _notes(best: Setting, weights: Weights, scores: Scores, unused: int) -> Iterator[str]:
    if unused:
        yield f"Records left out, for want of a summary or a sentence that fits: {unused}."
    if not scores:
        yield f"Kept adapted, unjudged: comparing the settings takes {_FOLDS} records."
    elif overall(scores[best]) > overall(scores[_SHIPPED]):
        yield f"Kept {best}, fitted again to all the records."
    else:
        yield f"Kept {best}, which did no better than the shipped weights."
    if weights.domains:
        yield f"Domains: {', '.join(weights.domains)}."
