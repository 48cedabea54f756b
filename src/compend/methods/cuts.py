"""For a budget that is too small for the main sentence: what tells most of it, not an aside."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import fsum

import numpy as np

from compend.errors import OptionError
from compend.methods.answers import Answers
from compend.methods.method import Method, Quotation
from compend.summary import Sentence
from compend.text.analysis import Analysis
from compend.text.terms import content_words
from compend.text.tidy import tidy, tidy_code
from compend.text.truncation import Fits, clause_cut, last_resort_cut, line_cut, pause_cut

_MOST_TRIED = 8  # sentences
_FEWEST_WORDS = 3  # of content, in a start that is worth reading
_NEARLY_BEST = 0.85  # of the greatest worth; the earliest sentence with as much is the main one
_SAME_STORY = 0.75  # the share of a start's words that a whole sentence must hold to replace it
_FADING = 0.75  # how fast the words of lesser sentences count for less
_MAIN_START = 1.5  # how much more the main sentence's own words tell than the same ones elsewhere
_SOLVED = 1.3  # and those that the solver chose, which also weighed how well they read
_SOLVED_AMONG_MANY = 2.0  # documents, which have no one main sentence
_FINISHED = 0.8  # of the longest start; a finished statement that is so long is preferred
_MAY_LOSE = 0.3  # of the words that an answer shares with its query


def ranked_alone(singly: Method) -> list[int]:
    """The best sentences of a method that may choose only one, the best first."""
    sentences = singly.candidates.last
    return sentences[np.argsort(-singly.worth[sentences], kind="stable")][:_MOST_TRIED].tolist()


def most_telling(method: Method, ranked: list[int], chosen: list[int]) -> Quotation | None:
    """The safe start or the candidate that holds most of the story, unless the chosen ones do."""
    analysis, worth = method.analysis, method.worth
    least = _NEARLY_BEST * worth[ranked[0]]
    main = min((index for index in ranked if worth[index] >= least), default=ranked[0])
    if method.budget.sizes[main] <= method.budget.limit:
        return None
    story = _story(analysis, [main, *(index for index in ranked if index != main)])

    def words_in(quotation: Quotation) -> set[str]:
        return set(content_words(" ".join(each.text for each in quotation.values()), analysis.lang))

    def told(quotation: Quotation) -> float:
        weight = fsum(story.get(word, 0.0) for word in words_in(quotation))
        return weight * (_MAIN_START if main in quotation else 1)

    solved, wholes = _whole(method, chosen), []
    if chosen and not method.task.query:  # an answer is no aside
        rows = (method.candidates.sentences([row]) for row in range(len(method.candidates)))
        # Token counts do not add up exactly, so each is measured.
        wholes = [each for row in rows if _fits(method, each := _whole(method, row))]
    said_whole = [words_in(each) for each in (solved, *wholes)]
    starts = [
        each for each in safe_starts(method, ranked) if not _is_said(words_in(each), said_whole)
    ]
    asked = words_in(solved).intersection(content_words(method.task.query or "", analysis.lang))
    starts = [each for each in starts if asked <= words_in(each)]
    best = max([*wholes, *starts], key=told, default=None)
    margin = _SOLVED if len(analysis.documents) == 1 else _SOLVED_AMONG_MANY
    return best if best and told(best) > margin * told(solved) else None


def start_of_answer(method: Answers, chosen: list[int]) -> Quotation | None:
    """That of the likeliest answer, if it is too long and still worth more than the chosen.

    It need not be a finished statement, since the rest of the text would not answer at all.
    """
    worth, budget = method.worth, method.budget
    if budget.sizes[best := int(worth.argmax())] <= budget.limit:
        return _pointer_to(method, best, chosen)
    finished, longest = (_shortened(method, best, cut) for cut in (clause_cut, pause_cut))
    is_finished_enough = len(finished.text) >= _FINISHED * len(longest.text)
    for start in (finished, longest) if is_finished_enough else (longest, finished):
        share = budget.count(start.text) / budget.sizes[best]
        is_better = share * worth[best] > worth[chosen].sum()
        if is_better and _may_stand(method, best, start, _MAY_LOSE):
            return {best: start}
    return _pointer_to(method, best, chosen)


def _pointer_to(method: Answers, best: int, chosen: list[int]) -> Quotation | None:
    """A few words that cite where the answer is do more good than a sentence on another subject."""
    analysis, first = method.analysis, method.passages.passage_of(best)[0]
    if not chosen or method.relevance.is_related[chosen].any():
        return None
    may_be_cut = analysis.ties.is_free[first] and not analysis.is_listing[first]
    is_too_long = method.budget.sizes[first] > method.budget.limit
    return {first: last_resort(method, first)} if may_be_cut and is_too_long else None


def _story(analysis: Analysis, ranked: list[int]) -> dict[str, float]:
    """A weight for each word of the main sentence, and for each that other good ones share."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, index in enumerate(ranked, 1):
        for word in set(content_words(analysis.texts[index], analysis.lang)):
            places[word].append(place)
    return {
        word: fsum(place**-_FADING for place in found)
        for word, found in places.items()
        if found[0] == 1 or len(found) > 1
    }


def _is_said(words: set[str], others: list[set[str]]) -> bool:
    return any(len(words & other) >= _SAME_STORY * len(words) for other in others)


def safe_starts(method: Method, ranked: list[int]) -> Iterator[Quotation]:
    for index in ranked:
        if method.budget.sizes[index] > method.budget.limit:
            start = _shortened(method, index, clause_cut)
            if _may_stand(method, index, start):
                yield {index: start}


def _fits(method: Method, quotation: Quotation) -> bool:
    return method.budget.measure(list(quotation.values())) <= method.budget.limit


def _whole(method: Method, indices: list[int]) -> Quotation:
    return {index: method.cite(index) for index in indices}


def _may_stand(method: Method, index: int, part: Sentence, may_lose: float = 0) -> bool:
    """Whether it needs no other sentence, says something, and keeps what a query asks about."""
    analysis = method.analysis
    if analysis.is_listing[index] or not analysis.ties.is_free[index]:
        return False
    said = set(content_words(part.text, analysis.lang))
    asked = set(content_words(method.task.query or "", analysis.lang))
    held = asked.intersection(content_words(analysis.texts[index], analysis.lang))
    return len(said) >= _FEWEST_WORDS and len(held - said) <= may_lose * len(held)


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


def _shortened(
    method: Method, index: int, cut: Callable[[str, str, Fits], int], mark: str = "…"
) -> Sentence:
    """A start that leaves room for the mark with which it is shown."""
    analysis, budget, whole = method.analysis, method.budget, method.cite(index)
    source = analysis.source(index).text[whole.start : whole.end]

    def tidied(text: str) -> str:
        return tidy_code(text) if whole.block == "code" else tidy(text, analysis.lang)

    def fits(part: str) -> bool:
        text = tidied(part)
        return max(budget.count(text), budget.count(text + mark)) <= budget.limit

    length = cut(source, analysis.lang, fits)
    return replace(whole, text=tidied(source[:length]), end=whole.start + length, truncated=True)
