"""`compend batch`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from compend.cli.inputs import Files, paths_or_stdin
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import progress, say
from compend.errors import OptionError
from compend.files import is_stream
from compend.options import Options
from compend.progress import silent


@shared(options=SUMMARIZING, reading=READING)
def batch(
    options: Given,
    reading: Given,
    files: Files = None,
    output: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="A .jsonl, .csv or .parquet file; add .gz to gzip. Default: standard output.",
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="How many processes. Default: one a core.")
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, a task to each file."),
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Discard what the output holds, and start over.")
    ] = False,
) -> None:
    """Summarize many records, each to a row. With -o, a stopped job resumes."""
    from compend.batch.job import Job
    from compend.batch.local import on_this_machine
    from compend.readers import ReadOptions
    from compend.workers import usable_cores

    job = Job(paths_or_stdin(files), ReadOptions(**reading), Options(**options))
    output = None if output == "-" else output
    shown = progress if os.isatty(2) and (output or not os.isatty(1)) else silent
    if scheduler is None:
        if workers is not None and workers < 1:
            raise OptionError(f"--workers must be 1 or more, not {workers}.")
        counts = on_this_machine(job, output, workers or usable_cores(), shown, restart=restart)
    else:
        from compend.batch.cluster import on_cluster

        if workers is not None:
            raise OptionError("--workers is for this machine, so leave it out with --scheduler.")
        if not output or is_stream(Path(output)) or len(job.paths) > 1 or job.is_piped:
            raise OptionError("--scheduler needs one folder or file to read, and -o to write to.")
        counts = on_cluster(job, output, scheduler, shown, restart=restart)

    line = f"Summarized {counts.records - counts.failed:,} of {counts.records:,} records."
    if counts.failed:
        line += f' {counts.failed:,} failed: see the rows with an "error".'
    if counts.earlier:
        line += f" An earlier run had done {counts.earlier:,}."
    if counts.unmasked:
        line += (
            f" {counts.unmasked:,} of those were written before compend masked card numbers, and "
            "may hold some. --restart writes them again."
        )
    say(line)
    raise typer.Exit(1 if counts.failed else 0)
