import itertools
import random
from pathlib import Path

import pytest

from compend import Document, Record, summarize
from compend.errors import InputError
from compend.methods.coherence import order
from compend.models import save_model
from compend.training.coherence import train

# A house style that the shipped model gets backwards.
STEPS = ["Overall, I recommend the {}.", "The {} is sturdy.", "I bought this {} last week."]
THINGS = ["".join(letters) for letters in itertools.product("bdfklm", "aiou", "gprt")]
LAMP = [step.format("lamp") for step in STEPS]


def records(texts, lang="en"):
    return [Record(None, [Document(text)], lang) for text in texts]


def house_style(count=40):
    return [" ".join(step.format(thing) for step in STEPS) for thing in THINGS[:count]]


@pytest.mark.parametrize("learner", ["perceptron", "pa", "pa2"])
def test_a_house_style_is_learned_from_raw_text(learner):
    trained = train(records(house_style()), {}, learner=learner)
    assert trained.held_out == 8
    assert trained.scores["trained"]["Kendall's tau"] == 1
    assert trained.scores["shipped"]["Kendall's tau"] < 0
    assert order(LAMP, model=trained.model) == [0, 1, 2]


def test_which_sentence_follows_which_is_learned_where_position_says_nothing():
    # Each text goes round the same ring, from anywhere on it.
    ring = [f"The {bird} sings." for bird in ("wren", "lark", "robin", "finch", "thrush")]
    texts = [
        " ".join(f"{ring[(start + step) % 5][:-1]} {number}." for step in range(5))
        for number, start in enumerate(random.Random(0).choices(range(5), k=300))
    ]
    path = order(ring, model=train(records(texts), {}).model)
    assert [(second - first) % 5 for first, second in itertools.pairwise(path)] == [1] * 4


def test_summaries_use_the_model_and_training_repeats(tmp_path):
    for name in ("first", "second"):
        save_model(train(records(house_style()), {}).model, tmp_path / name)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    texts = [*reversed(LAMP), "Long " * 30 + "sentence."]
    options = {"method": "coverage", "kind": "reviews", "order": "joint", "words": 15}
    assert summarize(texts, model=tmp_path / "first", **options).text == " ".join(LAMP)


def test_a_version_1_model_still_orders():
    assert order(LAMP, model=Path(__file__).with_name("coherence-v1.model")) == [0, 1, 2]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "there are 0"),
        (records(["", "One. Two.", *house_style(3) * 10]), "there are 3"),
        (records(house_style()) + records(["雨です。"], "ja"), "en and ja"),
    ],
)
def test_unfit_text_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        train(given, {})
