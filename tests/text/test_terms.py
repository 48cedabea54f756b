import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compend._native import count_words, is_tidy
from compend.text import forms
from compend.text.languages import Language, language
from compend.text.terms import content_words, find_terms, forget_words, words_of


def test_english_terms_are_stems_and_keep_opinions():
    assert content_words("The boats were not good, Ida's 1,200.50.", "en") == [
        *("boat", "not", "good", "ida", "1,200.50")
    ]


def test_japanese_terms_are_normalised_forms():
    assert content_words("附属の本を読んだ。", "ja") == ["付属", "本", "読む"]


@pytest.mark.parametrize(
    ("word", "term", "kind", "signals"),
    [
        ("The", "the", forms.STOP, 0),
        ("us", "us", forms.STOP, 0),
        ("US", "us", forms.NAME, 0),
        ("rowing", "row", forms.VERB, 0),
        ("Rowing", "row", forms.NAME, 0),
        ("3rd", "3rd", forms.NUMBER, 0),
        ("ＴＷＯ", "two", forms.NAME, forms.FIGURE),
        ("unsafe", "unsaf", 0, forms.NEGATION),
        ("union", "union", 0, 0),
        ("universe", "univers", 0, 0),
        ("shan’t", "shan't", 0, forms.NEGATION),
    ],
)
def test_an_english_word_is_described(word, term, kind, signals):
    (form,) = words_of(word, "en")
    assert (form.term, form.kind, form.signals & (forms.FIRST_DENIAL - 1)) == (term, kind, signals)


def test_an_unlisted_possessive_is_as_common_as_its_owner():
    owner, possessive, unknown = words_of("ferry ferry's zorblat's", "en")
    assert owner.zipf == possessive.zipf > unknown.zipf


@given(st.lists(st.text("abAB1é", min_size=1, max_size=12)))
def test_words_of_any_length_are_told_apart(words):
    assert words_of(" ".join(words), "xx") == list(map(language("xx").describe, words))
    terms = find_terms([" ".join(words)], "xx")
    names = list(terms.vocabulary)
    assert [names[term] for term in terms.ids] == [word.lower() for word in words]
    assert terms.look_up([*names, "c"]) == list(range(len(names)))


@pytest.mark.parametrize("end", ["", "é", "ő", "😀"])  # Python holds these at different widths
def test_words_that_differ_in_one_letter_are_told_apart(end):
    words = [
        "a" * before + odd + "a" * after
        for before in range(18)
        for after in range(18 - before)
        for odd in "abő"[: 3 if end == "ő" else 2]
    ]
    for gap in (" ", "@", "\0", " [ "):
        found = words_of(gap.join([*words, end]), "xx")
        assert [form.term for form in found[: len(words)]] == words


def test_threads_that_meet_new_words_together_agree():
    texts = [" ".join(f"w{n} é{n}" for n in range(start, start + 3000)) for start in range(8)]
    forget_words()
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda text: content_words(text, "en"), texts))
    assert found == [re.findall(r"\w+", text) for text in texts]


def test_each_of_many_mappings_translates_in_its_own_way():
    mappings = [{"boat": n, "oar": -n} for n in range(1, 20)]
    for text, expected in (("boats sink", [1, 0]), ("oars and boats", [-1, 0, 1])):
        terms = find_terms([text], "en")
        for mapping in mappings + mappings[::-1]:
            found = terms.table.translate(terms.numbers, mapping, np.zeros_like(terms.numbers))
            assert found.tolist() == [sign * mapping["boat"] for sign in expected]


def test_words_know_their_setting():
    terms = find_terms(['Ida said "boats float" (mostly).', "Boats, too."], "en")
    names = list(terms.vocabulary)

    def marked(bit):
        return [names[term] for term in terms.ids[terms.kinds & bit > 0]]

    assert marked(forms.QUOTED) == ["boat", "float"]
    assert marked(forms.BRACKETED) == ["most"]
    assert marked(forms.AFTER_MARK) == ["ida", "boat", "most", "boat", "too"]
    assert (terms.offsets.tolist(), terms.marks.tolist()) == ([0, 5, 7], [5, 2])


@given(st.text(st.characters(codec="utf-8") | st.sampled_from(" \n\x1c\x85\xa0\u3000")))
def test_native_scans_agree_with_pythons(text):
    assert count_words(text) == len(text.split())
    assert is_tidy(text) == (text.isprintable() and "  " not in text)


def test_a_negating_prefix_counts_in_words_beyond_ascii():
    class German(Language):
        negating_prefixes = ("un",)

    german = German("de")
    assert german.describe("unmöglich").signals & forms.NEGATION
    assert not german.describe("möglich").signals & forms.NEGATION
