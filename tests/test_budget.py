import pytest
import writing
from tokenizers import Tokenizer, models, pre_tokenizers

import compend
from compend.errors import ModelError, OptionError

LONG = (
    "The harbour ferry, which was built in 1962, will stop running in May because its hull leaks."
)


def test_the_default_is_a_hundred_words_or_250_characters():
    assert compend.summarize(writing.article(200)).budget == 100
    summary = compend.summarize(writing.example("library-ja.txt") + "町は橋を直した。" * 60)
    assert (summary.budget, summary.unit) == (250, "chars")


def test_the_default_is_at_most_a_third_and_at_least_a_sentence():
    text = writing.article(12)
    assert compend.summarize(text).budget == len(text.split()) // 3
    assert compend.summarize(LONG).text == LONG


def test_a_ratio_is_a_share_of_the_input():
    assert compend.summarize(" ".join(["one two three four five."] * 20), ratio=0.29).budget == 29


@pytest.mark.parametrize("method", ["gain", "coverage", "knapsack", "lead"])
def test_a_count_of_sentences_is_met(method):
    assert len(compend.summarize(writing.article(40), sentences=7, method=method).sentences) == 7


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        ({"words": 14}, "The harbour ferry, which was built in 1962, will stop running in May"),
        ({"words": 9}, "The harbour ferry, which was built in 1962"),
        ({"words": 2}, "The harbour"),
        ({"chars": 3}, "Th"),
        ({"chars": 1}, "T"),
    ],
)
def test_a_sentence_that_cannot_fit_is_cut_at_a_clause_else_a_word(budget, expected):
    (sentence,) = compend.summarize(LONG, **budget).sentences
    assert (sentence.text, sentence.end, sentence.truncated) == (expected, len(expected), True)


def test_a_budget_below_one_character_is_an_error():
    with pytest.raises(OptionError, match="one character"):
        compend.summarize("図書館は四月に開く。", bytes=2)


def test_a_tokenizer_file_counts_tokens(tmp_path):
    tokenizer = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    summary = compend.summarize(writing.article(30), tokens=40, tokenizer=tmp_path)
    assert 25 < summary.length == len(summary.text.split()) + summary.text.count(".") <= 40
    with pytest.raises(ModelError, match="cannot be loaded as a tokenizer"):
        compend.summarize(LONG, tokens=40, tokenizer=tmp_path / "missing.json")


@pytest.mark.parametrize("method", ["gain", "knapsack", "rckm"])
def test_a_large_budget_is_filled_without_a_table(method):
    summary = compend.summarize(writing.article(15_000), words=30_000, method=method)
    assert summary.solver.name == "search"
    assert summary.length > (2_000 if method == "rckm" else 29_900)


def test_a_solver_that_needs_a_huge_table_refuses():
    with pytest.raises(OptionError, match="would need a table"):
        compend.summarize(writing.article(30_000), chars=1_000_000, method="knapsack", solver="dp")
