import numpy as np
import pytest

from compend.training.online import learn

# Two outputs. The second is true, and lists feature 1 twice: its vector is (0, 2, 1).
VECTORS = {0: ([0, 2], [1.0, 1.0]), 1: ([1, 1, 2], [1.0, 1.0, 1.0])}
DIFFERENCE = np.array([-1.0, 2.0, 0.0])


def features(_, output):
    return tuple(map(np.array, VECTORS[output]))


def best(weights, given):
    def score(output):
        indices, values = features(given, output)
        return weights[indices] @ values

    return max(VECTORS, key=score)


def fit(start=(0, 0, 0), **settings):
    task = {"decode": best, "features": features, "loss": lambda _, a, b: 2.0 * (a != b)}
    return learn([(None, 1)], np.array(start, float), **(task | {"epochs": 1} | settings))


@pytest.mark.parametrize(
    ("learner", "step"), [("perceptron", 1), ("pa", 2 / 5), ("pa2", 2 / (5 + 1 / (2 * 0.1)))]
)
def test_one_step_is_the_published_one(learner, step):
    assert fit(learner=learner, aggressiveness=0.1) == pytest.approx(step * DIFFERENCE)


def test_the_weights_are_the_mean_over_all_steps():
    # From 12 behind, the perceptron gains 5 a step: it moves three times, then rests.
    weights = fit((12, 0, 0), learner="perceptron", epochs=4)
    assert weights == pytest.approx([12, 0, 0] + np.mean([1, 2, 3, 3]) * DIFFERENCE)


def test_a_guess_that_already_trails_by_its_loss_changes_nothing():
    assert fit((0, 9, 0), decode=lambda *_: 0).tolist() == [0, 9, 0]


def test_frozen_weights_count_and_stay():
    weights = fit((6, 0, 0), learner="pa", frozen=np.array([True, False, False]))
    assert weights.tolist() == [6, 4, 0]


def test_outputs_with_the_same_features_teach_nothing():
    assert not fit(learner="pa", features=lambda given, _: features(given, 0)).any()


def test_a_seed_fixes_the_order_and_each_epoch_sees_every_example():
    def visits(seed):
        seen = []
        examples = [(number, 0) for number in range(20)]
        task = {"decode": lambda _, given: seen.append(given), "loss": lambda *_: 0}
        learn(examples, np.zeros(1), features=features, epochs=2, seed=seed, **task)
        return seen

    assert visits(1) == visits(1) != visits(2)
    assert sorted(visits(1)[:20]) == sorted(visits(1)[20:]) == list(range(20))
