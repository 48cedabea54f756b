"""Telephone numbers, mail addresses and bank accounts."""

import re
from collections.abc import Iterator
from contextlib import suppress

from compend.masking.context import Context
from compend.masking.numerals import Run, digits_of, span_of

_MAIL = re.compile(
    r"(?<![a-z\d_.%+-])[a-z\d_.%+'-]{1,64}+@(?:[a-z\d-]{1,63}+\.){1,8}[a-z]{2,24}"
    # As a speech recogniser writes one.
    r"|(?<![a-z\d])(?:[a-z\d]{1,30}+(?:\.| dot | underscore )){0,3}[a-z\d]{1,30}+ at "
    r"(?:[a-z\d-]{1,30}+ dot ){1,3}(?:com|org|net|edu|gov|uk|jp|io)\b"
)
_IBAN = re.compile(r"(?<![a-z\d])[a-z]{2}\d\d(?:[ -]?[a-z\d]){11,30}")
# Where a number with no country code is looked for, by the digit that it starts with.
_WITH_TRUNK_ZERO, _WITHOUT = ("GB", "JP", "AU"), ("US",)
_PHONE_DIGITS, _ACCOUNT_DIGITS = range(7, 16), range(6, 21)


def contacts_in(context: Context) -> Iterator[tuple[int, int]]:
    text = context.text
    if "@" in text or " dot " in text:
        yield from (found.span() for found in _MAIL.finditer(text))
    yield from _ibans(text)
    numbers = [number for run in context.runs for number in _numbers(context, run)]
    known = {digits_of(number) for number in numbers if _is_private(context, number)}
    # A number that is said back has no name before it.
    for number in numbers:
        if digits_of(number) in known:
            start, end = span_of(number)
            before, signs = context.before(start, 2), "+(" if ")" in text[start:end] else "+"
            yield start - len(before) + len(before.rstrip(signs)), end


def _ibans(text: str) -> Iterator[tuple[int, int]]:
    from stdnum import iban

    at = 0
    while found := _IBAN.search(text, at):
        # The pattern runs on into the words that follow.
        ends = [word.end() for word in re.finditer(r"[a-z\d]+", found[0]) if word.end() >= 15]
        size = next((n for n in ends if iban.is_valid(found[0][:n], check_country=False)), 0)
        if size:
            yield found.start(), found.start() + size
        at = found.start() + (size or 4)


def _numbers(context: Context, run: Run) -> Iterator[Run]:
    """The run, and its parts too if it may be a list."""
    if len(digits_of(run)) < _ACCOUNT_DIGITS.start:
        return
    yield run
    if len(parts := context.parts_of(run, r"[\n\t,、|/]|\. | \(|  ")) > 1:
        yield from parts


def _is_private(context: Context, number: Run) -> bool:
    digits, (start, end) = digits_of(number), span_of(number)
    if len(digits) not in _ACCOUNT_DIGITS or context.is_amount(number):
        return False
    before = context.before(start, 2)
    if before.endswith("@"):  # a handle
        return False
    thing, is_plain = context.name_of(start, end)
    if is_plain and thing != "card":
        return thing == "account" or (thing == "phone" and len(digits) in _PHONE_DIGITS)
    if len(digits) not in _PHONE_DIGITS or re.search(r"(?:[a-z#=]|\w[-/._])\Z", before, re.ASCII):
        return False
    if any(group.is_spoken for group in number):
        is_one_by_one = all(len(set(group.digits)) == 1 for group in number if group.is_spoken)
        return (
            is_one_by_one and len(digits) >= 10 and len(set(digits)) > 2 and "12345" not in digits
        )
    return _is_dialled(context.text[start:end], digits, is_international="+" in before)


def _is_dialled(written: str, digits: str, *, is_international: bool) -> bool:
    """Whether a number that nothing names is a telephone's."""
    import phonenumbers

    if not re.fullmatch(r"[\d ()ー-]+|\d{2,4}(?:\.\d{2,4}){2,4}", written):
        return False
    has_prefix = is_international or digits[0] == "0"
    is_american = re.fullmatch(r"(?:1[ .(-]{0,2})?\d{3}[ .)-]{0,2}\d{3}[ .-]?\d{4}", written)
    if not (is_international or (has_prefix and len(digits) >= 10) or is_american):
        return False
    for region in _WITH_TRUNK_ZERO if has_prefix else _WITHOUT:
        with suppress(phonenumbers.NumberParseException):
            parsed = phonenumbers.parse("+" * is_international + digits, region)
            # Ranges open faster than the library lists them, so a telephone's form is enough.
            has_form = (has_prefix and digits[1] != "0") or "-" in written or ")" in written
            is_so = phonenumbers.is_possible_number if has_form else phonenumbers.is_valid_number
            if is_so(parsed):
                return True
    return False
