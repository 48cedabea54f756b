"""The parts of a conversation's note, each gathered so that it can be read without the rest."""

from collections.abc import Iterator, Sequence

from compend.output.inert import label, quotation
from compend.summary import Sentence
from compend.text.characters import columns_of, is_question

_FARTHEST_REPLY = 4  # in turns, since "One moment." and "Sure." may come between
_WIDEST_BARE = 30  # columns, which hold "Forty pounds." and "Yes, that would be fine."


def part_of_note(sentences: Sequence[Sentence], role: str) -> str | None:
    """The sentences with that label, a line each, among the quotations that they need."""
    wanted: set[int] = set()
    for index, sentence in enumerate(sentences):
        if role in sentence.labels:
            wanted.update([index, *_partners(sentences, index, -1)])
            # Why somebody called stays true, whatever they are then told.
            if role != "reason":
                wanted.update(_partners(sentences, index, 1))
    return "\n".join(spoken(sentences[index]) for index in sorted(wanted)) or None


def spoken(sentence: Sentence) -> str:
    """A quotation after its speaker, without whom "I'll send it" says little."""
    return (f"{label(sentence.speaker)}: " if sentence.speaker else "") + quotation(sentence)


def _partners(sentences: Sequence[Sentence], index: int, step: int) -> Iterator[int]:
    """The rest of an exchange, in one direction, as far as the next sentence with a label."""
    while 0 <= (other := index + step) < len(sentences):
        if not _is_exchange(sentences[min(index, other)], sentences[max(index, other)]):
            return
        # The reason is a partner only of a bare "Done.", or a refused wish would pass for a task.
        if "reason" in sentences[other].labels and not _is_bare_part(sentences[index]):
            return
        yield other
        if sentences[other].labels:
            return
        index = other


def _is_bare_part(sentence: Sentence) -> bool:
    return bool(sentence.labels) and _is_bare(sentence)


def _is_bare(sentence: Sentence) -> bool:
    return columns_of(sentence.text) <= _WIDEST_BARE and not is_question(sentence.text)


def _is_exchange(first: Sentence, second: Sentence) -> bool:
    """A summary does not say what answers what. A needless partner does less harm than none."""
    turns = (second.turn or 0) - (first.turn or 0)
    if first.document != second.document or not 0 <= turns <= _FARTHEST_REPLY:
        return False
    if is_question(first.text):
        return True
    is_bare = _is_bare(second)
    if first.labels and second.labels:  # each stands by itself, but for "Done." after the reason
        return is_bare and "reason" in first.labels
    # Or a request or an offer, and the reply to it.
    return is_bare or (turns <= 1 and (first.speaker != second.speaker or not second.speaker))
