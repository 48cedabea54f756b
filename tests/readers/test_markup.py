"""Markdown and HTML."""

import pytest

LONG = "The harbour board voted on Tuesday to dredge the channel before the winter storms."
MORE = "Fishing crews have complained for years that they can only land at high water."


def test_markdown_keeps_its_prose_and_cites_its_lines(read, sentences):
    text = """---
title: "Tide tables"
date: 2024-05-01
---
# Using it

The **tide** turns [twice](https://example.com) a `day`.[^1]
It is ~~never~~ often late. ![A chart](chart.png)

```sh
tides --today. Then exit.
```

    indented code.

| Port | Note |
|---|---|
| Leith | It is deep. |

<!-- A comment. -->

- [x] Check the chart
> Mud is soft.
"""
    assert sentences("a.md", text) == {
        "Using it": 5,
        "The tide turns twice a day.": 7,
        "It is often late.": 8,
        "tides --today. Then exit.": 11,
        "indented code.": 14,
        "Port | Note": 16,
        "Leith | It is deep.": 18,
        "Check the chart": 22,
        "Mud is soft.": 23,
    }
    (document,) = read("a.md", text)
    assert (document.title, document.date) == ("Tide tables", "2024-05-01")


@pytest.mark.parametrize(
    "text",
    [
        '<div align="center">\n<p>Mud is soft.</p>\n</div>',
        '!!! note "Take care"\n\n    Mud is soft.\n',
        ":::tip\nMud is soft.\n:::",
        "> [!NOTE]\n> Mud is soft.",
        'import Chart from "./chart"\n\n{{< figure src="a" >}}\n\n$$\nx = 1\n$$\n\nMud is soft.',
        "[[Silt|Mud]] is [[soft]].",
    ],
)
def test_markdown_extensions(sentences, text):
    assert list(sentences("a.md", text)) == ["Mud is soft."]


def test_an_unticked_box_stays(sentences):
    text = "- [X] The ropes were checked.\n- [ ] The flares were checked."
    assert list(sentences("a.md", text)) == [
        "The ropes were checked.",
        "[ ] The flares were checked.",
    ]


def test_japanese_markdown_gains_no_spaces_or_stars(texts):
    assert texts("a.md", "朝市は**「毎週」**日曜日に\n開かれる。") == [
        "朝市は「毎週」日曜日に開かれる。"
    ]


def test_a_news_page_gives_its_article(read, sentences):
    page = f"""<!doctype html><title>Dredging | The Quay</title>
<meta property="article:published_time" content="2024-05-01">
<script>var note = "It is a script.";</script>
<div class="cookie-banner"><p>We use cookies to improve this site for you.</p></div>
<nav><a href="/">Home</a></nav>
<article><h1>Channel to be dredged</h1>
<p>{LONG}<sup><a href="#n">1</a></sup>
It costs <em>more</em> than fish &amp; chips.</p>
<div class="ad">Advertisement</div><pre><code>dredge()</code></pre>
<p>{MORE}</p>
<ul><li>Work starts in June</li></ul></article>
<section id="comments"><p>What a fine article this is, thank you!</p></section>
<footer><p>Write to us at any time.</p></footer>"""
    assert sentences("a.html", page) == {
        "Channel to be dredged": 6,
        LONG: 7,
        "It costs more than fish & chips.": 8,
        "dredge()": 9,
        MORE: 10,
        "Work starts in June": 11,
    }
    (document,) = read("a.html", page)
    assert (document.title, document.date) == ("Channel to be dredged", "2024-05-01")


@pytest.mark.parametrize(
    "body",
    [
        f"<h2>Dredging</h2><p>{LONG}</p><p>{MORE}</p><p>© 2024 The Quay</p>",
        f'<div><a href="/">Home</a></div><h2>Dredging</h2><div>{LONG}</div><div>{MORE}</div>',
        f"<main><article><h2>Dredging</h2><p>{LONG}</p></article><article><p>{MORE}</p></article>",
        f'<div role="main"><h2>Dredging<a href="#d">¶</a></h2><p>{LONG}</p><p>{MORE}</p></div>',
    ],
)
def test_pages_of_other_shapes_lose_nothing(texts, body):
    assert texts("a.html", f"<body>{body}</body>") == [f"## Dredging\n\n{LONG}\n\n{MORE}"]


@pytest.mark.parametrize("encoding", ["shift_jis", "euc-jp"])
def test_an_old_japanese_page(sentences, encoding):
    page = f"""<html><head><meta charset="{encoding}"></head><body><table><tr>
<td><a href="/">トップ</a></td><td>港の<ruby>朝市<rt>あさいち</rt></ruby>は毎週
日曜日に開かれる。<br><br>今年は出店が三十軒に増えた。</td></tr></table></body></html>"""
    found = sentences("a.html", page.encode(encoding))
    assert list(found) == ["港の朝市は毎週日曜日に開かれる。", "今年は出店が三十軒に増えた。"]


