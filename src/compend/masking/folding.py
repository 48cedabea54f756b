"""One spelling for digits, letters, spaces and hyphens."""

import re

_FOLDS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\xa0\u3000\u202f\u2060\ufeff"), ord(" "))
    | dict.fromkeys(range(0x2000, 0x2010), ord(" "))  # spaces of every width, and of none
    | dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], ord(" "))  # of direction
    | dict.fromkeys(map(ord, "\xad‐‑‒–—―−ｰ"), ord("-"))
    | {ord("’"): ord("'"), ord("İ"): ord("I"), ord("·"): ord("."), ord("…"): ord(".")}
)
_TO_FOLD = f"[{''.join(map(chr, _FOLDS))}]+"  # compiled only when a text calls for it


def folded(text: str) -> str:
    """The text without full-width and other special forms. Offsets are unchanged."""
    if text.isascii():
        return text
    return re.sub(_TO_FOLD, lambda run: run[0].translate(_FOLDS), text)
