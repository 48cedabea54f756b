import math
from itertools import combinations

import pytest

import compend
from compend.methods.reviews.baselines import Divergence

TEXTS = [
    "The soup was good.",
    "The soup was bad.",
    "The soup was tasty and the tea was bad.",
    "The tea was awful.",
    "The tea was okay.",
    "The cake was nice.",
    "The cake was great, but the bread was stale.",
    "The soup was delicious but salty.",
]


def divergence_by_the_formula(chosen):
    """Equation 4.11, one aspect at a time, with the smoothing that `Divergence` states."""

    def polarities(texts):
        found = {aspect: [] for aspect in ("soup", "tea", "cake", "bread")}
        for opinion in compend.opinions(" ".join(texts), "en"):
            found[opinion.topic].append(opinion.polarity)
        return found

    def estimates(found, aspect):
        own = found[aspect]
        share = (len(own) + 1 / len(found)) / (sum(map(len, found.values())) + 1)
        mean = sum(own) / (len(own) + 1)
        return share, mean, (sum(x * x for x in own) + 1) / (len(own) + 1) - mean**2

    summary, source, total = polarities(chosen), polarities(TEXTS), 0
    for aspect in source:
        (p, m1, v1), (q, m2, v2) = estimates(summary, aspect), estimates(source, aspect)
        total += p * math.log(p / q)
        total += math.log(math.sqrt(v2 / v1)) + (v1 + (m1 - m2) ** 2) / (2 * v2) - 0.5
    return total


def test_lerman_reaches_the_least_divergence():
    summary = compend.summarize(TEXTS, method="lerman", sentences=2)
    least = min(divergence_by_the_formula(each) for n in (1, 2) for each in combinations(TEXTS, n))
    assert divergence_by_the_formula([each.text for each in summary.sentences]) == pytest.approx(
        least
    )
    assert summary.solver.objective == pytest.approx(-least)


def test_the_divergence_with_one_more_sentence_is_that_of_the_longer_summary():
    task = compend.Summarizer(kind="reviews").prepare(
        compend.Record(None, list(map(compend.Document, TEXTS)))
    )
    _, with_each = Divergence(task.views).with_each([0])
    expected = [divergence_by_the_formula([TEXTS[0], text]) for text in TEXTS[1:]]
    assert with_each[1:] == pytest.approx(expected)


def test_carenini_takes_the_sentence_that_adds_the_most_discussed_aspects():
    summary = compend.summarize(TEXTS, method="carenini", sentences=4)
    assert [each.text for each in summary.sentences] == [TEXTS[2], TEXTS[6]]
    # Soup is praised or faulted five times, tea and cake twice, and bread once.
    assert summary.solver.objective == 5 + 2 + 2 + 1


def test_carenini_settles_a_tie_by_the_centroid():
    texts = ["The soup was good.", "The soup was good with noodles.", "We ate noodles at noon."]
    assert compend.summarize(texts, method="carenini", sentences=1).text == texts[1]
