"""Readers say which blocks are headings, items, code and rows."""

import textwrap

import pytest
from readers.binary_files import column, pdf, word_package
from readers.test_word_text import cell, p, table

import compend

LONG = "The harbour board voted on Tuesday to dredge the channel before the winter storms."
MORE = "Fishing crews have complained for years that they can only land at high water."
CODE = "if tide > 2:\n\n    sail(north)  # Go now."


@pytest.fixture
def blocks(read):
    def blocks(*file):
        (document,) = read(*file)
        found = document.blocks.all
        return [(each.kind, each.level, document.text[each.start : each.end]) for each in found]

    return blocks


def styled(text, style):
    return p(text, settings=f'<w:pStyle w:val="{style}"/>')


MANUAL = {
    "a.md": f"# Tides\n\n{LONG}\n\n## Sailing\n\n- Check the chart\n\n```py\n{CODE}\n```\n\n"
    "| Port | Draught | Depth |\n|---|---|---|\n| Ely | | 4 m |\n",
    "a.html": f"<h1>Tides</h1><p>{LONG}</p><h2>Sailing</h2><ul><li>Check the chart</ul>"
    f"<pre><code>\n{CODE}\n</code></pre>"
    "<table><tr><th>Port<th>Draught<th>Depth<tr><td>Ely<td><td><p>4</p><p>m</p></table>",
    "a.docx": word_package(
        styled("Tides", "Title")
        + p(LONG)
        + styled("Sailing", "Heading 1")
        + styled("Check the chart", "List Bullet")
        + "".join(styled(line, "Source Code") for line in CODE.split("\n"))
        + table(
            cell(p("Port")) + cell(p("Draught")) + cell(p("Depth")),
            cell(p("Ely")) + cell(p()) + cell(p("4"), p("m")),
        )
    ),
}


@pytest.mark.parametrize("name", MANUAL)
def test_each_format_gives_the_same_blocks(blocks, name):
    assert blocks(name, MANUAL[name]) == [
        ("heading", 1, "Tides"),
        ("prose", 0, LONG),
        ("heading", 2, "Sailing"),
        ("item", 1, "Check the chart"),
        ("code", 0, CODE),
        ("table", 0, "Port | Draught | Depth"),
        ("table", 0, "Ely | | 4 m"),
    ]


@pytest.mark.parametrize("name", MANUAL)
def test_the_text_alone_shows_the_same_structure(read, name):
    (document,) = read(name, MANUAL[name])
    carried, parsed = (
        [(each.block, each.section, each.text) for each in compend.Summarizer().split(source)]
        for source in (document, document.text)
    )
    assert carried == parsed


@pytest.mark.parametrize("text", [f"# {LONG}", f"| {LONG} |"])
def test_a_paragraph_is_not_parsed_as_markup(blocks, text):
    assert blocks("a.html", f"<p>{text}</p>") == [("prose", 0, text)]


@pytest.mark.parametrize(
    ("markup", "level"),
    [
        ("<h5>Tides</h5>", 5),
        ('<div role="heading">Tides</div>', 2),
        ('<div role="heading" aria-level="4">Tides</div>', 4),
        ('<h2 aria-level="3">Tides</h2>', 3),
    ],
)
def test_the_level_of_a_heading_in_a_page(blocks, markup, level):
    assert blocks("a.html", f"{markup}<p>{LONG}</p>")[0] == ("heading", level, "Tides")


def test_word_s_outline_gives_headings_but_takes_no_clause(blocks):
    outline = '<w:outlineLvl w:val="%s"/>'
    body = styled("Tides", "Heading 1") + p("Fees", settings=outline % 2)
    body += p(LONG, settings=outline % 2) + p("Signed", settings=outline % 9)
    found = [block[:2] for block in blocks("a.docx", word_package(body))]
    assert found == [("heading", 1), ("heading", 3), ("prose", 0), ("prose", 0)]


def listed(text, depth=0, list_id=1, indent=None):
    numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return p(text, settings=numbering + (f'<w:ind w:left="{indent}"/>' if indent else ""))


BAN = "Berth holders must not:"
FIRES, FEED = "Light fires or stoves anywhere on the wooden jetty", "Feed any animal, bar one kind"
DUCKS, ENGINE = "Ducks on the boating pond", "Run an engine after ten"
MAIL = "Content-Type: text/html\n\n"


def page_with(inner):
    return f"<p>{BAN}</p><ul><li>{FIRES}</li><li>{FEED}{inner}<li>{ENGINE}</li></ul>"


