from hypothesis import given
from hypothesis import strategies as st

from compend._native import count_words, is_tidy
from compend.text import forms
from compend.text.terms import content_words, find_terms


def test_english_terms_are_stems_and_keep_opinions():
    assert content_words("The boats were not good, Ida's 1,200.50.", "en") == [
        *("boat", "not", "good", "ida", "1,200.50")
    ]


def test_japanese_terms_are_normalised_forms():
    assert content_words("附属の本を読んだ。", "ja") == ["付属", "本", "読む"]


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
