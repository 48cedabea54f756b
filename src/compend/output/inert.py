"""Users' text, with nothing left in it that a terminal would act on."""

import re

from compend.text.characters import BIDI_CONTROLS, CONTROL_CODES

_REORDERING = re.compile(f"[{BIDI_CONTROLS}]")
# A sentence in Hebrew or Arabic may need these. In a name, they swap the numbers after it.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f]")


def one_line(text: str) -> str:
    """A sentence, as a single line with no control codes."""
    return " ".join(CONTROL_CODES.sub("", _REORDERING.sub("", text)).split())


def label(name: str) -> str:
    """An id, a title or a speaker, which no reader has tidied."""
    return one_line(_DIRECTION_MARKS.sub("", name))
