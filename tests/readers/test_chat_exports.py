"""Chats as WhatsApp, LINE, Zoom and DiscordChatExporter save them."""

import pytest

SAID = [("Ana", "hola que tal"), ("Bo", "todo bien\nNota: llueve"), ("Ana", "vale")]
ANDROID = "3/8/24, 9:1{n} AM - "
IPHONE = "[3/8/24, 09:10:0{n}] "


def export(stamp, *lines):
    return "".join(f"{stamp.format(n=n % 10)}{line}\n" for n, line in enumerate(lines))


@pytest.mark.parametrize(
    "stamp",
    [
        "5/14/24, 7:1{n}\u202fPM - ",
        "14/5/2024, 7:1{n}\xa0p.\xa0m. - ",
        "14/05/24, 7:1{n} in the evening - ",
        "14/5/24 7:1{n} da noite - ",
        "14.05.24, 7:1{n} nachm. - ",
        "14-05-2024 19:1{n} - ",
        "14/05/2024 à 19:1{n} - ",
        "14/05/24 19.1{n} - ",
        "19:1{n}, 14/05/2024 - ",
        "14.5.2024 klo 19.1{n} - ",
        "14. 05. 2024. 19:1{n} - ",
        "14.05.24 г., 19:1{n} ч. - ",
        "2024-05-14 19 h 1{n} - ",
        "2024/05/14 午後7:1{n} - ",
        "2024/5/14 下午7:1{n} - ",
        "2024. 5. 14. 오후 7:1{n} - ",
        "2024년 5월 14일 오후 7:1{n} - ",
        "14.05.2024 ÖS 7:1{n} - ",
        "\u200f١٤\u200f/٥\u200f/٢٠٢٤، ٧:١{n} م - ",
        "१४/५/२४, शाम ७:१{n} - ",
        "14/05/2024 19:1{n}:00: ",
        "[14/5/24, 7:1{n}:00\u202fp.m.] ",
        "[14.05.2024, 19.1{n}.00] ",
        "[2024/5/14 晚上7:1{n}:00] ",
        "[14/5, 19:1{n}] ",
        "[19:1{n}, 14/5/2024] ",
        "[7:1{n} p. m., 14/5/2024] ",
    ],
)
def test_whatsapp_s_times(read, stamp):
    (chat,) = read("a.txt", export(stamp, *(f"{who}: {what}" for who, what in SAID)))
    assert [(turn.speaker, turn.text) for turn in chat.turns] == SAID
    assert chat.turns[1].places.at(0) == 19 * 3600 + 11 * 60


@pytest.mark.parametrize("stamp", [ANDROID, IPHONE])
@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("~\u202fKiri", "Kiri"),
        ("\u202a+44\xa07700\xa0900123\u202c", "+44 7700 900123"),
        ("🐝", "🐝"),
        ("mum!! :)", "mum!! :)"),
        ("Phone", "Phone"),
        ("the man who came to fix the roof", "the man who came to fix the roof"),
    ],
)
def test_a_name_may_be_anything(turns, stamp, written, name):
    text = export(stamp, "Ana: Who is in?", f"{written}: Time: six.", "Ana: Good.")
    assert turns("a.txt", text) == [("Ana", "Who is in?"), (name, "Time: six."), ("Ana", "Good.")]


@pytest.mark.parametrize(
    ("stamp", "notice"),
    [
        (ANDROID, "Bo hat die Gruppe verlassen"),
        (ANDROID, "You were added"),
        (ANDROID, 'Bo changed the subject from "Trip" to "Trip: May"'),
        (ANDROID, "Bo: <Médias omis>"),
        (ANDROID, "Bo: Se eliminó este mensaje."),
        (ANDROID, "Bo: Missed video call"),
        (ANDROID, "Bo: PTT-20240308-WA0001.opus (tiedosto liitetty)"),
        (ANDROID, "Bo: Route map.pdf (file attached)\nRoute map.pdf"),
        (ANDROID, "Bo: null"),
        (IPHONE, "Trip: \u200eBo a ajouté Cy"),
        (IPHONE, "Bo: \u200eVoice call. \u200e2 min"),
        ("\u200e" + IPHONE, "Bo: \u200eBild weggelassen"),
        ("\u200e" + IPHONE, "Bo: Route map.pdf • \u200e3 pages \u200edocument omitted"),
    ],
)
def test_whatsapp_s_notices(turns, stamp, notice):
    plain = stamp.lstrip("\u200e")
    text = export(plain, "Ana: Who is in?") + export(stamp, notice) + export(plain, "Ana: Good.")
    assert turns("a.txt", text) == [("Ana", "Who is in?"), ("Ana", "Good.")]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("I am in. <This message was edited>", "I am in."),
        ("Ich komme.\nUm acht. <Diese Nachricht wurde bearbeitet.>", "Ich komme.\nUm acht."),
        ("IMG-20240308-WA0004.jpg (file attached)\nThe roof leaks.", "The roof leaks."),
    ],
)
def test_a_notice_is_taken_off_a_message(turns, written, said):
    assert turns("a.txt", export(ANDROID, "Ana: Who is in?", f"Bo: {written}"))[1] == ("Bo", said)


