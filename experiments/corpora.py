"""The corpora: a folder of files named NAME.SPLIT.jsonl.gz, in the form of `compend batch`."""

from dataclasses import dataclass
from pathlib import Path

from compend.cli.inputs import records_in
from compend.document import Record


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.jsonl.gz"

    def records(self, name: str) -> list[Record]:
        """The records of a split, such as "duc2003.dev"."""
        return list(records_in([str(self.path(name))], {}))
