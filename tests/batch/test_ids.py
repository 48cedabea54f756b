import json
from pathlib import Path

import pytest
from batch.jobs import lines, parsed, records
from hypothesis import given
from hypothesis import strategies as st

from compend.batch.ids import file_ids, named, shared_ids
from compend.batch.rows import error_row

TEXT = "The kiln was fired."


def ids(data):
    return [row["id"] for row in parsed(data)]


def write(name, *own_ids):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(lines({"id": id, "text": TEXT} for id in own_ids))


def test_only_an_id_that_files_share_takes_its_files_name(run):
    write("in/a.jsonl", "x", "y", "y")
    write("in/b.jsonl", None, None)
    write("in/c.jsonl", None)
    Path("in/d.csv").write_text(f"id,text\nx,{TEXT}\nz,{TEXT}\n,{TEXT}\n")
    Path("in/e.md").write_text(TEXT)
    told_apart = [
        *("in/a.jsonl:x", "y", "y", "in/b.jsonl:0", "in/b.jsonl:1", "in/c.jsonl:0"),
        *("in/d.csv:x", "z", "in/d.csv:4", "in/e.md"),
    ]
    assert ids(run("in").stdout) == told_apart
    assert ids(run(*sorted(Path("in").iterdir())).stdout) == told_apart
    assert ids(run("in/b.jsonl").stdout) == ["0", "1"]


def test_an_id_far_into_a_file_is_seen(run):
    Path("a.jsonl").write_bytes(lines(records(1001)))
    write("b.jsonl", "r-1000")
    assert ids(run("a.jsonl", "b.jsonl").stdout)[-3:] == [
        "r-999",
        "a.jsonl:r-1000",
        "b.jsonl:r-1000",
    ]


def test_a_pipe_beside_a_file_always_gives_its_name(run):
    write("a.jsonl", "r-0")
    assert ids(run("a.jsonl", "-", input=lines(records(2))).stdout) == [
        "r-0",
        "stdin:r-0",
        "stdin:r-1",
    ]


def test_groups_keep_their_names_and_bad_rows_beside_them_are_told_apart(run):
    for name in ("a.jsonl", "b.jsonl"):
        Path(name).write_bytes(lines([{"documents": []}, {"shop": 0, "turns": [{"text": TEXT}]}]))
    done = run("a.jsonl", "b.jsonl", "--group-by", "shop")
    assert ids(done.stdout) == ["a.jsonl:0", "b.jsonl:0", "0"]


def test_looking_for_ids_repeats_no_warning(run, caplog):
    export = {"comment": "Saved on Monday.", "posts": [{"body": TEXT}, {"body": TEXT}]}
    Path("a.json").write_text(json.dumps(export))
    write("b.jsonl", "x")
    run("a.json", "b.jsonl")
    assert caplog.text.count("only 'posts' is read") == 1


@given(st.lists(st.lists(st.text('ab0:"', max_size=4), max_size=6), min_size=3, max_size=3))
def test_rows_of_different_files_never_share_an_id(own_ids):
    files = dict(zip(("a", "b", '"'), own_ids, strict=True))
    shared = shared_ids([file_ids(*file) for file in files.items()])
    written = [
        {
            json.loads(named(name if mark else None, error_row(id, "").line))["id"]
            for id, mark in zip(own, shared.get(name, bytes(len(own))), strict=True)
        }
        for name, own in files.items()
    ]
    assert sum(map(len, written)) == len(set().union(*written))


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.txt"])
def test_a_job_stopped_in_the_first_release_ends_as_a_new_one_does(name, signals, run):
    write("in/a.jsonl", "x", "y")
    write("in/b.jsonl", "x", "extra-1", "y")
    (signals / "extra").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("compend.batch.job.shared_ids", lambda _: {})
        run("in", "-o", "old")
    (signals / "extra").unlink()
    stored = json.loads(Path(".old.progress").read_text())
    del stored["ids_apart"], stored["table_crc"]
    Path(f".{name}.progress").write_text(json.dumps(stored))
    assert ids(Path("old.partial").rename(f"{name}.partial").read_bytes()) == ["x", "y", "x"]

    assert "had done 3" in run("in", "-o", name).stderr
    run("in", "-o", new := name.replace("out", "new").removesuffix(".txt"))
    assert Path(name).read_bytes() == Path(new).read_bytes()
    assert b"in/a.jsonl:x" in Path(name).read_bytes()
