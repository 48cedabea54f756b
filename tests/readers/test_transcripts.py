"""Conversations in JSON."""

import json

import pytest

CALL = [("CUSTOMER", "My card is lost.", 1), ("AGENT", "I will send one.", 5)]
PARTS = [(1.5, 3.0, " Soak the beans"), (3.0, 4.0, " for a day."), (4.0, 6.0, " Boil them.")]
SEGMENTS = [{"start": start, "end": end, "text": text} for start, end, text in PARTS]
WHISPER = {
    "whisper.json": {"text": "ignored", "segments": SEGMENTS, "language": "en"},
    "segments.json": SEGMENTS,
    "segments.jsonl": "\n".join(map(json.dumps, SEGMENTS)),
    "chunks.json": {
        "chunks": [{"timestamp": [start, None], "text": text} for start, _, text in PARTS]
    },
    "cpp.json": {
        "transcription": [
            {"offsets": {"from": 1000 * start, "to": 1000 * end}, "text": text}
            for start, end, text in PARTS
        ]
    },
    "whisper.tsv": "start\tend\ttext\n"
    + "".join(
        f"{1000 * start:.0f}\t{1000 * end:.0f}\t{text.strip()}\n" for start, end, text in PARTS
    ),
}


@pytest.mark.parametrize("name", WHISPER)
def test_whisper(sentences, name):
    assert sentences(name, WHISPER[name]) == {"Soak the beans for a day.": 1.5, "Boil them.": 4}


def words(text, start, **more):
    """Amazon Transcribe's items for one sentence."""
    spoken = [
        {
            "type": "pronunciation",
            "start_time": str(start + index / 2),
            "end_time": str(start + index / 2 + 0.4),
            "alternatives": [{"content": word}],
            **more,
        }
        for index, word in enumerate(text[:-1].split())
    ]
    return [*spoken, {"type": "punctuation", "alternatives": [{"content": text[-1]}]}]


def transcribe(**results):
    return {"jobName": "a", "results": {"transcripts": [{"transcript": "All of it."}], **results}}


def utterances(key):
    return [
        {
            key: who,
            "Content": what,
            "BeginOffsetMillis": 1000 * at,
            "EndOffsetMillis": 1000 * at + 900,
        }
        for who, what, at in CALL
    ]


CALLS = {
    "speakers": transcribe(
        items=[w for who, what, at in CALL for w in words(what, at, speaker_label=who)]
    ),
    "older speakers": transcribe(
        items=[word for _, what, at in CALL for word in words(what, at)],
        speaker_labels={
            "segments": [
                {"speaker_label": who, "items": words(what, at)[:-1]} for who, what, at in CALL
            ]
        },
    ),
    "channels": transcribe(
        channel_labels={
            "channels": [
                {"channel_label": who, "items": words(what, at)} for who, what, at in CALL[::-1]
            ]
        }
    ),
    "call analytics": {"Transcript": utterances("ParticipantRole")},
    "contact lens": {"Transcript": utterances("ParticipantId")[::-1]},
    "real time": {
        "Segments": [
            {"Categories": {}},
            *({"Transcript": u} for u in utterances("ParticipantRole")),
        ]
    },
}


@pytest.mark.parametrize("layout", CALLS)
def test_calls(read, layout):
    (call,) = read("a.json", CALLS[layout])
    assert [(turn.speaker, turn.text, turn.places.at(0)) for turn in call.turns] == CALL


def test_transcribe_with_no_items(turns):
    assert turns("a.json", transcribe()) == [(None, "All of it.")]


def test_a_contact_lens_chat_without_its_events(read):
    def item(second, who, kind, **more):
        time = f"2024-05-01T10:00:0{second}.000Z"
        return {"AbsoluteTime": time, "ParticipantId": who, "ContentType": kind, **more}

    chat = {
        "Participants": [{"ParticipantId": "p1", "ParticipantRole": "CUSTOMER"}],
        "Transcript": [
            item(0, "p1", "application/vnd.amazonaws.connect.event.participant.joined"),
            item(4, "p1", "text/plain", Content="My card is lost."),
        ],
    }
    (turn,) = read("a.json", chat)[0].turns
    assert (turn.speaker, turn.text, turn.places.at(0)) == ("CUSTOMER", "My card is lost.", 4)


@pytest.mark.parametrize("wrap", [list, lambda messages: {"model": "m", "messages": messages}])
def test_a_chat_without_its_instructions_and_tools(turns, wrap):
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "It leaks."}, {"type": "image"}]},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "content": "{}"},
        {"role": "assistant", "name": "Dana", "content": "I will send one."},
    ]
    assert turns("a.json", wrap(messages)) == [("user", "It leaks."), ("Dana", "I will send one.")]


def test_rows_with_roles_are_a_chat(turns):
    rows = [{"sender": who, "text": what} for who, what, _ in CALL]
    assert turns("a.json", rows) == [(who, what) for who, what, _ in CALL]


def test_a_transcript_with_a_part_missing_names_it(refusal):
    message = refusal("a.json", {"segments": [SEGMENTS[0], {"start": 3.0}]})
    assert "looks like Whisper JSON" in message
    assert "'text' is missing" in message
