"""Writing a file so that it is either complete or untouched, and a stream so that it only grows."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from compend.errors import InputError, OptionError

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d+)")
_MOST_LINKS = 40  # as many as Linux follows


@contextmanager
def write_atomically(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` once the block ends without an error.

    A device, a pipe or an open descriptor cannot be replaced, and is added to.
    """
    with reporting_write_errors(path):
        opener = open_stream if is_stream(Path(path)) else _drafted
        with opener(Path(path)) as stream:
            yield stream


@contextmanager
def reporting_write_errors(
    name: object, remedy: str = "Check its folder, or name another file."
) -> Iterator[None]:
    """Turn an OSError into a message. A broken pipe is left to end the command quietly."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"{name}: cannot be written ({cause}). {remedy}") from error


def is_stream(path: Path) -> bool:
    """Whether a path is a device, a pipe, or something already open, as /dev/stdout is."""
    return bool(_descriptor(path)) or (path.exists() and not (path.is_file() or path.is_dir()))


def open_stream(path: Path) -> BinaryIO:
    """Open to append. A descriptor, such as /dev/stdout, is reused so as to keep its position."""
    found = _descriptor(path)
    if found and found["process"] in (None, str(os.getpid())):
        return os.fdopen(int(found["number"]), "wb", closefd=False)
    return path.open("ab")


def check_writable(output: Path) -> None:
    """Refuse, before any work is done, an output that has no folder or is not to be changed."""
    try:
        if is_stream(output):
            return
        if output.is_dir() or not output.resolve().parent.is_dir():
            raise OptionError(f"{output}: -o needs the name of a file in a folder that exists.")
        if output.exists() and not os.access(output, os.R_OK | os.W_OK):
            raise OptionError(f"{output} is protected by its permissions. Name another file.")
    except (OSError, RuntimeError) as error:  # the second is for a loop of links
        raise OptionError(f"{output}: cannot be written ({error}). Name another file.") from error


@contextmanager
def _drafted(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _descriptor(path: Path) -> re.Match[str] | None:
    """The descriptor that a path leads to, if any. `resolve` would go on past it, to its file."""
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if (found := _DESCRIPTOR.fullmatch(path.as_posix())) or not path.is_symlink():
            return found
        path = path.parent / path.readlink()
    return None