def word_with(inner):
    items = listed(FIRES) + listed(FEED) + inner + listed(ENGINE)
    return word_package(styled("Rules", "Title") + p(BAN) + items)


NESTED = [
    ("a.md", f"{BAN}\n\n- {FIRES}\n- {FEED}\n    - {DUCKS}\n- {ENGINE}"),
    ("a.html", page_with(f"<ol><li>{DUCKS}</ol></li>")),
    ("a.html", page_with(f'</li><li aria-level="2">{DUCKS}</li>')),
    ("a.eml", MAIL + page_with(f"</li><ul><li>{DUCKS}</ul>")),
    ("a.docx", word_with(listed(DUCKS, depth=1))),
    ("a.docx", word_with(styled(DUCKS, "List Bullet 2"))),
]
ONLY_LOOKING_NESTED = [
    ("a.md", f"{BAN}\n\n1. {FIRES}\n2. {FEED}\n  - {DUCKS}"),
    ("a.html", page_with(f"<br>- {DUCKS}</li>")),
    ("a.eml", MAIL + page_with(f"<br>- {DUCKS}</li>")),
    ("a.docx", word_with(listed(DUCKS, indent=1440))),
    ("a.docx", word_with(listed(DUCKS, list_id=2))),
]


def name_only(value):
    return value if value[:2] == "a." else ""


@pytest.mark.parametrize(("name", "content"), NESTED, ids=name_only)
def test_a_late_item_follows_its_lead_in_and_depth_is_shown(read, name, content):
    (document,) = read(name, content)
    assert document.text.endswith(f"\n- {FEED}\n\n  - {DUCKS}\n\n- {ENGINE}")
    summary = compend.summarize(document, query="engine", words=9)
    assert [sentence.text for sentence in summary.sentences] == [BAN, ENGINE]


@pytest.mark.parametrize(("name", "content"), NESTED + ONLY_LOOKING_NESTED, ids=name_only)
def test_an_inner_item_never_follows_the_lead_in(read, name, content):
    summary = compend.summarize(read(name, content), query="ducks pond", words=9)
    assert not (BAN in summary.text and DUCKS in summary.text)


def test_a_pdf_s_dashes_mark_items(blocks):
    page = column([BAN, f"- {FIRES}", f"- {FEED}"])
    assert blocks("a.pdf", pdf([page]))[1:] == [("item", 1, FIRES), ("item", 1, FEED)]


def test_a_page_within_a_word_file_keeps_its_blocks(blocks):
    parts = [("a", "one.html", MANUAL["a.html"])]
    found = blocks("a.docx", word_package('<w:altChunk r:id="a"/>', parts=parts))
    assert found == blocks("a.html", MANUAL["a.html"])


def test_a_table_above_a_transcript_is_no_turn(turns):
    details = table(cell(p("Day")) + cell(p("Monday")), cell(p("Room")) + cell(p("4")))
    body = details + p("Ann: Can you come?") + p("Bo: Yes, I can.") + p("Ann: Thanks.")
    assert [speaker for speaker, _ in turns("a.docx", word_package(body))] == ["Ann", "Bo", "Ann"]


def test_a_pdf_ranks_its_headings_by_size_and_a_byline_is_none(blocks):
    byline = "Oda Fenwright & Bram Tolliver & Ines Marrow & Kit van Sedge & Tam Orrin & Lou Pellow"
    page = [
        (72, 60, "Locks in Wet Springs", 22),
        (72, 90, byline, 10),
        (72, 130, "Methods", 16),
        *column(textwrap.wrap(LONG, 60), y=160),
        (72, 220, "Sampling", 14),
        *column(textwrap.wrap(MORE, 60), y=250),
    ]
    found = [block[:2] for block in blocks("a.pdf", pdf([page]))]
    assert found[::2] == [("heading", 1), ("heading", 2), ("heading", 3)]
    assert found[1::2] == [("prose", 0)] * 3


@pytest.mark.parametrize(
    "markup",
    [
        "<pre class=code>if a:<br>  b()</pre>",
        "<pre class=code><div>if a:</div><div>  b()</div><button>Copy</button></pre>",
        "<pre class=code><div><b>if</b> a:</div>\n<div>  b()</div>\n</pre>",
        "<table><tr><td><pre class=code>1\n2</pre><td><pre class=code>if a:\n  b()</pre></table>",
    ],
)
def test_highlighted_code_is_read_as_it_looks(blocks, markup):
    assert blocks("a.html", f"<p>{LONG}</p>{markup}")[1:] == [("code", 0, "if a:\n  b()")]


