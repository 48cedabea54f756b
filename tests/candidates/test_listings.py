"""Code and rows that a query calls for."""

import pytest
import writing

import compend

BEFORE, AFTER = writing.article(20), writing.article(20, 1)
CODE = "kelpctl drain --node quay-2\n  kelpctl wait"
FENCED = f"```sh\n{CODE}\n```"
LEAD_IN = "To empty a node, run:"


def quoted(middle, query, words):
    summary = compend.summarize(f"{BEFORE}\n\n{middle}\n\n{AFTER}", query=query, words=words)
    return [sentence.text for sentence in summary.sentences]


def table(*rows):
    return "\n".join(f"| {row} |" for row in rows)


HEADER = "berth | depth | fee"
BERTHS = table(HEADER, *(f"quay{n} | {n % 9} m | {n + 500}" for n in range(200)))


@pytest.mark.parametrize("number", [0, 17, 199])
def test_a_row_of_a_long_table_comes_with_its_header_and_no_other_row(number):
    found = quoted(BERTHS, f"what depth and fee has berth quay{number}?", 60)
    row = f"quay{number} | {number % 9} m | {number + 500}"
    assert [text for text in found if "|" in text] == [HEADER, row]


def test_a_text_that_is_all_table_still_gives_the_header():
    summary = compend.summarize(BERTHS, query="quay40", words=30)
    assert summary.text == f"{HEADER}\nquay40 | 4 m | 540"


def test_a_row_that_the_query_names_beats_a_mention():
    mentions = "Net profit is defined in the notes that follow the accounts."
    figures = table("Item | 2030 | 2031", "(In millions) | |", "Net profit | 4 | 9", "Tax | 1 | 2")
    found = quoted(f"{mentions}\n\n## Results\n\n{figures}", "what was net profit?", 18)
    assert found[-1] == "Net profit | 4 | 9"
    assert found[-2].startswith("(In millions)")


def test_two_rows_share_one_header():
    found = quoted(BERTHS, "fee of quay40 and quay150", 17)
    assert found == [HEADER, "quay40 | 4 m | 540", "quay150 | 6 m | 650"]


@pytest.mark.parametrize("lead_in", ["These berths must not be used.", "Fees (in thousands)"])
def test_a_row_never_comes_without_a_lead_in_that_bears_on_it(lead_in):
    assert quoted(f"{lead_in}\n\n{BERTHS}", "quay40", 17)[:2] == [lead_in, HEADER]
    assert HEADER not in quoted(f"{lead_in}\n\n{BERTHS}", "quay40", 12)


def test_a_header_of_several_rows_and_the_label_of_a_repeated_name_come_too():
    others = [f"{name} | 1 | 2" for name in ("Rope", "Tar", "Oars", "Nets")]
    rows = ["Item | Spring | Spring", " | 2030 | 2031", "Bought: | |", *others, "Sails | 7 | 8"]
    found = quoted(table(*rows, "Sold: | |", *others, "Sails | 3 | 4"), "sails sold", 60)
    assert any(text.startswith("Sold:") for text in found[: found.index("Sails | 3 | 4")])
    assert {"Item | Spring | Spring", "| 2030 | 2031"} <= set(found)


@pytest.mark.parametrize(
    "second",
    ["boat | knots |\n|---|---|\n| skiff | slow", "boat | knots |\n| punt | 3 |\n| skiff | 9"],
)
def test_a_row_takes_no_header_from_the_table_before_its_own(second):
    found = quoted(f"{table('berth | fee', 'quay | 40')}\n\n| {second} |", "skiff", 30)
    assert "boat | knots" in found
    assert "berth | fee" not in found


def test_a_blank_line_parts_two_tables_of_words():
    first = table("berth | owner", "quay | Marsh", "slip | Bell")
    found = quoted(
        f"{first}\n\n{table('boat | colour', 'punt | red', 'skiff | blue')}", "skiff", 30
    )
    assert [text for text in found if "|" in text] == ["boat | colour", "skiff | blue"]


@pytest.mark.parametrize(
    ("second", "header"),
    [
        (["boat | colour | rig", "punt | red | pole", "skiff | blue | lug"], "boat | colour | rig"),
        (["dock | Ames | shared", "punt | Cole", "skiff | Dunn"], "berth | owner"),
    ],
)
def test_a_new_number_of_cells_parts_two_tables_only_if_it_lasts(second, header):
    # A reader sets every row apart by a blank line.
    rows = "\n\n".join(map(table, ["berth | owner", "quay | Marsh", "slip | Bell", *second]))
    assert [text for text in quoted(rows, "skiff", 30) if "|" in text] == [header, second[-1]]


def test_code_is_quoted_though_prose_is_as_near_to_the_query():
    text = f"It is wise to empty a node at night.\n\n{LEAD_IN}\n\n{FENCED}"
    assert CODE in quoted(text, "how do I empty a node?", 30)


