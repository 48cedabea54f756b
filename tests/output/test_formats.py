import csv
import io
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from output import samples
from output.samples import HOSTILE
from rich.console import Console

from compend import CompendError, Document, Turn, summarize
from compend.output import Failure, render, terminal

CONTROL = re.compile("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def on_terminal(results, width=100):
    return terminal.write(results, Console(width=width, color_system=None))


def rows_of(summary):
    return list(csv.DictReader(io.StringIO(render(summary, "csv"))))


@pytest.mark.parametrize("sample", [samples.article, samples.reviews])
def test_text_is_the_summary_and_no_more(sample):
    summary, _ = sample()
    assert render(summary) == summary.text + "\n"


def test_text_gives_each_speaker_and_time():
    assert render(samples.call()[0]).splitlines() == [
        "[1:05] Dana: My card is lost.",
        "[1:02:05] Agent: A new one is on its way.",
    ]


def test_text_heads_each_group():
    results = [replace(samples.reviews()[0], id="Mug"), Failure("Jug", "No text.")]
    assert render(results) == (
        "# Mug\nThe lid leaks. The handle is cool.\n\n# Jug\nNot summarized: No text.\n"
    )


def test_json_keeps_every_character_on_one_line():
    summary, _ = samples.hostile("a\x1b[2J\x9b\x85\u2028\n橋")
    first, second = render([summary, Failure("Jug", "No text.")], "json").splitlines()
    assert json.loads(first) == summary.to_dict()
    assert "橋" in first
    assert json.loads(second) == {"id": "Jug", "error": "No text."}


def test_json_spells_out_a_lone_surrogate_that_strict_parsers_would_refuse():
    written = render([Failure("caf\udce9", "No text.")], "json").encode()
    assert json.loads(written)["id"] == "caf\\udce9"


def test_markdown_cites_and_counts():
    assert render(samples.reviews()[0], "markdown").splitlines() == [
        "- The lid leaks. (`mugs.csv`, row 2; 12 reviews agree: lid, a complaint)",
        "- The handle is cool. (`mugs.csv`, row 4; 1 review says so: handle, praise)",
        "",
        "| Aspect | Positive | Negative | Praise | Complaint |",
        "|---|--:|--:|---|---|",
        "| lid | 3 | 12 | The lid is snug. (`mugs.csv`, row 3) "
        "| The lid leaks. (`mugs.csv`, row 2) |",
        "| handle | 6 | 0 | The handle is cool. (`mugs.csv`, row 4) |  |",
    ]


def inlines(markdown):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(markdown)
    return [token.type for token in tokens], [t.children for t in tokens if t.type == "inline"]


MARKS = [*"\\`*_[]()<>|~&$#!-+=.:/@\"'1a 橋", "www.", "http://", "a.com", "&lt;", "```", "---"]


@given(st.sampled_from(HOSTILE) | st.lists(st.sampled_from(MARKS), min_size=1).map("".join))
def test_a_markdown_parser_finds_only_the_text(text):
    text = " ".join(text.split()) or "x"
    summary, _ = samples.hostile(text)
    unspoken = replace(summary.sentences[0], speaker=None)
    summary = replace(summary, sentences=(summary.sentences[0], unspoken))
    blocks, found = inlines(render(summary, "markdown"))
    assert blocks.count("list_item_open") == 2
    assert blocks.count("td_open") == 5
    assert not {"ordered_list_open", "blockquote_open", "html_block", "fence"} & set(blocks)
    tokens = [token for inline in found for token in inline]
    assert [t.type for t in tokens if t.type not in ("text", "code_inline")] == [
        "strong_open",
        "strong_close",
    ]
    heading, spoken, bare = ("".join(t.content for t in inline) for inline in found[:3])
    assert heading == text
    assert spoken.startswith(f"{text}: {text} (")
    assert bare.startswith(f"{text} (")
    # What GitHub would link is in code spans.
    assert not any(re.search(r"://\w|www\.|\w@\w", t.content) for t in tokens if t.type == "text")


def test_csv_has_a_row_for_each_sentence():
    summary, _ = samples.call()
    shown = [(row["text"], row["speaker"], row["time"], row["turn"]) for row in rows_of(summary)]
    assert shown == [
        ("My card is lost.", "Dana", "65.9", "0"),
        ("A new one is on its way.", "Agent", "3725.0", "1"),
    ]


@pytest.mark.parametrize(
    "text", ["=1+2", "+1", "-1", "@SUM(A1)", "＝1", " =1", "\t=1", "\x1b[0m=1"]
)
def test_csv_holds_no_formula(text):
    (row,) = rows_of(samples.hostile(text)[0])
    for column in ("id", "text", "document", "speaker"):
        assert row[column] == "'" + text.replace("\x1b[0m", "").strip()


def test_csv_holds_no_formula_where_semicolons_part_cells():
    written = render(samples.hostile("fine;=1+2;-)")[0], "csv")
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=";") for cell in row]
    assert not any(cell.startswith("=") for cell in cells)
    assert ";-)" in written


