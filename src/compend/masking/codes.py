"""Security codes: three or four digits that are named so, asked for, or given with a card."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

from compend.masking import words
from compend.masking.context import Context
from compend.masking.numerals import Run, digits_of, span_of
from compend.text.patterns import Pattern, lazily_compiled

_CODE, _MAYBE_CODE = lazily_compiled(words.CODE), lazily_compiled(words.MAYBE_CODE)
_ANY_NAME = Pattern(f"{words.CODE}|{words.MAYBE_CODE}")
_CARD = lazily_compiled(words.CARD)
_CORRECTION, _AGAIN = lazily_compiled(words.CORRECTION), lazily_compiled(words.AGAIN)
_ASKS = lazily_compiled(r"\?|[まで]すか|ください|お願い")
_OTHER_LOCK = lazily_compiled(words.OTHER_LOCK)
_NAMED_AFTER = lazily_compiled(r",? ?(?:\(|(?:is|that's|for) (?:my|the) |が)")
_NOT_CODE = lazily_compiled(
    rf"(?:{words.EXPIRY}|{words.ENDING}|{words.OTHER}|total|amount|balance|price|pin|error|room)"
    r"(?: (?:is|was|in|of|are)|[は:=#\"' ])*\Z|(?:\d\.|[a-z][-/])\Z"
)
_EXPIRY_WORD = lazily_compiled(words.EXPIRY)
# Whatever the sentence has said, a number after one of these is what it is about.
_OFFERS = lazily_compiled(
    r"(?:\b(?:is|was|are|it's|its|reads|says|be|as|entered|typed)|[は:=]|'s)"
    r"(?: actually| really| in fact)?[ \"']*\Z"
)
# A number that runs on into any other word counts something.
_RUNS_ON = lazily_compiled(
    r" (?!(?:and|but|on|i|so|ok|okay|yes|yeah|thanks?|please|exp\w*|no|not|sorry|instead)\b)[a-z]"
)
_REACH = 200  # characters from a question to its answer
_CARD_REACH = 500
_ECHO_REACH = 300


def codes_in(context: Context, cards: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The stretches that hold a code. `cards` are those that hold a card's number, in order."""
    could_be_named = cards or context.rows or _ANY_NAME.is_in(context.text)
    if not (short := [*_short_numbers(context, cards)] if could_be_named else []):
        return []
    starts = [run[0].start for run in short]
    found = {i for i, run in enumerate(short) if _is_labelled(context, run)}
    for name_end in _names(context, cards):
        first = bisect_left(starts, name_end)
        offered = range(first, min(first + 3, len(short)))
        if (at := next((i for i in offered if _answers(context, name_end, short[i])), -1)) >= 0:
            found.add(at)
    for _, card_end in cards:
        first = bisect_left(starts, card_end)
        near = range(first, min(first + 2, len(short)))
        found.update(i for i in near if _follows(context, card_end, short[i]))
    return [span_of(run) for run in _with_repeats(context, short, found)]


def _short_numbers(context: Context, cards: Sequence[tuple[int, int]]) -> Iterator[Run]:
    """All that could be a code, in order."""
    for whole in context.runs:
        for is_card, groups in groupby(whole, lambda group: _is_within(group.start, cards)):
            for run in () if is_card else context.parts_of([*groups], r"[|\t]"):
                yield from _short_numbers_in(context, run)


def _short_numbers_in(context: Context, run: Run) -> Sequence[Run]:
    size = len(digits_of(run))
    if not 3 <= size <= 12:
        return ()
    # In words, nothing shows where an expiry ends and the code starts.
    if size <= 4 or all(group.is_spoken for group in run):
        return () if context.is_amount(run) else [run]
    parts = [[group] for group in run if len(group.digits) in (3, 4)]
    is_quantity = re.search(r"\d(?:\.\d|,\d{3}\b)", context.text[slice(*span_of(run))]) and size < 7
    return () if is_quantity else [part for part in parts if not context.is_amount(part)]


def _is_within(at: int, spans: Sequence[tuple[int, int]]) -> bool:
    index = bisect_left(spans, (at + 1, 0)) - 1
    return index >= 0 and at < spans[index][1]


