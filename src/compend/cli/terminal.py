"""Results go to standard output or a file; messages and progress go to standard error."""

import functools
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from operator import length_hint
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, cast

import typer

from compend.errors import InputError, OptionError
from compend.files import write_atomically

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
F = TypeVar("F", bound=str)

STANDARD_OUTPUT = Path("-")

AsJson = Annotated[bool, typer.Option("--json", help="Short for --format json.")]
OutputFile = Annotated[
    Path | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write this file. Default: standard output.",
        callback=lambda path: None if path == STANDARD_OUTPUT else path,
    ),
]

_FORMAT_OF_EXTENSION = {
    **{name: name for name in ("json", "markdown", "csv", "html")},
    "jsonl": "json",
    "ndjson": "json",
    "md": "markdown",
    "htm": "html",
    # No format writes these, and text under such a name would only fail to open.
    **{name: name for name in ("pdf", "docx", "xlsx", "parquet", "gz", "png", "svg")},
    **{name: name for name in ("doc", "odt", "pptx", "xls", "ods", "zip")},
}
_QUIET_SECONDS = 0.3  # work that is over by then shows no bar
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def chosen_format(formats: Sequence[F], asked: F | None, as_json: bool, output: Path | None) -> F:
    """The format that was asked for, else that of the output's name, else text."""
    if as_json and asked not in (None, "json"):
        raise OptionError(f"--json and --format {asked} each set the format. Give only one.")
    named = _FORMAT_OF_EXTENSION.get(output.suffix[1:].lower(), "text") if output else "text"
    chosen = "json" if as_json else asked or named
    if chosen not in formats:
        raise OptionError(
            f"{output}: cannot be written as {chosen}. "
            f"Name another file, or give --format with one of: {', '.join(formats)}."
        )
    return cast(F, chosen)


def emit(text: str, output: Path | None = None) -> None:
    """Write a result, in UTF-8 whatever the locale."""
    data = text.encode(errors="backslashreplace")
    if output:
        with write_atomically(output) as stream:
            stream.write(data)
        return
    if sys.stdout is None:
        raise InputError("Standard output is closed. Name a file with -o.")
    try:
        # Under PYTHONUNBUFFERED, a write may take only a part, and it is the next one that fails.
        rest = memoryview(data)
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        # Or Python would try the same bytes again as it exits, and report that too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"Standard output cannot be written ({error.strerror}).") from error


def say(message: str) -> None:
    """A message may name a user's file or cell, whose control codes must not act."""
    print(_CONTROL.sub(lambda code: ascii(code[0])[1:-1], message), file=sys.stderr)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines in which the cells stand in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, with a bar if standard error is a terminal and they take long enough."""
    if not sys.stderr.isatty():
        return iter(items)
    return _tracked(iter(items), description, total or length_hint(items) or None)


def _tracked(items: Iterator[T], description: str, total: int | None) -> Iterator[T]:
    shown_from, done = time.monotonic() + _QUIET_SECONDS, 0
    for item in items:
        yield item
        done += 1
        if time.monotonic() > shown_from:
            break
    else:
        return
    bars = _bars()
    task = bars.add_task(description, total=total, completed=done)
    try:
        bars.start()
        for item in items:
            yield item
            bars.advance(task)
    finally:
        bars.remove_task(task)
        if not bars.tasks:
            bars.stop()


@functools.cache
def _bars() -> "Progress":
    """One display for all bars, since one piece of work may run inside another."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    description, bar, _, time_left = Progress.get_default_columns()
    return Progress(
        *(description, bar, MofNCompleteColumn(), time_left),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
