"""How headings, code and the rows of tables are shown."""

import csv
import io

import lxml.html
from markdown_it import MarkdownIt
from output.samples import SCRIPT, quote, summary_of
from rich.console import Console

from compend import Document, Summarizer, Turn
from compend.output import render, terminal

CODE = f'if tide > 2:\n    sail("[bold]```")\n\n=1+2\n"=3\n{SCRIPT}'
MANUAL = Document(
    f"# Tides\n\n## Sailing\n\n````py\n{CODE}\x1b[2J\n````\n\n"
    "| Port | Draught | Depth |\n| Ely | | 4 m |\n\nMud is soft.",
    id="manual",
)


def quoting(block):
    return summary_of([each for each in Summarizer().split(MANUAL) if each.block == block][-1])


def test_code_keeps_its_lines_in_text_and_on_a_terminal():
    assert render(quoting("code")) == CODE + "\n"
    shown = terminal.write([quoting("code")], Console(width=100, color_system=None))
    assert [line[3:].rstrip() for line in shown.split("\n")[:6]] == CODE.split("\n")


def test_code_cannot_leave_its_fence_in_markdown():
    tokens = MarkdownIt().parse(render(quoting("code"), "markdown"))
    contents = [(token.type, token.content) for token in tokens if token.content]
    assert contents == [("inline", "(manual, under “Sailing”)"), ("fence", CODE + "\n")]


def test_csv_keeps_the_lines_of_code_and_none_is_a_formula():
    (row,) = csv.DictReader(io.StringIO(render(quoting("code"), "csv")))
    assert row["text"] == CODE.replace("\n=", "\n'=").replace('\n"=', "\n'\"=")
    assert list(row.items())[-4:] == [
        ("error", ""),
        ("block", "code"),
        ("section", "Tides > Sailing"),
        ("labels", ""),
    ]


def test_a_page_shows_levels_and_code():
    page = lxml.html.fromstring(render(quoting("code"), "html", MANUAL))
    assert page.xpath("//article/*[@role='heading']/@aria-level") == ["4", "5"]
    assert page.find(".//pre/mark").text_content() == CODE
    assert page.find_class("said")[0].text_content() == CODE
    assert page.find(".//script") is None


def test_a_page_marks_each_cell_of_a_quoted_row():
    page = lxml.html.fromstring(render(quoting("table"), "html", MANUAL))
    (table,) = page.xpath("//article//table")
    assert [[cell.text_content().strip() for cell in row] for row in table] == [
        ["Port", "Draught", "Depth"],
        ["Ely", "", "4 m"],
    ]
    assert [len(row.findall("td/mark")) for row in table] == [0, 3]
    assert len(table.xpath(".//mark[@id]")) == 1


def test_a_page_indents_an_inner_item_and_draws_its_bullet():
    steps = Document(
        "```sh\nsail\n```\n\n- Check the chart.\n  - Mind the mud.\n\n2. Go.", id="steps"
    )
    page = render(summary_of(Summarizer().split(steps)[0]), "html", steps)
    items = lxml.html.fromstring(page).find_class("item")
    assert [(item.text_content(), item.get("class"), item.get("style")) for item in items] == [
        ("Check the chart.", "bulleted item", None),
        ("Mind the mud.", "bulleted item", "--level: 3"),
        ("2. Go.", "item", None),
    ]


def test_a_page_shows_the_headings_and_lists_of_minutes_without_their_marks():
    said = [Turn("## Dogs\n\n- Wet ones stay on deck."), Turn("- or so I hear.", "Ann")]
    minutes = Document(turns=said, id="minutes")
    page = render(summary_of(quote(minutes, "Wet ones stay on deck.", 0)), "html", minutes)
    shown = lxml.html.fromstring(page).xpath("//article//p")
    assert [(each.get("class"), each.text_content()) for each in shown] == [
        ("heading", "Dogs"),
        ("bulleted item", "Wet ones stay on deck."),
        ("prose", "- or so I hear."),
    ]


def test_quoted_rows_stand_in_columns():
    summary = summary_of(*Summarizer().split(MANUAL)[-3:])
    cells = [["Port", "Draught", "Depth"], ["Ely", "", "4 m"]]
    shown = terminal.write([summary], Console(width=100, color_system=None)).splitlines()
    assert [line.rstrip() for line in shown[:3:2]] == [
        "1  Port | Draught | Depth",
        "2  Ely  |         | 4 m",
    ]
    page = lxml.html.fromstring(MarkdownIt().enable("table").render(render(summary, "markdown")))
    assert [[cell.text_content() for cell in row][:3] for row in page.iter("tr")] == cells
    assert page.find("ul/li").text.startswith("Mud is soft.")
    rows = lxml.html.fromstring(render(summary, "html", MANUAL)).find_class("table")
    assert [[cell.text_content() for cell in row] for row in rows] == cells
