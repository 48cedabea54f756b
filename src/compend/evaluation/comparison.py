"""Several summarizers on one corpus: mean ROUGE, its interval, and which differences are real."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from compend.api import Summarizer
from compend.document import Record
from compend.errors import InputError
from compend.evaluation.rouge import Rouge
from compend.evaluation.significance import Difference, confidence_interval, pairwise_differences
from compend.evaluation.verdict import verdict
from compend.masking import masked
from compend.methods.registry import options_for
from compend.methods.selection import summary_of
from compend.methods.task import Task
from compend.progress import Progress, silent
from compend.text.sentences import split_sentences

# For each system and then each measure, every record's score out of 100.
Scores = dict[str, dict[str, list[float]]]


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Comparison:
    records: int
    unreferenced: int  # records left out for having no reference
    signatures: list[str]  # one for each language
    estimates: dict[str, dict[str, Estimate]]  # by system, then measure
    differences: dict[str, list[Difference]]  # by measure
    unmatched: dict[str, int]  # by system, the records in which nothing addressed the query
    verdict: str  # which system won, and whether that is significant


class Scored(NamedTuple):
    lang: str
    figures: dict[str, float]  # each measure, out of 100
    matched: bool | None


class Oracle(Summarizer):
    """The one summarizer that sees references, for the reference caps of Nishikawa (2013)."""

    _sees_references = True

    def prepare(self, record: Record, progress: Progress = silent) -> Task:
        return replace(super().prepare(record, progress), references=record.references)


def summarizers(methods: Sequence[str], options: Mapping[str, Any]) -> dict[str, Summarizer]:
    """A summarizer for each method. An option goes to those that it suits, and must suit one."""
    if not methods:
        return {"default": _summarizer(**options)}
    suited = {name: options_for(name, options) for name in methods}
    # Given an option that suits no method, the first summarizer explains why it cannot use it.
    unused = {key: options[key] for key in set(options).difference(*suited.values())}
    return {name: _summarizer(method=name, **suited[name], **unused) for name in methods}


def _summarizer(**options: Any) -> Summarizer:
    return (Oracle if options.get("cap") == "references" else Summarizer)(**options)


def compare(
    systems: Mapping[str, Summarizer], records: Iterable[Record], rouge: Rouge
) -> Comparison:
    scores: Scores = {name: {measure: [] for measure in rouge.measures} for name in systems}
    languages: set[str] = set()
    scored = unreferenced = 0
    unmatched = dict.fromkeys(systems, 0)
    for record in records:
        if not any(reference.strip() for reference in record.references):
            unreferenced += 1
            continue
        scored += 1
        for name, summarizer in systems.items():
            lang, figures, matched = score_record(summarizer, record, rouge)
            unmatched[name] += matched is False
            languages.add(lang)
            for measure, figure in figures.items():
                scores[name][measure].append(figure)
    if not scored:
        raise InputError('No record has "references", so there is nothing to score against.')
    return Comparison(
        records=scored,
        unreferenced=unreferenced,
        signatures=[rouge.signature(lang) for lang in sorted(languages)],
        estimates=estimates(scores),
        differences=differences(scores),
        unmatched=unmatched,
        verdict=verdict(_by_measure(scores)),
    )


def score_record(summarizer: Summarizer, record: Record, rouge: Rouge) -> Scored:
    """A summary that quotes nothing scores 0, so that a method gains nothing by giving up."""
    task = prepare(summarizer, record)
    lang = task.analysis.lang
    summary = summary_of(task)
    quoted = "\n".join(sentence.text for sentence in summary.sentences)
    references = [_sentence_a_line(reference, lang) for reference in record.references]
    scores = rouge.score(quoted, references, lang)
    figures = {measure: 100 * rouge.headline_of(score) for measure, score in scores.items()}
    return Scored(lang, figures, summary.matched)


def prepare(summarizer: Summarizer, record: Record) -> Task:
    """Among many records, an error must say which one is at fault."""
    try:
        return summarizer.prepare(record)
    except InputError as error:
        raise InputError(masked(f"Record {record.id}: {error}", summarizer.mask)) from error


def _sentence_a_line(text: str, lang: str) -> str:
    """The text with a line break after each sentence, for ROUGE-L, and nothing left out."""
    ends = [span.end for span in split_sentences(text, lang)][:-1]
    return "\n".join(" ".join(text[a:b].split()) for a, b in pairwise([0, *ends, len(text)]))


def estimates(scores: Scores) -> dict[str, dict[str, Estimate]]:
    return {
        name: {
            measure: Estimate(fmean(each), *confidence_interval(each))
            for measure, each in by_measure.items()
        }
        for name, by_measure in scores.items()
    }


def differences(scores: Scores) -> dict[str, list[Difference]]:
    return {measure: pairwise_differences(each) for measure, each in _by_measure(scores).items()}


def _by_measure(scores: Scores) -> dict[str, dict[str, list[float]]]:
    measures = next(iter(scores.values()))
    return {measure: {name: scores[name][measure] for name in scores} for measure in measures}
