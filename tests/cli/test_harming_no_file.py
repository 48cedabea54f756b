import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import writing

from compend.models import load_model

BRIDGE = str(writing.EXAMPLES / "bridge.txt")
COMMAND = [sys.executable, "-m", "compend"]
CORPUS = json.dumps({"text": "The lid leaks badly.", "references": ["It leaks."]}) + "\n"


@pytest.fixture(autouse=True)
def corpus(run):
    Path("in.jsonl").write_text(CORPUS)


def link_to_folder(link, file):
    link.symlink_to(file.parent)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to, link_to_folder])
@pytest.mark.parametrize(
    "arguments",
    [
        ["summarize", "folder"],
        ["evaluate", "folder"],
        ["train", "folder"],
        ["train", "in.jsonl", "--parser", "folder"],
        ["evaluate", "in.jsonl", "--tokenizer", "folder"],
    ],
    ids=" ".join,
)
def test_an_input_is_known_through_any_link(run, link, arguments):
    for folder in ("folder/deeper", "elsewhere"):
        Path(folder).mkdir(parents=True)
    real = Path("elsewhere/real.txt").resolve()
    real.write_text("The lid leaks badly.")
    link(Path("folder/deeper/link"), real)
    status, _, errors = run(*arguments, "-o", "elsewhere/real.txt")
    assert (status, real.read_text()) == (2, "The lid leaks badly.")
    assert "also an input" in errors


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"The lid leaks.\n\nThe jug pours well.\n"),
        ("a.txt", b"The lid leaks.\r\nThe jug pours well.\r\n"),
        ("a.txt", "The café is shut.".encode("utf-16")),
        ("a.md", b"# Lids\n\nThe lid leaks.\n"),
        ("a.md", b"- The lid leaks\n- The jug pours\n"),
        ("a.md", b"## Links\n\n- [Lids](lids.md)\n"),
        ("a.md", b"| item | fault |\n|---|---|\n| lid | leaks |\n"),
        ("a.jsonl", CORPUS.encode("utf-8-sig")),
        ("a.csv", b"id,text\n1,The lid leaks\n"),
        ("a.tsv", b"id\ttext\n1\tThe lid leaks\n"),
        ("a.jsonl", CORPUS.encode()),
        ("a.json", b'[{"text": "The lid leaks."}]'),
        ("a.html", b"<!doctype html><p>The lid leaks.</p>"),
        ("a.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\nThe lid leaks\n"),
        ("a.data", gzip.compress(CORPUS.encode(), mtime=0)),
        ("a.xls", b"\xd0\xcf\x11\xe0"),
    ],
)
def test_with_the_outputs_name_forgotten_the_first_input_is_kept(run, name, content):
    Path(name).write_bytes(content)
    for command in ("summarize", "evaluate", "train"):
        assert run(command, "-o", name, "in.jsonl")[0] == 2
        assert Path(name).read_bytes() == content


@pytest.mark.parametrize("name", ["out.txt", "out.md", "out.csv", "out.json", "out.html"])
@pytest.mark.parametrize(
    "arguments",
    [
        [BRIDGE],
        [str(writing.EXAMPLES / "manual.md"), "--ratio", "1"],
        [str(writing.EXAMPLES / "call.vtt")],
        [str(writing.EXAMPLES / "calls.jsonl")],
        ["groups.csv", "--group-by", "shop", "--words", "50"],
    ],
    ids=lambda arguments: Path(arguments[0]).name,
)
def test_any_earlier_summary_is_replaced(run, name, arguments):
    Path("groups.csv").write_text("shop,text\nA,\nB Ltd.,No café here\nB Ltd.,It shut.\n", "utf-8")
    run("summarize", *arguments, "-o", name)
    assert Path(name).stat().st_size
    assert run("summarize", "in.jsonl", "-o", name, "--format", "text")[0] == 0
    assert Path(name).read_text() == "The lid leaks badly.\n"


@pytest.mark.parametrize("name", ["out.txt", "out.json", "out.html"])
def test_an_empty_file_and_an_earlier_comparison_are_replaced(run, name):
    Path(name).touch()
    assert [run("evaluate", "in.jsonl", "-o", name)[0] for _ in range(2)] == [0, 0]


def test_train_replaces_a_model_even_if_it_is_damaged_and_no_other_zip(run):
    model = Path("own.model")
    model.touch()
    assert [run("train", "in.jsonl", "-o", "own.model")[0] for _ in range(2)] == [0, 0]
    model.write_bytes(model.read_bytes()[:60])
    assert run("train", "in.jsonl", "-o", "own.model")[0] == 0
    assert load_model(model).method == "frequencies"

    with zipfile.ZipFile(model, "w") as archive:
        archive.writestr("model.json", '{"format": "layers-model"}')
    assert "not a model" in run("train", "in.jsonl", "-o", "own.model")[2]


@pytest.mark.parametrize("name", ["/dev/fd/{}", "/proc/self/fd/{}", "link"])
@pytest.mark.parametrize("mode", ["ab", "r+b"])
def test_an_open_file_is_written_where_it_stands(run, name, mode):
    Path("log").write_text("Before.\n\nAnd more.\n")
    with Path("log").open(mode, buffering=0) as log:
        log.seek(0, os.SEEK_END)
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        assert run("summarize", "in.jsonl", "-o", name.format(log.fileno()))[0] == 0
        log.write(b"After.\n")
    assert Path("log").read_text() == "Before.\n\nAnd more.\nThe lid leaks badly.\nAfter.\n"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_log_behind_a_standard_stream_is_added_to(stream):
    shutil.copy(BRIDGE, "log")
    with Path("log").open("ab") as log:
        command = [*COMMAND, "summarize", "in.jsonl", "-o", f"/dev/{stream}"]
        subprocess.run(command, check=True, **{stream: log})
    assert Path("log").read_bytes() == Path(BRIDGE).read_bytes() + b"The lid leaks badly.\n"


@pytest.mark.parametrize("command", ["sentences", "batch"])
def test_a_short_write_is_an_error_though_nothing_is_buffered(command):
    with Path("out").open("wb") as out:
        done = subprocess.run(
            [*COMMAND, command, BRIDGE],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"cannot be written" in done.stderr
