"""The files of a job, with no workers."""

import gzip
import io
import itertools
import os
import shutil
import sys
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet
import pytest
from batch.jobs import lines, parsed, summary_row

from compend import CompendError
from compend.batch import output as output_module
from compend.batch.checkpoint import Checkpoint
from compend.batch.job import Job
from compend.batch.local import to_file
from compend.batch.output import Output
from compend.batch.rows import error_row
from compend.options import Options
from compend.readers import ReadOptions

BLANK = Checkpoint("input", {"words": 5})
ROWS = [summary_row({"id": "a"}), error_row("b", "bad"), summary_row({"id": "c"})]
WHOLE = b"".join(row.line for row in ROWS)


def write(name="out", rows=ROWS, blank=BLANK, stop_after=None):
    def rest(done):
        yield from rows[done:stop_after]
        if stop_after:
            raise KeyboardInterrupt

    output = Output(Path(name))
    with output.locked():
        saved = output.resume(blank)
        if not saved.finished:
            saved = output.write(saved, rest(saved.records))
        output.publish(saved)
    return saved


def write_part():
    with pytest.raises(KeyboardInterrupt):
        write(stop_after=2)


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.csv", "out.parquet"])
def test_killed_before_any_line_of_the_code_it_resumes_to_the_same_bytes(name, monkeypatch):
    monkeypatch.setattr(output_module, "_SAVE_SECONDS", -1)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    moments = itertools.count()

    def copy_the_disk(frame, event, _):
        if frame.f_globals["__name__"] in ("compend.batch.output", "compend.files"):
            shutil.copytree("live", f"killed/{next(moments)}")
            return copy_the_disk
        return None

    Path("live").mkdir()
    tracer = sys.gettrace()
    sys.settrace(copy_the_disk)
    try:
        write(f"live/{name}")
    finally:
        sys.settrace(tracer)
    whole = Path("live", name).read_bytes()
    if ".jsonl" in name:
        assert (gzip.decompress(whole) if name.endswith(".gz") else whole) == WHOLE
    assert next(moments) > 100
    for folder in Path("killed").iterdir():
        path = folder / name
        assert not path.exists() or path.read_bytes() == whole
        saved = write(path)
        assert (path.read_bytes(), saved.records, saved.failed) == (whole, 3, 1)
        assert len(list(folder.iterdir())) == 3  # with its progress and its lock


def test_a_row_is_one_line_of_strict_json_whatever_it_quotes():
    row = error_row("a\udce9", "b\u2028\n\x85")
    assert parsed(row.line) == [{"id": "a\\udce9", "error": "b\u2028\n\x85"}]


def test_half_a_row_after_the_checkpoint_is_cut_off():
    write_part()
    with Path("out.partial").open("ab") as stream:
        stream.write(b'{"id": "c", "te')
    write()
    assert Path("out").read_bytes() == WHOLE


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("out", b"mine", "out exists"),
        ("out.partial", WHOLE.upper(), "has been changed"),
        ("out.partial", WHOLE[:5], "has been changed"),
        (".out.progress", b"[]", "damaged"),
        (".out.progress", BLANK._replace(size="9").to_bytes(), "damaged"),
        (".out.progress", b'{"format": "compend-batch", "version": 2}', "Upgrade"),
    ],
)
def test_files_that_are_not_as_it_left_them_are_refused_and_kept(name, data, message):
    write_part()
    Path(name).write_bytes(data)
    with pytest.raises(CompendError, match=f"{message}.*--restart"):
        write()
    assert Path(name).read_bytes() == data


def test_an_edited_output_is_no_longer_its_own_and_a_removed_one_is_made_again():
    write()
    Path("out").write_bytes(WHOLE + b"mine\n")
    with pytest.raises(CompendError, match="out exists"):
        write()
    Path("out").unlink()
    write(blank=Checkpoint("other", {}))
    assert Path("out").read_bytes() == WHOLE


def test_a_file_that_appears_meanwhile_is_kept():
    output = Output(Path("out"))
    saved = output.write(BLANK, ROWS)
    Path("out").write_text("mine")
    with pytest.raises(CompendError, match="something else"):
        output.publish(saved)
    assert Path("out").read_text() == "mine"


def test_a_job_in_which_every_record_failed_is_done_again():
    write(rows=[error_row("a", "bad")] * 3)
    write()
    assert Path("out").read_bytes() == WHOLE


@pytest.mark.parametrize("name", ["out", "out.gz"])
def test_an_empty_private_file_is_filled_and_stays_private(name):
    Path(name).touch(0o600)
    write(name)
    assert Path(name).stat().st_size
    assert Path(name).stat().st_mode & 0o777 == 0o600


def test_a_model_counts_by_its_contents_and_defaults_do_not_count():
    def begun(**options):
        return Checkpoint("", Job([], ReadOptions(), Options(**options)).settings())

    Path("a.model").write_text("weights")
    Path("b.model").write_text("weights")
    first = begun(model="a.model")
    first.check_same_job(begun(model="b.model", solver="auto"), "out")
    Path("a.model").write_text("Weights")
    with pytest.raises(CompendError, match=r"other options \(--model, --words\)"):
        first.check_same_job(begun(model="a.model", words=9), "out")


def resume_version_1(name):
    """The first release stopped this job after two rows, whose sentences have no `block`."""
    shutil.copytree(Path(__file__).parent / "version_1", ".", dirs_exist_ok=True)
    Path("out.jsonl.partial").rename(f"{name}.partial")
    Path(".out.jsonl.progress").rename(f".{name}.progress")
    job = Job(["in.jsonl"], ReadOptions(), Options(words=12, method="lead"))
    assert to_file(job, Output(Path(name)), 1) == (3, 0, 2, 2)


def test_a_job_stopped_in_format_version_1_resumes():
    resume_version_1("out.jsonl")
    rows = parsed(Path("out.jsonl").read_bytes())
    assert [row["id"] for row in rows] == ["r-0", "r-1", "r-2"]
    assert [row["sentences"][0].get("block") for row in rows] == [None, None, "prose"]


@pytest.mark.parametrize(
    ("name", "read"),
    [("out.csv", pyarrow.csv.read_csv), ("out.parquet", pyarrow.parquet.read_table)],
)
def test_rows_of_format_version_1_become_a_table(name, read):
    resume_version_1(name)
    assert read(name)["summary"].to_pylist() == [
        f"Ferry {i} left Orrin at dawn. The café on board was shut." for i in range(3)
    ]
    assert read(name)["matched"].to_pylist() == [None] * 3


def test_a_pipe_has_the_checksum_that_format_version_1_saved(monkeypatch):
    pair = [
        {"id": "a", "text": "The kiln was fired."},
        {"turns": [{"speaker": "Ines", "text": "It ran."}]},
    ]
    # Past the first 1,000, lines are left for the workers to parse.
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines(pair * 501))))
    *_, last = Job(["-"], ReadOptions(), Options()).entries()
    assert last.piped_crc == 1559983265


def test_a_pipe_after_a_folder_has_the_checksum_that_format_version_1_saved(monkeypatch):
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("The glaze ran.")
    piped = lines([{"id": "a", "text": "The kiln was fired."}])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    *_, last = Job(["notes", "-"], ReadOptions(), Options()).entries()
    assert last.piped_crc == 2162797020
