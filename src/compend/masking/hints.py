"""A quick look for any sign of a card. It works on bytes, which is far quicker than a pattern."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

_BEYOND_ASCII = bytes(range(128, 256))
_BETWEEN_GROUPS = b" \t\r\n-.,_/|>*" + _BEYOND_ASCII
_SMALL = bytes.maketrans((ascii_uppercase + digits).encode(), (ascii_lowercase + "0" * 10).encode())
_LONG_NUMBER = b"0" * 12
# Twelve digits in words make a long stretch of these letters, and prose hardly ever does.
_SPELLING = bytes.maketrans(b"efghinorstuvwxz", b"0" * 15)
_LONG_SPELLING = b"0" * 36
# Without its spaces, each word for a card or a code in `words.py` holds one of these.
_WORDS = b"card visa amex americanex cv securityc securityn digit ntheback longnum".split()
_JAPANESE = re.compile(
    "カード|ｶｰﾄﾞ|クレ[ジカ]|セキュリティ|桁|裏|[ＣｃＶｖ][ＶｖＩｉ]|[０-９〇一二三四五六七八九]"
)
# In UTF-8, these open kana and kanji, and full-width forms.
_WIDE = (b"\xe3", b"\xe4", b"\xef")


def may_hold_card(text: str) -> bool:
    """False only if no card's number or code would be found."""
    if len(text) < len("cvv123"):
        return False
    encoded = text.encode(errors="ignore")
    flat = encoded.translate(_SMALL, _BETWEEN_GROUPS)
    if _LONG_NUMBER in flat or _LONG_SPELLING in flat.translate(_SPELLING):
        return True
    if max(map(flat.find, _WORDS)) >= 0:
        return True
    is_wide = not text.isascii() and max(map(encoded.find, _WIDE)) >= 0
    return is_wide and _JAPANESE.search(text) is not None
