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


@pytest.mark.parametrize("content", [CORPUS.encode(), gzip.compress(CORPUS.encode(), mtime=0)])
def test_with_the_models_name_forgotten_the_first_corpus_is_kept(run, content):
    Path("a.jsonl").write_bytes(content)
    assert run("train", "-o", "a.jsonl", "in.jsonl")[0] == 2
    assert Path("a.jsonl").read_bytes() == content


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
