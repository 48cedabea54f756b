"""How each format names the parts of a conversation's note."""

import csv
import io
from dataclasses import replace

import lxml.html
from output.samples import note, summary_of
from rich.console import Console

from compend.output import render, terminal

JAPANESE = [
    ("森", "請求が二重になっています。", "reason"),
    ("田中", "明日までに返金いたします。", "outcome action"),
]


def test_plain_text_names_the_parts_in_source_order():
    assert render(note()[0]).splitlines() == [
        "Reason: [0:00] Omar: I was charged twice for the kettle in March.",
        "[0:10] Omar: How much will I get back?",
        "Outcome: [0:20] Dana: Forty pounds.",
        "Outcome, Action: [1:20] Dana: I have refunded it, and will write to you on Friday.",
    ]


def test_a_note_with_no_speakers_or_times_has_its_names_too():
    bare = [replace(each, speaker=None, time=None) for each in note()[0].sentences[1:3]]
    assert render(summary_of(*bare)) == "How much will I get back?\nOutcome: Forty pounds.\n"


def test_a_terminal_names_the_parts_without_colour():
    lines = terminal.write([note()[0]], Console(width=100, color_system=None)).splitlines()
    assert [line.rstrip() for line in lines[2:6:2]] == [
        "2  Omar: How much will I get back?",
        "3  Outcome: Dana: Forty pounds.",
    ]


def test_markdown_names_the_parts():
    assert render(note()[0], "markdown").splitlines()[1:3] == [
        "- **Omar**: How much will I get back? (`call.vtt`, 0:10)",
        "- **Outcome** · **Dana**: Forty pounds. (`call.vtt`, 0:20)",
    ]


def test_csv_has_the_labels_beside_the_bare_words():
    rows = list(csv.DictReader(io.StringIO(render(note()[0], "csv"))))
    assert [row["labels"] for row in rows] == ["reason", "", "outcome", "outcome action"]
    assert rows[2]["text"] == "Forty pounds."


def names_on_page(summary, documents):
    page = lxml.html.fromstring(render(summary, "html", documents))
    return [item.xpath("string(.//*[@class='role'])") for item in page.xpath("//ol/li")]


def test_the_page_names_the_parts():
    assert names_on_page(*note()) == ["Reason", "", "Outcome", "Outcome, Action"]


def test_a_japanese_note_has_japanese_names():
    summary, documents = note(JAPANESE)
    assert render(summary).startswith("用件：[0:00] 森: 請求が")
    assert "**結果、今後の対応**" in render(summary, "markdown")
    assert names_on_page(summary, documents) == ["用件", "結果、今後の対応"]
