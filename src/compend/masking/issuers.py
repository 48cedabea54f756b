"""Which numbers could be a real card's."""

from compend.text.patterns import lazily_compiled

_ISSUED = lazily_compiled(
    r"(?:4\d|5[0-8]|6\d|35|8[12])\d{14}"  # Visa, Mastercard, Discover, UnionPay, JCB and others
    r"|(?:220[0-4]|22[2-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}"  # Mir and Mastercard
    r"|3[47]\d{13}"  # American Express
    r"|3[0689]\d{12}(?:\d\d)?"  # Diners Club
    r"|(?:4\d|5[0678]|6\d|35)\d{17}"
)


def is_issued(digits: str) -> bool:
    """Whether a number has an issuer's prefix and length, and the right check digit."""
    if not _ISSUED.fullmatch(digits):
        return False
    from stdnum import luhn

    return luhn.is_valid(digits)
