"""Plain text: the summary and no more, so that what goes down a pipe is within the budget."""

from collections.abc import Iterator, Sequence

from compend.errors import BadRecord
from compend.output.inert import ELLIPSIS, label
from compend.output.layout import Part, parts_of
from compend.output.notes import spoken
from compend.output.wording import ENGLISH, Wording, clock
from compend.summary import Result, Sentence


def write(results: Sequence[Result]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _lines(result)) for result in results)


def _lines(result: Result) -> Iterator[str]:
    if result.id is not None:
        yield f"# {label(result.id)}"
    if isinstance(result, BadRecord):
        yield ENGLISH("failed", label(result.error))
    elif result.matched is not False:
        yield "\n\n".join("\n".join(_part(part)) for part in parts_of(result))
    elif result.id is not None:  # with no heading above it, this would pass for the summary
        yield ENGLISH("unmatched")


def _part(part: Part) -> Iterator[str]:
    if part.title:
        yield f"## {part.title}"
    say = Wording.of_note(part.sentences)
    # What was said makes little sense without who said it.
    if any(each.speaker or each.time is not None or say.roles(each) for each in part.sentences):
        yield from (say.lead_in(each) + _time(each) + spoken(each) for each in part.sentences)
    else:
        # Only a summary's one sentence is ever cut, and it leaves room for this.
        yield part.text + ELLIPSIS * part.sentences[-1].truncated


def _time(sentence: Sentence) -> str:
    return "" if sentence.time is None else f"[{clock(sentence.time)}] "
