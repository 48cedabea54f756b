"""What comes out: a summary, its cited sentences, and the solver's evidence."""

from dataclasses import dataclass, field
from typing import Any

from compend.document import BlockKind
from compend.errors import BadRecord

# The parts of a conversation's note.
LABELS = ("reason", "outcome", "decision", "action")

_WRITTEN_ONLY_IF_SET = ("line", "page", "row", "time", "agree", "best_answer", "theme", "polarity")


@dataclass(frozen=True)
class Sentence:
    """A quotation, and where it is from.

    Attributes:
        text: Its words, with white space tidied. Code keeps its lines.
        document: The id of its document.
        turn: The index of its turn, in a conversation.
        start, end: The code points that it spans in the text of its document or turn.
        speaker: Who said it, if that is known.
        score: What the method finds it worth alone, in the method's own units.
        truncated: Whether it is only a start of its sentence, because the budget was too small
            for the whole. It is shown with an ellipsis, which is not in `text`.
        line, page, row, time: Where it is in its file. Rows count from 1, and time is in seconds.
        agree: In a summary of reviews, how many of them make its main point, which `theme` names.
        block: The kind of block that it is in.
        section: The headings above it, outermost first.
        labels: The roles that it plays in its text. In a conversation, any of "reason", "outcome",
            "decision" and "action". "serious" marks a review's report of a fire, an injury, an
            illness or a wrong charge.
        best_answer: Whether it is, or is part of, the passage that best answers a question.
        theme, polarity: The name and the polarity of the theme that `agree` counts. They are None
            if the sentence makes no point, and then `agree` counts the reviews that hold its words.

    Example:
        >>> text = "# Fares\\n\\nTickets now cost four pounds."
        >>> (sentence,) = summarize(text, words=9).sentences
        >>> text[sentence.start : sentence.end], sentence.section
        ('Tickets now cost four pounds.', ('Fares',))
    """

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
    agree: int | None = None
    block: BlockKind = "prose"
    section: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    best_answer: bool = False
    theme: str | None = None
    polarity: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """The sentence as `--json` writes it."""
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if name not in _WRITTEN_ONLY_IF_SET or not (value is None or value is False)
        }


@dataclass(frozen=True)
class Theme:
    """One point that reviews make, in whatever words.

    Attributes:
        name: The point. No two themes have both the same name and the same polarity.
        polarity: 1 for praise, and -1 for a complaint.
        count: How many reviews make it.
        sentences: Every sentence that was counted, the most typical first.
        aspect: The `Aspect` that it adds to: "lid" for "lid (leaks)". A verdict on all has none.
        serious: Whether it reports a fire, an injury, an illness or a wrong charge.

    Example:
        >>> reviews = ["It keeps crashing.", "Won't open at all.", "I love the photos."]
        >>> theme = summarize(reviews, kind="reviews").themes[0]
        >>> theme.name, theme.polarity, theme.count
        ('crashes', -1, 2)
    """

    name: str
    polarity: int
    count: int
    sentences: tuple[Sentence, ...]
    aspect: str | None
    serious: bool

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"sentences": [sentence.to_dict() for sentence in self.sentences]}


@dataclass(frozen=True)
class Aspect:
    """How many reviews are in the themes that praise a thing and that fault it, with quotations."""

    name: str
    positive: int
    negative: int
    praise: Sentence | None
    complaint: Sentence | None

    def to_dict(self) -> dict[str, Any]:
        quotations = {"praise": self.praise, "complaint": self.complaint}
        return vars(self) | {side: each and each.to_dict() for side, each in quotations.items()}


@dataclass(frozen=True)
class Section:
    """What a brief says under one top-level heading, which is None for text that has none."""

    heading: str | None
    document: str
    text: str
    sentences: tuple[Sentence, ...]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"sentences": [sentence.to_dict() for sentence in self.sentences]}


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
    """What `summarize` gives.

    Attributes:
        id: That of the record or group, if there was one.
        text: The sentences, joined.
        length: The size of `text`, which is never more than `budget`.
        budget: The limit that was set, or chosen by default.
        unit: What those two count: "words", "chars", "bytes", "sentences" or "tokens".
        method: The name of the method that chose the sentences.
        sentences: The quotations with their citations, in reading order.
        solver: How good the choice is known to be.
        aspects: For reviews, what is praised and faulted, the most discussed first.
        sections: With `by_section`, the same sentences under their top-level headings.
        query: The topic or question that it addresses, if there was one.
        matched: Whether anything addressed the query. None with no query. If False, nothing is
            quoted.
        themes: For reviews, the points that they make, the most shared first: the 200 largest,
            and any other that is serious, is quoted, or adds to one of the `aspects`.
        mask: What was masked, so that a page of its sources can hide the same. It is not in JSON.

    Example:
        >>> summary = summarize("The ferry sails again on Monday.", words=20)
        >>> summary.length, summary.budget, summary.unit
        (6, 20, 'words')
    """

    id: str | None
    text: str
    length: int
    budget: int
    unit: str
    method: str
    sentences: tuple[Sentence, ...]
    solver: SolverReport
    aspects: tuple[Aspect, ...] = ()
    sections: tuple[Section, ...] = ()
    query: str | None = None
    matched: bool | None = None
    themes: tuple[Theme, ...] = ()
    mask: str = field(default="cards", repr=False)

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as `--json` and `batch` write it."""
        sentences = [sentence.to_dict() for sentence in self.sentences]
        written = vars(self) | {"sentences": sentences, "solver": dict(vars(self.solver))}
        del written["mask"]
        for name in ("aspects", "sections", "themes"):
            del written[name]
            if parts := getattr(self, name):
                written[name] = [part.to_dict() for part in parts]
        return written


Result = Summary | BadRecord  # of a group: its summary, or why it has none
