"""A query that nothing addresses, in each command."""

import json
from pathlib import Path

import pytest

MANUAL = str(Path(__file__).parents[2] / "examples" / "manual.md")
ASK = "--method", "gain", "--query"
TABLE = "product,text\nMug,The lid leaks badly.\nJug,The spout pours very well.\n"


def test_nothing_is_quoted_and_the_status_is_1(run):
    message = "compend: Nothing in the text addresses “walrus tusks”.\n"
    assert run("summarize", MANUAL, *ASK, "walrus\n\x1b\u202etusks") == (1, "", message)


@pytest.mark.parametrize("layout", [(), ("--by-section",), ("--kind", "reviews")])
def test_json_is_still_written(run, layout):
    status, out, _ = run("summarize", MANUAL, *ASK, "walrus", "--json", *layout)
    summary = json.loads(out)
    assert (status, summary["matched"], summary["text"], summary["sentences"]) == (1, False, "", [])


@pytest.mark.parametrize("name", ["out.txt", "out.md", "out.csv", "out.html", "out.json"])
def test_no_earlier_answer_is_left_in_the_output(run, name):
    Path("in.txt").write_text("The lid leaks badly.")
    Path(name).write_text("Dogs ride free.")
    assert run("summarize", "in.txt", *ASK, "walrus", "-o", name)[0] == 1
    written = Path(name).read_text("utf-8")
    assert "Dogs" not in written
    assert written == "" if name == "out.txt" else "walrus" in written


@pytest.mark.parametrize(
    ("more_rows", "query", "status", "count"),
    [("", "lid", 0, "1 of 2"), ("", "walrus", 1, "2 of 2"), ("Pot,\n", "walrus", 2, "2 of 3")],
)
def test_groups_end_as_the_files_of_grep_do(run, more_rows, query, status, count):
    Path("in.csv").write_text(TABLE + more_rows)
    ended, out, errors = run("summarize", "in.csv", "--group-by", "product", *ASK, query)
    assert ended == status
    assert "# Jug\nNothing in the text" in out
    assert f"Nothing in {count} groups addresses “{query}”." in errors


def test_a_bug_is_not_taken_for_no_answer(run, monkeypatch):
    monkeypatch.setattr("compend.cli.summarize.render", lambda *_, **__: 1 / 0)
    status, _, errors = run("summarize", MANUAL)
    assert status == 2
    assert "ZeroDivisionError" in errors


def write_corpus(*queries):
    text = "The lid leaks badly. The handle stays cool."
    records = ({"text": text, "query": query, "references": [text]} for query in queries)
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def test_evaluate_scores_it_0_and_says_how_often(run):
    write_corpus("lid", "walrus")
    arguments = "evaluate", "in.jsonl", "--method", "gain", "--words", "20"
    comparison = json.loads(run(*arguments, "--json")[1])
    assert comparison["unmatched"] == {"lead": 0, "gain": 1}
    assert comparison["estimates"]["gain"]["1"]["low"] == 0
    for format in ("text", "html"):
        status, out, _ = run(*arguments, "--format", format)
        assert (status, out.count("found no answer")) == (0, 1)
        assert "gain found no answer to the query in 1," in out


def test_train_takes_records_that_have_none(run):
    write_corpus(*["walrus"] * 5)
    status, out, _ = run("train", "in.jsonl", "--method", "gain", "-o", "own.model")
    assert status == 0
    assert "Wrote own.model" in out
