"""A PDF's headings, tables, captions, notes and listings are told from its prose."""

import random
import textwrap

import pytest
from readers.binary_files import drawn_pdf

import compend

FIRST = (
    "The lock keeper opened the upper gates an hour before the first barge came down, because "
    "she had seen the river rise by half a metre in the night."
)
SECOND = "Nobody on the towpath could remember a wetter spring than this one has been."
THIRD = "The trust will pay for new paddles, and hopes to have them fitted before the autumn."
LINES = textwrap.wrap(FIRST, 42)


def put(text, x, y, font="F", size=10):
    """`y` is counted from the top."""
    if font == "Across":
        shown = f"<{text.encode('utf-16-be').hex()}>"
    else:
        shown = "(" + text.replace("(", r"\(").replace(")", r"\)") + ")"
    return f"BT /{font} {size} Tf {x} {800 - y} Td {shown} Tj ET "


def stack(lines, x, y, font="F", size=10):
    return "".join(put(text, x, y + 1.2 * size * n, font, size) for n, text in enumerate(lines))


def flow(*paragraphs, y=100):
    """A column. Each paragraph is a text, or a text with its font and size."""
    stream = ""
    for each in paragraphs:
        text, font, size = (each, "F", 10) if isinstance(each, str) else each
        lines = textwrap.wrap(text, 60)
        stream += stack(lines, 72, y, font, size)
        y += 1.2 * size * len(lines) + 12
    return stream


def grid(rows, y, by_column=False):
    cells = [
        (x, n, text)
        for n, row in enumerate(rows)
        for x, text in zip((72, 220, 300), row, strict=True)
    ]
    return "".join(
        put(text, x, y + 14 * n) for x, n, text in (sorted(cells) if by_column else cells) if text
    )


@pytest.fixture
def blocks(read):
    """Each block's kind, with its level and a star for an aside, and its text."""

    def blocks(*streams, **parts):
        (document,) = read("a.pdf", drawn_pdf(*streams, **parts))
        return [
            (f"{b.kind}{b.level or ''}{'*' * b.aside}", document.text[b.start : b.end])
            for b in document.blocks.all
        ]

    return blocks


def headings(blocks):
    return [(int(kind[-1]), text) for kind, text in blocks if kind.startswith("heading")]


def test_a_sentence_goes_on_past_a_footnote_a_figure_and_its_caption(blocks):
    note, caption = "1 The gauge was read twice.", "Figure 1: The river in flood."
    left = flow(SECOND, y=560) + stack(LINES[:2], 72, 610) + put(note, 72, 700, size=8)
    figure = put("metres", 450, 150, "Italic", 7) + put(caption, 430, 200)
    assert blocks(left + figure + stack(LINES[2:], 430, 240)) == [
        ("prose", SECOND),
        ("prose", FIRST),
        ("prose*", note),
        ("prose*", "metres"),
        ("prose*", caption),
    ]


def test_a_sentence_goes_on_with_a_name_past_a_page_of_tables(blocks):
    start = [
        "The gates were made of green oak in the yard",
        "that once belonged to old Captain Bram",
    ]
    rest = ["Tolliver, who had built the barges as well."]
    table = grid([["Gate", "Width", "Year"], ["Upper", "4", "1931"]], 300)
    found = blocks(stack(start, 72, 500), table, stack(rest, 72, 200))
    assert found[0] == ("prose", " ".join(start + rest))
    assert [kind for kind, _ in found[1:]] == ["table", "table"]


def test_a_sentence_about_a_table_is_no_caption(blocks):
    text = "Table 2 lists the gates that were mended."
    assert blocks(flow(FIRST, text)) == [("prose", FIRST), ("prose", text)]


def test_levels_follow_the_type_under_one_title(blocks):
    page = flow(
        ("Locks in Wet Springs", "Bold", 20),
        ("Oda Fenwright and Bram Tolliver", "F", 13),
        ("Findings", "Bold", 13),
        ("The upper gates", "Bold", 10),
        FIRST,
        ("A note on oak", "Italic", 10),
        SECOND,
        ("Costs", "Bold", 13),
        THIRD,
    )
    assert headings(blocks(page)) == [
        (1, "Locks in Wet Springs"),
        (2, "Findings"),
        (3, "The upper gates"),
        (4, "A note on oak"),
        (2, "Costs"),
    ]


