"""The files and folders that reading some paths opens, so that no output overwrites them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from compend.errors import OptionError
from compend.readers.paths import is_folder, walk
from compend.readers.source import STDIN


class Reach:
    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._files: set[tuple[int, int]] = set()
        # Folders, and the ends of broken links, each with the path that leads there.
        self._places: dict[Path, str] = {}
        for path in map(str, paths):
            places: set[Path] = set()
            for file in walk(path, places) if is_folder(path) else [path]:
                if not isinstance(file, str):
                    places.add(Path(os.path.realpath(file.id)))
                elif identity := _identity(0 if file == STDIN else file):
                    self._files.add(identity)
            self._places |= dict.fromkeys(places, path)

    def opens(self, file: Path | int) -> bool:
        """Whether a file, by any of its names or by a descriptor, is among those read."""
        return os.path.isfile(file) and _identity(file) in self._files  # noqa: PTH113

    def check_spared(self, output: Path) -> None:
        """A file in an input folder counts, even if it is hidden."""
        if self.opens(output) or (output.is_file() and self._input_around(output)):
            raise OptionError(f"{output} is also an input, and -o would destroy it. Name another.")

    def check_apart(self, output: Path) -> None:
        """As `check_spared`, for an output that grows while the input is still being read."""
        self.check_spared(output)
        if path := self._input_around(output):
            raise OptionError(
                f"{output} is inside {path}, so it would be read as input. Put it somewhere else."
            )

    def _input_around(self, output: Path) -> str | None:
        real = Path(os.path.realpath(output))
        return next(filter(None, map(self._places.get, (real, *real.parents))), None)


def _identity(file: str | Path | int) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        return status.st_dev, status.st_ino
    return None
