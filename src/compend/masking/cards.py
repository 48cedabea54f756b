"""Card numbers: those that could be real, those that are called cards, and their echoes."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, groupby, pairwise

from compend.masking import words
from compend.masking.context import Context, Name
from compend.masking.issuers import is_issued
from compend.masking.numerals import Run, digits_of, span_of
from compend.text.patterns import lazily_compiled

_LENGTHS = (19, 16, 15, 14)
_FEWEST, _MOST = 12, 19  # digits in a card
_FEWEST_USUAL = 15
_MOST_WITH_EXTRAS = 28  # with its expiry and code
_PRINTED = ({4, 8, 12, 16}, {4, 10})  # where a card has its spaces
_EXPIRY = r"(?:0[1-9]|1[0-2])(?:20)?[2-4]\d"
_EXTRAS = lazily_compiled(rf"{_EXPIRY}(?:\d{{3,4}})?|\d{{3,4}}{_EXPIRY}")
_ENDS_READING = lazily_compiled(
    f"{words.EXPIRY}|{words.CODE}|{words.OTHER}|{words.PHONE}|{words.ENDING}"
)
_CARD = lazily_compiled(words.CARD)
_ENDING = lazily_compiled(rf"(?:{words.ENDING})[^\d.。]{{0,14}}\Z")
_LONGEST_PAUSE = 160  # characters between two parts of a number that is read out
_LONGEST_INTERRUPTION = 600  # characters from the first part to the last, with talk between
_MOST_PARTS = 8  # four, each said back
_NOT_PART = lazily_compiled(rf"(?:{_ENDS_READING.pattern})[^\d.。]{{0,24}}\Z")
_ECHO_REACH = 400  # how soon a single group is said back


def cards_in(context: Context) -> list[tuple[int, int]]:
    """The stretches that hold a card's number or a part of it, in order."""
    if sum(len(digits_of(run)) for run in context.runs) < _FEWEST:
        return []
    cards = [[card] for run in _long_runs(context) for card in _whole(context, run)]
    # A short one may have more to come in the next turn.
    finished = {run[0].start for (run,) in cards if len(digits_of(run)) >= _FEWEST_USUAL}
    read_out = [*_read_out(context, finished)]
    for card in read_out:
        # Half a card that is said back is as long as a whole one.
        if sum(len(digits) for digits, _ in groupby(map(digits_of, card))) >= _FEWEST_USUAL:
            finished.update(part[0].start for part in card)
    cards += [*read_out, *_interrupted(context, finished)]
    parts = [part for card in cards for part in card]
    return sorted(map(span_of, [*parts, *_echoes(context, cards)]))


def _long_runs(context: Context) -> Iterator[Run]:
    """A row is taken a cell at a time, unless a card could only be spread over its cells."""
    for run in context.runs:
        if len(digits_of(run)) >= _FEWEST:
            cells = context.parts_of(run, r"[\t|]")
            yield from [cell for cell in cells if len(digits_of(cell)) >= min(_LENGTHS)] or [run]


def _whole(context: Context, run: Run) -> Iterator[Run]:
    """The cards within one run of digits."""
    first = done = 0
    while first < len(run):
        if (card := _issued_at(run, first)) and _is_card(context, run, first, card, done):
            said = run[done : first + len(card)]  # in words, it may have started sooner
            yield said if all(group.is_spoken for group in said) else card
            first = done = first + len(card)
        else:
            first += 1
    # What is left may be a card with a slip in it, or a list of lines that hold some.
    parts = [part for part in context.parts_of(run[done:], "\n") if _has_room(part, 14)]
    for part in parts or [run[done:]]:
        if _has_room(part, _FEWEST) and _is_called(context, part):
            yield part


def _has_room(run: Run, fewest: int) -> bool:
    return fewest <= len(digits_of(run)) <= _MOST_WITH_EXTRAS


def _issued_at(run: Run, first: int) -> Run | None:
    """The groups from this one on that make a real card's number."""
    digits = run[first].digits
    if digits[0] in "0179":
        return None
    if len(digits) > _MOST:
        has_card = any(_EXTRAS.fullmatch(digits[n:]) and is_issued(digits[:n]) for n in (15, 16))
        return run[first : first + 1] if has_card else None
    # A long row of small figures would hold one by chance.
    if first > (3 if run[first].is_spoken else 1) and len(digits) < 4:
        return None
    groups = run[first : first + _MOST]
    counts = {size: n for n, size in enumerate(accumulate(len(g.digits) for g in groups), 1)}
    cards = (groups[: counts[length]] for length in _LENGTHS if length in counts)
    return next((card for card in cards if is_issued(digits_of(card))), None)


