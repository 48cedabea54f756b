"""Telling prose from the labels and figures that tables and drawings are full of."""

import re

from compend.text.characters import has_cjk, is_terminated

INNER_STOP = re.compile(r"\w[.!?][\"'”’)]?\s|[。！？।؟]")
# No label or figure runs to so many words, so a text that does is prose even with no full stop.
_LONGEST_LABEL = 7


def holds_sentence(text: str) -> bool:
    opening = text[:400]
    words = len(opening) // 3 if has_cjk(opening) else len(re.findall(r"[^\W\d]\S*", opening))
    if words > _LONGEST_LABEL or (words > 1 and is_terminated(text)):
        return True
    return words > 4 and INNER_STOP.search(opening) is not None
