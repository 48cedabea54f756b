"""The gap in a line where a picture, or hidden or struck text, is left out."""

import re

from compend.text.characters import is_terminated

# Punctuation that follows the word before it with no space.
CLOSING = re.compile(r"[.,;:!?)](?![\w.])")
_CONTINUING = tuple(",'’%はがをにの")


def is_hole(before: str, after: str) -> bool:
    """Whether a picture between these two texts stands for words of a sentence."""
    after = after.lstrip()
    if (after[:1].islower() and after[:2].islower()) or after.startswith(_CONTINUING):
        return True
    return any(map(str.isalnum, before[-40:])) and not is_terminated(before)