def _is_card(context: Context, run: Run, first: int, card: Run, done: int) -> bool:
    """One number in ten has the right check digit, so its setting must agree."""
    name = context.name_of(*span_of(card))
    if name.is_plain and name.thing != "phone":  # no telephone's number is so long
        # Digits that are left over show that this is a mistyped card, and only some of it.
        return name.thing == "card" and (first == done or _is_printed(context, card))
    if any(group.is_spoken for group in card):
        return True
    if _is_embedded(context, card):
        return False
    if len(card) == 1:
        return True
    if _is_printed(context, card):
        return name.thing == "card" or not _is_among_figures(context, run, first, card, done)
    return name.thing == "card" and len(card) == len(run) and not context.is_amount(card)


def _is_printed(context: Context, card: Run) -> bool:
    """Whether it is grouped as on a card. A line may wrap anywhere."""
    places = accumulate(len(group.digits) for group in card)
    spaces = {at for at, gap in zip(places, context.gaps_in(card), strict=False) if "\n" not in gap}
    return any(spaces <= printed for printed in _PRINTED)


def _is_embedded(context: Context, card: Run) -> bool:
    """Whether it is part of a decimal, an amount, a link or a longer identifier."""
    start, end = span_of(card)
    before, after = context.before(start, 100), context.text[end : end + 6]
    if re.search(r"(?:\d[-._/]|(?<!\\)[a-z]|[+$£€¥])\Z", before[-2:]):
        return True
    if before.endswith("/") and re.search(r"(?://|www\.)\S*\Z", before):
        return True
    return bool(re.match(r"(?!exp|cv)[a-z]" + r"|\.\d" * (len(card) == 1), after))


def _is_among_figures(context: Context, run: Run, first: int, card: Run, done: int) -> bool:
    """Whether these groups are cells of a row, or have others like them beside, above or below."""
    gaps = context.gaps_in(card)
    if any(re.search(r"[|\t,、]|   ", gap) for gap in gaps if "\n" not in gap):
        return True
    last = first + len(card)
    pair = run[max(done, first - 1) : first + 1]
    if context.gaps_in(pair) == gaps[:1] and len(pair[0].digits) == 4 and not _are_years(pair[:1]):
        return True
    if last < len(run) and len(run[last].digits) == 4 and not _issued_at(run, last):
        is_extra = re.fullmatch(_EXPIRY, run[last].digits) or len(digits_of(card)) == 15
        if not is_extra and context.gaps_in(run[last - 1 : last + 1]) == gaps[-1:]:
            return True
    start, end = span_of(card)
    above = context.before(start, 120).split("\n")[-2:-1]
    below = context.text[end : end + 120].split("\n")[1:2]
    rows = [re.search(r"\d{3,5}(?:[ \t]+\d{3,5}){3}", line) for line in (*above, *below)]
    is_spaced = all(gap.isspace() for gap in gaps)
    return is_spaced and any(rows) and not any(r and is_issued("".join(r[0].split())) for r in rows)


def _is_called(context: Context, run: Run) -> bool:
    """Whether the words make it a card, whatever its digits."""
    name, digits = context.name_of(*span_of(run)), digits_of(run)
    if name.thing != "card" or _are_years(run) or context.is_amount(run):
        return False
    if name.is_plain:
        return not any(re.search(r"[|\t]", gap) for gap in context.gaps_in(run)) or len(run) == 4
    looks_so = digits[0] in "3456" and len(digits) in (15, 16) and _is_printed(context, run)
    if looks_so and len(run) > 1 and _is_among_figures(context, run, 0, run, 0):
        return False
    return (looks_so and not _is_embedded(context, run)) or all(g.is_spoken for g in run)


def _are_years(run: Run) -> bool:
    return all(re.fullmatch(r"(?:19|20)\d\d", group.digits) for group in run)


def _read_out(context: Context, known: set[int]) -> Iterator[list[Run]]:
    """Numbers that come a part at a time, with little but "mm-hm" between the parts."""
    for parts in _readings(context, known) if _has_close_digits(context) else ():
        digits = list(map(digits_of, parts))
        size = len("".join(digits))
        if len(parts) < 2 or size <= _FEWEST or max(map(len, digits)) >= _FEWEST_USUAL:
            continue
        name = context.name_of(parts[0][0].start, parts[-1][-1].end)
        if name.is_plain and name.thing != "card":
            continue
        # The listener may say each part back.
        heard = ("".join(digits), "".join(digits[::2]), "".join(k for k, _ in groupby(digits)))
        is_real = any(is_issued(each[:length]) for each in heard for length in (15, 16))
        in_fours = digits[0][0] in "23456" and all(len(each) % 4 == 0 for each in digits[:3])
        is_card = name == Name("card", True) or (name.thing and (is_real or in_fours))
        is_card = is_card or (is_real and in_fours and _is_only_fillers_between(context, parts))
        if is_card and not _are_years([group for part in parts for group in part]):
            yield parts


def _has_close_digits(context: Context) -> bool:
    """Whether enough digits for a card come without a long pause. In the news they seldom do."""
    total = end = 0
    for run in context.runs:
        if (size := len(digits_of(run))) > 1:
            total = size + (total if run[0].start - end <= _LONGEST_PAUSE else 0)
            end = run[-1].end
            if total > _FEWEST:
                return True
    return False


