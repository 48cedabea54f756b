"""`compend evaluate`."""

import json
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from compend.cli.inputs import Corpora, records_in
from compend.cli.options import READING, SUMMARIZING, Given, shared, without
from compend.cli.terminal import emit, progress, table

if TYPE_CHECKING:
    from compend.evaluation.comparison import Comparison

_SIGNIFICANT = 0.05


@shared(options=without(SUMMARIZING, "method"), reading=READING)
def evaluate(
    corpora: Corpora,
    options: Given,
    reading: Given,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A method to score. Repeat it to compare several."),
    ] = None,
    convention: Annotated[
        Literal["f1", "duc", "dissertation"],
        typer.Option(
            help="f1: mean F1 over the references. duc: pooled recall within the word budget. "
            "dissertation: content words, against the best reference."
        ),
    ] = "f1",
    measures: Annotated[
        str, typer.Option(metavar="LIST", help="Which ROUGE measures.")
    ] = "1,2,SU4,L",
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON.")] = False,
) -> None:
    """Score methods against reference summaries, with intervals and significance tests."""
    from compend import evaluation
    from compend.evaluation.comparison import compare, summarizers

    rouge = evaluation.convention(convention, words=options.get("words"))
    rouge = replace(rouge, measures=tuple(name.strip().upper() for name in measures.split(",")))
    systems = summarizers(method or [], options)
    comparison = compare(systems, progress(records_in(corpora, reading), "Scoring"), rouge)
    emit(json.dumps(asdict(comparison)) + "\n" if as_json else _report(comparison))


def _report(comparison: "Comparison") -> str:
    measures = list(comparison.differences)
    rows = [["", *(f"ROUGE-{measure}" for measure in measures)]]
    for name, estimates in comparison.estimates.items():
        rows.append(
            [name, *(f"{e.mean:.2f} ({e.low:.2f}-{e.high:.2f})" for e in estimates.values())]
        )
    for pair in zip(*comparison.differences.values(), strict=True):
        cells = (f"{d.mean:+.2f} p={d.p:.3f}{' *' if d.p < _SIGNIFICANT else ''}" for d in pair)
        rows.append([f"{pair[0].first} - {pair[0].second}", *cells])
    lines = [*table(rows), "", f"{comparison.records} records; means with 95% bootstrap intervals."]
    if comparison.unreferenced:
        lines.append(f"{comparison.unreferenced} more have no reference, and were left out.")
    if len(comparison.estimates) > 1:
        lines.append(
            f"p: Wilcoxon's signed-rank test with Holm's correction; * p < {_SIGNIFICANT}."
        )
    return "\n".join([*lines, *comparison.signatures, ""])
