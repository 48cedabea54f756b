"""The commands, run as a user runs them."""

import json
import subprocess
import sys

import pytest
import writing

BRIDGE = str(writing.EXAMPLES / "bridge.txt")


def compend(*arguments, stdin=b"", cwd=None):
    command = [sys.executable, "-m", "compend", *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture
def folder(tmp_path):
    lines = [
        json.dumps({"id": r.id, "text": r.documents[0].text, "references": r.references})
        for r in writing.records_that_prize_endings(40)
    ]
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    (tmp_path / "empty.txt").touch()
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    return tmp_path


def test_a_file_and_standard_input_give_the_same_summary():
    from_file = compend("summarize", BRIDGE, "--words", "50")
    assert from_file == compend(
        "summarize", "--words", "50", stdin=writing.example("bridge.txt").encode()
    )
    assert 35 < len(from_file[1].split()) <= 50


def test_a_summarys_sentences_are_among_those_listed():
    listed = json.loads(compend("sentences", BRIDGE, "--json")[1])
    summary = json.loads(compend("summarize", BRIDGE, "--json")[1])
    assert all(sentence | {"score": None} in listed for sentence in summary["sentences"])
    assert summary["sentences"][0]["document"] == BRIDGE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summarize", "missing.txt"], "missing.txt"),
        (["train", "corpus.jsonl", "-o", "new.model", "--learner", "pa"], "no use for --learner"),
        (["summarize", "empty.txt"], "empty.txt"),
        (["summarize", "picture.txt"], "picture.txt"),
        (["summarize", BRIDGE, "--words", "0"], "--words"),
        (["summarize", BRIDGE, "--words", "9", "--ratio", "0.5"], "only one"),
        (["summarize", BRIDGE, "--model", "empty.txt"], "not a compend model"),
        (["train", "corpus.jsonl", "-o", "corpus.jsonl"], "also an input"),
        (["train", "corpus.jsonl", "--tokenizer", "empty.txt", "-o", "empty.txt"], "also an input"),
        (["train", BRIDGE, "--parser", ".", "-o", "empty.txt"], "also an input"),
        (["train", "corpus.jsonl", "-o", "-"], "standard output"),
        (["train", BRIDGE, "-o", "own.model"], "references"),
        (["evaluate", BRIDGE], "references"),
        (["batch", "corpus.jsonl", "--cap", "one"], "no use for --cap"),
        (["evaluate", "corpus.jsonl", "--method", "best"], "Choose from"),
    ],
)
def test_a_fault_gets_one_message_and_exit_2(arguments, message, folder):
    status, output, errors = compend(*arguments, cwd=folder)
    assert (status, output, len(errors.splitlines())) == (2, "", 1)
    assert message in errors


def test_train_then_evaluate(folder):
    status, output, _ = compend("train", "corpus.jsonl", "-o", "own.model", cwd=folder)
    assert status == 0
    assert "8 held out" in output

    methods = ["--method", "gain", "--method", "lead", "--method", "rckm", "--cap", "references"]
    options = ["--model", "own.model", "--sentences", "1", "--json"]
    found = json.loads(compend("evaluate", "corpus.jsonl", *methods, *options, cwd=folder)[1])
    assert found["estimates"]["gain"]["2"]["low"] > found["estimates"]["lead"]["2"]["high"]
    assert found["differences"]["2"][0]["p"] < 0.001