def test_a_sentence_that_explains_code_brings_it_and_all_of_its_lead_in():
    gloss = "That is, the short form evicts every tenant."
    text = f"{LEAD_IN}\n\n{FENCED}\n\nor, more briefly,\n\n```sh\nkelpctl -d\n```\n\n{gloss}"
    expected = [LEAD_IN, CODE, "or, more briefly,", "kelpctl -d", gloss]
    assert quoted(text, "how do I evict a tenant?", 25) == expected


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{LEAD_IN}\n\n{FENCED}\n\nIt takes an hour. This deletes all its files.", "deletes"),
        (f"{LEAD_IN}\n\n{FENCED}\n\n### Warning\n\nThe files on it are lost.", "are lost"),
        (f"Caution: the files on it are lost.\n\n{LEAD_IN}\n\n{FENCED}", "are lost"),
        (f"## Deprecated\n\nThe yard is old.\n\nIt is wet.\n\n{LEAD_IN}\n\n{FENCED}", "Deprecated"),
        (f"Never run:\n\n```sh\nwipe\n```\n\nor even\n\n{FENCED}", "Never"),
        (f"{LEAD_IN}\n\n{FENCED}\n\n注意：この操作は元に戻せません。", "注意"),
    ],
)
def test_code_never_comes_without_a_warning_that_governs_it(text, warning):
    summaries = ["\n".join(quoted(text, "kelpctl drain", words)) for words in range(6, 40, 3)]
    assert CODE in summaries[-1]
    assert all(warning in each for each in summaries if "kelpctl" in each)


def test_a_warning_about_the_next_listing_is_left_to_it():
    text = f"{LEAD_IN}\n\n{FENCED}\n\nNever do this:\n\n```sh\nwipe\n```"
    assert quoted(text, "kelpctl drain", 11) == [LEAD_IN, CODE]


def check_always_with(source, query, answer, *needed):
    """At no budget does the answer come without these, and at some budget it comes."""
    texts = [compend.summarize(source, query=query, words=n).text for n in range(6, 60, 4)]
    answered = [text for text in texts if answer in text]
    assert answered
    assert all(each in text for text in answered for each in needed)


def around(middle):
    return f"{BEFORE}\n\n{middle}\n\n{AFTER}"


TOLLS = table("Craft | Toll", "Barge | 12", "Punt | 3")
RAISED = table("Craft | Toll", "Barge | 30", "Punt | 8")


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        (f"## Until 1990\n\nThe lock is narrow.\n\n{TOLLS}", "Until 1990"),
        (f"## Old\n\n### Tolls\n\n{TOLLS}\n\n## New\n\n### Tolls\n\n{RAISED}", "Old"),
        (f"Winter is cheap.\n\n{TOLLS}\n\nSummer is dear.\n\n{RAISED}", "Winter"),
        (f"The following table is only a proposal. The lock is narrow.\n\n{TOLLS}", "proposal"),
        (f"The table below is a guess.\n\nThe lock is narrow.\n\n{TOLLS}", "a guess"),
        (f"Members once paid a lower toll.\n\n{TOLLS}", "Members once"),
        (f"{TOLLS}\n\nThese applied until the lock was rebuilt.", "rebuilt"),
        (f"{TOLLS}\n\nTable 2: What a rival canal asks.", "rival canal"),
    ],
)
def test_a_row_comes_with_what_tells_its_table_from_others(text, needed):
    check_always_with(around(text), "barge 12", "Barge | 12", needed)


@pytest.mark.parametrize(
    ("header", "row", "notes"),
    [
        ("Toll", "Barge* | 12", "* Doubled after dark."),
        ("Toll", "Barge | 12**", "\\* Paid in coin.\n\n\\*\\* Doubled after dark."),
        ("Toll†", "Barge | 12", "The lock is narrow.\n\n† By day. Doubled after dark."),
        ("Toll", "Barge (2) | 12", "(1) Paid in coin.\n\n(2) Doubled after dark."),
        ("Toll", "Barge<sup>b</sup> | 12", "<sup>b</sup> Doubled after dark."),
        ("Toll", "Barge‡ | 12", "| ‡ Doubled after dark | |"),
    ],
)
def test_a_marked_row_or_header_comes_with_its_note(header, row, notes, tmp_path):
    rows = table(f"Craft | {header}", "--- | ---", row, "Punt | 3")
    gap = "\n" if notes.startswith("|") else "\n\n"
    (path := tmp_path / "tolls.md").write_text(around(rows + gap + notes), encoding="utf-8")
    check_always_with(compend.read(path), "barge toll", "Barge", "Doubled after dark")


def test_a_row_whose_note_is_missing_is_not_quoted():
    assert "Barge" not in " ".join(quoted(TOLLS.replace("Barge", "Barge†"), "barge", 40))


@pytest.mark.parametrize("row", ["Barge | (1)", "Barge | *.log", "Barge | 12 m²"])
def test_what_only_looks_like_a_mark_calls_for_no_note(row):
    text = f"{table('Craft | Toll', row, 'Punt* | 3')}\n\n(1) Paid in coin.\n\n* Doubled at night."
    assert row in quoted(text, "barge", 8)


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("Old clients had a shortcut of their own.\n\nIt empties a node like this:", "Old clients"),
        (f"The following script is only for the test yard.\n\n{LEAD_IN}", "test yard"),
        (f"A common recipe is vulnerable to a race.\n\n{LEAD_IN}", "vulnerable"),
        ("First move the tenants:\n\n```sh\nyard move\n```\n\nThen empty the node:", "yard move"),
    ],
)
def test_code_comes_with_what_its_lead_in_leans_on_or_what_describes_it(text, needed):
    check_always_with(around(f"{text}\n\n{FENCED}"), "kelpctl drain", CODE, needed)


@pytest.mark.parametrize("words", range(8, 30, 2))
def test_a_note_does_not_come_without_its_row(words):
    rows = TOLLS.replace("Barge", "Barge*")
    text = f"Pay at the hut. Ring the bell.\n\n{rows}\n\n* Double this for a trip made after dark."
    found = compend.summarize(text, query="barge toll", words=words).text
    assert "Barge" in found or "Double" not in found
