"""Plain text: the summary and no more, so that what goes down a pipe is within the budget."""

from collections.abc import Sequence

from compend.errors import BadRecord
from compend.output.inert import label, quotation
from compend.output.results import Result
from compend.output.wording import ENGLISH, clock
from compend.summary import Sentence


def write(results: Sequence[Result]) -> str:
    return "\n".join(
        "".join(f"{line}\n" for line in (*_heading(result), *_lines(result))) for result in results
    )


def _heading(result: Result) -> list[str]:
    return [] if result.id is None else [f"# {label(result.id)}"]


def _lines(result: Result) -> list[str]:
    if isinstance(result, BadRecord):
        return [ENGLISH("failed", label(result.error))]
    # What was said makes little sense without who said it.
    if any(sentence.speaker or sentence.time is not None for sentence in result.sentences):
        return list(map(_spoken, result.sentences))
    return [result.text]


def _spoken(sentence: Sentence) -> str:
    time = "" if sentence.time is None else f"[{clock(sentence.time)}] "
    speaker = f"{label(sentence.speaker)}: " if sentence.speaker else ""
    return time + speaker + quotation(sentence)