@pytest.mark.parametrize(
    ("outer", "inner", "next_outer"),
    [
        ("1 Gates", "1.1 Paddles", "2 Weirs"),
        ("1. Gates and Weirs.", "1.1 Paddles", "Thanks"),
        ("Part I. Gates", "Item 1. Paddles", "Part II. Weirs"),
    ],
)
def test_levels_follow_the_numbers_where_the_type_is_one(blocks, outer, inner, next_outer):
    bold = [(text, "Bold", 10) for text in (outer, inner, next_outer)]
    page = flow(bold[0], FIRST, bold[1], SECOND, bold[2], THIRD)
    assert headings(blocks(page)) == [(2, outer), (3, inner), (2, next_outer)]


def test_japanese_headings_in_the_type_of_the_body(blocks):
    rule = "この規則は、水門の点検と修理について必要な事項を定めるものとする。"
    texts = ["1. はじめに", rule, "第1章 総則", "（目的）", rule]
    page = "".join(put(text, 72, 100 + 30 * n, "Across") for n, text in enumerate(texts))
    assert headings(blocks(page)) == [(2, texts[0]), (2, texts[2]), (3, texts[3])]


def test_a_heading_is_not_joined_to_a_word_in_lower_case(blocks):
    text = "sluicectl opens the paddles one at a time, and waits for the pound to fill."
    page = flow(FIRST) + put("Running it", 72, 200, "Bold") + put(text, 72, 212)
    assert blocks(page)[1:] == [("heading2", "Running it"), ("prose", text)]


def test_a_heading_that_is_drawn_last_stands_over_its_text(blocks):
    page = flow(FIRST) + flow(SECOND, y=220) + flow(THIRD, y=320) + put("Rain", 72, 200, "Bold")
    assert [text for _, text in blocks(page)] == [FIRST, "Rain", SECOND, THIRD]


def test_a_run_in_heading_opens_its_own_paragraph(blocks):
    lines = ["The river rose by half a metre in the night.", "the gates held against all of it."]
    page = put(lines[0], 72, 100) + put("Results:", 72, 112, "Bold") + put(lines[1], 114, 112)
    assert blocks(page) == [("prose", lines[0]), ("prose", f"Results: {lines[1]}")]


def test_the_outline_names_headings_that_look_like_prose(blocks):
    outline = [
        "<< /First 7 0 R /Last 7 0 R >>",
        "<< /Title (The gates) /Parent 6 0 R /First 8 0 R /Last 8 0 R /Dest [4 0 R /Fit] >>",
        "<< /Title (RAIN) /Parent 7 0 R /Dest [4 0 R /Fit] >>",
    ]
    page = flow("The gates", FIRST, "Rain", SECOND, "Signed by the keeper", THIRD)
    found = blocks(page, catalog="/Outlines 6 0 R", extra=outline)
    assert headings(found) == [(2, "The gates"), (3, "Rain")]


def test_tags_say_what_the_type_does_not(blocks):
    texts = ["Gates", FIRST, "Oak", SECOND, "The lock at dawn.", "Grease the gates", "Upper", "4"]
    places = [(72, 100 + 50 * n) for n in range(7)] + [(104, 400)]
    page = f"/Artifact BMC {put('Printed for the trust.', 72, 40)} EMC " + "".join(
        f"/P << /MCID {n} >> BDC {stack(textwrap.wrap(text, 60), *places[n])} EMC "
        for n, text in enumerate(texts)
    )
    # Each with its parent's number, and its content or children. The first is object 7.
    elements = [(name, 6, n) for n, name in enumerate(["H1", "P", "H2", "P", "Caption"])]
    elements += [("LI", 15, 5), ("TD", 16, 6), ("TD", 16, 7)]
    elements += [("L", 6, "12 0 R"), ("TR", 6, "13 0 R 14 0 R")]

    def listed(numbers):
        return " ".join(f"{number} 0 R" for number in numbers)

    tree = [
        f"<< /Type /StructTreeRoot /K [{listed([7, 8, 9, 10, 11, 15, 16])}]"
        f" /ParentTree << /Nums [0 [{listed(range(7, 15))}]] >> >>",
        *(f"<< /S /{name} /P {up} 0 R /Pg 4 0 R /K [{kids}] >>" for name, up, kids in elements),
    ]
    catalog = "/MarkInfo << /Marked true >> /StructTreeRoot 6 0 R"
    assert blocks(page, page="/StructParents 0", catalog=catalog, extra=tree) == [
        ("heading2", "Gates"),
        ("prose", FIRST),
        ("heading3", "Oak"),
        ("prose", SECOND),
        ("prose*", "The lock at dawn."),
        ("item1", "Grease the gates"),
        ("table", "Upper | 4"),
    ]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_s_empty_cell_keeps_its_place(blocks, by_column):
    rows = [["Lock", "Barges", "Yachts"], ["Mell", "12", "40"], ["Marrow", "", "7"]]
    rows += [["Sedge", "3", "9"], ["Orrin", "5", "1"]]
    found = blocks(flow(FIRST) + grid(rows, 170, by_column) + flow(SECOND, y=270))
    cells = [("table", " ".join(" | ".join(row).split())) for row in rows]
    assert found == [("prose", FIRST), *cells, ("prose", SECOND)]


