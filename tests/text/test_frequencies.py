import msgpack
import numpy as np
import pytest
import Stemmer
import wordfreq

from compend._native import ZipfTable
from compend.models import shipped_model
from compend.text.frequencies import stem_sources, zipf_table
from compend.text.languages import Language

HEADER = {"format": "cB", "version": 1}


@pytest.mark.parametrize("lang", ["en", "ja", "el"])
def test_every_word_is_as_common_as_wordfreq_says(lang):
    bands = wordfreq.get_frequency_list(lang, "small")
    expected = {word: 9 - centibels / 100 for centibels, band in enumerate(bands) for word in band}
    table = zipf_table(lang)
    assert {word: table.get(word, 0) for word in expected} == expected
    assert set(table.at_least(6)) == {word for word, zipf in expected.items() if zipf >= 6}
    assert not any(word + "\0" in table for word in expected)


@pytest.mark.parametrize(("lang", "word"), [("en", ""), ("en", "\ud800"), ("xx", "the")])
def test_what_is_not_listed(lang, word):
    assert word not in zipf_table(lang)
    assert zipf_table(lang).get(word, 1.5) == 1.5


def test_a_file_that_is_cut_short_or_of_another_format_is_refused():
    whole = msgpack.packb([HEADER, ["oar"], [], ["keel" * 10]])
    assert ZipfTable(whole, b"").get("keel" * 10, 0) == 8.98
    others = [[{**HEADER, "version": 2}, ["oar"]], [HEADER, "oar"], [HEADER, [1]]]
    for file in [whole[:size] for size in range(len(whole))] + list(map(msgpack.packb, others)):
        with pytest.raises(ValueError, match="not a table of word frequencies"):
            ZipfTable(file, b"")


def test_the_stems_of_common_words_are_the_stemmers():
    words = list(wordfreq.iter_wordlist("en", "small"))
    lists = Language("en").word_lists
    found = [lists.describe(word, word)[0] for word in words]
    assert found == Stemmer.Stemmer("english").stemWords(words)


@pytest.mark.parametrize(
    ("maker", "term"), [({}, "r"), ({"stemmer": "0"}, "row"), ({"words": 0}, "row")]
)
def test_shipped_stems_are_used_only_with_what_made_them(monkeypatch, maker, term):
    model, count = shipped_model("stems-en"), len(list(wordfreq.iter_wordlist("en", "small")))
    for key, value in (stem_sources("en") | maker).items():
        monkeypatch.setitem(model.settings, key, value)
    monkeypatch.setitem(model.arrays, "sizes", np.ones(count, np.uint8))
    monkeypatch.setattr("compend.text.languages.base.zipf_table", zipf_table.__wrapped__)
    assert Language("en").describe("rowing").term == term


def test_stems_for_another_number_of_words_are_refused():
    with pytest.raises(ValueError, match="each word needs a stem"):
        ZipfTable(msgpack.packb([HEADER, ["oars", "keels"]]), b"\3")
