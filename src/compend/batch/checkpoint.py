"""The progress file: which job an output belongs to, and how much of it is safely written."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from compend.errors import InputError, OptionError
from compend.files import write_atomically
from compend.options import flag

FORMAT = "compend-batch"
VERSION = 1
START_OVER = "Add --restart to discard it and start over, or name another output."
# The first release wrote none of these.
_IF_ABSENT = {"table_crc": 0, "ids_apart": False, "unmasked": 0, "has_notes": False}


class Checkpoint(NamedTuple):
    input: str
    settings: dict[str, Any]
    records: int = 0
    failed: int = 0
    size: int = 0  # of those records' rows, in bytes, before any compression
    crc: int = 0  # of the same bytes
    piped_crc: int = 0  # of those records as they were read, if the input is a pipe
    finished: bool = False
    table_crc: int = 0  # of the finished file, if the rows were made into a table
    ids_apart: bool = True  # whether ids that two files share have taken their files' names
    unmasked: int = 0  # how many of the first rows were written before there was masking
    has_notes: bool = True  # whether every row has its labels, and so a table has their columns

    def check_same_job(self, other: "Checkpoint", output: object) -> None:
        # The first release saved a digest of its weights, which must not stop a later one.
        names = (self.settings.keys() | other.settings.keys()) - {"shipped_weights"}
        # It masked nothing, and the same command must still resume its job.
        if "mask" not in self.settings and other.settings.get("mask") != "all":
            names -= {"mask"}
        if changed := sorted(n for n in names if self.settings.get(n) != other.settings.get(n)):
            listing = ", ".join(map(_as_typed, changed))
            raise OptionError(f"{output} was begun with other options ({listing}). {START_OVER}")
        if self.input != other.input:
            raise other_input(output)

    def carried_on_by(self, job: "Checkpoint") -> "Checkpoint":
        """A job from before masking takes the `mask` of the run that resumes it."""
        if "mask" in self.settings:
            return self
        unmasked = 0 if job.settings.get("mask") == "none" else self.records
        return self._replace(settings=job.settings, unmasked=unmasked)

    def save(self, path: Path) -> None:
        with write_atomically(path) as stream:
            stream.write(self.to_bytes())

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, "version": VERSION} | self._asdict()).encode() + b"\n"

    @staticmethod
    def from_bytes(data: bytes, name: object) -> "Checkpoint":
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            stored = _IF_ABSENT | json.loads(data)
            if stored["format"] == FORMAT:
                if stored["version"] > VERSION:
                    raise InputError(
                        f"{name} is in format version {stored['version']}, and this compend reads "
                        f"up to version {VERSION}. Upgrade compend to resume, or add --restart."
                    )
                saved = Checkpoint(*(stored[field] for field in Checkpoint._fields))
                if list(map(type, saved)) == list(map(type, Checkpoint("", {}))):
                    return saved
        raise InputError(f"{name} is damaged, so the job cannot be resumed. {START_OVER}")


def other_input(output: object) -> InputError:
    return InputError(
        f"{output} was begun with other input, or with input under another name. {START_OVER}"
    )


def _as_typed(setting: str) -> str:
    return flag("input_format" if setting == "format" else setting)
