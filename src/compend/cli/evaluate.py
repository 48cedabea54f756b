"""`compend evaluate`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from compend.cli.inputs import Corpora, records_in, spare_inputs
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import AsJson, OutputFile, chosen_format, emit, progress, table

if TYPE_CHECKING:
    from compend.evaluation.comparison import Comparison

Format = Literal["text", "json", "html"]

_BUT_METHOD = {name: option for name, option in SUMMARIZING.items() if name != "method"}


@shared(options=_BUT_METHOD, reading=READING)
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
        str | None,
        typer.Option(
            metavar="LIST", help="Which ROUGE measures. Default: 1,2,SU4,L; 1,2 for dissertation."
        ),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(help="html draws a chart. Default: what --output ends in, else text."),
    ] = None,
    as_json: AsJson = False,
    output: OutputFile = None,
) -> None:
    """Score methods against reference summaries, with intervals and significance tests."""
    from compend import evaluation
    from compend.evaluation.comparison import compare, summarizers
    from compend.evaluation.significance import SIGNIFICANT
    from compend.output.comparison import write
    from compend.output.json import json_line

    format = chosen_format(get_args(Format), format, as_json, output)
    spare_inputs(output, corpora, options)
    rouge = evaluation.convention(convention, words=options.get("words"))
    if measures is not None:
        rouge = replace(rouge, measures=tuple(name.strip().upper() for name in measures.split(",")))
    systems = summarizers(method or [], options)
    comparison = compare(systems, progress(records_in(corpora, reading), "Scoring"), rouge)
    if format == "json":
        emit(json_line(asdict(comparison)), output)
    elif format == "html":
        emit(write(asdict(comparison), corpora, SIGNIFICANT), output)
    else:
        emit(_report(comparison, corpora), output)


def _report(comparison: "Comparison", corpora: Sequence[str]) -> str:
    from compend.evaluation.significance import SIGNIFICANT
    from compend.output.comparison import omissions, title

    rows = [["", *(f"ROUGE-{measure}" for measure in comparison.differences)]]
    for name, estimates in comparison.estimates.items():
        rows.append(
            [name, *(f"{e.mean:.2f} ({e.low:.2f}-{e.high:.2f})" for e in estimates.values())]
        )
    for pair in zip(*comparison.differences.values(), strict=True):
        cells = (f"{d.mean:+.2f} p={d.p:.3f}{' *' if d.p < SIGNIFICANT else ''}" for d in pair)
        rows.append([f"{pair[0].first} - {pair[0].second}", *cells])
    notes = [
        f"{title(asdict(comparison), corpora)}; means with 95% bootstrap intervals.",
        *omissions(asdict(comparison)),
    ]
    if len(comparison.estimates) > 1:
        notes.append(f"p: Wilcoxon's signed-rank test with Holm's correction; * p < {SIGNIFICANT}.")
    return "\n".join([*table(rows), "", comparison.verdict, "", *notes, *comparison.signatures, ""])
