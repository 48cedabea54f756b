"""Conversations in JSON."""

import json

import pytest

CALL = [("CUSTOMER", "My card is lost.", 1), ("AGENT", "I will send one.", 5)]
PARTS = [(1.5, 3.0, " Soak the beans"), (3.0, 4.0, " for a day."), (4.0, 6.0, " Boil them.")]
SEGMENTS = [{"start": start, "end": end, "text": text} for start, end, text in PARTS]
WHISPER = {
    "whisper.json": {"text": "ignored", "segments": SEGMENTS, "language": "en"},
    "segments.json": SEGMENTS,
    "clocks.json": [
        {"start_time": f"00:00:0{a}", "end_time": f"00:00:0{b}", "text": text}
        for a, b, text in PARTS
    ],
    "utterances.json": {"text": "ignored", "utterances": SEGMENTS},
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
    "snippets.json": [{"text": text, "start": a, "duration": b - a} for a, b, text in PARTS],
    "more.json": [{"text": text, "start": a, "duration": 1, "video": "v1"} for a, _, text in PARTS],
    "offsets.json": {
        "transcript": [
            {"text": text, "offset": int(1000 * a), "duration": 1000, "lang": "en"}
            for a, _, text in PARTS
        ]
    },
    "youtube.json": {
        "events": [{"tStartMs": 1000 * a, "segs": [{"utf8": text}]} for a, _, text in PARTS]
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


def test_a_transcript_with_a_bad_time_names_its_layout(refusal):
    message = refusal("a.json", {"segments": [SEGMENTS[0], {"start": "soon", "text": "Hi."}]})
    assert "looks like Whisper JSON" in message
    assert "'soon'" in message


def optional_fields(value, path=()):
    """The path to each field of each object that is in a list."""
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts:
        if isinstance(key, str) and any(isinstance(step, int) for step in path):
            yield *path, key
        if isinstance(part, dict | list):
            yield from optional_fields(part, (*path, key))


CHAT = [{"role": who, "content": [{"type": "text", "text": what}]} for who, what, _ in CALL]
CONTACT_CHAT = [
    {"AbsoluteTime": f"2024-05-01T10:00:0{at}Z", "ParticipantRole": who, "Content": what}
    | {"ContentType": "text/plain"}
    for who, what, at in CALL
]
LAYOUTS = {name: value for name, value in WHISPER.items() if name.endswith(".json")} | CALLS
LAYOUTS |= {"chat": CHAT, "contact chat": {"Transcript": CONTACT_CHAT}}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("is_null", [False, True])
def test_any_field_of_an_item_may_be_missing(turns, layout, is_null):
    def said(value):
        return {word.strip(".") for _, text in turns("a.json", value) for word in text.split()}

    everything = said(LAYOUTS[layout])
    for *path, key in optional_fields(LAYOUTS[layout]):
        holder = value = json.loads(json.dumps(LAYOUTS[layout]))
        for step in path:
            holder = holder[step]
        removed = json.dumps(holder.pop(key))
        if is_null:
            holder[key] = None
        assert all(word in removed for word in everything - said(value)), (path, key)


def test_the_items_of_a_response(turns):
    asked = [{"role": "user", "content": [{"type": "input_text", "text": "When is it?"}]}]
    answered = [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "Look it up."}]},
        {"type": "function_call", "name": "diary", "arguments": "{}"},
        {"type": "function_call_output", "output": "Friday"},
        {"type": "message", "role": "assistant", "content": [{"text": {"value": "On Friday."}}]},
    ]
    expected = [("user", "When is it?"), ("assistant", "On Friday.")]
    assert turns("a.json", {"input": asked, "output": answered}) == expected
    assert turns("a.json", answered) == expected[1:]


def test_a_recognizer_s_marks_are_not_speech(turns):
    texts = [" [BLANK_AUDIO]", " Is it dry? [SPEAKER_TURN] It is", " (coughs) wet.", " *music*"]
    segments = [{"start": index + 0.5, "text": text} for index, text in enumerate(texts)]
    assert turns("a.json", {"segments": segments}) == [(None, "Is it dry?"), (None, "It is wet.")]


def test_a_table_with_times_is_still_a_table(texts):
    rows = [{"text": "Dig the bed", "start": 1, "duration": 2, "owner": "Ann"}] * 2
    assert texts("a.json", rows) == ["Dig the bed"] * 2


def telegram(text, **more):
    return {"type": "message", "from": "Ann", "from_id": "user1", "text": text, **more}


def test_telegram(turns):
    struck = {"type": "strikethrough", "text": "six, "}
    messages = [
        {"type": "service", "actor": "Ann", "action": "pin_message", "text": ""},
        telegram(["We meet at ", struck, {"type": "bold", "text": "seven"}, "."]),
        telegram("", photo="photos/1.jpg"),
        telegram("The hall is shut.", forwarded_from="Town Hall"),
        telegram("I am away.") | {"from": None},
    ]
    assert turns("a.json", {"name": "Choir", "messages": messages}) == [
        ("Ann", "We meet at seven."),
        ("Town Hall", "The hall is shut."),
        ("user1", "I am away."),
    ]


def test_each_chat_of_a_telegram_account_is_a_document(read):
    chats = [
        {"name": "Choir", "id": 7, "messages": [telegram("We meet at six.")]},
        {"name": "Empty", "id": 8, "messages": []},
        {"id": 9, "messages": [telegram("Buy milk.")]},
    ]
    account = {
        "about": "Your data.",
        "chats": {"list": chats[:2]},
        "left_chats": {"list": chats[2:]},
    }
    assert [(each.id, each.title, each.turns[0].text) for each in read("a.json", account)] == [
        ("a.json:7", "Choir", "We meet at six."),
        ("a.json:9", None, "Buy milk."),
    ]


def test_slack(turns):
    messages = [
        {"ts": "3.0", "user": "U2", "text": "<@U1> has <https://a.example|the map> &amp; pegs."},
        {"ts": "2.0", "user": "U1", "user_profile": {"real_name": "Ann"}, "text": "Who has it?"},
        {"ts": "1.0", "user": "U1", "subtype": "channel_join", "text": "<@U1> has joined"},
    ]
    assert turns("a.json", [{"type": "message", **each} for each in messages]) == [
        ("Ann", "Who has it?"),
        ("U2", "@U1 has the map & pegs."),
    ]


def test_discord(turns):
    said = [("GuildMemberJoin", "Joined the server."), ("Default", "Who has it?"), ("Reply", None)]
    fields = {"author": {"name": "ann_l", "nickname": "Ann"}, "timestamp": None, "attachments": []}
    messages = [{"type": kind, "content": what, **fields} for kind, what in said]
    assert turns("a.json", {"guild": {}, "messages": messages}) == [("Ann", "Who has it?")]


def test_a_timetable_is_no_transcript(texts):
    rows = [{"text": t, "start": f"1{n}:00", "end": f"1{n}:45"} for n, t in enumerate("AB")]
    assert texts("a.json", rows) == ["A", "B"]


def test_messages_made_of_parts(turns):
    said = [("user", "Is it late?"), ("model", "No.")]
    contents = [{"role": role, "parts": [{"text": text}]} for role, text in said]
    assert turns("a.json", {"contents": contents}) == said
