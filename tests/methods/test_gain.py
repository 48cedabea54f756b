import numpy as np
import pytest
import writing

import compend
from compend._native import number_pairs, tally
from compend.methods.gain.network import Network

random = np.random.default_rng(0)


def test_the_network_is_two_matrix_products():
    shapes = [(7, 5), (7,), (3, 7), (3,), (5, 130)]
    *weights, inputs = (random.normal(size=shape).astype(np.float32) for shape in shapes)
    hidden = np.maximum(0, weights[0] @ inputs + weights[1][:, None])
    expected = weights[2] @ hidden + weights[3][:, None]
    assert Network(*weights).logits(inputs) == pytest.approx(expected, abs=1e-4)


def test_equal_pairs_and_no_others_share_a_number():
    terms = random.integers(9, size=400, dtype=np.int32)
    ids, left, right = number_pairs(terms, np.arange(399, dtype=np.int32))
    assert (left[ids].tolist(), right[ids].tolist()) == (terms[:-1].tolist(), terms[1:].tolist())
    assert len(set(zip(left, right, strict=True))) == len(left)


def test_a_tally_worked_by_hand():
    ints, floats = np.int32, np.float32
    table = tally(
        2,
        *(ints([0, 1, 0, 0]), ints([0, 0, 1, 2]), np.uint8([1, 2, 0, 1])),
        *(ints([0, 0, 1]), floats([1, 2, 1]), floats([[0.2], [0.6], [1.0]])),
    ).reshape(-1, 2)
    assert table[:4].tolist() == [[4, 1], [2, 1], [0.5, 0], [0, 1]]
    assert table[-2:].ravel().tolist() == pytest.approx([0.6, 0.2, 1.0, 0.2])


def test_what_every_article_reports_is_quoted():
    reports = [
        "Floodwater broke the Ostwick dam on Monday, officials announced.",
        "Thousands fled after the Ostwick dam gave way to floodwater.",
        "Engineers blamed old concrete for the failure of the Ostwick dam.",
    ]
    asides = [
        ("A baker was walking her spaniel at the time.", "Schools stayed shut for a week."),
        ("The mayor cut short his holiday in Spain.", "Insurers expect many claims soon."),
        ("One farmer lost forty sheep and a tractor.", "Rain is forecast again for Friday."),
    ]
    articles = [f"{a} {report} {b}" for report, (a, b) in zip(reports, asides, strict=True)]
    assert "Ostwick dam" in compend.summarize(articles, words=14).text


def test_an_articles_main_event_opens_its_summary():
    first = compend.Summarizer().split(writing.example("bridge.txt"))
    summary = compend.summarize(writing.example("bridge.txt"), words=60)
    assert summary.sentences[0].start <= first[2].start


@pytest.mark.parametrize("method", ["gain", "coverage", "rckm", "knapsack"])
def test_a_query_steers_the_summary(method):
    answer = "Penguins moult once a year on the southern ice."
    text = f"{writing.article(25)} {answer} {writing.article(25, 1)}"
    assert answer not in compend.summarize(text, words=25, method=method).text
    assert (
        answer
        in compend.summarize(text, words=25, method=method, query="When do penguins moult?").text
    )


def test_an_answer_is_found_under_its_heading():
    steps = "Open the vault tab and press the red button. Paste the new secret into each client."
    before, after = writing.article(30), writing.article(30, 1)
    text = f"{before}\n\n# Rotating keys\n\n{steps}\n\n# Other\n\n{after}"
    assert compend.summarize(text, words=18, query="how do I rotate keys?").text == steps


def test_a_query_that_matches_nothing_gives_the_plain_summary():
    text = writing.article(40)
    assert compend.summarize(text, query="zebras") == compend.summarize(text)
