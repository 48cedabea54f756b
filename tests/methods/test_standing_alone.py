"""What a summary must not quote, or not without its context."""

import pytest
import writing

import compend
from compend.text.characters import is_question
from compend.text.languages import languages_in, leans_back

METHODS = ["gain", "coverage", "rckm", "knapsack", "svm"]
KEY = "the Ostwick dam flooded the Ostwick valley"
BACKGROUND = f"Reports say that {KEY}. {writing.article(6)}"


def quoted_at_any_budget(texts, method):
    for words in range(14, 75, 12):
        yield [each.text for each in compend.summarize(texts, words=words, method=method).sentences]


@pytest.mark.parametrize("method", METHODS)
def test_a_sentence_comes_with_the_one_it_leans_on(method):
    before, leaning = (
        "Engineer Ida Marsh spoke at noon.",
        "She said the dam and valley need repairs.",
    )
    for texts in quoted_at_any_budget(f"{before} {leaning} {BACKGROUND}", method):
        assert leaning not in texts or texts[texts.index(leaning) - 1] == before


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "flawed",
    [
        "Ostwick dam floods valley\n\n",
        "By Ida Marsh, Ostwick Dam Correspondent\n\n",
        "Photo: the Ostwick dam and the flooded valley.\n\n",
        '"The Ostwick dam is gone and the valley too.\n\n',
        "The Ostwick dam did these things to the valley:\n\n",
    ],
)
def test_furniture_and_fragments_are_not_quoted(flawed, method):
    for texts in quoted_at_any_budget(flawed + BACKGROUND, method):
        assert flawed.strip() not in texts


def test_another_documents_opening_pronoun_is_not_quoted():
    opening = "It drowned the Ostwick valley below the Ostwick dam."
    for texts in quoted_at_any_budget([opening, BACKGROUND], "gain"):
        assert opening not in texts


@pytest.mark.parametrize("method", ["gain", "coverage", "rckm", "svm"])
def test_near_duplicates_are_not_both_quoted(method):
    twins = [f"On Monday {KEY} and six farms.", f"Six farms were hit when {KEY} on Monday."]
    for texts in quoted_at_any_budget([*twins, writing.article(8)], method):
        assert not set(twins) <= set(texts)


def test_short_sentences_that_differ_are_no_duplicates():
    text = (
        "The room was clean. The room was noisy. " + "A" + " very" * 30 + " long goodbye followed."
    )
    assert text.startswith(compend.summarize(text, words=9, method="coverage").text + " A very")


def test_a_text_that_fits_comes_back_whole_less_repeats_and_boilerplate():
    text = "The dam held. He was glad. The dam held!\n\nCopyright 2031 Ostwick Post."
    assert compend.summarize(text, words=50).text == "The dam held. He was glad."


def test_a_question_keeps_its_repeated_reply():
    text = "Is it paid? No. Is it sent? No. Is it open? Yes."
    quoted = [each.text for each in compend.summarize(text, words=50).sentences]
    assert quoted == ["Is it paid?", "No.", "Is it sent? No.", "Is it open?", "Yes."]


def test_a_question_that_is_only_quoted_is_not_asked():
    assert all(map(is_question, ["Is it paid?", "Is it paid?!", "払いましたか？"]))
    assert not any(map(is_question, ['She asked, "Is it paid?"', "It is paid (twice?)"]))


def test_a_note_without_full_stops_loses_only_its_heading():
    note = "The pump failed on Monday and flooded the cellar\n\nA plumber came and replaced it."
    assert compend.summarize(f"Pump report\n\n{note}", words=50).text.split() == note.split()


def test_a_cut_sentence_is_better_than_an_aside():
    text = "If the alarm sounds twice, shut the valve and call the supervisor at once. Ok then."
    assert compend.summarize(text, words=6).text == "If the alarm sounds twice"


def test_a_leaning_sentence_is_better_than_a_cut_one():
    text = "The council" + " of Ostwick and" * 10 + " Larkmoor met. It voted for the dam."
    assert compend.summarize(text, words=6).text == "It voted for the dam."


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("However, the vote failed.", True),
        ("In 2030, he moved north.", True),
        ("Costs rose sharply, she said.", True),
        ("Officials want him to resign.", True),
        ('"We are ready."', True),
        ("それは誤りだった。", True),
        ("Marsh said that she would stay.", False),
        ('"It is ready," Ida Marsh said.', False),
        ("It is unclear whether the dam will hold.", False),
        ("This week the dam reopens.", False),
        ("IT staff rebuilt the network.", False),
        ("Heavy rain fell.", False),
        ("これから工事が始まる。", False),
    ],
)
def test_leaning(sentence, leans):
    assert leans_back(sentence, languages_in([sentence], "en")) == leans


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Subscribe to our newsletter for more.", True),
        ("(Ostwick Post, 3 May 2031)", True),
        ("(c) 2031 Ostwick Post", True),
        ("Ida Marsh contributed to this report.", True),
        ("写真＝青葉町の新館", True),
        ("詳しくは橋の項目を参照。", True),
        ("By Monday the river had fallen.", False),
        ("Photos of the dam went missing.", False),
        ("Cookies sold well at the fair.", False),
        ("写真は町の宝だ。", False),
    ],
)
def test_boilerplate(sentence, expected):
    assert any(each.is_notice(sentence) for each in languages_in([sentence], "en")) == expected
