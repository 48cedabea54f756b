import pytest
from readers.binary_files import word

SAID = [("Ann", "Can you bring the tent?"), ("Bo", "Yes, I will."), ("Ann", "Thanks.")]


def log(form, said=SAID):
    return "".join(
        form.format(who=who, what=what, n=n) + "\n" for n, (who, what) in enumerate(said)
    )


@pytest.mark.parametrize(
    ("form", "second_place"),
    [
        ("{who}: {what}", 2),
        ("{who}:{what}", 2),
        ("{who}:\n{what}\n", 5),
        ("**{who}:** {what}\n", 3),
        ("@{who}: {what}", 2),
        ("[{who}] {what}", 2),
        ("<{who}> {what}", 2),
        ("[00:00:0{n}] {who}: {what}", 1),
        ("00:0{n} {who}: {what}", 1),
        ("00:00:0{n} <{who}> {what}", 1),
        ("{who} (00:0{n}):\n{what}\n", 1),
        ("{who}: [00:0{n}] {what}", 1),
        ("{who}   0:0{n}\n{what}", 1),
        ("[{who}] 00:00:0{n}\n{what}\n", 1),
        ("00:00:0{n}\n{who}: {what}", 1),
        ("00:00:0{n} From {who} to Everyone:\n\t{what}", 1),
        ("{who} 1:0{n} PM\n{what}", 46860),
        ("{who} — Today at 1:0{n} PM\n{what}", 46860),
        ("12/03/2024, 13:0{n} - {who}: {what}", 46860),
        ("{who}\n  1:0{n} PM\n{what}", 46860),
        ("{who} [1:0{n} PM]\n{what}", 46860),
        ("[1:0{n} PM] {who}\n{what}", 46860),
        ("{who} — heute um 13:0{n} Uhr\n{what}", 46860),
        ("{who}, [12.03.2024 13:0{n}]\n{what}\n", 46860),
        ("{who}\n0:0{n}\n{what}", 1),
        ("0:0{n}\n{who}\n{what}", 1),
        ("[Mar 12, 2024 1:0{n} PM] {who}: {what}", 46860),
        ("2024-03-12T13:0{n}:00+09:00 {who}: {what}", 46860),
    ],
)
def test_forms_of_log(read, form, second_place):
    (document,) = read("a.txt", log(form))
    assert [(turn.speaker, turn.text) for turn in document.turns] == SAID
    assert document.turns[1].places.at(0) == second_place


@pytest.mark.parametrize("form", ["{who}：{what}", "【{who}】{what}", "10:0{n}\t{who}\t{what}"])
def test_japanese_logs(turns, form):
    said = [("田中", "テントはありますか？"), ("森", "はい、あります。"), ("田中", "助かります。")]
    assert turns("a.txt", log(form, said)) == said


def test_a_log_in_markdown(turns):
    assert turns("a.md", "# Call\n\n" + log("**{who}:** {what}\n")) == SAID


def test_notices_go_and_everything_that_was_said_stays(turns):
    text = """[10:00] Ann has joined the chat.
[10:01] Ann: Can you bring the tent?
Note: it is the green one.
[10:02] +44 7700 900123: Yes, I will.
[10:03] And the pegs.
[10:04] Ann: <Media omitted>
[10:05] System: This chat is recorded.
[10:06] Ann: 12/03/2024
"""
    assert turns("a.txt", text) == [
        ("Ann", "Can you bring the tent?\nNote: it is the green one."),
        ("+44 7700 900123", "Yes, I will."),
        (None, "And the pegs."),
        ("Ann", "12/03/2024"),
    ]


def test_an_aside_in_brackets_is_no_speaker(turns):
    found = turns("a.txt", log("{who}: {what}") + "[Laughs] See you. [Not] today.\n")
    assert found[-1] == ("Ann", "Thanks.\nSee you. [Not] today.")


def test_prose_before_a_log_is_kept(turns):
    found = turns("a.txt", "They spoke on Monday.\n\n" + log("{who}: {what}"))
    assert found == [(None, "They spoke on Monday."), *SAID]


