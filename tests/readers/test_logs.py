import pytest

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
        ("+44 7700 900123", "Yes, I will.\nAnd the pegs."),
        ("Ann", "12/03/2024"),
    ]


def test_an_aside_in_brackets_is_no_speaker(turns):
    found = turns("a.txt", log("{who}: {what}") + "[Laughs] See you.\n")
    assert found[-1] == ("Ann", "Thanks.\n[Laughs] See you.")


def test_prose_before_a_log_is_kept(turns):
    found = turns("a.txt", "They spoke on Monday.\n\n" + log("{who}: {what}"))
    assert found == [(None, "They spoke on Monday."), *SAID]


@pytest.mark.parametrize("form", ["[00:0{n}.000 --> 00:09.000]  {what}", "0:0{n}\n{what}"])
def test_timed_speech_without_speakers(sentences, form):
    said = [("", "Soak the beans"), ("", "for a day."), ("", "Then boil them.")]
    assert sentences("a.txt", log(form, said)) == {
        "Soak the beans for a day.": 0,
        "Then boil them.": 2,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Keel: The spine of a boat.\nMast: A pole for a sail.\nBow: The front.\n",
        "Date: 4 May\nPlace: Town hall\nPresent: Ann, Bo\n\nThe council met. It voted.\n",
        "10:00:01 INFO: Started.\n10:00:02 ERROR: No disk.\n10:00:03 INFO: Stopped.\n",
        "1990: The firm began.\n2004: It moved.\n2020: It closed.\n",
        "Lunch 12:30\nSoup is served.\nTalks 14:00\nTwo are planned.\nTea 16:00\nIt is free.\n",
        "[1] Oake wrote on tides.\n[2] Farrant wrote on mud.\n",
    ],
)
def test_colons_and_brackets_do_not_make_prose_a_log(texts, text):
    assert texts("a.txt", text) == [text]
