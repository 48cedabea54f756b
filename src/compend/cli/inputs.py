"""The files that a command names, as documents or as records."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from compend.cli.options import Given
from compend.document import Document, Record
from compend.errors import BadRecord, InputError
from compend.files import check_writable
from compend.options import FILE_OPTIONS

Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE", help="Files and folders. Default: standard input.", show_default=False
    ),
]
Corpora = Annotated[
    list[str],
    typer.Argument(
        metavar="CORPUS", help="Records with references, as JSON Lines.", show_default=False
    ),
]


def paths_or_stdin(files: Sequence[str] | None) -> list[str]:
    if not files and sys.stdin.isatty():
        raise InputError("There is no input. Name a file or folder, or pipe text in.")
    return list(dict.fromkeys(files or ["-"]))


def spare_inputs(output: Path | None, paths: Sequence[str], options: Given) -> None:
    """Refuse an -o that would destroy what the command reads, even through an option."""
    from compend.readers.reach import Reach

    if output:
        check_writable(output)
        if output.is_file():
            inputs = [*paths, *(options[name] for name in FILE_OPTIONS if name in options)]
            Reach(inputs).check_spared(output)


def documents_in(paths: Sequence[str], reading: Given) -> list[Document]:
    from compend.groups import pooled
    from compend.readers import read

    return pooled({path: read(path, **reading) for path in paths})


def records_in(paths: Sequence[str], reading: Given) -> Iterator[Record]:
    """Every record. A figure from part of a corpus would mislead, so a bad one is an error."""
    from compend.readers import read_records

    for path in paths:
        for record in read_records(path, **reading):
            if isinstance(record, BadRecord):
                raise InputError(record.error)
            yield record
