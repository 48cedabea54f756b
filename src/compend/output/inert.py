"""Users' text, with nothing left in it that a terminal would act on."""

import re

from compend.summary import Sentence
from compend.text.characters import CONTROL_CODES
from compend.text.tidy import tidy_code

ELLIPSIS = "…"
# A sentence in Hebrew or Arabic may need these. In a name, they swap the numbers after it.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f]")


def one_line(text: str) -> str:
    """A text as a single line with no control codes."""
    return " ".join(CONTROL_CODES.sub("", text).split())


def quotation(sentence: Sentence) -> str:
    """Its text, on one line unless it is code, and with an ellipsis if it was cut short."""
    text = tidy_code(sentence.text) if sentence.block == "code" else one_line(sentence.text)
    return text + ELLIPSIS if sentence.truncated else text


def label(name: str) -> str:
    """An id, a title or a speaker, which no reader has tidied."""
    return one_line(_DIRECTION_MARKS.sub("", name))
