import json
import subprocess
import sys
from dataclasses import asdict

import pytest
from output.chromium import PHONE, chromium, scrolls_sideways
from playwright.sync_api import expect

from compend import Document, Summarizer
from compend.document import Record
from compend.evaluation import convention
from compend.evaluation.comparison import compare
from compend.output.comparison import title, write

# `lead` quotes the first sentence, and any method that counts words quotes one of the others.
TEXT = "Good morning, dear neighbours. The ferry sails Monday. The ferry sails daily."
REFERENCE = "The ferry sails."


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def test_the_page_and_the_terminal_name_the_corpus_and_the_winner(page, tmp_path):
    corpus = tmp_path / "ferries.jsonl"
    records = [{"text": TEXT, "references": [REFERENCE]}] * 8 + [{"text": TEXT}]
    corpus.write_text("".join(json.dumps(record) + "\n" for record in records))

    def evaluate(*more):
        options = "--method", "lead", "--method", "coverage", "--words", "4"
        command = [sys.executable, "-m", "compend", "evaluate", corpus, *options, *more]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    evaluate("-o", tmp_path / "scores.html")
    page.goto((tmp_path / "scores.html").as_uri())
    heading = "ROUGE on 8 records of ferries.jsonl"
    verdict = "coverage won on every measure, by a significant margin over lead."
    expect(page).to_have_title(heading)
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    expect(page.get_by_text(verdict, exact=True)).to_be_in_viewport()
    expect(page.locator(".significant")).to_have_count(4)
    report = evaluate()
    for said in (heading, verdict, "1 more had no reference"):
        assert said in report
        expect(page.locator("main")).to_contain_text(said)


def test_names_stay_text_and_fit_a_phone(page):
    name = "<img src=x onerror=alert(1)>&amp;" + "unbroken" * 20
    systems = {
        name: Summarizer(method="coverage", words=4),
        "b": Summarizer(method="lead", words=4),
    }
    record = Record("0", [Document(TEXT)], references=[REFERENCE])
    comparison = asdict(compare(systems, [record], convention("f1")))
    page.set_content(write(comparison, [f"private/{name}\x1b\u202e.jsonl"], 0.05))
    assert page.title() == page.inner_text("h1") == f"ROUGE on 1 record of {name}.jsonl"
    expect(page.locator(".verdict")).to_contain_text(f"{name} won on every measure. With 2 methods")
    assert page.locator("img").count() == 0
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)


def test_a_corpus_of_many_files_has_a_short_title():
    corpora = ["-", "a/b.jsonl", "c/", *["d.jsonl"] * 40]
    said = "ROUGE on 1,200 records of standard input, b.jsonl, c and 40 more"
    assert title({"records": 1200}, corpora) == said
