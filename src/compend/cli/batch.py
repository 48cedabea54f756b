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
from compend.files import check_writable, is_stream, open_stream
from compend.options import Options
from compend.progress import Progress, silent

if TYPE_CHECKING:
    from compend.batch.job import Job
    from compend.batch.rows import RecordCounts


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
    from compend.readers import ReadOptions

    read_as = ReadOptions(**reader_options(reading))
    job = Job(paths_or_stdin(files), read_as, Options(**options))
    output = None if output == "-" else output
    shown = progress if sys.stderr.isatty() and (output or not sys.stdout.isatty()) else silent
    if scheduler is None:
        counts = _here(job, output, workers, restart, shown)
    else:
        from compend.batch.cluster import on_cluster

        if workers is not None:
            raise OptionError("--workers is for this machine, so leave it out with --scheduler.")
        if not output or is_stream(Path(output)) or len(job.paths) > 1 or job.is_piped:
            raise OptionError("--scheduler needs one folder or file to read, and -o to write to.")
        counts = on_cluster(job, output, scheduler, shown, restart=restart)
    say(_closing_count(counts))
    if counts.failed:
        raise typer.Exit(1)


def _here(
    job: "Job", output: str | None, workers: int | None, restart: bool, shown: Progress
) -> "RecordCounts":
    from compend.batch.local import to_file
    from compend.batch.output import Output
    from compend.batch.pool import usable_cores

    if workers is not None and workers < 1:
        raise OptionError(f"--workers must be 1 or more, not {workers}.")
    if output and output.endswith(("/", os.sep)):
        raise OptionError(f"{output}: -o needs the name of a file, unless --scheduler is given.")
    workers = workers or usable_cores()
    try:
        path = Path(output) if output else None
        if path:
            check_writable(path)
        if not path or is_stream(path):
            return _streamed(job, path, workers, shown)
        file = Output(path)
        file.check_apart(job.reach())
    except BrokenPipeError:
        raise
    except OSError as error:
        name = output or "standard output"
        raise InputError(f"{name}: cannot be written ({error.strerror}).") from error
    return to_file(job, file, workers, shown, restart=restart)


def _streamed(job: "Job", path: Path | None, workers: int, shown: Progress) -> "RecordCounts":
    from compend.batch.formats import format_named
    from compend.batch.local import to_stream

    # Not sys.stdout, which would fail a second time on a full disk, as Python exits.
    with open_stream(path) if path else os.fdopen(1, "wb", closefd=False) as stream:
        if os.path.isfile(stream.fileno()) and job.reach().opens(stream.fileno()):  # noqa: PTH113
            raise OptionError(
                f"{path or 'Standard output'} is also an input, so the rows would be read again. "
                "Send them somewhere else."
            )
        format = format_named(path.name) if path else None
        return to_stream(job, stream, format or "jsonl", workers, shown)


def _closing_count(counts: "RecordCounts") -> str:
    line = f"Summarized {counts.records - counts.failed:,} of {counts.records:,} records."
    if counts.failed:
        line += f' {counts.failed:,} failed: see the rows with an "error".'
    if counts.earlier:
        line += f" An earlier run had done {counts.earlier:,}."
    return line
