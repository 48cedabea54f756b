"""Headings, captions and notes in Word files and pages that were formatted by hand."""

import pytest
from readers.binary_files import word_package

TEXT = "The tenant shall keep the jetty clear of nets and pots at all times."
JA = "乙は、桟橋に網や籠を置いたままにしてはならない。"
BOLD, LARGE = "<w:b/>", '<w:sz w:val="32"/>'
CENTRED = '<w:jc w:val="center"/>'
NUMBERING = (
    '<numbering><abstractNum abstractNumId="0"><lvl ilvl="0"><numFmt val="decimal"/></lvl>'
    '<lvl ilvl="1"><numFmt val="decimal"/></lvl><lvl ilvl="2"><numFmt val="bullet"/></lvl>'
    '</abstractNum><num numId="1"><abstractNumId val="0"/></num></numbering>'
)


def p(text, run="", settings="", after=""):
    words = f"<w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t>{after}</w:r>"
    return f"<w:p><w:pPr>{settings}</w:pPr>{words}</w:p>"


def listed(text, index):
    return p(text, BOLD, f'<w:numPr><w:ilvl w:val="{index}"/><w:numId w:val="1"/></w:numPr>')


@pytest.fixture
def headings(outline):
    def headings(*paragraphs):
        body = "".join(each if each.startswith("<") else p(each) for each in paragraphs)
        file = word_package(body, parts=[("numbering", "numbering.xml", NUMBERING)])
        blocks = (block.removeprefix("1 heading") for block in outline("a.docx", file))
        return [block for block in blocks if block[1] == ":"]

    return headings


def test_type_and_numbers_give_the_levels(headings):
    assert headings(
        *(p("Orrin Harbour", BOLD + LARGE, CENTRED), p("Mooring Lease", BOLD + LARGE, CENTRED)),
        *(p("ARTICLE 1", BOLD, CENTRED), p("Use", BOLD, CENTRED), TEXT),
        *(p("1.1 Quiet Hours.", BOLD), TEXT, p("1.1.1 Sundays", BOLD), TEXT),
        *(p("ARTICLE 2", BOLD, CENTRED), p("Rent", BOLD, CENTRED), p("2.1 Amount", BOLD), TEXT),
    ) == [
        "1: Orrin Harbour Mooring Lease",
        "2: ARTICLE 1 Use",
        "3: 1.1 Quiet Hours.",
        "4: 1.1.1 Sundays",
        "2: ARTICLE 2 Rent",
        "3: 2.1 Amount",
    ]


def test_numbers_that_word_counts_give_levels_and_a_bullet_is_no_heading(headings):
    found = headings(listed("Use", 0), listed("Hours", 1), TEXT, listed("Nets", 2), TEXT)
    assert found == ["1: Use", "2: Hours"]


def test_japanese_articles_need_no_special_type(headings):
    found = headings(
        "第1章 総則", "第1条（目的）", JA, "（期間）", f"第2条 {JA}", "第1条に定める網", JA
    )
    assert found == ["1: 第1章 総則", "2: 第1条（目的）", "2: （期間）"]


@pytest.mark.parametrize(
    "paragraphs",
    [
        [p("Never leave the gate open.", BOLD), TEXT],
        [p("Table 2 Rents by berth", BOLD), TEXT],
        [p("(Signatures follow)", settings=CENTRED), TEXT],
        [TEXT, p("THE TENANT", BOLD), "By:", "Name:"],
        [p("Nets and pots", BOLD), p(TEXT, BOLD)],
        ["Section 5 applies to nets", TEXT],
    ],
)
def test_what_only_looks_like_a_heading_gets_no_level(headings, paragraphs):
    assert headings(*paragraphs) == []


def test_bold_names_are_still_speakers(turns):
    body = "".join(p(f"{name} 0:0{n}", BOLD) + p(TEXT) for n, name in enumerate(["Ann", "Bo"] * 2))
    assert [speaker for speaker, _ in turns("a.docx", word_package(body))] == ["Ann", "Bo"] * 2


def test_captions_and_notes_are_asides_and_notes_end_their_section(outline):
    heading = '<w:pStyle w:val="Heading1"/>'
    body = p("Use", settings=heading) + p("Nets dry.", after='<w:footnoteReference w:id="2"/>')
    body += p("The jetty at dawn.", settings='<w:pStyle w:val="Caption"/>')
    body += p("Rent", settings=heading) + p("It is due.")
    notes = "".join(
        f'<footnote id="{id}"><p><r><t>{text}</t></r></p></footnote>'
        for id, text in enumerate(["A separator.", "A deleted one.", "In summer."])
    )
    file = word_package(body, parts=[("footnotes", "footnotes.xml", f"<a>{notes}</a>")])
    assert outline("a.docx", file) == [
        "1 heading1: Use",
        "1 prose: Nets dry.",
        "1 prose*: The jetty at dawn.",
        "1 prose*: In summer.",
        "1 heading1: Rent",
        "1 prose: It is due.",
    ]


def test_a_note_in_markdown_is_an_aside(outline):
    found = outline("a.md", "Nets dry.[^a]\n\n[^a]: In summer.")
    assert found == ["1 prose: Nets dry.", "3 prose*: In summer."]


def test_bold_lines_head_a_page_s_sections_but_a_byline_does_not(outline):
    def levelled(*lines):
        body = "".join(f"<p><b>{line}</b></p><p>{TEXT}</p>" for line in lines)
        found = outline("a.html", f"<article><h1>Lease</h1>{body}</article>")
        return [block for block in found if "heading2" in block]

    assert levelled("Use", "Rent") == ["1 heading2: Use", "1 heading2: Rent"]
    terms = f"<dt>NEAP</dt><dd>{TEXT}</dd><dt>SLACK</dt><dd>{TEXT}</dd>"
    assert "heading2" not in str(outline("a.html", f"<h1>Lease</h1><dl>{terms}</dl>"))
    assert levelled("By Ines Varga") == []


def test_printed_pages_lose_their_running_heads_and_keep_their_sentences(texts):
    pages = [
        f"<span class=h1>Moorings</span>\n\nAbstract\n\n   {TEXT}\n\nStatus\n\n   {TEXT}",
        "<span class=h2>1. Use</span>\n\n   A berth is let only to the",
        f"   Master of a boat.\n\n   berth(n)\n\n   {TEXT}",
        f"   {TEXT}",
    ]
    page = "".join(
        f"<pre>{'Draft      May 2031' * (number > 1)}\n\n{text}\n\nVarga      [{number}]</pre>"
        for number, text in enumerate(pages, 1)
    )
    (text,) = texts("a.html", f"<html><body>{page}")
    assert text.split("\n\n") == [
        *("# Moorings", "## Abstract", TEXT, "## Status", TEXT, "## 1. Use"),
        *("A berth is let only to the\nMaster of a boat.", "berth(n)", TEXT, TEXT),
    ]


def test_a_heading_between_formulas_keeps_the_one_that_ends_it(texts):
    formula = "<math display=block><mi>{}</mi></math>".format
    page = f"<p>{TEXT}</p>{formula('y')}<p><b>Powers of</b></p>{formula('z')}<p>{TEXT}</p>"
    assert texts("a.html", page) == [f"{TEXT}\n\n# Powers of z\n\n{TEXT}"]