def test_a_cell_s_wrapped_label_is_one_cell_and_its_sentence_is_prose(blocks):
    page = stack(["Cost of new", "paddles"], 72, 100) + put("$", 200, 100) + put("950", 230, 100)
    page += put("Remarks", 72, 128) + stack(textwrap.wrap(SECOND, 40), 200, 128)
    found = blocks(page)
    assert (found[0], found[-1]) == (("table", "Cost of new paddles | $ 950"), ("prose", SECOND))


def test_a_long_label_is_in_its_row_and_nowhere_else(blocks):
    label = "Barges that were kept waiting at the upper gates for more than an hour in the year"
    page = put(label, 40, 100) + put("12", 500, 100) + put("Yachts", 40, 114) + put("7", 500, 114)
    assert blocks(page) == [("table", f"{label} | 12"), ("table", "Yachts | 7")]


def test_contents_and_figures_typed_with_spaces_are_rows(blocks):
    lines = [f"The gates {'. ' * 12}3", "Tolls $ 910 $ 300", "Moorings $ 44 $ 41"]
    assert blocks(flow(*lines, FIRST))[:3] == [
        ("table", "The gates | 3"),
        ("table", "Tolls | $ 910 | $ 300"),
        ("table", "Moorings | $ 44 | $ 41"),
    ]


def test_the_wide_spaces_of_justified_lines_make_no_table(blocks):
    rows = [line.split(" ", 1) for line in LINES]
    page = "".join(
        put(word, 72, 100 + 12 * n) + put(rest, 72 + 5 * len(word) + 14, 100 + 12 * n)
        for n, (word, rest) in enumerate(rows)
    )
    assert blocks(page) == [("prose", FIRST)]


def test_a_listing_keeps_its_lines_and_indents(blocks):
    code = put("if level > 2:", 72, 160, "Fixed") + put("open(gate)", 96, 172, "Fixed")
    assert blocks(flow(FIRST) + code + flow(SECOND, y=200))[1] == (
        "code",
        "if level > 2:\n    open(gate)",
    )


@pytest.mark.parametrize("printed", [[], [SECOND, THIRD, SECOND, THIRD]])
def test_typed_sentences_are_prose(blocks, printed):
    assert blocks(flow(*printed, (FIRST, "Fixed", 10)))[-1] == ("prose", FIRST)


def test_an_item_s_indent_is_its_level(blocks):
    items = [(72, "1. Grease the gates."), (90, "- Upper"), (90, "- Lower"), (72, "2. Paint.")]
    page = "".join(put(text, x, 160 + 12 * n) for n, (x, text) in enumerate(items))
    found = blocks(flow(FIRST) + page)[1:]
    assert [kind for kind, _ in found] == ["item1", "item2", "item2", "item1"]


@pytest.mark.parametrize("step", [1, 5])
def test_a_manuscript_s_line_numbers_are_not_in_its_sentences(blocks, step):
    text = " ".join([FIRST, SECOND, THIRD] * 4)
    page = "".join(
        put(str(40 + n), 40, 200 + 18 * n) * (n % step == 0) + put(line, 72, 200 + 18 * n)
        for n, line in enumerate(textwrap.wrap(text, 60))
    )
    assert " ".join(text for _, text in blocks(page)) == text


def test_the_lines_over_and_under_a_table_are_not_one_sentence(blocks):
    title = "Tolls taken at the upper gates in the spring of 2031"
    note = "See the Notes to the Tolls taken in the spring of 2031."
    table = grid([["Barges", "12", "40"], ["Yachts", "7", "9"]], 190)
    found = blocks(flow(FIRST, title) + table + put(note, 72, 230))
    assert [text for _, text in found[1::3]] == [title, note]


def test_a_sentence_goes_on_past_a_listing_that_is_a_figure(blocks):
    figure = put("open(gate)", 430, 150, "Fixed") + put("Figure 1: The program.", 430, 180)
    found = blocks(stack(LINES[:2], 72, 610) + figure + stack(LINES[2:], 430, 240))
    assert found[:2] == [("prose", FIRST), ("code", "open(gate)")]


