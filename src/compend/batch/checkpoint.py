"""The progress file: which job an output belongs to, and how much of it is safely written."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from compend.errors import InputError, OptionError
from compend.files import write_atomically

FORMAT = "compend-batch"
VERSION = 1
START_OVER = "Add --restart to discard it and start over, or name another output."
_IF_ABSENT = {"table_crc": 0, "ids_apart": False}  # the first release wrote neither


@dataclass(frozen=True)
class Checkpoint:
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

    def check_same_job(self, other: "Checkpoint", output: object) -> None:
        names = self.settings.keys() | other.settings.keys()
        if changed := sorted(n for n in names if self.settings.get(n) != other.settings.get(n)):
            listing = ", ".join(map(_as_typed, changed))
            raise OptionError(f"{output} was begun with other options ({listing}). {START_OVER}")
        if self.input != other.input:
            raise other_input(output)

    def save(self, path: Path) -> None:
        with write_atomically(path) as stream:
            stream.write(self.to_bytes())

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, "version": VERSION} | asdict(self)).encode() + b"\n"

    @staticmethod
    def from_bytes(data: bytes, name: object) -> "Checkpoint":
        try:
            stored = json.loads(data)
            if stored["format"] == FORMAT and stored["version"] > VERSION:
                raise InputError(
                    f"{name} is in format version {stored['version']}, and this compend reads up "
                    f"to version {VERSION}. Upgrade compend to resume, or add --restart."
                )
            values = {field.name: (_IF_ABSENT | stored)[field.name] for field in fields(Checkpoint)}
            blank = asdict(Checkpoint("", {}))
            if stored["format"] == FORMAT and all(type(values[n]) is type(blank[n]) for n in blank):
                return Checkpoint(**values)
        except (ValueError, KeyError, TypeError, RecursionError):
            pass
        raise InputError(f"{name} is damaged, so the job cannot be resumed. {START_OVER}")


def other_input(output: object) -> InputError:
    return InputError(
        f"{output} was begun with other input, or with input under another name. {START_OVER}"
    )


def _as_typed(setting: str) -> str:
    special = {"shipped_weights": "the weights that ship with compend", "format": "--input-format"}
    return special.get(setting, f"--{setting.replace('_', '-')}")
