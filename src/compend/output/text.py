"""Plain text: the summary and no more, so that what goes down a pipe is within the budget."""

from collections.abc import Callable, Iterator, Sequence

from compend.errors import BadRecord
from compend.output.aspects import is_serious
from compend.output.inert import ELLIPSIS, label
from compend.output.layout import Part, parts_of
from compend.output.notes import spoken
from compend.output.wording import ENGLISH, Wording, clock
from compend.summary import Result, Sentence

_PartWriter = Callable[[Part], Iterator[str]]


def write(results: Sequence[Result]) -> str:
    return _written(results, _part)


def with_citations(results: Sequence[Result]) -> str:
    """For pasting into a message or a record: a sentence to a line, with its source after it."""
    return _written(results, _cited_part)


def _written(results: Sequence[Result], write_part: _PartWriter) -> str:
    blocks = ("".join(f"{line}\n" for line in _lines(each, write_part)) for each in results)
    return "\n".join(blocks)


def _lines(result: Result, write_part: _PartWriter) -> Iterator[str]:
    if result.id is not None:
        yield f"# {label(result.id)}"
    if isinstance(result, BadRecord):
        yield ENGLISH("failed", label(result.error))
    elif result.matched is not False:
        yield "\n\n".join(
            "\n".join([*_title(part), *write_part(part)]) for part in parts_of(result)
        )
    elif result.id is not None:  # with no heading above it, this would pass for the summary
        yield ENGLISH("unmatched")


def _title(part: Part) -> list[str]:
    return [f"## {part.title}"] if part.title else []


def _cited_part(part: Part) -> Iterator[str]:
    say = Wording.of_note(part.sentences)
    for each in part.sentences:
        marks = [ENGLISH("serious")] * is_serious(each) + [
            ENGLISH("best answer")
        ] * each.best_answer
        notes = [ENGLISH.citation(each, part.heading), *ENGLISH.remarks(each), *marks]
        yield f"{say.lead_in(each)}{spoken(each)} ({'; '.join(notes)})"


def _part(part: Part) -> Iterator[str]:
    say = Wording.of_note(part.sentences)
    # What was said makes little sense without who said it.
    if any(each.speaker or each.time is not None or say.roles(each) for each in part.sentences):
        yield from (say.lead_in(each) + _time(each) + spoken(each) for each in part.sentences)
    else:
        # Only a summary's one sentence is ever cut, and it leaves room for this.
        yield part.text + ELLIPSIS * part.sentences[-1].truncated


def _time(sentence: Sentence) -> str:
    return "" if sentence.time is None else f"[{clock(sentence.time)}] "