def _names(context: Context, cards: Sequence[tuple[int, int]]) -> Iterator[int]:
    """Where each name for the code ends."""
    text = context.text
    for name in _CODE.finditer(text):
        start, end = name.span()
        is_for_lock = _OTHER_LOCK.search(text, max(0, start - 20), end + 20)
        if not is_for_lock or _CARD.search(text, max(0, start - 40), end + 40):
            yield end
    for name in _MAYBE_CODE.finditer(text):
        start, end = name.span()
        last = bisect_left(cards, (start, 0)) - 1
        follows_card = last >= 0 and start - cards[last][1] <= _CARD_REACH
        if name[0] == "code":  # which most words before it would make another kind
            word = re.search(r"[a-z]+ \Z", context.before(start, 20))
            if follows_card and (not word or word[0].strip() in words.FILLERS):
                yield end
        elif follows_card or _CARD.search(text, max(0, start - _REACH), end + 40):
            yield end


def _is_labelled(context: Context, run: Run) -> bool:
    """By its column's heading, or by what comes next, as in "737 is the code on the back"."""
    link = _NAMED_AFTER.match(context.text, run[-1].end)
    is_named = link and _CODE.match(context.text, link.end())
    return bool(is_named or _CODE.search(context.heading_of(run[0].start)))


def _answers(context: Context, name_end: int, run: Run) -> bool:
    """Whether a number is given as the code that was just named or asked for."""
    start = run[0].start
    if start - name_end > _REACH or _NOT_CODE.search(context.before(start)):
        return False
    between = context.text[name_end:start]
    if not context.other_words(name_end, start):
        return True
    if re.fullmatch(r"(?:19|20)\d\d", digits_of(run)):
        return False
    # Otherwise it stands alone in its clause, or comes after "is".
    clause = max(map(between.rfind, "\n.?,。、"))
    if clause >= 0 and not context.other_words(name_end + clause, start):
        return not _RUNS_ON.match(context.text, run[-1].end)
    is_next = clause < 0 or "?" in between or "\n" in between
    return is_next and bool(_OFFERS.search(between)) and context.other_words(name_end, start) <= 8


def _follows(context: Context, card_end: int, run: Run) -> bool:
    """Whether a number comes straight after a card, or after the card and its expiry."""
    start = run[0].start
    if start - card_end > 50 or _NOT_CODE.search(context.before(start)):
        return False
    between = context.text[card_end:start]
    is_year = re.fullmatch(r"20[2-4]\d", digits_of(run))
    if is_year or "\n" in between or context.heading_of(start):
        return False
    is_next = context.other_words(card_end, start) <= len(_EXPIRY_WORD.findall(between))
    return is_next and not ("." in between and _RUNS_ON.match(context.text, run[-1].end))


def _with_repeats(context: Context, short: Sequence[Run], found: set[int]) -> Iterator[Run]:
    """The codes, and those that say one back or correct it."""
    ends: dict[str, int] = {}
    last_end, last_size = -_ECHO_REACH, 0
    for index, run in enumerate(short):
        digits, (start, end) = digits_of(run), span_of(run)
        is_code = index in found
        if not is_code and start - last_end < _ECHO_REACH:
            is_echo = digits in ends and start - ends[digits] < _ECHO_REACH
            is_next = start - last_end < 60 and not context.other_words(last_end, start)
            is_next = is_next and not (
                _RUNS_ON.match(context.text, end) or context.heading_of(start)
            )
            is_next = is_next or (len(digits) == last_size and _corrects(context, last_end, run))
            is_code = is_echo or (is_next and not _NOT_CODE.search(context.before(start)))
        if is_code:
            ends[digits] = last_end = end
            last_size = len(digits)
            yield run


def _corrects(context: Context, code_end: int, run: Run) -> bool:
    """Whether a number stands alone after an apology or a refusal, as in "Sorry, it's 482"."""
    start, end = span_of(run)
    between = context.text[code_end:start]
    cues = [*_CORRECTION.finditer(context.text, code_end, start)]
    if not cues or context.text.count("\n", cues[-1].end(), start) > 1:
        return False
    # Once something else has been asked for, the number answers that.
    for line in between.split("\n")[1:-1]:
        if _ASKS.search(line) and not (_AGAIN.search(line) or _CODE.search(line)):
            return False
    clause = max(cues[-1].end(), code_end + max(map(between.rfind, "\n.?,。、")))
    name = context.name_of(start, end)
    if context.other_words(clause, start) or (name.is_plain and name.thing != "card"):
        return False
    return not (_RUNS_ON.match(context.text, end) or context.heading_of(start))
