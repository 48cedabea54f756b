from dataclasses import replace

import lxml.html
import pytest
from output import samples
from output.samples import HOSTILE, quote, summary_of

from compend import CompendError, Document
from compend.output import Failure, render
from compend.output.comparison import Axis


def page_of(summary, documents):
    return lxml.html.fromstring(render(summary, "html", documents))


def target_of(page, link):
    return page.get_element_by_id(link.get("href").removeprefix("#"))


@pytest.mark.parametrize("sample", [samples.article, samples.call, samples.reviews])
def test_each_sentence_links_to_its_mark_and_back(sample):
    summary, documents = sample()
    page = page_of(summary, documents)
    links = page.xpath("//ol[@class='sentences']//a")
    marks = [target_of(page, link) for link in links]
    assert [mark.text_content() for mark in marks] == [each.text for each in summary.sentences]
    assert [target_of(page, mark.find("a")) for mark in marks] == links


def test_a_source_reads_as_it_was_written():
    paragraphs = page_of(*samples.article()).xpath("//article/p")
    assert [(each.get("class"), each.text_content()) for each in paragraphs] == [
        ("heading", "Ferry 🛳️ news"),
        ("prose", "𠮷田 waved 👋. The ferry sails again."),
        ("item", "1. Fares 🎫 rise. Dogs ride free."),
    ]


def test_wrapped_lines_are_rejoined_in_a_source():
    text = (
        "現在の市立図書館は築五十年を超え、雨漏りで蔵\n書の一部が傷んでいる。改修は九月に始まる。"
    )
    document = Document(text, id="a")
    page = page_of(summary_of(quote(document, "改修は九月に始まる。")), [document])
    assert page.find(".//article/p").text_content() == text.replace("\n", "")


def test_the_chart_is_to_scale_and_its_quotations_are_linked():
    page = page_of(*samples.reviews())
    shares = [bar.get("style").removeprefix("--share: ") for bar in page.xpath("//table//i")]
    assert shares == ["1.0", "0.25", "0.0", "0.5"]
    links = page.xpath("//table//a")
    assert len(links) == 3
    assert all(target_of(page, link).text_content() == link.text_content() for link in links)


def test_a_quotation_across_paragraphs_has_one_anchor():
    document = Document("It began\n\nand it ended. Then more.", id="a")
    page = page_of(summary_of(quote(document, "It began\n\nand it ended.")), [document])
    marks = [(mark.get("id"), mark.text_content()) for mark in page.iter("mark")]
    assert marks == [("g1-1", "It began"), (None, "and it ended.")]


def test_a_long_source_is_folded_away_from_its_quotations():
    paragraphs = [f"This is paragraph number {i}." for i in range(1000)]
    document = Document("\n\n".join(paragraphs), id="a")
    page = page_of(summary_of(quote(document, paragraphs[500])), [document])
    assert [each.text_content() for each in page.xpath("//article/p")] == paragraphs[499:502]
    assert [each.text_content() for each in page.xpath("//article//p")] == paragraphs


def test_each_group_shows_its_own_sources():
    documents = [Document(f"The {name} leaks.", id=name, group=name) for name in ("mug", "jug")]
    results = [summary_of(quote(each, each.text), id=each.group) for each in documents]
    page = page_of([*results, Failure("pot", "No text.")], documents)
    sections = [target_of(page, link) for link in page.xpath("//nav/a")]
    assert [[p.text_content() for p in section.iter("p")] for section in sections] == [
        ["The mug leaks."],
        ["The jug leaks."],
        ["Not summarized: No text."],
    ]


def test_a_japanese_summary_has_a_japanese_page():
    document = Document("図書館は来年十月に開館する。", id="a", places=samples.at("line", 3))
    page = page_of(summary_of(quote(document, document.text)), [document])
    assert page.get("lang") == "ja"
    assert page.findtext(".//cite") == "a、3行目"


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_makes_no_element(text):
    page, plain = page_of(*samples.hostile(text)), page_of(*samples.hostile("x"))
    assert [(each.tag, dict(each.attrib)) for each in page.iter()][1:] == [
        (each.tag, dict(each.attrib)) for each in plain.iter()
    ][1:]
    assert page.find(".//mark").text_content() == text


def test_the_wrong_documents_are_an_error():
    summary, (document,) = samples.article()
    for documents in ([], [replace(document, text="Short.")]):
        with pytest.raises(CompendError, match="documents that were summarized"):
            render(summary, "html", documents)


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (31.2, 39.7, [30, 32, 34, 36, 38, 40]),
        (8.31, 9.4, [8.2, 8.4, 8.6, 8.8, 9.0, 9.2, 9.4]),
        (0, 0, [0, 0.1]),
        (100, 100, [99.9, 100]),
    ],
)
def test_an_axis_encloses_its_intervals(low, high, ticks):
    axis = Axis(low, high)
    assert axis.ticks == ticks
    assert (axis.at(ticks[0]), axis.at(ticks[-1])) == ("0.00%", "100.00%")
