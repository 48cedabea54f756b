"""Telling prose from the labels and figures that tables and drawings are full of."""

import re

from compend.readers.builder import ends_sentence, is_unspaced

INNER_STOP = re.compile(r"\w[.!?][\"'”’)]?\s|[。！？।؟]")
# No label or figure runs to so many words, so a text that does is prose even with no full stop.
_LONGEST_LABEL = 7


def holds_sentence(text: str) -> bool:
    opening = text[:400]
    words = len(opening) // 3 if is_unspaced(opening) else len(re.findall(r"[^\W\d]\S*", opening))
    if words > _LONGEST_LABEL or (words > 1 and ends_sentence(text)):
        return True
    return words > 4 and INNER_STOP.search(opening) is not None
