"""A text's blocks, and the block and section of each sentence."""

import pickle
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import compend
from compend import Document, Turn
from compend.document import Block
from compend.text.layout import find_blocks

GUIDE = """# Weir guide

The weir opens at dawn.

## Gates

- Oil the hinges.

### Motors

```sh
# not a heading
- not an item
```

| gate | load |
|---|---|
| east | 40 |

## Fish

Eels pass at night."""


def described(texts, **options):
    found = compend.Summarizer(**options).split(texts)
    return [(each.text, each.block, each.section) for each in found]


def test_a_string_is_parsed_into_blocks_and_sections():
    top, gates = ("Weir guide",), ("Weir guide", "Gates")
    assert described(GUIDE) == [
        ("Weir guide", "heading", ()),
        ("The weir opens at dawn.", "prose", top),
        ("Gates", "heading", top),
        ("Oil the hinges.", "item", gates),
        ("Motors", "heading", gates),
        ("# not a heading\n- not an item", "code", (*gates, "Motors")),
        ("gate | load", "table", (*gates, "Motors")),
        ("east | 40", "table", (*gates, "Motors")),
        ("Fish", "heading", top),
        ("Eels pass at night.", "prose", (*top, "Fish")),
    ]


def test_windows_line_endings_change_nothing():
    assert described(GUIDE.replace("\n", "\r\n")) == described(GUIDE)


@pytest.mark.parametrize("fenced", ["~~~\n# wipe it\n~~~", "    ```sh\n    # wipe it\n    ```"])
def test_a_comment_in_any_fence_is_no_heading(fenced):
    found = described(f"# Weir ##\n\n{fenced}\n\nIt is done.")
    assert [(block, section) for _, block, section in found[1:]] == [
        ("code", ("Weir",)),
        ("prose", ("Weir",)),
    ]


def test_a_section_ends_with_its_turn():
    call = Document(turns=[Turn("# Plan\n\nWe dig.", "Omar"), Turn("It may rain.", "Dana")])
    assert [section for *_, section in described(call)] == [(), ("Plan",), ()]


def test_a_section_ends_with_its_document():
    found = described([GUIDE, "Otters came back.", "## Dams\n\nOne fell."])
    assert [section for *_, section in found[-3:]] == [(), (), ("Dams",)]


def test_an_unmarked_heading_is_below_a_marked_one_and_a_byline_is_no_section():
    text = "# Mill news\nBy Ida Marsh\n\nThe wheel turns.\n\nRepairs\n\nThey took a week."
    sections = {text: section for text, _, section in described(text)}
    assert sections["The wheel turns."] == ("Mill news",)
    assert sections["They took a week."] == ("Mill news", "Repairs")


def test_a_line_that_leads_into_a_list_is_no_section():
    assert described("Guests must not:\n\n- Smoke\n\nTea is at four.")[-1][2] == ()


def test_japanese_rules_that_end_on_a_noun_stay_apart():
    rules = ["届出を事前に行うこと", "会社が必要と認めたもの", "その他の書類"]
    assert [text for text, *_ in described("\n".join(rules))] == rules


def test_json_has_the_new_fields_as_lists():
    written = compend.Summarizer().split(GUIDE)[3].to_dict()
    assert (written["block"], written["section"], written["labels"]) == (
        "item",
        ["Weir guide", "Gates"],
        [],
    )


@pytest.mark.parametrize(
    "fenced",
    [
        "```\nThe mill burned. Nobody was hurt.\n```",
        "```py\nThe mill burned.",
        "```text\nThe mill burned. So sad\n```",
    ],
)
def test_fenced_prose_and_an_unclosed_fence_are_not_code(fenced):
    assert ("The mill burned.", "prose") in [
        each[:2] for each in described(f"Read this.\n\n{fenced}")
    ]


def test_a_sentence_in_a_box_is_no_row():
    assert described("| The ferry sails again. |")[0][1] == "prose"


