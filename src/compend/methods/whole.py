"""A text that fits its budget, less its repeats and furniture."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from compend.arrays import Bools
from compend.methods.method import Method
from compend.summary import Sentence
from compend.text.analysis import Analysis
from compend.text.characters import is_question
from compend.text.languages import is_reply
from compend.text.tidy import tidy

# Sizes can add up to a little more than the whole measures, though never to this many times it.
_SLACK = 2


def whole_text(method: Method) -> list[Sentence]:
    """Nothing, if it does not fit."""
    analysis, budget = method.analysis, method.budget
    is_first = analysis.first_copy == np.arange(len(analysis))
    if budget.sizes.dot(analysis.is_quotable & is_first) > _SLACK * budget.limit:
        return []
    # A listing needs the line before it, even if that is a heading or was said already.
    is_needed = analysis.is_listing | np.append(analysis.is_listing[1:], False)
    if (is_needed & ~is_first).any():
        return []
    is_quotable = analysis.is_quotable | (is_needed & ~analysis.has_hole)
    is_sound = analysis.ties.sound(is_quotable)
    spans = list(_once_each(analysis, is_sound.nonzero()[0].tolist()))
    if _breaks_an_exchange(analysis, spans, is_sound & is_first):
        return []
    sentences = [_quotation(method, first, last) for first, last in spans]
    return sentences if budget.measure(sentences) <= budget.limit else []


def _once_each(analysis: Analysis, quotable: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last sentences of each quotation."""
    copies = analysis.first_copy.tolist()
    said: set[tuple[int, ...]] = set()
    for unit in _units(analysis, quotable):
        whole = tuple(copies[index] for index in unit)
        parts = {(copy,) for copy in whole}
        if whole in said:
            continue
        if len(parts) == len(whole) and said.isdisjoint(parts):
            yield from zip(unit, unit, strict=True)
            said |= parts
        elif analysis.source(unit[0]) is analysis.source(unit[-1]):
            # So each claim keeps its own "This is false.", and no quotation comes twice.
            yield unit[0], unit[-1]
        said.add(whole)


def _breaks_an_exchange(analysis: Analysis, spans: list[tuple[int, int]], is_due: Bools) -> bool:
    """Whether something goes for want of a "Yes." that was said before. A solver chooses better."""
    needers, needed = analysis.ties.needs
    if not len(needers):
        return False
    is_kept = np.zeros(len(analysis), np.bool_)
    for first, last in spans:
        is_kept[first : last + 1] = True
    return bool((is_due & ~is_kept).any() or (is_kept[needers] & ~is_kept[needed]).any())


def _units(analysis: Analysis, quotable: list[int]) -> Iterator[list[int]]:
    """A claim with its refutation, a question with its yes or no, or else one sentence."""
    unit: list[int] = []
    for index, following in zip(quotable, [*quotable[1:], -1], strict=False):
        unit.append(index)
        is_open = analysis.ties.needs_next[index] or (
            following == index + 1 and _is_exchange(analysis, index)
        )
        if not is_open:
            yield unit
            unit = []


def _is_exchange(analysis: Analysis, index: int) -> bool:
    """A question whose "No." went as a repeat would seem to have the next one's answer."""
    question, following = analysis.texts[index : index + 2]
    return is_question(question) and is_reply(following, analysis.languages)


def _quotation(method: Method, first: int, last: int) -> Sentence:
    analysis, sentence = method.analysis, method.cite(first)
    if first == last:
        return sentence
    end = analysis.spans[last].end
    text = tidy(analysis.source(first).text[sentence.start : end], analysis.lang)
    return replace(sentence, text=text, end=end)
