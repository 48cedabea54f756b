import gzip
import json
import os
import pty
import subprocess
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from batch.jobs import expected, lines, parsed, pids, records

import compend
from compend.models import load_model, save_model


@pytest.mark.parametrize("workers", [1, 3])
def test_rows_are_the_librarys_summaries_in_input_order(workers, signals, run):
    # The first 1,000 lines are parsed as they are read, and the rest by workers.
    values = records(70, "slow") + records(1100, noisy=5)
    (signals / "slow").touch()
    Path("in.jsonl.gz").write_bytes(gzip.compress(lines(values)))
    done = run("in.jsonl.gz", "-o", "out.jsonl", "--workers", workers)
    assert Path("out.jsonl").read_bytes() == expected(values)
    assert (done.returncode, done.stdout) == (0, b"")
    assert done.stderr == "chatter from a library\nSummarized 1,170 of 1,170 records.\n"
    assert len(pids(signals, "worker")) == workers
    assert not Path("out.jsonl.partial").exists()


def test_a_pipe_in_and_out_with_one_worker_for_one_record(signals, run):
    done = run("--workers", 8, input=lines(records(1)))
    assert done.stdout == expected(records(1))
    assert len(pids(signals, "worker")) == 1


def test_a_row_gives_each_sentence_its_block_section_and_labels(run):
    [row] = parsed(run(input=lines([{"text": "# Kiln\n\n- The glaze ran in the heat."}])).stdout)
    last = row["sentences"][-1]
    assert (last["block"], last["section"], last["labels"]) == ("item", ["Kiln"], [])


def test_a_model_for_another_language_fails_only_that_record(run):
    shipped = load_model(Path(compend.__file__).parent / "models" / "weights" / "gain.model")
    save_model(replace(shipped, lang="en"), Path("en.model"))
    values = [{"lang": "fr", "text": "Le bac est parti."}, *records(1)]
    rows = parsed(run("--method", "gain", "--model", "en.model", input=lines(values)).stdout)
    assert "was trained on 'en'" in rows[0]["error"]
    assert "error" not in rows[1]


def test_each_kind_of_failure_costs_one_record(run):
    values = records(1100, bug=3, crash=1050)
    values[5]["text"], values[7]["lang"], values[1060]["text"] = " ", "klingon", 7
    text = lines(values).replace(b'"r-9",', b'"r-9"').replace(b'"r-1070",', b'"r-1070"')
    done = run(input=text)
    rows = parsed(done.stdout)
    errors = {i: (row["id"], row["error"]) for i, row in enumerate(rows) if "error" in row}
    assert errors.keys() == {3, 5, 7, 9, 1050, 1060, 1070}
    assert errors[3] == ("bug-3", "ZeroDivisionError: division by zero")
    assert errors[1050][0] == "crash-1050"
    assert "worker died" in errors[1050][1]
    assert errors[1060] == ("r-1060", "stdin: line 1061: text must be a string, not a number.")
    sound = [value for i, value in enumerate(values) if i not in errors]
    assert lines(row for row in rows if "error" not in row) == expected(sound)
    assert done.returncode == 1
    assert done.stderr.startswith("Summarized 1,093 of 1,100 records. 7 failed")


def test_groups_are_joined_across_tables(run):
    Path("t.csv").write_text("shop,note\nA,The soup was cold.\nB,The bread was fine.\n")
    Path("u.csv").write_text("shop,note\nA,We waited an hour.\n")
    rows = parsed(run("t.csv", "u.csv", "--column", "note", "--group-by", "shop").stdout)
    assert [(row["id"], len(row["sentences"])) for row in rows] == [("A", 2), ("B", 1)]


def test_folders_and_files_with_a_bad_one_among_them_and_a_name_that_is_not_utf8(run):
    Path("notes").mkdir()
    Path(os.fsdecode(b"notes/caf\xe9.txt")).write_text("The kiln was fired on Monday.")
    Path("empty.txt").touch()
    Path("in.jsonl").write_bytes(lines([{"id": "a\u2028\x9bb", "text": "The glaze ran."}]))
    done = run("notes", "empty.txt", "in.jsonl", "-o", "out.jsonl")
    rows = parsed(Path("out.jsonl").read_bytes())
    assert [row["id"] for row in rows] == ["notes/caf\\xe9.txt", "empty.txt", "a\u2028\x9bb"]
    assert ["error" in row for row in rows] == [False, True, False]
    assert done.returncode == 1


