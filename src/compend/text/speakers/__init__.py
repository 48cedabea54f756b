"""Who says what in a transcript or a chat. Files and strings go through the same parser.

`exports.py` knows the fixed layouts that chat programs save, and `labelled.py` any other. Both sort
lines into messages. The readers make turns of those, and `find_labels` gives their offsets.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from compend.text.speakers.messages import Transcript

# Every label has one of these.
_MARKS = re.compile(r"[:：\[<【]")
# Every export has times near the starts of its lines.
_TIME = re.compile(r"(?m)^[^\n:]{0,40}\d(?::|\.| ?h ?)\d\d")


class Label(NamedTuple):
    """What opens a message, with any notices above it. A time alone has no `name`."""

    start: int
    end: int
    name: str | None


def find_labels(text: str) -> list[Label]:
    """Each "[10:02] Dana: " of a text that is made of such turns; none in any other text.

    What lies between one label and the next is what its speaker said.
    """
    if len(_MARKS.findall(text)) < 2:
        return []
    opening, messages = _transcript(text)
    said = [(line.span_in(text), each[0].label) for each in messages for line in each if line.said]
    if not said:
        return []
    labels, at = [], opening[-1].end if opening else 0
    for (start, end), name in [*said, ((len(text), len(text)), said[-1][1])]:
        if between := text[at:start].lstrip():
            labels.append(Label(start - len(between), start, name))
        at = end
    return labels


def _transcript(text: str) -> "Transcript":
    """The caller says that this is talk, so it takes less to be sure than it does in a file."""
    # These are imported here because their patterns are slow to compile.
    from compend.text.speakers.labelled import is_labelled, labelled_messages
    from compend.text.speakers.messages import sample_of, written_lines
    from compend.text.speakers.names import DIRECTION_MARKS

    if _TIME.search(text):
        from compend.text.speakers.exports import export_messages, export_of

        if export := export_of(sample_of(text)):
            return export_messages(export, written_lines(text))
    lines = written_lines(DIRECTION_MARKS.sub(" ", text))
    opening, messages = labelled_messages(lines)
    named = sum(message[0].label is not None for message in messages)
    is_talk = named > 1 and (3 * named >= len(lines) or is_labelled(sample_of(text)))
    return opening, messages if is_talk else []
