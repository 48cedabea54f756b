"""How a brief is shown, and how citations name sections."""

import csv
import io
import json
from dataclasses import replace

import lxml.html
import pytest
from markdown_it import MarkdownIt
from output.samples import HOSTILE, quote, summary_of
from rich.console import Console

from compend import Document, summarize
from compend.batch.formats import write_rows
from compend.output import render, terminal
from compend.summary import Section

GUIDE = Document(
    "The ferry sails again on Monday.\n\n# Fares\n\nTickets now cost four pounds.\n\n"
    "## Dogs\n\nSmall dogs ride free.\n\n# Times\n\nThe last boat leaves at nine.",
    id="guide",
)
TEXT = (
    "The ferry sails again on Monday.\n\n## Fares\nTickets now cost four pounds. Small dogs ride "
    "free.\n\n## Times\nThe last boat leaves at nine."
)


@pytest.fixture(scope="module")
def brief():
    return summarize(GUIDE, by_section=True, words=50)


def on_terminal(summary):
    shown = terminal.write([summary], Console(width=100, color_system=None))
    return [line.rstrip() for line in shown.splitlines()]


def test_text_has_the_headings_and_the_summary_does_not_count_them(brief):
    assert render(brief) == TEXT + "\n"
    assert brief.length == len(brief.text.split()) == 21


def test_the_table_of_a_batch_has_the_headings(brief):
    write_rows("csv", [render(brief, "json").encode()], table := io.BytesIO())
    (row,) = csv.DictReader(io.StringIO(table.getvalue().decode()))
    assert row["summary"] == TEXT


def test_a_terminal_numbers_through_the_sections(brief):
    assert on_terminal(brief)[3:12] == [
        "Fares",
        "2  Tickets now cost four pounds.",
        "   guide",
        "3  Small dogs ride free.",
        "   guide, under “Dogs”",
        "",
        "Times",
        "4  The last boat leaves at nine.",
        "   guide",
    ]


def test_markdown_puts_sections_below_their_group(brief):
    lines = render(replace(brief, id="Ferry"), "markdown").splitlines()
    assert [line for line in lines if line[:1] == "#"] == ["## Ferry", "### Fares", "### Times"]
    assert "- Small dogs ride free. (guide, under “Dogs”)" in lines


def test_json_and_csv_give_each_sentence_its_heading(brief):
    written = json.loads(render(brief, "json"))
    assert [(each["heading"], each["sentences"]) for each in written["sections"]] == [
        (None, written["sentences"][:1]),
        ("Fares", written["sentences"][1:3]),
        ("Times", written["sentences"][3:]),
    ]
    rows = csv.DictReader(io.StringIO(render(brief, "csv")))
    assert [row["heading"] for row in rows] == ["", "Fares", "Fares", "Times"]


def test_a_page_numbers_as_its_sources_do(brief):
    (summary,) = lxml.html.fromstring(render(brief, "html", GUIDE)).find_class("summary")
    assert summary.xpath("h3/text()") == ["Fares", "Times"]
    assert [(each.get("start"), len(each)) for each in summary.iter("ol")] == [
        (None, 1),
        ("2", 2),
        ("4", 1),
    ]


def test_the_sections_of_several_documents_are_told_apart():
    other = Document("The bridge closes in May.", id="notice")
    lines = render(summarize([GUIDE, other], by_section=True, words=50)).splitlines()
    titles = [line[3:] for line in lines if line[:1] == "#"]
    assert titles == ["guide", "guide: Fares", "guide: Times", "notice"]


@pytest.mark.parametrize(
    ("heading", "shown"),
    [("Tides and " * 9, "Tides and " * 4 + "Tides…"), ("潮" * 60, "潮" * 23 + "…")],
)
def test_a_citation_shortens_a_long_heading(heading, shown):
    summary = summary_of(quote(GUIDE, "Small dogs ride free.", section=("Guide", heading)))
    assert on_terminal(summary)[1] == f"   guide, under “{shown}”"


@pytest.mark.parametrize("heading", [*HOSTILE, "Fares ##"])
def test_a_heading_stays_text(heading):
    given, short = heading + "\x1b[2J\n\u202e", heading[:48].strip()
    sentence = quote(GUIDE, "Small dogs ride free.", section=(given, short + "\x1b[2J"))
    summary = summary_of(sentence, sections=(Section(given, "guide", sentence.text, (sentence,)),))
    cited = f"guide, under “{short}”"

    assert on_terminal(summary)[:3:2] == [heading, f"   {cited}"]
    assert render(summary).splitlines()[0] == f"## {heading}"
    page = lxml.html.fromstring(render(summary, "html", GUIDE))
    assert page.xpath("//h3[@class='part']/text() | //cite/text()") == [heading, cited]
    page = lxml.html.fromstring(MarkdownIt().render(render(summary, "markdown")))
    assert {each.tag for each in page.iter()} <= {"div", "h2", "ul", "li", "code"}
    assert page.find("h2").text_content() == heading
    assert cited in page.find(".//li").text_content()
    (row,) = csv.DictReader(io.StringIO(render(summary, "csv")))
    assert row["heading"] == ("'" if heading[0] in "=-" else "") + heading