def test_a_gzip_that_is_cut_short_gives_its_rows_and_no_whole_output(run):
    values = records(20_000)
    packed = gzip.compress(lines(values))
    Path("in.jsonl.gz").write_bytes(packed[: len(packed) // 10])
    done = run("in.jsonl.gz", "-o", "out.jsonl")
    assert (done.returncode, Path("out.jsonl").exists()) == (2, False)
    assert "damaged gzip" in done.stderr
    rows = Path("out.jsonl.partial").read_bytes()
    assert rows.count(b"\n") > 1500
    assert rows.endswith(expected([values[rows.count(b"\n") - 1]]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.jsonl", "-o", "out"], "absent.jsonl: cannot be read"),
        (["in/a.jsonl", "-o", "in/a.jsonl", "--restart"], "also an input"),
        (["in/b.partial", "-o", "in/b", "--restart"], "also an input"),
        (["in", "-o", "out.xlsx"], "cannot be written under"),
        (["in", "-o", "out.parquet.gz"], "cannot be written under"),
        (["in", "-o", "/dev/stdout", "--scheduler", "tcp://127.0.0.1:1"], "-o to write to"),
        (["in", "-o", "in/new.jsonl"], "would be read as input"),
        (["in", "-o", "nowhere/out"], "folder that exists"),
        (["in", "-o", "folder/"], "name of a file"),
        (["in", "-o", "kept"], "kept exists"),
        (["in", "-o", "kept", "--restart", "--model", "kept"], "also an input"),
        (["in", "--workers", "0"], "1 or more"),
        (["in", "--scheduler", "tcp://127.0.0.1:1"], "-o to write to"),
        (["in", "-o", "out", "--scheduler", "tcp://127.0.0.1:1", "--workers", "2"], "leave it"),
    ],
)
def test_bad_usage_gets_one_message_and_harms_nothing(arguments, message, run):
    Path("in").mkdir()
    files = [Path("in/a.jsonl"), Path("in/b.partial"), Path("kept")]
    for path in files:
        path.write_bytes(lines(records(2)))
    done = run(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert all(path.read_bytes() == lines(records(2)) for path in files)


def test_a_job_that_cannot_begin_discards_nothing(run):
    Path("out").write_bytes(expected(records(2)))
    done = run("-o", "out", "--restart", "--model", "absent", input=lines(records(2)))
    assert "model cannot be opened" in done.stderr
    assert Path("out").read_bytes() == expected(records(2))


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("name", ["out", "out.partial", ".out.progress", ".out.lock"])
def test_none_of_its_files_may_be_an_input_through_a_link(link, name, run):
    Path("in/deeper").mkdir(parents=True)
    Path(name).write_text("The kiln was fired.")
    link(Path("in/deeper/note.txt"), Path(name).resolve())
    assert "also an input" in run("in", "-o", "out", "--restart").stderr
    assert Path(name).read_text() == "The kiln was fired."


@pytest.mark.parametrize("end", ["../results", "../results/out.jsonl"])
def test_an_output_that_a_link_would_bring_in_is_refused(end, run):
    for folder in ("in", "results"):
        Path(folder).mkdir()
    Path("in/link").symlink_to(end)
    assert "would be read as input" in run("in", "-o", "results/out.jsonl").stderr


def test_a_restart_leaves_a_linked_copy_of_the_old_output(run):
    Path("out").write_bytes(expected(records(2)))
    Path("backup").hardlink_to("out")
    assert run("-o", "out", "--restart", input=lines(records(1))).returncode == 0
    assert Path("backup").read_bytes() == expected(records(2))


def test_rows_are_added_to_a_log_and_never_to_their_own_input(start):
    for name in ("in.jsonl", "log"):
        Path(name).write_bytes(lines(records(1)))
    with Path("log").open("ab") as log, Path("in.jsonl").open("ab") as own:
        logging = start("in.jsonl", "-o", "/dev/stdout", "--restart", stdout=log)
        looping = start("in.jsonl", stdout=own)
    assert (logging.wait(), looping.wait()) == (0, 2)
    assert Path("log").read_bytes() == lines(records(1)) + expected(records(1))
    assert Path("in.jsonl").read_bytes() == lines(records(1))


def test_malformed_references_are_no_concern_of_a_batch(run):
    done = run(input=lines([records(1)[0] | {"references": "One.", "extracts": 3}]))
    assert (done.returncode, done.stdout) == (0, expected(records(1)))


def test_no_thread_of_a_worker_waits_on_standard_input(run):
    assert run(input=lines(records(1, "stdin"))).stdout == expected(records(1, "stdin"))


def test_options_that_suit_no_record_are_one_error(run):
    french = {"lang": "fr", "text": "Le bac est parti."}
    done = run("--method", "svm", input=lines([french] * 3))
    assert (done.returncode, done.stdout) == (2, b"")
    assert "none for 'fr'" in done.stderr


def test_workers_that_cannot_start_are_not_blamed_on_the_records(signals, run):
    (signals / "stillborn").touch()
    done = run("-o", "out.jsonl", input=lines(records(3)))
    assert (done.returncode, Path("out.jsonl").exists()) == (2, False)
    assert "died as it started" in done.stderr


def test_a_reader_that_leaves_ends_it_quietly(start):
    Path("in.jsonl").write_bytes(lines(records(5000)))
    process = start("in.jsonl", stdout=subprocess.PIPE)
    assert json.loads(process.stdout.readline())["id"] == "r-0"
    process.stdout.close()
    assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_gets_one_message(start):
    Path("in.jsonl").write_bytes(lines(records(1)))
    with Path("/dev/full").open("wb") as full:
        process = start("in.jsonl", stdout=full, env=os.environ | {"PYTHONUNBUFFERED": ""})
    assert (process.stderr.read().count(b"\n"), process.wait()) == (1, 2)


def test_a_terminal_shows_progress_and_time_left(start, signals):
    (signals / "slow").touch()
    Path("in.jsonl").write_bytes(lines(records(50, "slow")))
    screen, terminal = pty.openpty()
    start("in.jsonl", "-o", "/dev/null", stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:
        while block := stream.read(4096):
            shown += block
    assert all(part in shown for part in (b"Summarizing", b"/50", b"0:00:0", b"Summarized 50 of"))
