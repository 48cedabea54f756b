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
    assert texts("a.html", f"<body>{body}</body>") == [f"# Dredging\n\n{LONG}\n\n{MORE}"]


@pytest.mark.parametrize("encoding", ["shift_jis", "euc-jp"])
def test_an_old_japanese_page(sentences, encoding):
    page = f"""<html><head><meta charset="{encoding}"></head><body><table><tr>
<td><a href="/">トップ</a></td><td>港の<ruby>朝市<rt>あさいち</rt></ruby>は毎週
日曜日に開かれる。<br><br>今年は出店が三十軒に増えた。</td></tr></table></body></html>"""
    found = sentences("a.html", page.encode(encoding))
    assert list(found) == ["港の朝市は毎週日曜日に開かれる。", "今年は出店が三十軒に増えた。"]


def test_a_page_that_only_a_script_would_fill_has_no_text(refusal):
    assert "no text" in refusal("a.html", '<body><div id="app"></div><script>go()</script>')
