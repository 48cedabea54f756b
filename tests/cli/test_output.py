import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest

BRIDGE = str(Path(__file__).parents[2] / "examples" / "bridge.txt")
COMMAND = [sys.executable, "-m", "compend", "summarize", "--method", "lead"]
TABLE = (
    "id,product,text\n1,Mug,The lid leaks badly.\n2,Jug,It pours very well.\n3,Mug,It stays hot.\n"
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, signals and ptys")


def test_piped_text_is_only_the_summary(run):
    _, text, _ = run("summarize", BRIDGE, "--words", "40")
    _, written, _ = run("summarize", BRIDGE, "--words", "40", "--json")
    assert text == json.loads(written)["text"] + "\n"


@pytest.mark.parametrize(
    ("arguments", "opening"),
    [
        (["-o", "out.json"], '{"id"'),
        (["-o", "out.MD"], "- "),
        (["-o", "out.csv"], "id,text,"),
        (["-o", "out.html"], "<!doctype html>"),
        (["-o", "out.html", "--format", "markdown"], "- "),
        (["-o", "out"], "The lid"),
    ],
)
def test_the_format_follows_the_name_unless_given(run, arguments, opening):
    Path("in.txt").write_text("The lid leaks badly.")
    assert run("summarize", "in.txt", *arguments) == (0, "", "")
    assert Path(arguments[1]).read_text("utf-8").startswith(opening)


def test_a_dash_is_standard_output_as_it_is_in_batch(run):
    Path("in.txt").write_text("The lid leaks badly.")
    assert run("summarize", "in.txt", "-o", "-") == (0, "The lid leaks badly.\n", "")
    assert not Path("-").exists()


def test_a_csv_file_tells_excel_its_encoding(run):
    Path("in.txt").write_text("The café is shut today.", "utf-8")
    run("summarize", "in.txt", "-o", "out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    assert run("summarize", "in.txt", "--format", "csv")[1].startswith("id,")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summarize", "in.txt", "-o", "./in.txt"], "also an input"),
        (["summarize", ".", "-o", "in.txt"], "also an input"),
        (
            ["summarize", BRIDGE, "--method", "opinion", "--lexicon", "in.txt", "-o", "in.txt"],
            "also",
        ),
        (["evaluate", "in.txt", "-o", "in.txt"], "also an input"),
        (["summarize", "missing.txt", "-o", "in.txt"], "missing.txt"),
        (["summarize", "in.txt", "-o", "out.pdf"], "cannot be written as pdf"),
        (["evaluate", "in.txt", "-o", "out.csv"], "cannot be written as csv"),
        (["summarize", "in.txt", "--json", "--format", "csv"], "Give only one"),
        (["summarize", "in.txt", "--group-by", "product"], "in.txt"),
    ],
)
def test_a_refusal_changes_no_file(run, arguments, message):
    Path("in.txt").write_text("The lid leaks badly.")
    status, out, errors = run(*arguments)
    assert (status, out) == (2, "")
    assert message in errors
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "in.txt": "The lid leaks badly."
    }


def test_groups_are_pooled_across_files_and_cited_apart(run):
    Path("a.csv").write_text(TABLE)
    Path("b.csv").write_text("id,product,text\n1,Mug,The glaze has cracked.\n")
    _, out, _ = run(
        "summarize", "a.csv", "b.csv", "--group-by", "product", "--words", "50", "--json"
    )
    cited = {
        summary["id"]: [sentence["document"] for sentence in summary["sentences"]]
        for summary in map(json.loads, out.splitlines())
    }
    assert cited == {"Mug": ["a.csv:1", "3", "b.csv:1"], "Jug": ["2"]}


def test_a_bad_group_is_named_and_the_rest_are_written(run):
    Path("a.csv").write_text(TABLE.replace("It pours very well.", "") + "4,Pot,It is heavy.\n")
    status, _, errors = run("summarize", "a.csv", "--group-by", "product", "-o", "out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert [(row["id"], bool(row["text"]), bool(row["error"])) for row in rows] == [
        ("Mug", True, False),
        ("Jug", False, True),
        ("Pot", True, False),
    ]
    assert status == 2
    assert "Jug: There is no text" in errors
    assert "1 of 3 groups" in errors


def test_a_message_cannot_be_reordered_by_a_name_in_it(run):
    assert "a\\u202etxt.b: cannot be read" in run("summarize", "a\u202etxt.b")[2]


