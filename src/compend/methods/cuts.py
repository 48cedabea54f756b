"""For a budget that is too small for the main sentence: the start of it, in place of an aside."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from compend.errors import OptionError
from compend.methods.method import Method
from compend.summary import Sentence
from compend.text.terms import content_words
from compend.text.tidy import tidy, tidy_code
from compend.text.truncation import Fits, clause_cut, last_resort_cut, line_cut

_MOST_TRIED = 8  # sentences
_MAIN = 3  # of those; the start of a later one is no better than a whole aside
_FEWEST_WORDS = 3  # of content, in a start that is worth reading
_SAME_STORY = 0.6  # the share of a start's words that a whole sentence must hold to replace it
_DENSER = 1.05  # or how much more it must be worth for its length


def ranked_alone(singly: Method) -> list[int]:
    """The best sentences of a method that may choose only one, the best first."""
    sentences = singly.candidates.last
    return sentences[np.argsort(-singly.worth[sentences], kind="stable")][:_MOST_TRIED].tolist()


def best_start(method: Method, ranked: list[int], chosen: list[int]) -> tuple[int, Sentence] | None:
    """The first of some sentences that can be cut safely, unless a whole one serves as well."""
    analysis, budget, query = method.analysis, method.budget, method.task.query
    asked = set(content_words(query or "", analysis.lang))
    for index in ranked[:_MAIN] if chosen else ranked:
        if budget.sizes[index] <= budget.limit:
            return None
        if analysis.is_listing[index] or not analysis.ties.is_free[index]:
            continue
        start = _shortened(method, index, clause_cut)
        said = set(content_words(start.text, analysis.lang))
        lost = asked.intersection(content_words(analysis.texts[index], analysis.lang)) - said
        if len(said) >= _FEWEST_WORDS and not lost:
            is_matched = any(_serves_as_well(method, each, index, said) for each in chosen)
            return None if is_matched else (index, start)
    return None


def last_resort(method: Method, index: int) -> Sentence:
    """The start of a sentence that has no safe cut, for when nothing else can be said."""
    cut = line_cut if method.analysis.block[index] == "code" else last_resort_cut
    if not (start := _shortened(method, index, cut)).text:
        # The ellipsis gives way, rather than the last character of the text.
        start = _shortened(method, index, cut, mark="")
    if not start.text:
        unit, limit = method.budget.unit, method.budget.limit
        raise OptionError(f"--{unit} {limit} cannot hold one character. Raise it.")
    return start


def _serves_as_well(method: Method, whole: int, cut: int, said: set[str]) -> bool:
    analysis, density = method.analysis, method.worth / method.budget.costs
    shared = said.intersection(content_words(analysis.texts[whole], analysis.lang))
    return len(shared) >= _SAME_STORY * len(said) or density[whole] >= _DENSER * density[cut]


def _shortened(
    method: Method, index: int, cut: Callable[[str, str, Fits], int], mark: str = "…"
) -> Sentence:
    """A start that leaves room for the mark with which it is shown."""
    analysis, budget, whole = method.analysis, method.budget, method.cite(index)
    source = analysis.source(index).text[whole.start : whole.end]

    def tidied(text: str) -> str:
        return tidy_code(text) if whole.block == "code" else tidy(text, analysis.lang)

    def fits(start: str) -> bool:
        text = tidied(start)
        return max(budget.count(text), budget.count(text + mark)) <= budget.limit

    length = cut(source, analysis.lang, fits)
    return replace(whole, text=tidied(source[:length]), end=whole.start + length, truncated=True)
