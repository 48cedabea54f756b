"""Candidates whose sentences are not neighbours: a late item, code, and a row of a table."""

from itertools import pairwise

import pytest
import writing

import compend

BEFORE, AFTER = writing.article(20), writing.article(20, 1)
DEEDS = [
    "Light fires or stoves anywhere on the wooden jetty",
    "Leave a dinghy tied to the fuel pontoon overnight",
    "Run an engine after ten in the evening",
    "Empty a holding tank inside the breakwater",
    "Feed the seals from the slipway",
]
RULES = "Berth holders must not:\n\n" + "\n".join(f"- {deed}" for deed in DEEDS)


def quoted(middle, query, words):
    summary = compend.summarize(f"{BEFORE}\n\n{middle}\n\n{AFTER}", query=query, words=words)
    return [sentence.text for sentence in summary.sentences]


def test_a_late_item_comes_with_its_lead_in_alone():
    assert quoted(RULES, "can I feed the seals?", 11) == ["Berth holders must not:", DEEDS[-1]]


@pytest.mark.parametrize("words", range(5, 45, 3))
def test_no_item_comes_without_its_lead_in(words):
    found = quoted(RULES, "can I feed the seals?", words)
    for index, text in enumerate(found):
        assert text not in DEEDS or found[index - 1] in ("Berth holders must not:", *DEEDS)


@pytest.mark.parametrize(
    "inner",
    [
        "- Feed any animal other than these:\n- Ducks on the boating pond",
        "- Feed any animal, bar one kind\n  - Ducks on the boating pond",
    ],
)
@pytest.mark.parametrize("suffix", [None, ".md"])
def test_an_exception_is_never_put_straight_under_the_ban(inner, suffix, tmp_path):
    source = f"{BEFORE}\n\n{RULES}\n{inner}\n\n{AFTER}"
    if suffix:
        (path := tmp_path / f"rules{suffix}").write_text(source)
        source = compend.read(path)
    assert "Ducks" not in compend.summarize(source, query="ducks pond", words=14).text


CODE = "kelpctl drain --node quay-2\n  kelpctl wait"
MANUAL = f"To empty a node before servicing, run:\n\n```sh\n{CODE}\n```"


def test_code_comes_with_its_lead_in_and_keeps_its_lines():
    assert quoted(MANUAL, "kelpctl drain", 14) == ["To empty a node before servicing, run:", CODE]


def test_a_lead_in_is_not_quoted_if_its_code_does_not_fit():
    assert "To empty a node before servicing, run:" not in quoted(MANUAL, "empty a node", 10)


def test_code_is_not_quoted_without_the_warning_before_it():
    warned = f"Never run these two while the tide gate is open:\n\n```sh\n{CODE}\n```"
    assert CODE not in quoted(warned, "kelpctl drain", 10)
    assert quoted(warned, "kelpctl drain", 16)[-2:] == [warned.partition("\n")[0], CODE]


def test_code_has_lines_of_its_own_in_the_text():
    text = "Stop the pump first.\n\n```sh\npumpctl stop ..\n```\n\nThen open the valve."
    summary = compend.summarize(text, query="pumpctl valve", words=30)
    assert summary.text == "Stop the pump first.\npumpctl stop ..\nThen open the valve."


def test_a_row_with_no_names_of_columns_is_not_quoted():
    assert "sluice | 95" not in quoted("The weir is shut.\n\n| sluice | 95 |", "sluice", 30)


def test_code_comes_with_the_whole_of_the_paragraph_before_it():
    warning = ["Never run the command below.", "The backup tool is the safe choice."]
    assert quoted(f"{' '.join(warning)}\n\n```sh\n{CODE}\n```", "kelpctl", 19) == [*warning, CODE]


@pytest.mark.parametrize("query", [None, "kelpctl"])
@pytest.mark.parametrize("warning", ["## Risky commands", "Never run this in production:"])
def test_in_a_text_that_fits_code_and_its_warning_come_together_or_not_at_all(warning, query):
    text = f"Use the backup tool daily.\n\n{warning}\n\n```sh\n{CODE}\n```\n\nRestart it nightly."
    found = compend.summarize(text, query=query, words=50).text
    assert (CODE in found) == (warning.lstrip("# ") in found) == bool(query)


def test_a_claim_is_tied_to_its_refutation_across_code():
    claim, refutation = "A drained node keeps all of its secrets.", "This is false."
    text = f"{claim}\n\n```sh\n{CODE}\n```\n\n{refutation}"
    assert quoted(text, "does a node keep secrets?", 11) == [claim, refutation]
    assert claim not in quoted(text, "does a node keep secrets?", 9)


@pytest.mark.parametrize(
    "listed",
    [
        "Do not take it if:\n\n- you are with child and\n- you have a weak liver.",
        "Myths:\n\n- Cold air gives you colds.\n- Facts\n- Water is good for the liver.",
        "Do not:\n\n- Eat raw eels.\n- Instead, do as follows.\n- Drink water for the liver.",
        "To begin:\n\n1. switch off the mains,\n2. wait for ten minutes,\n3. lift out the liver.",
    ],
)
def test_an_item_that_depends_on_earlier_ones_does_not_skip_them(listed):
    lead_in, last = listed.partition("\n")[0], listed.rpartition("\n")[2].partition(" ")[2]
    assert (lead_in, last) not in pairwise(quoted(listed, "liver", 11))


@pytest.mark.parametrize("method", ["gain", "knapsack", "rckm", "coverage"])
def test_answers_that_share_a_sentence_do_not_repeat_it(method):
    table = "Ports:\n\n| daemon | port |\n| east sluice | 81 |\n| west sluice | 95 |"
    text = f"{BEFORE}\n\n{table}\n\n- Sluice 2\n- Sluice 2\n\n{AFTER}"
    found = compend.summarize(text, query="sluice", words=60, method=method).sentences
    assert len({sentence.text for sentence in found}) == len(found)


def test_a_plain_summary_is_the_same_without_the_listings():
    listed = f"{BEFORE}\n\n```sh\n{CODE}\n```\n\n| weir | 81 |\n\n{AFTER}"
    assert compend.summarize(listed).text == compend.summarize(f"{BEFORE}\n\n{AFTER}").text


def test_a_ban_outlasts_code_among_its_items():
    rules = (
        f"You must not:\n\n- Wipe a node\n\n```sh\n{CODE}\n```\n\n- Feed the seals from the slipway"
    )
    assert quoted(rules, "feed the seals", 9) == ["You must not:", DEEDS[-1]]