NAMES = [
    "🌸 Kiri",
    "Kiri 🌸",
    "Dunn, Kiri (Sales)",
    "Kiri [Sales]",
    "+1 (555) 010-0199",
    "kiri dunn",
]
NAMES += [
    "Éva van Dijk",
    "Кира",
    "ليلى حسن",
    "김민지",
    "Dr. O'Hare",
    'Kiri "Kay" Dunn',
    "Kiri | Sales",
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "form",
    [
        "{who}: {what}",
        "[10:0{n}] {who}: {what}",
        "[00:00:0{n}] {who}: {what}",
        "{who}   0:0{n}\n{what}",
        "{who} — Today at 1:0{n} PM\n{what}",
        "3/8/24, 9:1{n} AM - {who}: {what}",
        "[3/8/24, 09:10:0{n}] {who}: {what}",
        "09:10:0{n} From {who} to Everyone:\n\t{what}",
        "00:00:0{n},000 --> 00:00:0{n},900\n{who}: {what}\n",
        "0:0:{n}.0 --> 0:0:{n}.900\n{who}\n{what}",
    ],
)
def test_one_who_speaks_once_keeps_their_words(turns, form, name):
    said = [(who.lower(), what) for who, what in SAID] + [(name, "The pegs are here.")]
    assert turns("a.txt", log(form, said)) == said


@pytest.mark.parametrize("form", ["[10:0{n}] {who}: {what}", "{who}  1:0{n} PM\n{what}"])
@pytest.mark.parametrize(
    "more", ["Risk: rain", "Lunch 12:30", "10:30 suits me", "9:00 - leave", "on\n12/03/2024", "42"]
)
def test_what_was_typed_under_a_message_stays_in_it(turns, form, more):
    said = [SAID[0], ("Bo", f"Yes, I will\n{more}"), SAID[2]]
    assert turns("a.txt", log(form, said)) == said


def test_a_recording_names_a_speaker_once_and_gives_times_now_and_then(turns):
    text = """[00:00:01] Ann: Did you see Cy?
[00:00:04] Bo: Yes, I did.
[00:00:06] She left the meeting.
[00:00:08] Ann added the figures.
Cy: I came back.
[00:00:12] Ann: Thanks.
"""
    assert turns("a.txt", text)[1:3] == [
        ("Bo", "Yes, I did.\nShe left the meeting.\nAnn added the figures."),
        ("Cy", "I came back."),
    ]


def test_an_unclear_label_beside_a_time_is_not_the_speaker_above(turns):
    said = [SAID[0], ("Bo", "Yes, I will.\nRisk: rain."), SAID[2], ("the man at the gate", "Go.")]
    found = turns("a.txt", log("[00:00:0{n}] {who}: {what}", said))
    assert found == [*said[:3], (None, "the man at the gate: Go.")]


def test_a_time_at_the_end_of_a_line_makes_no_speaker(turns):
    said = [SAID[0], ("Bo", "Yes, I will.\nIt is in the clip (10:30)"), SAID[2]]
    assert turns("a.txt", log("{who}: {what}", said)) == said


def test_a_time_above_some_labels_does_not_hide_the_others(turns):
    text = "10:01\nAnn: Can you bring the tent?\nBo: Yes, I will.\n10:02\nAnn: Thanks.\n"
    assert turns("a.txt", text) == SAID


def test_a_copy_from_slack(turns):
    text = """Ann Lee
  9:01 AM
joined #camp.
Ann Lee
  9:02 AM
When do we leave? (edited)
:+1:
3 replies
Last reply 2 days agoView thread

Bo
  9:04 AM
10:30

Ann Lee
  9:05 AM
Thanks
9:06
Weather: dry all day.
"""
    assert turns("a.txt", text) == [
        ("Ann Lee", "When do we leave?"),
        ("Bo", "10:30"),
        ("Ann Lee", "Thanks\n\nWeather: dry all day."),
    ]


@pytest.mark.parametrize(
    "form",
    ["{who}   0:0{n}\n{what}", "{who} 0:0{n}\n{what}", "0:0:{n}.0 --> 0:0:9.50\n{who}\n{what}"],
)
def test_teams_in_word(turns, form):
    said = [
        ("Lee, Ann", "The pump is old."),
        ("Bo McPark", "It leaks."),
        ("Lee, Ann", "Can we go?"),
    ]
    paragraphs = [form.format(who=who, what=what, n=n) for n, (who, what) in enumerate(said)]
    heading = ["Pumps-20240312-Meeting Recording", "March 12, 2024, 9:00AM", "12m 3s"]
    assert turns("a.docx", word(*heading, "Lee, Ann started transcription", *paragraphs)) == said