def test_code_is_quoted_if_there_is_nothing_else():
    assert compend.summarize("```sh\nkelpctl drain\n```", words=9).text == "kelpctl drain"


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_blocks_that_a_reader_states_are_not_parsed_again(form):
    first, second = (unicodedata.normalize(form, each) for each in ("Café prices.", "# 1 is thé."))
    text = f"{first}\n\n{second}"
    stated = [Block(0, len(first), "heading", 2), Block(len(first) + 2, len(text))]
    document = Document(text, blocks=find_blocks(text, stated))
    expected = [(first, "heading", ()), (second, "prose", (first,))]
    assert described(document) == described(pickle.loads(pickle.dumps(document))) == expected


def test_a_copy_with_other_text_forgets_the_blocks():
    document = Document(GUIDE, blocks=find_blocks(GUIDE))
    assert replace(document, id="a").blocks is document.blocks
    assert described(replace(document, text="Otters came back.")) == [
        ("Otters came back.", "prose", ())
    ]


def test_chatter_is_not_a_heading():
    turns = [Turn("Hello there", "Omar"), Turn("Okay.", "Dana"), Turn("My router died.", "Omar")]
    assert {each[1:] for each in described(Document(turns=turns))} == {("prose", ())}


def test_chatter_does_not_part_an_answer_from_its_subject():
    said = ["Let us turn to the boiler now.", "Okay.", "A valve has rusted right through."]
    call = Document(turns=[Turn(text, "AB"[index % 2]) for index, text in enumerate(said)])
    task = compend.Summarizer(query="boiler").prepare(compend.Record(None, [call]))
    assert task.relevance.closeness[2] > 0.3


PIECES = [
    "```",
    "```sh",
    "| a | b |",
    "|",
    "# ",
    "## T",
    "- x",
    "1. y",
    "Word.",
    "é",
    " ",
    "\r",
    "\n",
    "\n\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_blocks_are_in_order_and_lose_no_word(text):
    found = find_blocks(text).all
    ends = [at for block in found for at in block[:2]]
    assert ends == sorted(ends)
    kept = "".join(text[block.start : block.end] for block in found)
    unfenced = [line for line in text.splitlines() if "```" not in line]
    assert kept.count("Word") >= "".join(unfenced).count("Word")


def sections_in(text):
    return {text: section for text, block, section in described(text) if block != "heading"}


def test_underlined_lines_are_headings_with_levels():
    text = "Weir guide\n==========\n\nIt opens at dawn.\n\n2. Gates\n--------\n\nOil them."
    assert sections_in(text) == {
        "It opens at dawn.": ("Weir guide",),
        "Oil them.": ("Weir guide", "2. Gates"),
    }


def test_a_rule_that_only_parts_two_passages_makes_no_heading():
    assert "Bring boots." in sections_in(f"Bring boots.\n{'-' * 40}\nTea is at four.")


def test_a_series_of_numbered_lines_are_headings_with_levels():
    text = (
        "1. Rent\n\nIt is due monthly.\n\n2. Repairs and Upkeep.\n\nThey are shared.\n\n"
        "2.1 Roof\n\nThe owner mends it.\n\n3. Notice\n\nGive a month."
    )
    assert list(sections_in(text).values()) == [
        ("1. Rent",),
        ("2. Repairs and Upkeep.",),
        ("2. Repairs and Upkeep.", "2.1 Roof"),
        ("3. Notice",),
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_numbered_list_is_no_series_of_headings(gap):
    text = gap.join(["1. Flour", "2. Brown Sugar", "3. Eggs"]) + "\n\nMix them well."
    assert [block for _, block, _ in described(text)] == ["item", "item", "item", "prose"]


@pytest.mark.parametrize("line", ["or, more briefly,", "y = a x + b", "https://weir.example/gates"])
def test_a_stray_line_names_no_section(line):
    text = f"# Gates\n\nOil them.\n\n{line}\n\nThey then swing freely."
    assert sections_in(text)["They then swing freely."] == ("Gates",)


def test_a_wrapped_clause_is_whole_though_a_name_opens_its_next_line():
    clause = "(a) to moor any boat that is shorter than nine metres at the\n    Outer Quay; and"
    assert described(clause)[0][0] == " ".join(clause.split())
