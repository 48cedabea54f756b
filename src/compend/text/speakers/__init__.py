"""Who says what in a transcript or a chat. Files and strings go through the same parser.

`exports.py` knows the fixed layouts that chat programs save, and `labelled.py` any other. Both sort
lines into messages. The readers make turns of those, and `find_turns` gives their offsets.
`openings.py` finds the names and times that `labelled.py` weighs. `minutes.py` finds the turns that
stand among a document's headings and paragraphs.
"""

import re

Spans = list[tuple[int, int, str | None]]  # each with its start, end and speaker

# Every label has one of these.
_MARKS = re.compile(r"[:：\[<【]")
# Every export has times near the starts of its lines, and none has them as "[10:02]".
_TIME = re.compile(r"(?m)^(?!\[[\d:]+\])[^\n:]{0,40}\d(?::|\.| ?h ?)\d\d")


def find_turns(text: str) -> Spans:
    """The stretches of words between a text's labels and notices.

    There are none unless the text is made of turns, such as "[10:02] Dana: Hello."
    """
    if len(_MARKS.findall(text)) < 2:
        return []
    # These are imported here because their patterns are slow to compile.
    from compend.text.speakers.labelled import is_labelled, labelled_messages
    from compend.text.speakers.messages import sample_of, spans_of, written_lines
    from compend.text.speakers.minutes import minutes_in, outranks_log
    from compend.text.speakers.names import DIRECTION_MARKS

    if _TIME.search(text):
        from compend.text.speakers.exports import export_messages, export_of

        if export := export_of(sample_of(text)):
            return spans_of(text, *export_messages(export, written_lines(text)))
    lines = written_lines(DIRECTION_MARKS.sub(" ", text))
    opening, messages = labelled_messages(lines)
    named = sum(bool(message[0].label) for message in messages)
    # The caller says that this is talk, so it takes less to be sure than it does in a file.
    is_talk = named > 1 and (3 * named >= len(lines) or is_labelled(sample_of(text)))
    minutes = minutes_in(text) if not is_talk or outranks_log(text) else []
    return minutes or (spans_of(text, opening, messages) if is_talk else [])