@pytest.mark.parametrize(
    ("elsewhere", "expected"),
    [("A twin-paddler is slow.", "twin-paddler"), ("Nothing else is slow.", "twinpaddler")],
)
def test_a_broken_word_is_spelled_as_the_file_spells_it(read, elsewhere, expected):
    lines = ["The trust has bought the old barge, a twin-", "paddler with a green funnel."]
    (document,) = read("a.pdf", drawn_pdf(stack(lines, 72, 200) + put(elsewhere, 72, 260)))
    assert f"a {expected} with" in compend.summarize(document, words=50).text


@pytest.mark.parametrize("are_first", [True, False])
def test_numbers_drawn_apart_from_their_items_open_them(blocks, are_first):
    items = ["Grease the upper gates in the spring.", "Paint the rails before the autumn."]
    numbers, text = stack(["1.", "2."], 72, 400), flow(FIRST, y=340) + stack(items, 92, 400)
    found = blocks(numbers + text if are_first else text + numbers)
    assert found == [("prose", FIRST), *(("item1", item) for item in items)]


def test_a_sidebar_s_labels_do_not_head_the_text_beside_it(blocks):
    labels = [("Received", "It came in May."), ("Enquiries", "Ask the keeper of the lock.")]
    page = "".join(
        put(label, 20, 300 + 60 * n, "Bold") + put(text, 20, 314 + 60 * n)
        for n, (label, text) in enumerate(labels)
    )
    page += put("Locks in Wet Springs", 200, 180, "Bold", 20)
    found = blocks(page + stack(textwrap.wrap(FIRST, 60), 200, 220))
    assert headings(found) == [(1, "Locks in Wet Springs")]
    assert ("prose", FIRST) in found


def test_a_long_title_outweighs_a_journal_s_name_in_slightly_larger_type(blocks):
    title = "How a wet spring wore out the paddles of the upper gates on a river lock in one season"
    page = flow(("Annals of Locks, Weirs and Barges", "F", 14), ("Vol. 3", "F", 10), y=200)
    page += flow((title, "F", 13.4), FIRST, SECOND, THIRD, y=300)
    assert (1, title) in headings(blocks(page))


def test_numbers_outweigh_slips_in_the_type_of_headings(blocks):
    typed = [
        (1, "1 GATES", 13),
        (2, "1.1 Oak", 13),
        (2, "1. 1.2 Iron", 13),
        (1, "2 TOLLS", 12),
        (1, "Appendix A: Rates", 12),
    ]
    sections = (each for _, text, size in typed for each in ((text, "Bold", size), SECOND))
    page = flow(("Locks in Wet Springs", "Bold", 20), FIRST, *sections)
    assert headings(blocks(page))[1:] == [(level + 1, text) for level, text, _ in typed]


def test_a_scan_s_sentence_goes_on_in_type_that_seems_larger(blocks):
    lines = ["The gates were made of green oak in the old yard of", "Captain Bram Tolliver."]
    page = flow(FIRST) + put(lines[0], 72, 200) + put(lines[1], 72, 212, size=11.5)
    assert blocks(page)[1:] == [("prose", " ".join(lines))]


def test_a_subsection_is_not_the_title(blocks):
    assert headings(blocks(flow(("1.1 The upper gates", "F", 14), FIRST))) == [
        (2, "1.1 The upper gates")
    ]


def test_a_blank_within_quotation_marks_makes_no_row(blocks):
    page = put("Write the name of the barge (", 72, 200) + put(") and its length (", 300, 200)
    assert {kind for kind, _ in blocks(page + put(") here.", 500, 200))} == {"prose"}


@pytest.mark.parametrize("seed", range(20))
def test_no_word_is_lost_or_doubled_however_a_page_is_laid_out(blocks, seed):
    chance, page, words = random.Random(seed), "", []
    places = [(x, y) for y in range(180, 620, 14) for x in (60, 300, 540) if chance.random() < 0.6]
    if seed % 2:
        chance.shuffle(places)
    for x, y in places:
        own = [f"word{len(words) + n}" for n in range(chance.randint(1, 3))]
        words += own
        opening = chance.choice(["", "", "The ", "1. ", "2.1 A ", "Table 1: ", "- ", "Part I "])
        text = opening + " ".join(own) + chance.choice(["", "", ".", ":", " 12 40", " ....... 4"])
        font = chance.choice(["F", "F", "F", "Bold", "Italic", "Fixed"])
        page += put(text, x, y, font, chance.choice([7, 9, 9, 9, 11]))
    found = " ".join(text for _, text in blocks(page))
    assert sorted(word.strip(".:") for word in found.split() if "word" in word) == sorted(words)
