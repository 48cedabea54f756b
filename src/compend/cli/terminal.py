"""Results go to standard output or a file; messages and progress go to standard error."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from compend.files import write_atomically

T = TypeVar("T")

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def emit(text: str, output: Path | None = None) -> None:
    """Write a result, in UTF-8 whatever the locale."""
    data = text.encode(errors="backslashreplace")
    if output:
        with write_atomically(output) as stream:
            stream.write(data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def say(message: str) -> None:
    """A message may name a user's file or cell, whose control codes must not act."""
    print(_CONTROL.sub(lambda code: ascii(code[0])[1:-1], message), file=sys.stderr)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines in which the cells stand in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, with a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        return iter(items)
    from rich.console import Console
    from rich.progress import track

    return iter(track(items, description, total, console=Console(stderr=True), transient=True))
