from itertools import product

import numpy as np
import pytest
from scipy import stats

from compend.errors import InputError
from compend.evaluation import confidence_interval, holm, pairwise_differences, wilcoxon


def test_interval_agrees_with_scipy():
    scores = np.random.default_rng(1).beta(2, 8, 60)
    theirs = stats.bootstrap([scores], np.mean, method="percentile", rng=2).confidence_interval
    width = theirs.high - theirs.low
    assert confidence_interval(scores) == pytest.approx(tuple(theirs), abs=0.04 * width)


def test_interval_depends_on_the_seed_and_not_on_the_order():
    scores = list(np.random.default_rng(1).random(30))
    assert confidence_interval(scores) == confidence_interval(scores[::-1])
    assert confidence_interval(scores) != confidence_interval(scores, seed=1)


def test_interval_of_one_score_is_that_score():
    assert confidence_interval([0.25]) == (0.25, 0.25)


@pytest.mark.parametrize("size", [1, 2, 7, 50, 200])
def test_wilcoxon_is_exact_for_small_samples(size):
    first, second = np.random.default_rng(size).random((2, size))
    expected = stats.wilcoxon(first + 0.1, second, method="exact").pvalue
    assert wilcoxon(first + 0.1, second) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_wilcoxon_with_ties_and_zeros_agrees_with_trying_every_sign(seed):
    first, second = np.random.default_rng(seed).integers(0, 4, (2, 11))
    differences = (first - second)[first != second]
    ranks = stats.rankdata(abs(differences))
    sums = np.array(list(product([-1, 1], repeat=len(ranks)))) @ ranks
    expected = np.mean(abs(sums) >= abs(np.sign(differences) @ ranks))
    assert wilcoxon(first, second) == pytest.approx(expected)


def test_wilcoxon_on_a_large_sample_with_ties_and_zeros_agrees_with_scipy():
    first, second = np.random.default_rng(3).integers(0, 9, (2, 1000))
    expected = stats.wilcoxon(first, second, method="asymptotic").pvalue
    assert wilcoxon(first, second) == pytest.approx(expected)


def test_rounding_error_breaks_no_tie():
    first, second = [3, 1, 7, 9, 4, 6], [2, 2, 8, 7, 2, 3]
    assert wilcoxon(np.divide(first, 10), np.divide(second, 10)) == wilcoxon(first, second)
    assert wilcoxon([0.1 + 0.2] * 9, [0.3] * 9) == 1


def test_holm_worked_example():
    # 4 x 0.005, 3 x 0.01, 2 x 0.03, and 0.04 raised to the one before it.
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.9, 0.6]) == [1, 1]


def test_every_pair_is_compared_and_adjusted():
    low = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
    found = pairwise_differences({"a": low, "b": [x + 0.1 for x in low], "c": low})
    assert [(pair.first, pair.second) for pair in found] == [("a", "b"), ("a", "c"), ("b", "c")]
    assert [pair.mean for pair in found] == pytest.approx([-0.1, 0, 0.1])
    # Eight wins of eight has p = 2 / 256, and there are three pairs.
    assert [pair.p for pair in found] == pytest.approx([6 / 256, 1, 6 / 256])


def test_one_system_has_no_pairs():
    assert pairwise_differences({"a": [0.1, 0.2]}) == []


@pytest.mark.parametrize("scores", [[], [0.1, float("nan")]])
def test_missing_scores_are_refused(scores):
    with pytest.raises(InputError, match="finite number"):
        confidence_interval(scores)
    with pytest.raises(InputError, match="finite number"):
        wilcoxon(scores, scores)


def test_unpaired_scores_are_refused():
    with pytest.raises(InputError, match="same records"):
        pairwise_differences({"a": [0.1], "b": [0.1, 0.2]})
