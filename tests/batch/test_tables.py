import csv
import gzip
import io
import os
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow.parquet
import pytest
from batch.jobs import expected, lines, parsed, records, summary_row
from output import samples

from compend.batch import formats
from compend.batch.rows import error_row
from compend.output.json import json_line

NO_NOTE = dict.fromkeys(["reason", "outcome", "decisions", "actions"])


def table(name, data=None):
    data = data or Path(name).read_bytes()
    if name.lower().endswith(".parquet"):
        return pyarrow.parquet.read_table(pyarrow.BufferReader(data)).to_pylist()
    text = (gzip.decompress(data) if name.endswith(".gz") else data).decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text, newline=""))
    return [{column: cell or None for column, cell in row.items()} for row in rows]


def wanted(values):
    rows = parsed(expected(values))
    return [
        {"id": row["id"], "summary": row["text"], "error": None, "matched": None} | NO_NOTE
        for row in rows
    ]


@pytest.mark.parametrize("name", ["out.CSV", "out.csv.gz", "out.parquet"])
def test_a_table_appears_only_when_whole_and_is_then_left_alone(name, signals, run):
    values = records(6, bug=1, extra=3)
    Path("in.jsonl").write_bytes(lines(values))
    (signals / "extra").touch()
    assert (run("in.jsonl", "-o", name).returncode, Path(name).exists()) == (2, False)
    (signals / "extra").unlink()
    assert "had done 3" in run("in.jsonl", "-o", name).stderr
    rows = wanted(values)
    rows[1] |= {"summary": None, "error": "ZeroDivisionError: division by zero"}
    assert table(name) == rows
    assert "had done 6" in run("in.jsonl", "-o", name).stderr
    assert run("in.jsonl", "-o", name, "--restart").returncode == 1

    Path(name).write_bytes(edited := Path(name).read_bytes() + b"mine")
    assert run("in.jsonl", "-o", name).returncode == 2
    assert Path(name).read_bytes() == edited


@pytest.mark.parametrize(
    ("name", "matched"),
    [
        ("out.jsonl", [True, False, None]),
        ("out.csv", ["True", "False", None]),
        ("out.parquet", [True, False, None]),
    ],
)
def test_no_answer_is_an_ordinary_row(name, matched, run):
    values = records(3)
    values[0]["query"], values[1]["query"] = "café", "walrus"
    done = run("-o", name, "--method", "gain", input=lines(values))
    assert (done.returncode, done.stderr) == (0, "Summarized 3 of 3 records.\n")
    rows = parsed(Path(name).read_bytes()) if name == "out.jsonl" else table(name)
    assert [row["matched"] for row in rows] == matched
    assert not any(row.get("error") for row in rows)


@pytest.mark.parametrize(("text", "opening"), [("It is shut.", b"id,"), ("Café!", b"\xef\xbb\xbf")])
def test_a_csv_file_tells_excel_its_encoding_if_that_matters(text, opening, run):
    run("-o", "out.csv", input=lines([*[{"text": "It is open."}] * 2, {"text": text}]))
    assert Path("out.csv").read_bytes().startswith(opening)


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_a_named_pipe_gets_what_its_name_promises(name, run):
    os.mkfifo(name)
    with ThreadPoolExecutor(1) as thread:
        data = thread.submit(Path(name).read_bytes)
        assert run("-o", name, input=lines(records(2))).returncode == 0
    assert table(name, data.result()) == wanted(records(2))


def test_parquet_without_its_extra_is_refused_before_any_work(monkeypatch, run):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "'parquet' extra" in run("-o", "out.parquet", input=lines(records(1))).stderr
    assert list(Path().iterdir()) == []


def test_no_cell_or_line_of_a_csv_file_is_a_formula_and_parquet_is_exact():
    rows = [summary_row({"id": "=A1", "text": '+1, "so"\n@home;=2'}), error_row("b\u202e", "-x")]
    written = {format: io.BytesIO() for format in ("csv", "parquet")}
    for format, stream in written.items():
        formats.write_rows(format, [row.line for row in rows], stream)
    assert table(".csv", written["csv"].getvalue()) == [
        {"id": "'=A1", "summary": "'+1, \"so\"\n'@home;'=2", "error": None, "matched": None}
        | NO_NOTE,
        {"id": "b", "summary": None, "error": "'-x", "matched": None} | NO_NOTE,
    ]
    assert [row["id"] for row in table(".parquet", written["parquet"].getvalue())] == [
        "=A1",
        "b\u202e",
    ]


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_memory_does_not_grow_with_the_rows(format, monkeypatch):
    monkeypatch.setattr(formats, "_ROWS_IN_GROUP", 5)
    line = summary_row({"id": "a", "text": "word " * 2000}).line
    with Path("out").open("wb") as stream:
        formats.write_rows(format, [line], io.BytesIO())  # which loads what is needed
        tracemalloc.start()
        formats.write_rows(format, [line] * 300, stream)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 300 * len(line) / 5


def test_themes_are_in_json_lines_and_a_table_has_only_the_summary():
    summary, _ = samples.themed(samples.rows(), id="mug")
    written = {format: io.BytesIO() for format in ("jsonl", "csv", "parquet")}
    for format, stream in written.items():
        formats.write_rows(format, [json_line(summary.to_dict()).encode()], stream)
    (row,) = parsed(written.pop("jsonl").getvalue())
    first, theme = row["sentences"][0], row["themes"][0]
    assert (first["theme"], first["polarity"], first["agree"]) == ("lid", -1, 3)
    assert (theme["name"], theme["count"], len(theme["sentences"])) == ("lid", 3, 3)
    for format, stream in written.items():
        assert table(f"out.{format}", stream.getvalue()) == [
            {"id": "mug", "summary": summary.text, "error": None, "matched": None} | NO_NOTE
        ]