@pytest.mark.parametrize(
    ("options", "measures"),
    [
        ("", ["1", "2", "SU4", "L"]),
        ("--convention dissertation", ["1", "2"]),
        ("--convention dissertation --measures su9", ["SU9"]),
    ],
)
def test_evaluate_takes_its_conventions_measures_unless_told(run, options, measures):
    record = {"text": "The lid leaks badly. The handle is cool.", "references": ["The lid leaks."]}
    Path("in.jsonl").write_text(json.dumps(record) + "\n")
    report = json.loads(run("evaluate", "in.jsonl", "--json", *options.split())[1])
    assert list(report["estimates"]["lead"]) == measures


def test_evaluate_draws_what_it_measures(run):
    records = [
        {"text": "The lid leaks badly. The handle is cool.", "references": [reference]}
        for reference in ("The lid leaks.", "The handle is hot.", "It is cool.")
    ]
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    arguments = "evaluate", "in.jsonl", "--method", "coverage", "--words", "4", "--measures", "1"
    estimates = json.loads(run(*arguments, "--json")[1])["estimates"]
    run(*arguments, "-o", "out.html")
    page = lxml.html.parse("out.html")
    ticks = [float(tick.text) for tick in page.iter("text")]

    def drawn(share):
        return ticks[0] + float(share.removesuffix("%")) / 100 * (ticks[-1] - ticks[0])

    for name in ("lead", "coverage"):
        (row,) = page.xpath(f"//table[@class='chart']/tr[th='{name}']")
        line, dot = row.find(".//line[@class='interval']"), row.find(".//circle")
        found = {"mean": dot.get("cx"), "low": line.get("x1"), "high": line.get("x2")}
        assert {key: drawn(share) for key, share in found.items()} == pytest.approx(
            estimates[name]["1"], abs=0.01
        )


def test_one_article_in_a_pipe_loads_neither_rich_nor_jinja():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], BRIDGE]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "numpy" in imported
    assert not imported & {"rich", "jinja2", "fastapi"}


def on_a_terminal(command):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 4096):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return shown.decode()


@posix_only
def test_a_terminal_gets_citations(tmp_path):
    (tmp_path / "a.txt").write_text("\n\nThe lid leaks badly.")
    assert "a.txt, line 3" in on_a_terminal([*COMMAND, str(tmp_path / "a.txt")])


@posix_only
def test_a_terminal_is_told_once_that_there_is_no_answer():
    shown = on_a_terminal([*COMMAND, BRIDGE, "--method", "gain", "--query", "walrus"])
    assert shown.splitlines() == ["compend: Nothing in the text addresses “walrus”."]


@posix_only
def test_only_long_work_shows_a_bar_and_bars_nest():
    script = """
import time
from compend.cli.terminal import progress
assert list(progress(range(3), "Quick")) == [0, 1, 2]
for _ in progress(range(2), "Outer"):
    assert [time.sleep(0.2) or i for i in progress(range(4), "Inner")] == [0, 1, 2, 3]
print("Done")
"""
    shown = on_a_terminal([sys.executable, "-c", script])
    assert all(word in shown for word in ("Outer", "Inner", "3/4", "Done"))
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")  # the cursor is back


@posix_only
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*COMMAND, BRIDGE], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_message():
    with Path("/dev/full").open("wb") as full:
        ended = subprocess.run([*COMMAND, BRIDGE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 2
    assert ended.stderr.count("\n") == 1
    assert "standard output: cannot be written (No space left on device)" in ended.stderr


@posix_only
def test_a_closed_standard_output_is_one_message():
    command = [*COMMAND, BRIDGE]
    ended = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)
    assert b"standard output: cannot be written" in ended.stderr


@posix_only
def test_ctrl_c_ends_quietly_and_writes_nothing(tmp_path):
    os.mkfifo(tmp_path / "in")
    process = subprocess.Popen(
        [*COMMAND, "in", "-o", "out.txt"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A test run in the background would pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with (tmp_path / "in").open("wb"):  # which opens once the command is reading
        process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30) == (None, b"")
    assert process.returncode == 130
    assert not (tmp_path / "out.txt").exists()


@posix_only
def test_sentences_names_the_parts_of_a_note_only_on_a_terminal():
    call = Path(__file__).parents[2] / "examples" / "call.vtt"
    command = [sys.executable, "-m", "compend", "sentences", str(call)]
    assert "\nReason: " in on_a_terminal(command)
    assert b"Reason: " not in subprocess.run(command, capture_output=True, check=True).stdout
