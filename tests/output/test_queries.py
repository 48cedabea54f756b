"""How each format shows a query, its best answer, and that there was none."""

import csv
import io
from dataclasses import replace

import lxml.html
import pytest
from markdown_it import MarkdownIt
from output import samples
from output.samples import HOSTILE, QUESTION, answered, quote, summary_of, unanswered
from rich.console import Console

from compend import Document
from compend.output import Failure, render, terminal

UNMATCHED = "Nothing in the text addresses this topic or question."


def on_terminal(*results):
    return terminal.write(results, Console(width=100, color_system=None))


def rows_of(results):
    return list(csv.DictReader(io.StringIO(render(results, "csv"))))


def page_of(results, documents):
    return lxml.html.fromstring(render(results, "html", documents))


def from_markdown(summary):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return lxml.html.fragment_fromstring(parser.render(render(summary, "markdown")), "div")


def test_plain_text_has_neither_the_question_nor_a_mark():
    assert render(answered()[0]) == "The ferry sails again. Dogs ride free.\n"
    assert render(unanswered()[0]) == ""


def test_a_terminal_without_colour_shows_the_question_and_marks_its_answer():
    assert [line.rstrip() for line in on_terminal(answered()[0]).splitlines()[:6]] == [
        f"Topic or question: {QUESTION}",
        "",
        "1  The ferry sails again.",
        "   ferry.txt, line 3",
        "2  Dogs ride free.",
        "   ^ Best answer · ferry.txt, line 5",
    ]


def test_markdown_shows_the_question_and_marks_its_answer():
    assert render(answered()[0], "markdown").splitlines() == [
        f"**Topic or question:** {QUESTION}",
        "",
        "- The ferry sails again. (`ferry.txt`, line 3)",
        "- **Best answer** · Dogs ride free. (`ferry.txt`, line 5)",
    ]


def test_markdown_marks_a_row_and_code_and_keeps_them_whole():
    document = Document("Rider | Fare\nDog | free\nfare(dog)", id="fares")
    summary = summary_of(
        quote(document, "Rider | Fare", block="table"),
        quote(document, "Dog | free", block="table", best_answer=True),
        quote(document, "fare(dog)", block="code", best_answer=True),
    )
    page = from_markdown(summary)
    assert page.xpath("//tr[td/strong='Best answer']/td[position() < 3]/text()") == ["Dog", "free"]
    assert page.xpath("//li[strong='Best answer']//code/text()") == ["fare(dog)\n"]
    assert not page.xpath("//th/strong")


def test_a_page_names_the_answer_in_words_in_the_summary_and_the_source():
    page = page_of(*answered())
    assert page.findtext(".//dd") == QUESTION
    assert QUESTION in page.findtext(".//title")
    assert page.xpath("//div[strong='Best answer']/span[1]/text()") == ["Dogs ride free."]
    (mark,) = page.xpath("//mark[starts-with(a/@aria-label, 'Best answer')]")
    assert (mark.get("class"), mark.text_content()) == ("best", "Dogs ride free.")


def test_a_passage_of_two_sentences_is_labelled_once_and_read_out_twice():
    summary, documents = answered()
    both = tuple(replace(sentence, best_answer=True) for sentence in summary.sentences)
    page = page_of(replace(summary, sentences=both), documents)
    assert page.xpath("//li[@class='best']//strong/@class") == ["verdict", "unseen"]


def test_csv_ends_with_the_columns_of_a_query_only_if_there_is_one():
    plain, rows = rows_of(samples.article()[0]), rows_of(answered()[0])
    assert list(rows[0]) == [*plain[0], "query", "matched", "best_answer"]
    assert [list(row.values())[-3:] for row in rows] == [
        [QUESTION, "True", "False"],
        [QUESTION, "True", "True"],
    ]


def test_every_format_says_which_group_had_no_answer():
    summary, documents = answered()
    results = [replace(summary, id="Alder"), replace(unanswered()[0], id="Birch")]
    results.append(Failure("Cedar", "No text."))
    for shown in render(results), render(results, "markdown"), on_terminal(*results):
        assert shown.count(UNMATCHED) == 1
        assert shown.index("Birch") < shown.index(UNMATCHED) < shown.index("Cedar")
    assert [(row["id"], bool(row["text"]), row["matched"]) for row in rows_of(results)[1:]] == [
        ("Alder", True, "True"),
        ("Birch", False, "False"),
        ("Cedar", False, ""),
    ]
    page = page_of(results, documents)
    assert page.xpath(f"//section[.//p='{UNMATCHED}']/h2/text()") == ["Birch"]
    assert [link.text_content() for link in page.find(".//nav")] == [
        "Alder",
        "Birch no answer",
        "Cedar",
    ]


def test_a_page_with_no_answer_is_in_the_language_of_its_sources():
    page = page_of(unanswered()[0], [Document("渡し船は月曜日から運航を再開します。", id="a")])
    assert page.get("lang") == "ja"
    assert "ありません" in page.find_class("unmatched")[0].text


@pytest.mark.parametrize("query", HOSTILE)
@pytest.mark.parametrize("sample", [answered, unanswered])
def test_a_query_stays_text(sample, query):
    summary, documents = sample()
    summary = replace(summary, query=f"{query}\n\n\x1b\u202e{query}")
    shown = f"{query} {query}"
    assert shown in " ".join(on_terminal(summary).split())
    assert page_of(summary, documents).findtext(".//dd") == shown
    line = from_markdown(summary)[0]
    assert line.text_content() == f"Topic or question: {shown}"
    assert {each.tag for each in line[1:]} <= {"code"}
    assert rows_of(summary)[0]["query"] == (f"'{shown}" if query[0] in "=-" else shown)