def test_code_amid_preformatted_prose(blocks):
    listing = "  GET /a/b HTTP/1.1\n    ETag=7"
    found = blocks("a.html", f"<pre>{LONG}\n\n{listing}\n\n{MORE}</pre>")
    assert found == [("prose", 0, LONG), ("code", 0, listing), ("prose", 0, MORE)]


def test_markdown_s_extensions_leave_code_alone(blocks):
    code = "::: tip\n[^1]: a note\n!!! note\n```\n<b>&amp;</b>"
    assert blocks("a.md", f"~~~\n{code}\n~~~") == [("code", 0, code)]


def test_a_markdown_row_stays_whole(blocks):
    found = blocks("a.md", "| a | b |\n|-|-|\n| 2*3*4 | <ul><li>x</li></ul><br><br>y |")
    assert found[1:] == [("table", 0, "2*3*4 | x y")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "| Type | Default |\n|-|-|\n| `str \\| None` | a\\|b |"),
        ("a.html", f"<p>{LONG}<table><tr><td>Type<td>Default<tr><td>str | None<td>a|b</table>"),
    ],
)
def test_a_bar_within_a_cell_does_not_end_it(blocks, name, content):
    assert blocks(name, content)[-1] == ("table", 0, "str \\| None | a|b")


def test_merged_cells_leave_the_others_under_their_headings(blocks):
    page = "<table><tr><th>Port<th>Berth<th>Depth<th>Fee<tr><td rowspan=2>Ely<td>A<td>4 m<td>£9"
    page += "<tr><td colspan=2>B<td>£7<tr><td>Hull<td>C<td>9 m<td>£5</table>"
    rows = [text for *_, text in blocks("a.html", f"<p>{LONG}</p>{page}")]
    assert rows[-2:] == ["| B | | £7", "Hull | C | 9 m | £5"]
    wide = cell('<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>', p("Ely"))
    body = table(cell(p("Port")) + cell(p("Berth")) + cell(p("Fee")), wide + cell(p("£9")))
    assert blocks("a.docx", word_package(body))[-1] == ("table", 0, "Ely | | £9")


def test_a_table_within_a_cell_leaves_the_others_under_their_headings(blocks):
    inner = "<table><tr><td>A<td>B</table>"
    page = f"<table><tr><th>Port<th>Berths<th>Fee<tr><td rowspan=2>Ely<td>{inner}<td>£9"
    page += "<tr><td>C<td>£7</table>"
    rows = [text for *_, text in blocks("a.html", f"<p>{LONG}</p>{page}")]
    assert rows[-2:] == ["Ely | | £9", "| C | £7"]


def test_a_cell_s_sentences_stay_prose_beside_its_row(blocks):
    page = f"<table><tr><th>Port<th>Depth<th>Note<tr><td>Ely<td>4 m<td>{LONG}"
    page += f"<tr><td>Hull<td>{MORE}</table>"
    assert blocks("a.html", f"<p>{MORE}</p>{page}")[2:] == [
        ("table", 0, "Ely | 4 m"),
        ("prose", 0, LONG),
        ("prose", 0, MORE),
    ]


ROWS = "<tr><td>Ely<td>4 m<tr><td>Hull<td>9 m"


@pytest.mark.parametrize(
    "markup",
    [
        "<table>" + '<tr><td><a href="/">Home</a><td><a href="/n">News</a>' * 2 + "</table>",
        "<table><tr><td>Chapter 2<td>Chapter 4</table>",
        f'<table role="presentation">{ROWS}</table>',
        f"<footer><table>{ROWS}</table></footer>",
        f'<div id="comments"><p>What a fine article this is!</p><table>{ROWS}</table></div>',
    ],
)
def test_menus_and_layout_give_no_rows(blocks, markup):
    page = f"<article><h1>Tides</h1><p>{LONG}</p><p>{MORE}</p></article>{markup}"
    assert [text for *_, text in blocks("a.html", page)] == ["Tides", LONG, MORE]


def test_a_byline_is_not_quoted_though_a_sidebar_is_drawn_before_it(read):
    byline = "Department of Rivers and Harbours, University of Upper Mell, Mellbridge, East Marrow"
    page = [
        (72, 700, "Readers may copy this paper freely.", 8),
        (72, 60, "Locks in Wet Springs", 22),
        (72, 90, byline, 10),
        *column(textwrap.wrap(f"{LONG} {MORE}", 60), y=160),
    ]
    summary = compend.summarize(read("a.pdf", pdf([page])), words=45)
    assert LONG in summary.text
    assert "University" not in summary.text
