"""A transcript reads the same as a file and as a string."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import compend
from compend.readers import ReadOptions, read_bytes
from compend.text.speakers import find_turns

SAID = [
    ("Ann", "Can you bring the tent?"),
    ("Dr. Bo Lind", "The tent is torn."),
    ("Ann", "Note: the shop lends them."),
    ("Dr. Bo Lind", "I will borrow one on Friday."),
]


def as_string(text):
    sentences = compend.Summarizer(kind="dialogue").split(text)
    assert all(text[each.start : each.end] == each.text for each in sentences)
    return [(each.speaker, each.text) for each in sentences]


def as_file(text):
    documents = read_bytes("a.txt", text.encode(), ReadOptions())
    return [(each.speaker, each.text) for each in compend.Summarizer().split(documents)]


def written(form, said=SAID):
    return "".join(form.format(who=who, what=what, n=n) for n, (who, what) in enumerate(said))


@pytest.mark.parametrize(
    "form",
    [
        "{who}: {what}\n",
        "{who}: {what}\r\n",
        "{who}: {what} ",
        "[10:0{n}] {who}: {what} ",
        "{who}:\n{what}\n\n",
        "**{who}:** {what}\n\n",
        "[{who}] {what}\n",
        "<{who}> {what}\n",
        "[00:00:0{n}] {who}: {what}\n",
        "{who} (00:0{n}):\n{what}\n\n",
        "00:00:0{n}\n{who}: {what}\n",
        "{who}   0:0{n}\n{what}\n",
        "{who}\n  1:0{n}\u202fPM\n{what}\n",
        "[1:0{n} PM] {who}\n{what}\n",
        "{who} — Today at 1:0{n} PM\n{what}\n",
        "\u202a{who}\u202c: {what}\n",
        "09:10:0{n} From {who} to Everyone:\n\t{what}\n",
        "14.5.2024 klo 19.1{n} - {who}: {what}\n",
        "\u200e[3/8/24, 09:10:0{n}] ~\u202f{who}: {what} \u200eimage omitted\n",
        "[4/3/2025 9:0{n} AM] {who}\n{what}\n\n",
    ],
)
def test_each_layout(form):
    assert as_string(written(form)) == as_file(written(form)) == SAID


@pytest.mark.parametrize("form", ["{who}：{what}", "{who}：{what}\n", "【{who}】{what}\n"])
def test_japanese(form):
    said = [("田中", "テントはありますか？"), ("森", "倉庫にあります。"), ("田中", "借ります。")]
    assert as_string(written(form, said)) == as_file(written(form, said)) == said


@pytest.mark.parametrize("stamp", ["[10:0{n}] ", "3/8/24, 9:1{n} AM - "])
def test_notices_are_nobody_s_words(stamp):
    lines = [f"{who}: {what}" for who, what in SAID]
    lines[2:2] = ["Cy joined the group", "Cy: This message was deleted"]
    text = "\n".join(stamp.format(n=n) + line for n, line in enumerate([*lines, "Cy left"]))
    assert as_string(text) == as_file(text) == SAID


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann: Is it dry? Bo: It is. Ann: Can we go?", ["Ann", "Bo", "Ann"]),
        ("Agent: Is it dry? Customer: It is.", ["Agent", "Customer"]),
        ("Ann: Is it dry? Bo: It is. Risk: rain. Ann: Why? Bo: Look.", ["Ann", "Bo", "Ann", "Bo"]),
        ("Ann: Is it dry?\nBo: Who packs? Ann: the tent.\nAnn: Can we go?", ["Ann", "Bo", "Ann"]),
        ("User: Is it dry?\nSystem: It is.\nUser: Can we go?", ["User", "System", "User"]),
    ],
)
def test_which_labels_open_a_turn(text, names):
    (document,) = read_bytes("a.txt", text.encode(), ReadOptions())
    assert [turn.speaker for turn in document.turns] == names
    assert [speaker for _, _, speaker in find_turns(text)] == names


@pytest.mark.parametrize(
    "text",
    [
        "Note: The gate shuts at six.\nWarning: It is heavy.",
        "Myth: Bats are blind.\nFact: They see.\nMyth: Owls are wise.\nFact: They are not.",
        "Myth: Bats are blind. Fact: They see. Myth: Owls are wise. Fact: They are not.",
        "Pack light. For example: one pan. Dress well. For example: two coats.",
        "The gate shuts at 6:30 and opens at 9:15.",
    ],
)
def test_prose_has_no_speakers(text):
    assert {speaker for speaker, _ in as_string(text) + as_file(text)} == {None}


def test_a_file_of_fields_that_share_lines_is_no_conversation():
    text = "Colour: Red. Size: Large.\nColour: Blue. Size: Small.\n"
    assert {speaker for speaker, _ in as_file(text)} == {None}


def test_a_message_of_two_lines_is_split_as_in_a_file():
    text = "Ann: ask the shop\nfor tents\nBo: Can you come?\nAnn: Yes, I can.\n"
    sentences = compend.Summarizer(kind="dialogue").split(text)
    assert [(each.speaker, each.text) for each in sentences] == as_file(text)


def test_a_turn_covers_only_what_was_said():
    text = "A call\n[10:01] Ann: Is it dry?\n[10:02] Bo:  It is."
    said = [text[start:end] for start, end, _ in find_turns(text)]
    assert said == ["A call", "Is it dry?", "It is."]


_PIECES = ["Ann: ", "Bo: ", "Ann", "[10:02] ", "3/8/24, 9:10 AM - ", "9:01 AM", "Is it? ", "No."]
_PIECES += ["\n", "\n", "\n", " ", "\t", "\u200e", "\xa0", '"', " (edited)", "。", "森："]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_turns_are_in_order_and_inside_the_text(text):
    offsets = [0, *(at for turn in find_turns(text) for at in turn[:2]), len(text)]
    assert offsets == sorted(offsets)


def test_a_text_with_no_labels_does_not_import_the_parser():
    code = "import compend, sys; compend.summarize('Hi.', kind='dialogue'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "compend.text.speakers.labelled" not in modules
