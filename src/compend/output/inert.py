"""Users' text, with nothing left in it that a terminal would act on."""

import re

from compend.text.characters import CONTROL_CODES

_WHITE_SPACE = re.compile(r"\s+")
# These would reorder whatever follows a name, such as the sentence after its speaker.
_BIDI_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def spaced(text: str) -> str:
    """Part of a source, with no control codes and each run of white space as one space."""
    return _WHITE_SPACE.sub(" ", CONTROL_CODES.sub("", text))


def one_line(text: str) -> str:
    """A sentence, as a single line with no control codes."""
    return spaced(text).strip()


def label(name: str) -> str:
    """An id, a title or a speaker, which no reader has tidied."""
    return one_line(_BIDI_CONTROLS.sub("", name))
