"""What the model of polarity adds to the rules, on model-written sentences."""

import pytest

import compend
from compend.text import parsers
from compend.text.opinions.lexicon import load_lexicon
from compend.text.opinions.reading import Clauses


def polarities(text):
    return [each.polarity for each in compend.opinions(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Won't open at all",
        "Do not waste your money.",
        "Don't bother with this kettle.",
        "It was a lovely game until they added the timers.",
        "This used to be my favourite shop.",
        "The map was working fine before the last update.",
        "声が聞こえなくなります",
        "ログインできません。",
        "通知が届かないことがあります。",
    ],
)
def test_a_complaint_needs_no_word_of_blame(text):
    assert set(polarities(text)) == {-1}


@pytest.mark.parametrize(
    "text",
    [
        "I love that it is so small.",
        "We loved the pool and swam until dark.",
        "It has never crashed.",
        "一度も落ちたことがありません。",
    ],
)
def test_praise_is_not_taken_for_a_complaint(text):
    assert set(polarities(text)) == {1}


@pytest.mark.parametrize(
    "text", ["We bought it at the market in May.", "I use it for work.", "先月購入しました。"]
)
def test_a_plain_fact_is_no_opinion(text):
    assert polarities(text) == []


def test_each_clause_has_its_own_polarity_and_place():
    text = "Lovely icons, but it won't open at all."
    praise, complaint = compend.opinions(text)
    assert (praise.polarity, complaint.polarity, complaint.topic) == (1, -1, "crashes")
    assert text[complaint.expression_start :].startswith(complaint.expression)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "It is cheap, but the lid leaks.", ["It is cheap, ", "but the lid leaks."]),
        ("en", "Nothing but trouble.", ["Nothing but trouble."]),
        ("en", "Not only cheap but sturdy.", ["Not only cheap but sturdy."]),
        ("ja", "安いですが、すぐ壊れました。", ["安いですが、", "すぐ壊れました。"]),
    ],
)
def test_a_sentence_is_cut_where_it_turns(lang, text, expected):
    assert Clauses.of([text], load_lexicon(lang)).texts == expected


def test_the_model_needs_no_parser(monkeypatch):
    monkeypatch.delattr(parsers, "parse")
    clauses = Clauses.of(["It logs me out all the time.", "Superb!"], load_lexicon("en"))
    assert clauses.signs.argmax(axis=1).tolist() == [0, 2]
