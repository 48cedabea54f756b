"""`compend batch`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from compend.cli.inputs import Files, paths_or_stdin, reader_options
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import emit, say
from compend.errors import InputError
from compend.files import check_output


@shared(options=SUMMARIZING, reading=READING)
def batch(
    options: Given,
    reading: Given,
    files: Files = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
) -> None:
    """Summarize many records, one summary to a line of JSON."""
    from compend.api import Summarizer
    from compend.readers import BadRecord, read_records

    paths, summarizer = paths_or_stdin(files), Summarizer(**options)
    if output:
        check_output(output, paths)
    rows = []
    for path in paths:
        for record in read_records(path, **reader_options(reading)):
            try:
                if isinstance(record, BadRecord):
                    raise InputError(record.error)
                rows.append(summarizer.summarize_record(record).to_dict())
            except InputError as error:
                rows.append({"id": record.id, "error": str(error)})
    emit("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), output)
    if failed := sum("error" in row for row in rows):
        say(f"compend: {failed:,} of {len(rows):,} records failed.")
        raise typer.Exit(1)