def test_an_iphone_s_caption_is_kept(turns):
    photo = export("\u200e" + IPHONE, "Bo: The roof\nleaks here. \u200eimage omitted")
    text = export(IPHONE, "Ana: Is it \u200edry?") + photo
    expected = [("Ana", "Is it dry?"), ("Bo", "The roof\nleaks here.")]
    assert turns("a.txt", text) == turns("b.txt", text.replace(" ", "\xa0")) == expected


@pytest.mark.parametrize(
    "said",
    [
        "She left",
        "Tom added the figures",
        "Nothing omitted",
        "This message was deleted by mistake, so here it is again.",
        "I sent you map.pdf (the new one)",
        "Sign it with <your name>",
        "The plan:\n15.5.2024 10:00 - Rehearsal\nAna: tickets\n[no dogs]\n16/5/24",
    ],
)
def test_a_message_is_not_taken_for_a_notice(turns, said):
    assert turns("a.txt", export(ANDROID, "Ana: Who is in?", f"Bo: {said}"))[1] == ("Bo", said)


def test_line(turns):
    text = """[LINE] Chat history in Camp
Saved on: 04/03/2025, 10:00

Thu, 04/03/2025
09:01\tAnn\t"Bring the ""big"" tent.

10:00\tleave
Note: it is green."
09:02\tbo🐝\t[Sticker]
09:03\tbo🐝\t☎ Missed call
09:04\t\tAnn unsent a message.
09:05\tCy joined the group.

Fri, 04/04/2025
午後1:05\tbo🐝\t"Big" is relative.
"""
    assert turns("a.txt", text) == [
        ("Ann", 'Bring the "big" tent.\n\n10:00\tleave\nNote: it is green.'),
        ("bo🐝", '"Big" is relative.'),
    ]


@pytest.mark.parametrize(
    "opening",
    [
        "09:01:10\t From  {who} : ",
        "09:01:10 From  {who}  to  Cy(Privately) : ",
        "00:01:10\t{who}:\t",
        "2025-04-03 09:01:10 From {who} to Everyone:\n\t",
        "09:01:10 Von {who} an Alle:\n\t",
    ],
)
def test_zoom(turns, opening):
    written = [
        ("Ann Lee", "Shall we go to camp: yes or no?"),
        ("bo's phone", 'Reacted to "Shall we go to camp:..." with 👍'),
        ("bo's phone", 'Removed a 👍 reaction from "Shall we\ngo"'),
        ("bo's phone", 'Hat auf "Shall we go to camp:..." mit 👍 reagiert'),
        ("bo's phone", 'Replying to "Shall we go to camp:..."\n\t\n\tYes.'),
        ("Ann Lee", 'Replying to "urgent" mail comes first.'),
    ]
    text = "".join(f"{opening.format(who=who)}{what}\n" for who, what in written)
    assert turns("a.txt", text) == [written[0], ("bo's phone", "Yes."), written[-1]]


def test_discord(turns):
    text = f"""{"=" * 62}
Guild: Camp
Channel: general
{"=" * 62}

[4/3/2025 9:01 AM] ann_l
Who has the map?

{{Reactions}}
👍

[4/3/2025 9:02 AM] bo#0420
Pinned a message.

[4/3/2025 9:03 AM] ann_l
Found it.

{"=" * 62}
Exported 3 message(s)
"""
    assert turns("a.txt", text) == [("ann_l", "Who has the map?"), ("ann_l", "Found it.")]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Ask for <Cy in accounts>", ["Ask for <Cy in accounts>"]),
        ("I am in <This message was edited>", ["I am in"]),
        ("See the dent \u200eimage omitted", ["See the dent"]),
        ("Plan.pdf • \u200e3 pages \u200edocument omitted", []),
        ("Missed voice call, Tap to call back", []),
    ],
)
def test_where_a_message_ends_and_a_notice_begins(turns, written, said):
    found = turns("a.txt", export(IPHONE, "Ana: Hello?", f"Bo: {written}", "Ana: Bye."))
    assert [text for speaker, text in found if speaker == "Bo"] == said


def test_a_logbook_s_entries_are_not_notices(turns):
    lines = "The pump failed.", "Ana: I called Cy.", "A seal was changed.", "Bo: Is it dry?"
    found = turns("a.txt", export("03/08/2024 09:1{n} - ", *lines))
    assert [text for speaker, text in found if not speaker] == [lines[0], lines[2]]


def test_a_reaction_in_a_german_zoom(turns):
    said = [("Ana", "Es regnet."), ("Bo", 'Hat auf "Es regnet." mit 👍 reagiert'), ("Bo", "Gut.")]
    text = "".join(f"09:10:00 Von {who} an Alle:\n\t{what}\n" for who, what in said)
    assert turns("a.txt", text) == [said[0], said[2]]
