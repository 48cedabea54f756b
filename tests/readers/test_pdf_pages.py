"""However a PDF's page is turned, cropped or drawn, its sentences are those that a person reads."""

import textwrap

import pytest
from readers.binary_files import column, drawn_pdf, pdf

import compend
from compend.document import UNSHOWN

PROSE = [
    "The lock keeper opened the upper gates an hour before the first barge came down.",
    "She had seen the river rise by half a metre in the night.",
    "Nobody on the towpath could remember a wetter spring than this one.",
]
LINES = textwrap.wrap(" ".join(PROSE), 50)
JAPANESE = [
    "灯台の点検は毎年春に行われ、作業は三日ほどかかる。",
    "今年は古い階段も直すことになった。",
]
TURNS = ["1 0 0 1 0 0", "0 1 -1 0 800 0", "-1 0 0 -1 800 800", "0 -1 1 0 0 800"]


def block(lines, x=100, y=600, size=11):
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    return f"BT /F {size} Tf {size + 3} TL {x} {y} Td {shown} ET "


def line(*parts):
    """Each part is a text, or a text with its font, size and rise."""
    set_parts = ((part, "F", 11, 0) if isinstance(part, str) else part for part in parts)
    shown = " ".join(f"/{f} {size} Tf {rise} Ts ({text}) Tj" for text, f, size, rise in set_parts)
    return f"BT 100 600 Td {shown} ET"


def up(text):
    return text, "F", 7, 4


def japanese(text, x, y, font="Down", size=12):
    return f"BT /{font} {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET "


def stacked(text, x, y):
    """A column that is drawn character by character."""
    return "".join(japanese(c, x - 6, y - 12 * n - 10, "Across") for n, c in enumerate(text))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", TURNS)
def test_a_page_is_read_whichever_way_it_or_its_text_is_turned(sentences, turn, rotation):
    data = drawn_pdf(f"{turn} cm {block(LINES)}", page=f"/Rotate {rotation}")
    assert list(sentences("a.pdf", data)) == PROSE


def test_text_up_the_side_is_kept_apart(sentences):
    note = ["This copy was made for the river", "trust and is not for sale."]
    data = drawn_pdf(f"q {TURNS[1]} cm {block(note, y=760)} Q {block(LINES)}")
    assert list(sentences("a.pdf", data)) == [*PROSE, " ".join(note)]


@pytest.mark.parametrize("draw", [japanese, stacked])
def test_vertical_japanese_in_tiers_with_ruby_and_a_page_number(sentences, draw):
    columns = textwrap.wrap("".join(JAPANESE), 11)
    stream = japanese("とうだい", 509, 700, size=6) + block(["12"], x=480, y=60)
    for index, text in enumerate(columns):
        stream += draw(text, 500 - 20 * (index % 2), 700 - 170 * (index // 2))
    assert list(sentences("a.pdf", drawn_pdf(stream))) == JAPANESE


def test_ruby_that_is_drawn_within_its_line(texts):
    pieces = [("古い", 100, 600, 12), ("とうだい", 124, 612, 6), ("灯台を直す。", 124, 600, 12)]
    stream = "".join(japanese(text, x, y, "Across", size) for text, x, y, size in pieces)
    assert texts("a.pdf", drawn_pdf(stream)) == ["古い灯台を直す。"]


@pytest.mark.parametrize("rotation", [0, 90])
def test_what_is_cropped_away_is_not_read(sentences, rotation):
    outside = block(["This is below the edge."], y=200) + block(["So is the facing page."], x=500)
    data = drawn_pdf(block(LINES) + outside, page=f"/CropBox [50 300 450 750] /Rotate {rotation}")
    assert list(sentences("a.pdf", data)) == PROSE


def test_damaged_properties_do_not_cost_the_text(read):
    data = drawn_pdf(block(PROSE[:1]), info="/Title <FEFF0041D83D> /CreationDate <FEFFDC00>")
    (document,) = read("a.pdf", data)
    assert (document.text, document.title, document.date) == (PROSE[0], None, None)


def test_wide_lines_do_not_break_a_sentence(sentences):
    sentence = (
        "The " + ", the ".join(["Upper Mell River Trust and its Chief Warden"] * 12) + " agree."
    )
    assert list(sentences("a.pdf", drawn_pdf(block(textwrap.wrap(sentence, 170), size=7)))) == [
        sentence
    ]


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["It holds 10", up("5"), " cells."], "It holds 10⁵ cells."),
        (["It holds 10", ("5", "F", 11, 4), " cells."], "It holds 10⁵ cells."),
        (["It is 10", up("-3"), "."], "It is 10⁻³."),
        (["Add H", ("2", "F", 7, -2), "O slowly."], "Add H₂O slowly."),
        (["It covers 9 miles", up("2"), " in all."], "It covers 9 miles² in all."),
        (["It is 9 ft.", up("2"), " in all."], "It is 9 ft.² in all."),
        (["It is ", ("very", "F", 9, -1), " old."], "It is very old."),
        ([r"It grows by \(1+r\)", up("12"), " a year."], "It grows by (1+r)¹² a year."),
        (["We dated, with ", up("14"), "C, the oak."], "We dated, with ¹⁴C, the oak."),
        (["It fell in 2019", up("4"), " alone."], "It fell in 2019⁴ alone."),
        (["Two surveys", up("4,5"), " agree.", up("6"), " We do."], "Two surveys agree. We do."),
        (["Take 25 ", ("m", "Symbol", 11, 0), "g a day."], "Take 25 µg a day."),
        (["Take 25 ", ("a", "Unknown", 11, 0), "g a day."], f"Take 25 {UNSHOWN}g a day."),
        ([("The drst one.", "Unknown", 11, 0)], "The first one."),
    ],
)
def test_exponents_marks_and_symbols(texts, parts, text):
    assert texts("a.pdf", drawn_pdf(line(*parts))) == [text]


