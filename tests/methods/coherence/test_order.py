import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from compend._native import beam_path
from compend.errors import InputError, ModelError, OptionError
from compend.methods.coherence import order
from compend.methods.coherence.model import pair_scores
from compend.models import Model, shipped_model

REVIEWS = {
    "en": [
        "I bought this kettle last month for our small kitchen.",
        "The handle is sturdy and the lid opens wide.",
        "Overall, I would definitely recommend it!",
    ],
    "ja": [
        "先月、家族旅行で初めて宿泊しました。",
        "部屋は広くて、窓から海が見えました。",
        "またぜひ利用したいと思います。",
    ],
}


@pytest.mark.parametrize("sentences", REVIEWS.values(), ids=REVIEWS)
def test_a_review_is_restored_from_every_shuffle(sentences):
    for shuffled in itertools.permutations(sentences):
        assert [shuffled[index] for index in order(shuffled)] == sentences


@pytest.mark.parametrize(
    ("sentences", "lang"),
    [
        ([], None),
        (["Alone."], None),
        (["", " ", "...", "Same.", "Same.", "\ud83d", "\0"], None),
        (["", ""], "ja"),
        (["Das Zimmer war sauber.", "Wir kommen wieder!", "Wir waren im Mai dort."], "de"),
        (["房间很干净。", "我们还会再来。"], None),
        (["word " * 5000, "Short."], "en"),
    ],
)
def test_any_sentences_get_an_order(sentences, lang):
    assert sorted(order(sentences, lang)) == list(range(len(sentences)))


def test_thousands_of_sentences_still_go_from_openings_to_closings():
    kinds = random.Random(0).choices(range(3), k=3000)
    path = order(REVIEWS["en"][kind] for kind in kinds)
    assert sorted(path) == list(range(3000))
    assert np.corrcoef(range(3000), [kinds[index] for index in path])[0, 1] > 0.9


@pytest.mark.parametrize("sentences", ["One text. Not a list.", None, ["Fine.", 3]])
def test_what_is_not_sentences_is_refused(sentences):
    with pytest.raises(InputError, match="Give a"):
        order(sentences)


def test_a_wrong_language_or_model_is_refused():
    with pytest.raises(OptionError, match="not a language"):
        order(REVIEWS["en"], "english")
    with pytest.raises(ModelError, match="trained on 'ja'"):
        order(REVIEWS["en"], model=shipped_model("coherence-ja"))
    with pytest.raises(ModelError, match="cannot order"):
        order(REVIEWS["en"], model=Model("gain"))


@pytest.mark.parametrize("key", ["cues", "cue_weights", "link_weights", "pair_weights"])
@pytest.mark.parametrize(
    "damage", [lambda a: a[:0], lambda a: a[1:], lambda a: a + np.float64(1e300)]
)
def test_a_damaged_model_is_refused(key, damage):
    model = shipped_model("coherence-any")
    arrays = model.arrays | {key: damage(model.arrays[key])}
    with pytest.raises(ModelError, match="damaged"):
        order(REVIEWS["en"], model=replace(model, arrays=arrays))


def test_a_pair_score_sums_the_weights_of_every_pair_of_symbols():
    weights = np.array([[0, 0, 0], [0, 1, 10], [0, 100, 1000]], float)
    sentences = np.array([[1, 0], [2, 1]]), np.array([1, 0.5])
    assert pair_scores(weights, sentences, sentences).tolist() == [[1, 5.5], [50.5, 277.75]]


@pytest.mark.parametrize("size", range(7))
def test_a_wide_beam_agrees_with_brute_force(size):
    for seed in range(10):
        arcs = np.random.default_rng(seed).normal(size=(size + 1, size + 1))
        scores = {
            path: arcs[[size, *path], [*path, size]].sum()
            for path in itertools.permutations(range(size))
        }
        assert tuple(beam_path(arcs, 120)) == max(scores, key=scores.get)


@pytest.mark.parametrize(
    ("arcs", "width"),
    [(np.zeros((2, 3)), 1), (np.zeros((0, 0)), 1), (np.full((2, 2), np.nan), 1), (np.eye(2), 0)],
)
def test_the_beam_refuses_malformed_arcs(arcs, width):
    with pytest.raises(ValueError, match="Malformed"):
        beam_path(arcs, width)