def test_csv_leaves_a_negative_number_a_number():
    summary = samples.summary_of(samples.quote(Document("Hi.", id="a"), "Hi.", score=-0.5))
    assert rows_of(summary)[0]["score"] == "-0.5"


def test_a_terminal_shows_places_agreement_and_aspects():
    assert "ferry.txt, line 3" in on_terminal([samples.article()[0]])
    assert re.search(
        r"Dana: My card is lost\. *\n +call.vtt, 1:05", on_terminal([samples.call()[0]])
    )
    shown = on_terminal([samples.reviews()[0]])
    assert "mugs.csv, row 2 · 12 reviews agree: lid, a complaint" in shown
    assert re.search(r"lid +3 +12 +\+ The lid is snug\..*\n +- The lid leaks\.", shown)


def test_a_narrow_terminal_loses_no_character():
    text = "青葉野市は旧若竹小学校の校舎を改修し、市立図書館として来年十月に開館すると発表した。"
    summary = samples.summary_of(samples.quote(Document(text, id="a"), text))
    assert text in "".join(on_terminal([summary], width=24).split())


@pytest.mark.parametrize("text", HOSTILE)
def test_a_terminal_reads_no_markup(text):
    assert on_terminal([samples.hostile(text)[0]]).startswith(text)
    alone = samples.summary_of(samples.quote(Document(text, id="a"), text))
    assert text in on_terminal([alone])


@pytest.mark.parametrize("format", ["text", "json", "markdown", "csv", "html", "terminal"])
def test_no_control_code_gets_through(format):
    name = "a\x1b[2J\x1b]0;title\x07\x9b1m\x08\x0b\x1c\x85b"
    summary, documents = samples.hostile(name)
    results = [summary, Failure(name, name)]
    written = on_terminal(results) if format == "terminal" else render(results, format, documents)
    assert not CONTROL.search(written)


def test_a_name_cannot_forge_a_line_or_reverse_one():
    summary, _ = samples.call()
    forged = replace(summary.sentences[0], speaker="Dana\u202e\nAgent")
    assert render(samples.summary_of(forged)) == "[1:05] Dana Agent: My card is lost.\n"


@pytest.mark.parametrize("format", ["text", "json", "markdown", "csv", "html", "terminal"])
def test_no_name_reorders_what_follows_it(format):
    controls = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    name = f"Dana{controls}7"
    call = Document(id=name, title=name, date=name, turns=[Turn("My card is lost.", name)])
    summary = samples.summary_of(samples.quote(call, "My card is lost.", 0), id=name)
    for results in [summary], [summary, Failure(name, name)]:
        shown = on_terminal(results) if format == "terminal" else render(results, format, call)
        assert "Dana" in shown
        assert set(shown).isdisjoint(controls)


def test_an_unknown_format_lists_the_known():
    with pytest.raises(CompendError, match="text, json, markdown, csv, html"):
        render(samples.article()[0], "results")


def test_a_cut_sentence_ends_in_one_ellipsis_that_the_budget_holds():
    document = Document("The council closed the old ferry on Monday, after a storm broke its ramp.")
    cut = summarize(document, chars=50)
    assert cut.sentences[0].truncated
    assert render(cut) == cut.text + "…\n"
    assert len(cut.text + "…") <= 50
    shown = [render(cut, format, document) for format in ("markdown", "csv", "html")]
    for each in (on_terminal([cut]), *shown):
        assert each.count(cut.text + "…") == each.count("…") == 1
