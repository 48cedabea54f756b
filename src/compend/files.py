"""Writing a file so that it is either complete or untouched, and a stream so that it only grows."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from compend.errors import InputError, OptionError

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d+)")
_MOST_LINKS = 40  # as many as Linux follows


@contextmanager
def write_atomically(path: str | os.PathLike[str] | None) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` once the block ends without an error.

    A device, a pipe or an open descriptor cannot be replaced, and is added to. So is standard
    output, which None stands for.
    """
    with reporting_write_errors(path or "standard output"), _opened(path) as stream:
        yield stream


@contextmanager
def reporting_write_errors(
    name: object, remedy: str = "Mend that, or name another output."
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
    return bool(_descriptor(path)) or is_device_or_pipe(path)


def is_device_or_pipe(path: str | Path) -> bool:
    # Unlike Path's methods, these never raise.
    is_stored = os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113
    return os.path.exists(path) and not is_stored  # noqa: PTH110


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


def _opened(name: str | os.PathLike[str] | None) -> AbstractContextManager[BinaryIO]:
    if name is None:
        # Not sys.stdout, which would fail a second time on a full disk, as Python exits.
        return os.fdopen(1, "wb", closefd=False)
    found = _descriptor(path := Path(name))
    if found and found["process"] in (None, str(os.getpid())):
        # Opening it again would lose its position.
        return os.fdopen(int(found["number"]), "wb", closefd=False)
    return path.open("ab") if is_stream(path) else _drafted(path)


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
