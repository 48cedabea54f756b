"""What the page guesses of a table, and pictures that are made of text."""

from contextlib import suppress
from pathlib import Path

import pytest

from compend.errors import InputError
from compend.readers import ReadOptions, read_bytes
from compend.readers.tables.columns import tables_sampled
from compend.readers.tables.guesses import are_cells, guess_at

LEAKS, POURS = "The lid leaks all day.", "It pours very well indeed."


def guessed(name, data):
    with tables_sampled() as samples, suppress(InputError):
        read_bytes(name, data, ReadOptions())
    guess = guess_at(samples)
    return guess.text, guess.group, guess.holds_reviews


@pytest.mark.parametrize(
    ("header", "first", "second", "expected"),
    [
        (
            "sku,Product Name,said",
            f"A1,Mug,{LEAKS}",
            f"B2,Jug,{POURS}",
            ("said", "Product Name", True),
        ),
        ("country,product,text", f"UK,Mug,{LEAKS}", f"US,Mug,{POURS}", ("text", None, True)),
        ("stars,text,verified", f"1,{LEAKS},yes", f"5,{POURS},no", ("text", None, True)),
        ("", f"Mug,1,{LEAKS}", f"Jug,5,{POURS}", ("3", "1", True)),
        (
            "Customer,Model No.,Verbatim",
            f"Ann,K1,{LEAKS}",
            f"Cy,K2,{POURS}",
            ("Verbatim", "Model No.", True),
        ),
        ("Item code,Item,said", f"A1,Mug,{LEAKS}", f"B2,Jug,{POURS}", ("said", "Item", True)),
        ("title,body", f"Lids,{LEAKS}", f"Jugs,{POURS}", ("body", None, False)),
        ("said,reply", f"{POURS},{LEAKS}", f"{POURS},{LEAKS}", ("said", None, False)),
        (
            "call_id,speaker,text",
            f"1,Agent,{LEAKS}",
            f"2,Customer,{POURS}",
            ("text", "call_id", False),
        ),
        (
            "商品名,本文",
            "急須,ふたから漏れます。",
            "湯呑,持ちやすいです。",
            ("本文", "商品名", True),
        ),
    ],
)
def test_the_likely_text_group_and_kind(header, first, second, expected):
    assert guessed("a.csv", "\n".join([header, first, second, first, second]).encode()) == expected


@pytest.mark.parametrize("header", ["", "1,2,3\n"])
def test_a_columns_number_is_not_looked_for_among_the_ratings(header):
    data = f"{header}Mug,1,{LEAKS}\nJug,3,{POURS}\nMug,2,{POURS}\n".encode()
    documents = read_bytes("a.csv", data, ReadOptions(column="3", group_by="1"))
    assert [(each.group, each.text) for each in documents] == [
        ("Mug", LEAKS),
        ("Jug", POURS),
        ("Mug", POURS),
    ]


def test_a_workbook_is_guessed_at_as_its_text_is():
    workbook = Path(__file__).parent / "workbooks/kettles.xlsx"
    assert guessed("a.xlsx", workbook.read_bytes())[2]


@pytest.mark.parametrize(
    "text",
    [
        f"Mug\t{LEAKS}\nJug\t{POURS}",
        f'Mug\t5\t"{LEAKS}\n{POURS}"\r\nJug\t\t{POURS}\r\n',
        f"Review\n{LEAKS}\nit stays hot\n{POURS}\n",
        f"Said\tReply\n{LEAKS}\t{POURS}\n",
        f"Mug\t{LEAKS}\tx\nJug\t{POURS}\t\nPot\t{POURS}",
    ],
)
def test_cells(text):
    assert are_cells(text)


@pytest.mark.parametrize(
    "text",
    [
        f"\t{LEAKS}\n\t{POURS}\n",
        f"1.\t{LEAKS}\n1.1\t{POURS}\n(a)\t{POURS}\n",
        f"•\t{LEAKS}\n•\t{POURS}\n",
        f"Ann:\t{LEAKS}\nCy:\t{POURS}\n",
        f"{LEAKS}\t{POURS}\n{POURS}\t{LEAKS}\n",
        f"{LEAKS}\nMug\t4\nJug\t5\n{POURS}",
        f"Mug\t4\nJug\t5\n{POURS}",
        f"Mug\t{LEAKS}",
        f"Review of the year\n{LEAKS}\n{POURS}\n{LEAKS}",
        f"Transcript\n{LEAKS}\n{POURS}\n{LEAKS}",
        "Review\nThe lid of the\nmug leaks, but the\njug pours well.",
        "",
    ],
)
def test_prose_that_holds_tabs(text):
    assert not are_cells(text)


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("a.svg", "<!-- long -->" * 9000),
        ("a", ""),
        ("a.txt", '<?xml version="1.0"?>\n<!-- Drawn. -->\n<!DOCTYPE svg PUBLIC "a" "b">\n'),
    ],
    ids=["named", "bare", "declared"],
)
def test_an_svg_is_refused(read, name, opening):
    with pytest.raises(InputError, match=r"is a picture \(SVG\)"):
        read(name, f'{opening}<svg width="9"><text>The lid leaks.</text></svg>')


def test_prose_about_svg_is_read(texts):
    assert texts("a.txt", "<svg> is the root of a drawing.") == ["<svg> is the root of a drawing."]
