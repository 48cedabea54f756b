"""Plain text: the summary and no more, so that what goes down a pipe is within the budget."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from compend.errors import BadRecord
from compend.output.aspects import is_serious
from compend.output.inert import ELLIPSIS, label, one_line
from compend.output.layout import Part, parts_of
from compend.output.notes import spoken
from compend.output.wording import ENGLISH, Wording, clock
from compend.summary import Result, Sentence, Summary
from compend.text.languages.detection import detect_language

_PartWriter = Callable[[Part], Iterator[str]]


def write(results: Sequence[Result]) -> str:
    return _written(results, _part, ENGLISH)


def with_citations(results: Sequence[Result]) -> str:
    """For pasting into a message or a record: a sentence to a line, with its source after it."""
    summaries = [each for each in results if isinstance(each, Summary)]
    query = next((each.query for each in summaries if each.query), None)
    say = Wording(detect_language([each.text or query or "" for each in summaries]))
    # Whoever is sent an answer has not seen the question.
    opening = f"{say('colon', say('query'))}{one_line(query)}\n\n" if query else ""
    body = _written(results, partial(_cited_part, say), say)
    return opening + (body or f"{say('unmatched')}\n")


def _written(results: Sequence[Result], write_part: _PartWriter, say: Wording) -> str:
    blocks = ("".join(f"{line}\n" for line in _lines(each, write_part, say)) for each in results)
    return "\n".join(blocks)


def _lines(result: Result, write_part: _PartWriter, say: Wording) -> Iterator[str]:
    if result.id is not None:
        yield f"# {label(result.id)}"
    if isinstance(result, BadRecord):
        yield say("failed", label(result.error))
    elif result.matched is not False:
        yield "\n\n".join(
            "\n".join([*_title(part), *write_part(part)]) for part in parts_of(result)
        )
    elif result.id is not None:  # with no heading above it, this would pass for the summary
        yield say("unmatched")


def _title(part: Part) -> list[str]:
    return [f"## {part.title}"] if part.title else []


def _cited_part(say: Wording, part: Part) -> Iterator[str]:
    for each in part.sentences:
        marks = [say("serious")] * is_serious(each) + [say("best answer")] * each.best_answer
        notes = [say.citation(each, part.heading), *say.remarks(each), *marks]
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
