"""`split="lines"`: the writer's own sentences are kept."""

import io
import json
import pickle
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest

import compend
from compend import Document, Record, Summarizer, Turn
from compend.errors import OptionError

BY_LINES = Summarizer(split="lines")
LINES = [
    "Ferry fares rise in May",
    "Dr. Oda rang the harbour. She was told to wait.",
    "the night boat leaves from the",
    "north quay when the tide is low",
    "ORRIN (Reuters) - The pier reopened on Monday.",
    unicodedata.normalize("NFD", "The café is shut. So is the bar"),
]
JAPANESE = [
    "連絡船は月曜に再開する。運賃は変わらない。",
    "犬は無料で",
    "夜の便は北の岸壁から出る",
]
LABELLED = [
    "Motto: I left your key with the harbour master.",
    "Moral: you must not moor at the north quay.",
    "Motto: we sail at nine if you are ready.",
    "Moral: I think your gate sticks.",
]


def texts(sentences):
    return [sentence.text for sentence in sentences]


def read(text, format, **options):
    return compend.read(io.BytesIO(text.encode()), format=format, **options)


@pytest.mark.parametrize("kind", ["documents", "reviews", "dialogue"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n  "])
@pytest.mark.parametrize("lines", [LINES, JAPANESE], ids=["en", "ja"])
def test_each_line_is_one_sentence(lines, ending, kind):
    text = ending.join(lines) + ending
    found = Summarizer(split="lines", kind=kind).split(text)
    assert texts(found) == [text[each.start : each.end] for each in found] == lines
    assert {each.block for each in found} == {"prose"}


@pytest.mark.parametrize("format", ["text", "markdown", "rst"])
@pytest.mark.parametrize("gap", [1, 2])
@pytest.mark.parametrize("lines", [LINES, JAPANESE], ids=["en", "ja"])
def test_a_files_lines_are_kept_and_cited(lines, gap, format):
    documents = read(("\r\n" * gap).join(lines), format)
    assert [(each.text, each.line, each.block) for each in BY_LINES.split(documents)] == [
        (line, 1 + gap * index, "prose") for index, line in enumerate(lines)
    ]


def test_mail_keeps_its_lines():
    documents = read("Subject: Ferry\nMIME-Version: 1.0\n\n" + "\n".join(LINES[:4]), "email")
    assert texts(BY_LINES.split(documents)) == LINES[:4]


def test_marks_still_show_structure():
    text = "# Fares\nAdults pay. Dogs do not\n- Bikes go. Cars pay\nso book\n---\n```sh\na\nb\n```"
    assert [(each.block, each.text) for each in BY_LINES.split(text)] == [
        ("heading", "Fares"),
        ("prose", "Adults pay. Dogs do not"),
        ("item", "Bikes go. Cars pay"),
        ("prose", "so book"),
        ("code", "a\nb"),
    ]


def test_a_line_with_no_stop_is_whole_among_lines_with_one():
    lines = [f"Boat {name} left the north quay at dawn." for name in "ABCDEFGH"]
    lines.insert(3, "The harbour master resigned")
    analysis = BY_LINES.prepare(Record(None, [Document("\n".join(lines))])).analysis
    assert analysis.is_whole.all()
    assert analysis.opens_block.tolist() == [True] + [False] * 8


def test_where_a_format_wraps_its_own_lines_a_paragraph_is_one():
    page = "<p>The ferry sails at\nnine. Dogs ride free.</p><p>The pier is shut. Use the quay.</p>"
    assert texts(BY_LINES.split(read(page, "html"))) == [
        "The ferry sails at nine. Dogs ride free.",
        "The pier is shut. Use the quay.",
    ]


def test_a_turns_lines_keep_their_speaker_and_their_greeting():
    said = ["Hello, my ferry was late. I want a refund", "the ticket is in my name"]
    expected = [("Oda", said[0]), ("Oda", said[1]), ("Bram", "Thanks.")]
    call = Document(turns=[Turn("\n".join(said), "Oda"), Turn("Thanks.", "Bram")])
    typed = f"Oda: {said[0]}\n{said[1]}\nBram: Thanks."
    for found in BY_LINES.split(call), replace(BY_LINES, kind="dialogue").split(typed):
        assert [(each.speaker, each.text) for each in found] == expected


def test_each_caption_is_a_line():
    captions = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\nWe sail. Bring\nthe\n\n00:02.000 --> 00:03.000\nrope."
    )
    found = BY_LINES.split(read(captions, "captions"))
    assert [(each.text, each.time) for each in found] == [("We sail. Bring the", 1), ("rope.", 2)]


@pytest.mark.parametrize("command", ["summarize", "sentences", "batch"])
def test_commands_take_no_labelled_lines_for_a_chat(tmp_path, command):
    (path := tmp_path / "notes.txt").write_text("\n".join(LABELLED))
    assert compend.read(path)[0].turns
    arguments = [command, path, "--split", "lines", "--method", "lead", "--words", "99"]
    arguments += ["--json"] * (command != "batch")
    shown = json.loads(subprocess.check_output([sys.executable, "-m", "compend", *arguments]))
    found = shown if command == "sentences" else shown["sentences"]
    assert [each["text"] for each in found] == LABELLED


def test_the_page_marks_a_line_that_is_part_of_a_paragraph():
    documents = read("\n".join(LINES), "text")
    summary = compend.summarize(documents, split="lines", method="lead", sentences=3)
    assert f"{LINES[2]}</mark>" in compend.render(summary, "html", documents)


def test_split_is_both_an_option_and_a_method():
    copy = pickle.loads(pickle.dumps(replace(BY_LINES, words=5)))
    assert copy == Summarizer(split="lines", words=5) != Summarizer(words=5)
    assert Summarizer(split=None) == Summarizer()
    assert "split='lines'" in repr(copy)
    assert texts(copy.split("It rains. It pours.")) == ["It rains. It pours."]


def test_any_other_split_is_refused():
    for refused in lambda: Summarizer(split="words"), lambda: read("Hi.", "text", split="words"):
        with pytest.raises(OptionError, match="Choose from: sentences, lines"):
            refused()