@pytest.mark.parametrize(
    "form",
    [
        "[00:0{n}.000 --> 00:09.000]  {what}",
        "0:0{n}\n{what}",
        "0:0{n} {what}",
        "0:0{n}\t{what}",
        "(0:0{n}) {what}",
        "00:00:0{n} - {what}",
        "[00:00:0{n}] {what}",
        "[00:0{n}.00]{what}",
        "0:0{n}\n{n} seconds\n{what}",
        "0:0{n}{n} seconds{what}",
    ],
)
def test_timed_speech_without_speakers(sentences, form):
    said = ["[Music]", "Soak the beans", "for a day.", "One rule: boil them."]
    assert sentences("a.txt", log(form, [("", what) for what in said])) == {
        "Soak the beans for a day.": 1,
        "One rule: boil them.": 3,
    }


def test_lines_timed_in_seconds(sentences):
    text = "[0.00s -> 2.50s] Soak the\n[2.50s -> 75.00s] beans.\n[75.00s -> 77.00s] Boil them.\n"
    assert sentences("a.txt", text) == {"Soak the beans.": 0, "Boil them.": 75}


def test_tags_and_chapters_are_not_speech(turns):
    song = "[ar:The Gulls]\n[00:12.30][00:50.00]The tide is out\n[00:16.10]And so are we\n"
    assert turns("a.lrc", song) == [(None, "The tide is out\nAnd so are we")]
    talk = "Intro\n0:00\nSoak the beans in\nThe First Day\n0:03\ncold water.\n0:06\nBoil them.\n"
    assert turns("a.txt", talk) == [(None, "Soak the beans in cold water. Boil them.")]


def test_timed_speech_from_the_middle_of_a_recording(turns):
    text = "12:03 Soak the beans in\n12:06 cold water. Boil them\n12:08 for an hour.\n"
    assert turns("a.txt", text) == [(None, "Soak the beans in cold water. Boil them for an hour.")]


@pytest.mark.parametrize(
    "text",
    [
        "Keel: The spine of a boat.\nMast: A pole for a sail.\nBow: The front.\n",
        "Date: 4 May\nPlace: Town hall\nPresent: Ann, Bo\n\nThe council met. It voted.\n",
        "10:00:01 INFO: Started.\n10:00:02 ERROR: No disk.\n10:00:03 INFO: Stopped.\n",
        "1990: The firm began.\n2004: It moved.\n2020: It closed.\n",
        "Lunch 12:30\nSoup is served.\nTalks 14:00\nTwo are planned.\nTea 16:00\nIt is free.\n",
        "9:00 Welcome\n9:30 The year ahead\n10:15 Coffee\n11:00 Questions\n",
        "9:00 welcome and news from the branches\n9:05 minutes to be agreed on\n9:10 budget\n",
        "[09:00] The gates open.\n[09:30] The mayor speaks.\n[10:00] The band plays.\n",
        "09:00\nThe gates open.\n09:30\nThe mayor speaks.\n10:00\nThe band plays.\n",
        "14:02 The alarm rang in the hall.\n14:05 The guard was called.\n14:06 It stopped.\n",
        "06:42 浸水を確認。\n06:44 船長が信号を発信し、\n06:49 全員が退船した。\n",
        "0:00 Intro\n1:32 Soaking the beans\n4:07 Boiling them\n",
        "0:00 Welcome and introductions\n0:05 Review of the last quarter\n0:10 Budget\n",
        "09:00 開会の挨拶\n09:10 今年度の報告\n10:00 休憩\n",
        "9:00 Talk: Tides.\n9:30 Break: Tea.\n10:00 Panel: Mud.\n11:00 Break: Soup.\n",
        "09:00\tAnn\tTides\n09:30\tBo\tMud\n10:00\tCy\tGulls\n",
        "14/05/2024 09:00 - Opening: The gates open.\n14/05/2024 09:30 - Speech: The mayor.\n",
        "14/05/2024 09:02 - The pump ran dry.\n14/05/2024 09:07 - It was primed again.\n",
        "Myth: Bats are blind.\nFact: They see.\nMyth: Owls are wise.\nFact: They are not.\n",
        "Don't: Give your dog grapes.\nDo: Walk it.\nDon't: Leave it in your car.\nDo: Brush it.\n",
        "誤解：蝙蝠は盲目です。\n事実：見えます。\n誤解：梟は賢いです。\n事実：違います。\n",
        "Monday: I dug the bed.\nTuesday: We sowed it.\nWednesday: I slept.\n",
        "[1] Oake wrote on tides.\n[2] Farrant wrote on mud.\n",
    ],
)
def test_colons_and_brackets_do_not_make_prose_a_log(texts, text):
    assert texts("a.txt", text) == [text]
