import re

import lxml.html
import pytest
from output.samples import HOSTILE, MUGS, POINTS, quote, rows, summary_of, themed
from output.test_formats import inlines, on_terminal, rows_of

from compend import CompendError, Document
from compend.output import render

SEEN = ["terminal", "markdown", "html"]


def shown(format, summary, documents):
    """The words that a reader first sees."""
    if format == "terminal":
        return on_terminal([summary])
    written = render(summary, format, documents)
    if format == "markdown":
        return written
    return lxml.html.fromstring(written).find_class("summary")[0].text_content()


def behind(page, link):
    """Each review that a link shows, with its marked sentences."""
    heading = page.get_element_by_id(link.get("href")[1:])
    assert heading.getnext().get("href") == f"#{link.get('id')}"
    number = heading.get("class").split()[-1]
    return [
        (
            " ".join(each.text_content() for each in review.iter("p")),
            [mark.text for mark in review.iter("mark") if number in mark.classes],
        )
        for review in heading.getparent().iter("article")
        if number in review.classes
    ]


@pytest.mark.parametrize("format", SEEN)
def test_a_count_names_its_point(format):
    text = shown(format, *themed(rows(), quoted=["The lid leaks.", "The lid is snug."]))
    assert "3 reviews agree: lid, a complaint" in text
    assert "1 review says so: lid, praise" in text


@pytest.mark.parametrize("format", SEEN)
def test_a_sentence_with_no_theme_claims_only_its_copies(format):
    documents = rows(["It came.", "It came.", "It went."])
    quoted = quote(documents[0], "It came.", agree=2), quote(documents[2], "It went.", agree=1)
    text = shown(format, summary_of(*quoted), documents)
    assert re.findall(r"\d+ review[a-z ]*", text) == ["2 reviews use these words"]


def test_a_japanese_page_names_the_point_in_japanese():
    points = {"ふたが漏れます。": [("ふた", -1)]}
    text = shown("html", *themed(rows([*points] * 2), points, points))
    assert "2件が同意見：ふた（不評）" in text


@pytest.mark.parametrize("format", SEEN)
def test_a_serious_quotation_is_marked_and_so_is_its_row(format):
    assert shown(format, *themed(rows())).count("Serious report") == 2
    assert shown(format, *themed(rows(), quoted=["The lid leaks."])).count("Serious report") == 1


@pytest.mark.parametrize("format", SEEN)
@pytest.mark.parametrize("others", [12, 25])
def test_a_rare_serious_theme_is_in_the_table(format, others):
    points = {f"Part {number} broke.": [(f"part{number:02}", -1)] for number in range(others)}
    points["It caught fire."] = [("flames", -1), ("part00", -1)]
    text = shown(format, *themed(rows(points), points, ["Part 0 broke."]))
    assert "flames" in text
    assert "part09" in text
    assert "part10" not in text
    assert text.count("Serious report") == 1
    assert "The 10 most discussed aspects, and serious reports." in text


def test_plain_text_is_only_the_summary():
    assert render(themed(rows())[0]) == "The lid leaks. It caught fire.\n"


def test_csv_has_the_theme_after_every_other_column():
    summary, _ = themed(rows(), query="lid", matched=True)
    first, second = rows_of(summary)
    assert list(first)[-10:] == [
        *("agree", "error", "block", "section", "labels", "query", "matched", "best_answer"),
        *("theme", "polarity"),
    ]
    assert (first["agree"], first["theme"], first["polarity"]) == ("3", "lid", "-1")
    assert second["labels"] == "serious"


@pytest.mark.parametrize("name", HOSTILE)
def test_the_name_of_a_theme_stays_text(name):
    def named(name):
        return themed(rows(), {"It caught fire.": [(name, -1)]}, ["It caught fire."])

    def markup(name):
        summary, documents = named(name)
        blocks, found = inlines(render(summary, "markdown"))
        marks = {token.type for inline in found for token in inline} - {"text", "code_inline"}
        page = lxml.html.fromstring(render(summary, "html", documents))
        return blocks, marks, [(each.tag, each.keys()) for each in page.iter()]

    assert markup(name) == markup("x")
    assert name in shown("html", *named(name))
    assert name in " ".join(shown("terminal", *named(name)).split())
    assert rows_of(named(name)[0])[0]["theme"][0] not in "=-+@"


@pytest.mark.parametrize(
    "documents",
    [rows(), [Document("\n".join(MUGS), id="a")], [Document("\n\n".join(MUGS), id="a")]],
)
def test_each_count_and_bar_leads_to_all_its_reviews_whole(documents):
    page = lxml.html.fromstring(render(themed(documents)[0], "html", documents))
    leaks = [
        (MUGS[0], ["The lid leaks."]),
        (MUGS[3], ["The lid drips and the glaze chips."]),
        (MUGS[4], ["The lid leaks."]),
    ]
    fire = [(MUGS[4], ["It caught fire."])]
    assert [behind(page, each) for each in page.xpath("//*[@class='count remark']/a")] == [
        leaks,
        fire,
    ]
    bars = page.xpath("//td[contains(@class, 'bar')]/a")
    assert [behind(page, each) for each in bars] == [
        leaks,
        [(MUGS[1], [MUGS[1]])],
        leaks[1:2],
        fire,
    ]


def test_a_count_of_copies_leads_to_them():
    documents = rows(["It came.", "It went.", "It is blue. It came!"])
    summary = summary_of(quote(documents[0], "It came.", agree=2))
    page = lxml.html.fromstring(render(summary, "html", documents))
    assert behind(page, page.find_class("count")[0][0]) == [
        ("It came.", ["It came."]),
        ("It is blue. It came!", ["It came!"]),
    ]


def test_a_review_is_not_written_again_for_each_of_its_themes():
    documents = rows([" ".join(POINTS) + " Signed, Odile."])
    assert render(themed(documents)[0], "html", documents).count("Odile") == 2


def test_a_counted_review_that_is_not_given_is_an_error():
    summary, documents = themed(rows([*MUGS, MUGS[0]]))
    with pytest.raises(CompendError, match="documents that were summarized"):
        render(summary, "html", documents[:-1])