def test_an_exponent_that_is_drawn_after_its_paragraph(texts):
    stream = "BT /F 10 Tf 100 600 Td [(About 10) -700 (cells grew in each)] TJ ET "
    stream += block(["flask that day."], y=587, size=10) + block(["6"], x=140.1, y=604, size=7)
    assert texts("a.pdf", drawn_pdf(stream)) == ["About 10⁶ cells grew in each flask that day."]


def test_pages_in_a_font_with_no_meaning_are_named(texts, refusal, caplog):
    illegible = line(("abc cab bca", "Unknown", 11, 0))
    assert "Run OCR" in refusal("a.pdf", drawn_pdf(illegible))
    assert texts("a.pdf", drawn_pdf(block(PROSE[:1]), illegible)) == PROSE[:1]
    assert "from page 2" in caplog.text


def test_a_hyphen_at_a_line_s_end_is_left_for_the_words_to_decide(texts):
    page = column(["The keeper has agreed to re-", "sign for two more years."])
    assert texts("a.pdf", pdf([page])) == ["The keeper has agreed to re-\nsign for two more years."]


def test_a_table_above_two_columns_does_not_splice_them(sentences):
    rows = [(x, 60 + 14 * n, "A wide cell of a table") for n in range(3) for x in (72, 200)]
    lines = textwrap.wrap(" ".join(PROSE), 22)
    page = [*rows, *column(lines[:5], y=160), *column(lines[5:], x=320, y=160)]
    assert list(sentences("a.pdf", pdf([page])))[-3:] == PROSE


def test_a_right_column_that_is_drawn_first(sentences):
    lines = textwrap.wrap(" ".join(PROSE), 36)
    page = [*column(lines[4:], x=320), *column(lines[:4])]
    assert list(sentences("a.pdf", pdf([page]))) == PROSE


def test_the_items_of_a_list_are_not_joined(sentences):
    items = ["Grease both of the gates", "Clear the weed from the weir", "Paint the beams."]
    page = column(["There are three jobs:", *(f"{n}. {item}" for n, item in enumerate(items, 1))])
    assert list(sentences("a.pdf", pdf([page]))) == ["There are three jobs:", *items]


def test_a_paper_s_authors_are_not_quoted(read):
    byline = [
        "Oda Fenwright, Bram Tolliver, Ines Marrow and Kit van Sedge",
        "Department of Rivers, University of Upper Mell, Mellbridge",
    ]
    page = [
        (72, 90, "Locks in Wet Springs", 18),
        *column([*byline, *textwrap.wrap(" ".join(PROSE), 70)]),
    ]
    summary = compend.summarize(read("a.pdf", pdf([page])), words=60)
    assert [sentence.text for sentence in summary.sentences] == PROSE


# In Helvetica of 11 points, "90" runs from 141.6 to 153.8, and the line ends near 195.
NOTICE = line("Wait for 9070 days.")


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize(
    ("rule", "seen"),
    [
        ("141.5 603 m 153.8 603 l S", "Wait for 70 days."),
        ("141.5 602.7 12.3 0.6 re f", "Wait for 70 days."),
        ("141.5 598.5 m 153.8 598.5 l S", "Wait for 9070 days."),
        ("20 603 m 500 603 l S", "Wait for 9070 days."),
    ],
)
def test_struck_text_goes_but_not_what_is_underlined_or_on_a_grid(texts, turn, rule, seen):
    assert texts("a.pdf", drawn_pdf(f"{turn} cm {NOTICE} {rule}")) == [seen]


def test_a_reviewer_may_strike_text_out(texts):
    corners = "141.5 609 153.8 609 141.5 597 153.8 597"
    note = f"<< /Subtype /StrikeOut /Rect [141 597 154 609] /QuadPoints [{corners}] >>"
    assert texts("a.pdf", drawn_pdf(NOTICE, page=f"/Annots [{note}]")) == ["Wait for 70 days."]


@pytest.mark.parametrize(
    ("shown", "seen"),
    [
        (r"[(The caf) -110 (\302) 443 (e is shut.)]", "The café is shut."),
        (r"[(The cafe) 443 (\302) -110 ( is shut.)]", "The café is shut."),
        (r"[(It\302s shut.)]", "It´s shut."),
    ],
)
def test_an_accent_joins_the_letter_that_it_is_drawn_over(texts, shown, seen):
    assert texts("a.pdf", drawn_pdf(f"BT /F 11 Tf 100 600 Td {shown} TJ ET")) == [seen]