def test_a_page_that_only_a_script_would_fill_has_no_text(refusal):
    page = f'<body><div id="app"></div><script>go()</script><footer><p>{LONG}</p></footer>'
    assert "no text" in refusal("a.html", page)


LAST = "The work will close the north quay for six weeks from the start of June."
OTHER = "Painters have finished the old lighthouse after a whole summer of delays. " * 4
TEASER = f'<h3><a href="/lighthouse">Lighthouse repainted</a></h3><p>{OTHER}</p>'
FIRST_TWO = f"<h1>Dredging</h1><p>{LONG}</p><p>{MORE}</p>"
ALL_THREE = f"{FIRST_TWO}<p>{LAST}</p>"


@pytest.mark.parametrize(
    "body",
    [
        f'<div>{ALL_THREE}</div><div><h2>Elsewhere</h2><div class="post">{TEASER}</div></div>',
        f"<article>{TEASER}</article><div>{ALL_THREE}</div>",
        f"<main>{ALL_THREE}<ul><li>{TEASER}</li><li>{TEASER}</li></ul></main>",
        f'<article>{ALL_THREE}</article><div id="comments">{f"<p>{OTHER}</p>" * 9}</div>',
        f'<div>{FIRST_TWO}</div><div class="ad-top">{OTHER}</div><div class="b">{LAST}</div>',
        f'<article>{FIRST_TWO}</article><div class="article-body">{LAST}</div>',
        f'<div class="sidebar-layout">{ALL_THREE}</div><div class="post">{TEASER}</div>',
        f"<form>{ALL_THREE}<button>Sign up for our letter today.</button></form>",
        f"<div hidden>{ALL_THREE}</div>",
        f'<article><h1>Dredging</h1><p>{LONG}<p class="share-price">{MORE}<p>{LAST}</article>',
        f"<article>{FIRST_TWO}<figure><img><div>{OTHER}</div></figure><p>{LAST}</article>",
        f"<main><h1>Dredging</h1><p>{LONG}</p><article><p>{MORE}<p>{LAST}</article></main>",
        f'{FIRST_TWO}<div class="accordion" hidden>{LAST}</div><div hidden>{OTHER}</div>',
        f'{FIRST_TWO}<aside class="note">{LAST}</aside><aside>{OTHER}</aside>',
        f"{FIRST_TWO}<pre>{LAST}</pre>",
        f"{FIRST_TWO}</body></html><p>{LAST}",
        f"<h1>Dredging</h1>{LONG}<br><br>{MORE}<br><br>{LAST}",
        f"<h1>Dredging</h1><pre>{LONG}\n\n{MORE}\n\n{LAST}</pre>",
    ],
)
def test_the_whole_article_is_read_and_no_more(texts, body):
    assert texts("a.html", body) == [f"# Dredging\n\n{LONG}\n\n{MORE}\n\n{LAST}"]


@pytest.mark.parametrize(
    "part",
    [
        '<div class="post"><a href="/member/{n}">ines</a><div>{text}</div></div>',
        '<article><h3><a href="/t/{n}">Re: Dredging</a></h3><p>{text}</p></article>',
        '<div class="comment">{text}</div>',
        '<div><h2><a href="/story/{n}">Quay news</a></h2><p>{text}</p></div>',
        '<section id="{name}"><h2>{name}</h2><p>{text}</p></section>',
        '<table><tr><td>{n}</td><td>{text} <a href="/plans">See the plans</a></td></tr></table>',
    ],
)
def test_each_part_of_a_thread_an_index_or_a_manual_is_read(sentences, part):
    parts = {"Scope": LONG, "Cookies": MORE, "Comments": LAST}.items()
    body = "".join(part.format(n=n, name=name, text=text) for n, (name, text) in enumerate(parts))
    assert {LONG, MORE, LAST} <= set(sentences("a.html", f"<h1>Dredging</h1>{body}"))


def test_prose_above_and_below_the_block_that_is_named_as_the_article(sentences):
    lead, close = "The quay is to be shut all summer, the board has decided.", OTHER.split(". ")[0]
    body = "".join(f"<p>{LONG[:-1]} of year {year}.</p>" for year in range(6))
    page = f'<p>{lead}</p><h1>Dredging</h1><div class="entry-content">{body}</div>'
    found = sentences("a.html", f"{page}<section><p>{LAST}</p><p>{close}.</p></section>")
    assert {lead, LAST, f"{close}."} <= set(found)


@pytest.mark.parametrize(
    ("opening", "marks"),
    [
        ('<ol type="a">', ("a.", "b.")),
        ('<ol type="I" start="9">', ("IX.", "X.")),
        ('<ol type="a" style="list-style-type: lower-roman">', ("i.", "ii.")),
        ('<ol type="a" style="list-style: none">', ("-", "-")),
        ("<ol>", ("-", "-")),
    ],
)
def test_an_item_keeps_the_letter_that_its_list_gives_it(texts, opening, marks):
    page = f"{opening}<li>{LONG}<li><p>{MORE}</p></ol>"
    assert texts("a.html", page) == [f"{marks[0]} {LONG}\n\n{marks[1]} {MORE}"]


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ('<p><i class="material-icons">info</i>Fuel is sold here.', "Fuel is sold here."),
        ("<ul><li><svg></svg> free parking for guests</ul>", "- free parking for guests"),
        ("<ul><li><svg></svg> opens the gate.</ul>", "- \ufffc opens the gate."),
        ('<p>Read <a href="/r">the rules</a><svg></svg> first.', "Read the rules first."),
    ],
)
def test_an_icon_leaves_a_hole_only_where_it_stands_for_words(texts, markup, seen):
    assert texts("a.html", markup) == [seen]


