"""What comes out: a summary, its cited sentences, and the solver's evidence."""

from dataclasses import dataclass
from typing import Any

from compend.document import BlockKind

_WRITTEN_ONLY_IF_SET = ("line", "page", "row", "time", "agree")


@dataclass(frozen=True)
class Sentence:
    """A quotation. `start` and `end` index the code points of its document's or turn's text."""

    text: str
    document: str
    turn: int | None
    start: int
    end: int
    speaker: str | None = None
    score: float | None = None
    truncated: bool = False
    line: int | None = None
    page: int | None = None
    row: int | None = None
    time: float | None = None
    agree: int | None = None  # in a summary of reviews, how many share its main opinion
    block: BlockKind = "prose"
    section: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if value is not None or name not in _WRITTEN_ONLY_IF_SET
        }


@dataclass(frozen=True)
class Aspect:
    """How many reviews praise one thing and how many fault it, with a quotation for each side."""

    name: str
    positive: int
    negative: int
    praise: Sentence | None
    complaint: Sentence | None

    def to_dict(self) -> dict[str, Any]:
        quotations = {"praise": self.praise, "complaint": self.complaint}
        return vars(self) | {side: each and each.to_dict() for side, each in quotations.items()}


@dataclass(frozen=True)
class SolverReport:
    """How good the choice is, among the candidates that the method kept.

    No choice scores above `bound`, which is None where the solver proves none.
    """

    name: str
    objective: float
    bound: float | None = None
    optimal: bool = False
    timed_out: bool = False


@dataclass(frozen=True)
class Summary:
    """`text` is the sentences joined; `length` measures it in `unit` and is at most `budget`."""

    id: str | None
    text: str
    length: int
    budget: int
    unit: str
    method: str
    sentences: tuple[Sentence, ...]
    solver: SolverReport
    aspects: tuple[Aspect, ...] = ()  # for reviews, the most discussed first

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as `--json` and `batch` write it."""
        sentences = [sentence.to_dict() for sentence in self.sentences]
        written = vars(self) | {"sentences": sentences, "solver": dict(vars(self.solver))}
        del written["aspects"]
        if self.aspects:
            written["aspects"] = [aspect.to_dict() for aspect in self.aspects]
        return written
