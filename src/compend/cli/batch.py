"""`compend batch`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from compend.cli.inputs import Files, paths_or_stdin, reader_options
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import progress, say
from compend.errors import InputError, OptionError
from compend.files import check_output
from compend.options import Options
from compend.progress import Progress, silent

if TYPE_CHECKING:
    from compend.batch.job import Job
    from compend.batch.rows import Tally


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
            help="JSON Lines, gzipped if it ends in .gz. Default: standard output.",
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
    """Summarize many records, each to a line of JSON. With -o, a stopped job resumes."""
    from compend.batch.job import Job
    from compend.readers import ReadOptions

    read_as = ReadOptions(**reader_options(reading))
    job = Job(paths_or_stdin(files), read_as, Options(**options))
    output = None if output == "-" else output
    shown = progress if sys.stderr.isatty() and (output or not sys.stdout.isatty()) else silent
    if scheduler is None:
        tally = _here(job, output, workers, restart, shown)
    else:
        from compend.batch.cluster import on_cluster

        if workers is not None:
            raise OptionError("--workers is for this machine, so leave it out with --scheduler.")
        if not output or len(job.paths) > 1 or job.is_piped:
            raise OptionError("--scheduler needs one folder or file to read, and -o to write to.")
        tally = on_cluster(job, output, scheduler, shown, restart=restart)
    say(_closing_count(tally))
    if tally.failed:
        raise typer.Exit(1)


def _here(
    job: "Job", output: str | None, workers: int | None, restart: bool, shown: Progress
) -> "Tally":
    from compend.batch.local import to_file, to_stream
    from compend.batch.output import Output
    from compend.batch.pool import usable_cores

    if workers is not None and workers < 1:
        raise OptionError(f"--workers must be 1 or more, not {workers}.")
    if output and output.endswith(("/", os.sep)):
        raise OptionError(f"{output}: -o needs the name of a file, unless --scheduler is given.")
    workers = workers or usable_cores()
    try:
        if output is None:
            # Not sys.stdout, which would fail a second time on a full disk, as Python exits.
            with os.fdopen(1, "wb", closefd=False) as stream:
                return to_stream(job, stream, workers, shown)
        path = Path(output)
        if path.is_char_device() or path.is_fifo():
            with path.open("wb") as stream:
                return to_stream(job, stream, workers, shown)
        file = Output(path)
        for written in (path, file.partial):
            _check_apart(written, job)
    except BrokenPipeError:
        raise
    except OSError as error:
        name = output or "standard output"
        raise InputError(f"{name}: cannot be written ({error.strerror}).") from error
    return to_file(job, file, workers, shown, restart=restart)


def _check_apart(path: Path, job: "Job") -> None:
    check_output(path, [*job.paths, *job.option_files().values()])
    for name in job.paths:
        if Path(os.path.realpath(name)) in path.resolve().parents:
            raise OptionError(
                f"{path} is inside {name}, so it would be read as input. Put it somewhere else."
            )


def _closing_count(tally: "Tally") -> str:
    line = f"Summarized {tally.records - tally.failed:,} of {tally.records:,} records."
    if tally.failed:
        line += f' {tally.failed:,} failed: see the rows with an "error".'
    if tally.earlier:
        line += f" An earlier run had done {tally.earlier:,}."
    return line
