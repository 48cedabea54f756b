"""Users' text, with nothing left in it that a terminal would act on."""

import re

from compend.text.characters import CONTROL_CODES

# These would reorder whatever follows a name, such as the sentence after its speaker.
_BIDI_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """A sentence, as a single line with no control codes."""
    return " ".join(CONTROL_CODES.sub("", text).split())


def label(name: str) -> str:
    """An id, a title or a speaker, which no reader has tidied."""
    return one_line(_BIDI_CONTROLS.sub("", name))
