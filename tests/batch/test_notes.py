"""The parts of a note, as columns of a batch's table."""

import io
import json
import shutil
from pathlib import Path

import pytest
from batch.jobs import lines, records
from batch.test_tables import NO_NOTE, table
from output.samples import REFUND, note

from compend.batch import formats, partitions
from compend.batch.job import Job
from compend.batch.local import to_file
from compend.batch.output import Output
from compend.options import Options
from compend.progress import silent
from compend.readers import ReadOptions

EARLIER_COLUMNS = ["id", "summary", "error", "matched"]
LEAD = Options(words=12, method="lead")


def row_of(said, format="parquet"):
    stream = io.BytesIO()
    formats.write_rows(format, [lines([note(said)[0].to_dict()])], stream)
    return table(f"out.{format}", stream.getvalue())[0]


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_each_part_has_a_column_at_the_end(format):
    row = row_of(REFUND, format)
    promise = "Dana: I have refunded it, and will write to you on Friday."
    assert list(row) == [*EARLIER_COLUMNS, *NO_NOTE]
    assert [row[column] for column in NO_NOTE] == [
        "Omar: I was charged twice for the kettle in March.",
        f"Omar: How much will I get back?\nDana: Forty pounds.\n{promise}",
        None,
        promise,
    ]
    assert row["summary"] == note()[0].text


@pytest.mark.parametrize(
    "exchange",
    [
        [("Can you cancel the order for me?", ""), ("That's done.", "outcome")],
        [("Can you cancel it?", "outcome"), ("It has left the depot, so it is too late.", "")],
        [("Please cancel it.", "outcome"), ("It has left the depot, so it is too late.", "")],
        [("How much do I owe?", "reason"), ("Forty pounds.", "outcome")],
        [("Could I have it back?", ""), ("I can offer a voucher.", ""), ("Fine.", "outcome")],
        [("解約をお願いしたいのですが。", "reason"), ("承りました。", "outcome")],
    ],
)
def test_a_cell_holds_the_whole_exchange(exchange):
    said = [("AB"[n % 2], *each) for n, each in enumerate(exchange)]
    assert row_of(said)["outcome"] == "\n".join(f"{who}: {text}" for who, text, _ in said)


def test_a_cell_holds_nothing_of_another_matter():
    said = [
        ("Ann", "So we will keep the old price list until the spring.", "decision"),
        ("Bo", "I will ask the printer for a new quote this week.", "action"),
        *[("Ann", "Hold on.", None)] * 5,
        ("Ann", "No party, then.", "decision"),
    ]
    row = row_of(said)
    assert row["actions"] == f"Bo: {said[1][1]}"
    assert row["decisions"] == f"Ann: {said[0][1]}\nAnn: No party, then."
    assert row["outcome"] is None


def test_no_line_of_a_part_is_a_formula():
    row = row_of([("=A1\n", "Why?", ""), (None, "-1;=2", "action")], "csv")
    assert row["actions"] == "'=A1: Why?\n'-1;'=2"


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_a_job_begun_before_there_were_labels_has_no_columns_for_them(name):
    shutil.copytree(Path(__file__).parent / "version_1", ".", dirs_exist_ok=True)
    Path("out.jsonl.partial").rename(f"{name}.partial")
    Path(".out.jsonl.progress").rename(f".{name}.progress")
    job = Job(["in.jsonl"], ReadOptions(), LEAD)
    for earlier in (2, 3):
        assert to_file(job, Output(Path(name)), 1)[:3] == (3, 0, earlier)
        assert [list(row) for row in table(name)] == [EARLIER_COLUMNS] * 3
    to_file(job, Output(Path(name)), 1, restart=True)
    assert list(table(name)[0]) == [*EARLIER_COLUMNS, *NO_NOTE]


def test_the_parts_of_a_folder_have_the_columns_that_it_was_begun_with():
    Path("in").mkdir()
    for name in "ab":
        Path(f"in/{name}.jsonl").write_bytes(lines(records(1, name)))
    places = partitions.located("in"), partitions.located("out.csv")

    def plan():
        return partitions.plan(Job(["in"], ReadOptions(), LEAD), *places, restart=False)

    plan()[0].run(silent)
    marker = Path("out.csv/.folder.progress")
    stored = json.loads(marker.read_text())
    del stored["has_notes"]
    marker.write_text(json.dumps(stored))
    plan()[1].run(silent)
    assert list(table("out.csv/b.csv")[0]) == EARLIER_COLUMNS


def test_the_reason_does_not_pass_for_a_task():
    task = "Please also send me the invoice for the desks today."
    said = [("A", "Could you deliver on Wednesday instead?", "reason"), ("A", task, "action")]
    assert row_of(said)["actions"] == f"A: {task}"
