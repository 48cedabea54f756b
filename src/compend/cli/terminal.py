"""Results go to standard output or a file; messages and progress go to standard error."""

import functools
import math
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from operator import length_hint
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, cast

import typer

from compend.errors import OptionError
from compend.files import write_atomically
from compend.progress import T

if TYPE_CHECKING:
    from rich.progress import Progress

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

_ALIASES = {"jsonl": "json", "ndjson": "json", "md": "markdown", "htm": "html"}
# No format writes the binary ones, and text under such a name would only fail to open.
_NOT_PLAIN_TEXT = (
    "json markdown csv html pdf doc docx odt pptx xls xlsx ods parquet gz zip png svg".split()
)
_QUIET_SECONDS = 0.3  # work that is over by then shows no bar
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def chosen_format(formats: Sequence[F], asked: F | None, as_json: bool, output: Path | None) -> F:
    """The format that was asked for, else that of the output's name, else text."""
    if as_json and asked not in (None, "json"):
        raise OptionError(f"--json and --format {asked} each set the format. Give only one.")
    extension = output.suffix[1:].lower() if output else ""
    named = extension if extension in _NOT_PLAIN_TEXT else _ALIASES.get(extension, "text")
    chosen = "json" if as_json else asked or named
    if chosen not in formats:
        raise OptionError(
            f"{output}: cannot be written as {chosen}. "
            f"Name another file, or give --format with one of: {', '.join(formats)}."
        )
    return cast(F, chosen)


def emit(text: str, output: Path | None = None) -> None:
    """Write a result, in UTF-8 whatever the locale."""
    with write_atomically(output) as stream:
        stream.write(text.encode(errors="backslashreplace"))


def say(message: str) -> None:
    """A message may name a user's file or cell, whose control codes must not act."""
    print(_CONTROL.sub(lambda code: ascii(code[0])[1:-1], message), file=sys.stderr)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines in which the cells stand in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, with a bar if standard error is a terminal and they take long enough."""
    total, rest = total or length_hint(items) or None, iter(items)
    shown_from = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else math.inf
    for done, item in enumerate(rest, 1):  # noqa: B007
        yield item
        if time.monotonic() > shown_from:
            break
    else:
        return
    bars = _bars()
    task = bars.add_task(description, total=total, completed=done)
    try:
        bars.start()
        for item in rest:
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