def _interrupted(context: Context, known: set[int]) -> Iterator[list[Run]]:
    """Numbers with any talk between their parts, which must then add up to a card exactly."""
    runs = [run for run in context.runs if 4 <= len(digits_of(run)) <= _FEWEST]
    from_first = dropwhile(lambda digits: digits[0] not in "23456", map(digits_of, runs))
    if sum(map(len, from_first)) < min(_LENGTHS):
        return
    runs = [run for run in runs if _could_be_part(context, run, known)]
    for index, first in enumerate(runs):
        name = context.name_of(*span_of(first)) if digits_of(first)[0] in "23456" else Name()
        if name.thing != "card":
            continue
        parts = [first]
        for run in runs[index + 1 : index + _MOST_PARTS]:
            if run[0].start - first[-1].end > _LONGEST_INTERRUPTION:
                break
            parts.append(run)
            # A part that is like the last may be that one said back.
            once = [next(same) for _, same in groupby(parts, digits_of)]
            if _add_up(once, name) or _add_up(parts, name):
                yield parts
                break


def _could_be_part(context: Context, run: Run, known: set[int]) -> bool:
    if any(group.start in known for group in run):
        return False
    if context.is_amount(run) or context.is_in_label(run) or _is_embedded(context, run):
        return False
    if any(re.search(r"[|\t]|   ", gap) for gap in context.gaps_in(run)):
        return False
    return not (context.heading_of(run[0].start) or _is_named_otherwise(context, run))


def _is_named_otherwise(context: Context, run: Run) -> bool:
    name, before = context.name_of(*span_of(run)), context.before(run[0].start, 60)
    if name.is_plain and name.thing != "card":
        return True
    # "The last four" may as well be the end of the reading.
    named = _NOT_PART.search(before)
    return named is not None and not _ENDING.search(before)


def _add_up(parts: Sequence[Run], name: Name) -> bool:
    """Halves that are asked for as a card need no right check digit. Other parts do."""
    sizes = [len(digits_of(part)) for part in parts]
    groups = [group for part in parts for group in part]
    if _are_years(groups[1:]):
        return False
    is_printed = any({*accumulate(sizes[:-1])} <= printed for printed in _PRINTED)
    if name.is_plain and sizes == [8, 8] and len(groups) >= 4:
        return digits_of(parts[0]) != digits_of(parts[1])
    # Four lone figures near the word "card" are too common in prose.
    is_likely = name.is_plain or (is_printed and max(sizes) >= 8)
    return is_likely and is_issued(digits_of(groups))


def _is_only_fillers_between(context: Context, parts: Sequence[Run]) -> bool:
    return not any(context.other_words(a[-1].end, b[0].start) for a, b in pairwise(parts))


def _readings(context: Context, known: set[int]) -> Iterator[list[Run]]:
    parts: list[Run] = []
    for run in context.runs:
        if len(digits_of(run)) < 2 or context.is_in_label(run) or _counts_digits(context, run):
            continue
        is_part = not any(group.start in known for group in run) and not context.is_amount(run)
        if parts and not (is_part and _goes_on(context, parts, run)):
            yield parts
            parts = []
        if is_part:
            parts.append(run)
    yield parts


def _counts_digits(context: Context, run: Run) -> bool:
    return len(run) == 1 and context.text.startswith((" digit", "-digit", "桁"), run[0].end)


def _goes_on(context: Context, parts: Sequence[Run], run: Run) -> bool:
    start, end = parts[-1][-1].end, run[0].start
    if end - start > _LONGEST_PAUSE:
        return False
    if context.other_words(start, end) > (3 if "\n" in context.text[start:end] else 0):
        return False
    if _ENDS_READING.search(context.text, start, end):
        return False
    # A card that is first named now begins now.
    is_named_now = _CARD.search(context.text, start, end)
    return not is_named_now or bool(context.name_of(*span_of(parts[0])).thing)


def _echoes(context: Context, cards: Sequence[Sequence[Run]]) -> Iterator[Run]:
    """A card's digits, said again: many of them anywhere, or a few soon after."""
    ends: dict[str, int] = {}  # for each stretch of a card's digits, where the card first ends
    for card in cards:
        digits = "".join(map(digits_of, card))[:_MOST]
        for start in (0, 4, 8, 10, 12):
            for end in range(start + 4, len(digits) + 1):
                ends.setdefault(digits[start:end], card[-1][-1].end)
    for run in context.runs if ends else ():
        digits, start = digits_of(run), run[0].start
        if digits in ends and not context.is_amount(run):
            is_soon = 0 <= start - ends[digits] <= _ECHO_REACH
            if len(digits) >= 8 or (is_soon and not _ENDING.search(context.before(start))):
                yield run
