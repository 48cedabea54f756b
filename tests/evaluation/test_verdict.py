import pytest
from scipy import stats

from compend.evaluation import pairwise_differences
from compend.evaluation.verdict import verdict

LOW = [10, 12, 14, 16, 18, 20, 22, 24]
HIGH = [score + 5 for score in LOW]
# A little below HIGH in the mean, and above it on every other record.
NEAR = [score + (-2, 1)[place % 2] for place, score in enumerate(HIGH)]


@pytest.mark.parametrize(
    ("scores", "said"),
    [
        ({"a": LOW}, "Only one method, a, was scored, so there is no winner."),
        ({"a": LOW, "b": HIGH}, "b won on ROUGE-1, by a significant margin over a."),
        ({"a": HIGH, "b": NEAR}, "a won on ROUGE-1, by no significant margin over b."),
        (
            {"a": HIGH, "b": NEAR, "c": NEAR},
            "a won on ROUGE-1, by no significant margin over b or c.",
        ),
        (
            {"a": NEAR, "b": HIGH, "c": LOW},
            "b won on ROUGE-1, by a margin that is significant over c but not over a.",
        ),
        ({"a": LOW, "b": LOW, "c": LOW[::-1]}, "a, b and c tied for first on ROUGE-1."),
        ({"a": [0] * 8, "b": [0] * 8}, "a and b tied for first on ROUGE-1."),
        ({"a": [0.1 + 0.2] * 8, "b": [0.3] * 8}, "a and b tied for first on ROUGE-1."),
        (
            {"a": HIGH, "b": HIGH, "c": LOW},
            "a and b tied for first on ROUGE-1, by a significant margin over c.",
        ),
        # Only a is significantly above c, so neither "significant" nor "not" is true of both.
        ({"a": HIGH, "b": HIGH[::-1], "c": LOW}, "a and b tied for first on ROUGE-1."),
    ],
)
def test_one_measure(scores, said):
    assert verdict({"1": scores}) == said


def test_measures_that_came_out_alike_share_a_sentence():
    clear, close, lost = {"a": HIGH, "b": LOW}, {"a": HIGH, "b": NEAR}, {"a": LOW, "b": HIGH}
    assert (
        verdict({"1": clear, "2": clear})
        == "a won on every measure, by a significant margin over b."
    )
    assert verdict({"1": clear, "2": close, "L": clear}) == (
        "a won on ROUGE-1 and ROUGE-L, by a significant margin over b. "
        "a won on ROUGE-2, by no significant margin over b."
    )
    assert verdict({"1": clear, "2": lost}) == (
        "The measures disagree. a won on ROUGE-1, by a significant margin over b. "
        "b won on ROUGE-2, by a significant margin over a."
    )


def test_a_high_mean_is_not_credited_with_a_test_that_went_against_it():
    lucky, steady = [90] + [10] * 19, [11] * 20
    assert stats.wilcoxon(lucky, steady, alternative="less").pvalue < 0.01
    assert verdict({"1": {"lucky": lucky, "steady": steady}}) == (
        "lucky won on ROUGE-1, by no significant margin over steady. "
        "But record by record, steady is significantly better than lucky there."
    )


@pytest.mark.parametrize("methods", [2, 3, 5])
def test_records_are_too_few_just_when_winning_them_all_would_not_do(methods):
    for records in range(1, 11):
        scores = {f"m{n}": [n] * records for n in range(methods)}
        hopeless = all(each.p >= 0.05 for each in pairwise_differences(scores))
        said = verdict({"1": scores})
        assert said.startswith(f"m{methods - 1} won on ROUGE-1")
        assert said.endswith(f"this comparison has {records}.") == hopeless
        assert ("by a significant margin" in said) != hopeless
    assert "takes 6 records" in verdict({"1": {"a": [1], "b": [2]}})