@pytest.mark.parametrize("text", ["It is $5 and $10.", "Pay $5, 10$ later.", "It is $5 or 7$."])
def test_prices_are_no_formula(texts, text):
    assert texts("a.md", text) == [text]


def test_a_post_whose_heading_is_a_link_is_no_teaser(sentences):
    post = f'<div><h2><a href="/dredging">Dredging</a></h2><p>{LONG}</p></div>'
    page = f"<title>Dredging - The Quay</title>{post}<div><p>{MORE}</p></div>"
    assert LONG in sentences("a.html", page)


def test_a_formula_on_its_own_lines_parts_two_sentences(texts):
    text = "It is square.\n$$\nx^2\n$$\nMud is \x1b[32msoft\x1b[0m."
    assert texts("a.md", text, encoding="utf-8") == ["It is square.\n\nMud is soft."]


def test_a_cell_of_prose_needs_no_full_stop(texts):
    page = f"<table><tr><td>Depth</td><td>4.5 m.</td></tr><tr><td>{LONG[:-1]}</td></tr></table>"
    assert texts("a.html", page) == [LONG[:-1]]


def test_links_that_a_sentence_leads_into_are_kept(texts):
    page = '<p>The ferry calls at:</p><ul><li><a href="/e">Ely</a></ul><a href="/">Home</a>'
    assert texts("a.html", page) == ["The ferry calls at:\n\n- Ely"]


def test_a_title_is_spelled_out_too(read):
    (document,) = read("a.html", f"<h1>10<sup>4</sup> tonnes of <s>sand</s> silt</h1><p>{LONG}")
    assert document.title == "10⁴ tonnes of silt"


@pytest.mark.parametrize("before", [0, 70_000])
def test_lines_are_counted_through_comments_and_long_pages(sentences, before):
    page = f"<p>{LONG}<!--\n\n--> {MORE}<svg>\n<g></g>\n</svg> {LAST}</p>"
    found = sentences("a.html", "<body>" + "\n" * before + page)
    assert found == {LONG: before + 1, MORE: before + 3, LAST: before + 5}


@pytest.mark.parametrize(
    ("head", "encoding", "text"),
    [
        ('<meta charset="latin2">', "iso-8859-2", "Żółw śpi."),
        ("<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=KOI8-R'>", "koi8-r", "Мы тут."),
        ('<?xml version="1.0" encoding="ISO-8859-7"?>', "iso-8859-7", "Το νησί."),
        ('<meta charset="iso-8859-1">', "cp1252", "It’s €5."),
        ('<!-- <meta charset="koi8-r"> --><meta charset=x><meta charset=l2>', "l2", "Żółw śpi."),
        ('<meta name="about" content="charset=koi8-r"><meta charset=l2>', "l2", "Żółw śpi."),
        ('<meta charset="utf-16">', "utf-8", "It is low."),
        ('<meta charset="koi8-r">', "utf-16", "Żółw śpi."),
    ],
)
def test_a_declared_charset_is_used(texts, head, encoding, text):
    assert texts("a.html", f"{head}<p>{text}</p>".encode(encoding)) == [text]


@pytest.mark.parametrize("opening", ["1. The lease ends:\n   ", "The lease ends:\n\n    "])
@pytest.mark.parametrize("marks", [("a.", "b."), ("(a)", "(b)"), ("iii.", "iv."), ("A.", "B.")])
def test_a_clause_keeps_its_letter(texts, opening, marks):
    clauses = [
        f"{marks[0]} if the rent goes unpaid for a whole year; or",
        f"{marks[1]} if it floods.",
    ]
    (text,) = texts("a.md", opening + "\n    ".join(clauses))
    assert text.split("\n\n")[1:] == clauses


@pytest.mark.parametrize(
    "text", ["See clause\n(a) of the deed.", "Ask Mr.\nJ. Orrin.", "See Quay Ltd.\nv. Orrin."]
)
def test_a_wrapped_line_is_no_clause(texts, text):
    assert texts("a.md", text) == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    "text",
    [
        "---\n# Tides\n\nMud is soft.\n\n---\nIt is deep.",
        '!!! warning "Mud is soft."\n    It is deep.',
        ":::danger Mud is soft.\nIt is deep.\n:::",
        "<div>Mud is soft.</div><table><tr><td>It is deep.</td><td>4 m</td></tr></table>",
    ],
)
def test_prose_in_markdowns_boxes_is_read(sentences, text):
    assert list(sentences("a.md", text))[-2:] == ["Mud is soft.", "It is deep."]
