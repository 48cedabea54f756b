import msgpack
import pytest
import wordfreq

from compend._native import ZipfTable
from compend.text.frequencies import zipf_table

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
    assert ZipfTable(whole).get("keel" * 10, 0) == 8.98
    others = [[{**HEADER, "version": 2}, ["oar"]], [HEADER, "oar"], [HEADER, [1]]]
    for file in [whole[:size] for size in range(len(whole))] + list(map(msgpack.packb, others)):
        with pytest.raises(ValueError, match="not a table of word frequencies"):
            ZipfTable(file)
