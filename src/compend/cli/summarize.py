"""`compend summarize`."""

import os
from collections.abc import Sequence
from typing import Annotated, get_args

import typer

from compend.cli.inputs import Files, documents_in, paths_or_stdin, spare_inputs
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import AsJson, OutputFile, chosen_format, emit, progress, say
from compend.errors import BadRecord, InputError
from compend.output import Format, render
from compend.output.inert import one_line
from compend.summary import Result, Summary


@shared(options=SUMMARIZING, reading=READING)
def summarize(
    options: Given,
    reading: Given,
    files: Files = None,
    format: Annotated[
        Format | None,
        typer.Option(help="Default: what the name of --output ends in, else text."),
    ] = None,
    as_json: AsJson = False,
    output: OutputFile = None,
) -> None:
    """Summarize files, folders or standard input in their own sentences.

    Exits 1 if nothing addresses --query, and 2 on an error.
    """
    from compend.api import Summarizer
    from compend.groups import summarize_groups

    format = chosen_format(get_args(Format), format, as_json, output)
    summarizer, paths = Summarizer(**options), paths_or_stdin(files)
    spare_inputs(output, paths, options)
    documents = documents_in(paths, reading)
    if reading.get("group_by"):
        results = summarize_groups(summarizer, documents, progress)
    else:
        results = [summarizer.summarize(documents, progress=progress)]

    if format == "text" and not output and os.isatty(1):
        from compend.output import terminal

        # Of a lone summary with no answer, the message says all that there is to show.
        is_blank = not reading.get("group_by") and _unmatched(results)
        text = "" if is_blank else terminal.write(results)
    else:
        text = render(results, format, documents, mask=summarizer.mask)
    if format == "csv" and output:
        from compend.output.csv import as_file

        text = as_file(text)
    emit(text, output)
    _report_outcome(results)


def _report_outcome(results: Sequence[Result]) -> None:
    """The exit status is grep's: 2 if anything failed, else 1 if nothing matched."""
    unmatched = _unmatched(results)
    if unmatched:
        where = f"{len(unmatched):,} of {len(results):,} groups" if len(results) > 1 else "the text"
        say(f"compend: Nothing in {where} addresses “{one_line(unmatched[0].query or '')}”.")
    failures = [result for result in results if isinstance(result, BadRecord)]
    for failure in failures:
        say(f"compend: {failure.id}: {failure.error}")
    if failures:
        raise InputError(
            f"{len(failures)} of {len(results)} groups could not be summarized. The rest were."
        )
    if len(unmatched) == len(results):
        raise typer.Exit(1)


def _unmatched(results: Sequence[Result]) -> list[Summary]:
    return [each for each in results if isinstance(each, Summary) and each.matched is False]
