"""Finding listed phrases natively, against the same done with sets."""

import random

import numpy as np
import pytest

from compend._native import PhraseIndex
from compend.text.phrases import NAME, NUMBER, OTHER, RESERVED, START, Phrases
from compend.text.terms import find_terms

WORDS = ["eel", "gate", "weir", ",", '"']
NO_PAIRS = np.zeros((2, 0), np.int32)


def test_each_listed_word_and_pair_is_found_and_weighed():
    chance = random.Random(0)
    symbol = {word: number for number, word in enumerate(WORDS, RESERVED)}
    every_pair = [(a, b) for a in (START, *symbol.values()) for b in symbol.values()]
    pairs = sorted(chance.sample(every_pair, 12))
    phrases = Phrases(WORDS, np.array(pairs, np.int32).T.copy())
    sentences = [chance.choices(WORDS, k=chance.randint(1, 9)) for _ in range(40)]
    terms = find_terms(list(map(" ".join, sentences)), "en")
    offsets, found, values = phrases.found_in(terms)
    weights = np.random.default_rng(0).integers(-99, 99, (len(phrases), 3), np.int8)

    for number, (words, sums) in enumerate(
        zip(sentences, phrases.weigh(terms, weights), strict=True)
    ):
        symbols = [symbol[word] for word in words]
        held = [pair for pair in zip([START, *symbols], symbols, strict=False) if pair in pairs]
        own = slice(*offsets[number : number + 2])
        rows = found[own]
        assert sorted(rows) == sorted(
            symbols + [phrases.symbol_count + pairs.index(p) for p in held]
        )
        assert sums == pytest.approx(values[own] @ weights[rows], abs=1e-3)


def test_an_unlisted_word_stands_for_its_kind_and_any_quotation_mark_for_the_usual_one():
    symbols, offsets = Phrases(WORDS, NO_PAIRS).symbols_in(
        find_terms(["Ida saw 9", "“eels”"], "en")
    )
    assert symbols.tolist() == [NAME, OTHER, NUMBER, RESERVED + 4, RESERVED, RESERVED + 4]
    assert offsets.tolist() == [0, 3, 6]


def test_an_index_out_of_range_is_refused():
    def ints(*values):
        return np.array(values, np.int32)

    with pytest.raises(ValueError, match="out of range"):
        PhraseIndex(2, 0, ints(1), ints(2))
    with pytest.raises(ValueError, match="out of range"):
        PhraseIndex(2, 0, ints(), ints()).find(ints(2), ints(0, 1))
    with pytest.raises(ValueError, match="differ in size"):
        PhraseIndex(2, 0, ints(), ints()).weigh(ints(1), ints(0, 1), np.ones((1, 2), np.int8))
