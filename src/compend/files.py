"""Writing a file so that it is either complete or untouched."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from compend.errors import InputError, OptionError


@contextmanager
def write_atomically(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` once the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or pipe cannot be replaced
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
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
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Check its folder, or name another file."
        ) from error


def check_output(output: Path, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuse, before any work is done, an output that would destroy an input or has no folder."""
    if output.is_dir() or not output.resolve().parent.is_dir():
        raise OptionError(f"{output}: -o needs the name of a file in a folder that exists.")
    if not output.is_file():
        return
    for name in inputs:
        if name == "-":
            is_input = os.path.samestat(os.fstat(0), output.stat())
        else:
            source = Path(name).resolve()
            is_input = source.exists() and (
                source.samefile(output) or source in output.resolve().parents
            )
        if is_input:
            raise OptionError(f"{output} is also an input, and -o would destroy it. Name another.")
