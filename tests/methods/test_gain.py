import numpy as np
import pytest
import writing

import compend
from compend import Document, Record, Summarizer
from compend._native import bare_surnames, number_pairs
from compend.methods.gain.features import BIGRAM_FEATURES, WORD_FEATURES, Features
from compend.models.network import Network
from compend.text.terms import find_terms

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


def test_features_worked_by_hand():
    documents = [
        Document("Otters swim. Then otters (sleep).", title="Otters"),
        Document("Otters eat."),
    ]
    analysis = Summarizer().prepare(Record(None, documents)).analysis
    vocabulary = analysis.terms.vocabulary
    features = Features(analysis, 5, np.ones(len(vocabulary)))
    otter, sleep = (
        dict(zip(WORD_FEATURES, features.words[:, vocabulary[word]], strict=True))
        for word in ("otter", "sleep")
    )
    context = [otter[name] for name in ("size of summary", "compression", "size of collection")]
    assert np.exp(context) == pytest.approx([5, 7 / 5, 2])
    assert (otter["bracketed"], sleep["bracketed"]) == (0, 1)
    assert (otter["share of documents"], sleep["share of documents"]) == (1, 0.5)
    assert np.exp([otter["log count"], sleep["log count"]]) == pytest.approx([3.1, 1.1])  # smoothed
    assert (otter["in titles"], sleep["in titles"]) == (1, 0)

    logits = np.zeros((3, len(vocabulary)), np.float32)
    matrix = features.bigrams(logits).matrix().reshape(len(BIGRAM_FEATURES), -1)
    bigrams = dict(zip(BIGRAM_FEATURES, matrix, strict=True))
    assert bigrams["across mark"].tolist() == [0, 0, 1, 0]  # only "otters (sleep" crosses one
    assert np.exp(bigrams["log count"]) == pytest.approx([1.1] * 4)
    for name in ("log count", "zipf", "in titles"):
        assert bigrams[f"left word's {name}"][2] == otter[name]
        assert bigrams[f"right word's {name}"][2] == sleep[name]


def test_logarithms_are_numpys_over_many_tiles():
    counts = np.arange(1, 301)
    names = ["".join("bcdfghjklm"[int(digit)] for digit in f"{n:03}") + "x" for n in counts]
    text = " ".join(
        f"{(name + ' ') * count}end." for name, count in zip(names, counts, strict=True)
    )
    analysis = Summarizer(lang="en").prepare(Record(None, [Document(text)])).analysis
    analysis.__dict__.update(is_quotable=np.ones(len(analysis), bool))
    analysis.__dict__.update(is_apparatus=np.zeros(len(analysis), bool))
    vocabulary = analysis.terms.vocabulary
    logs = Features(analysis, 5, np.ones(len(vocabulary))).words[WORD_FEATURES.index("log count")]
    found = logs[[vocabulary[name] for name in names]]
    assert found == pytest.approx(np.log(counts + 0.1), rel=1e-6)


def test_features_are_in_the_order_of_version_1_models():
    """If this must change, convert the weights of older models as they are loaded."""
    shared = """size of summary, compression, size of collection, centrality of openings, quoted,
        bracketed, centrality, opens block, leans, earliest, nearest start, nearest end,
        share of documents, log in first sentences, log earliness, log in lead, log documents,
        log expected uses, log count""".split(",")
    shared = [name.strip() for name in shared]
    own = ["stop word", "name", "number", "zipf", "in titles"]
    assert [*shared, *own, "verb", "has titles"] == WORD_FEATURES
    inherited = [
        f"{side} word's {name}"
        for side in ("left", "right")
        for name in ("log count", *own, "logit")
    ]
    assert [*shared, "across mark", *inherited] == BIGRAM_FEATURES


def test_a_surname_is_bare_only_away_from_its_full_name():
    terms = find_terms(["Mayor Ada Okafor left Spain.", "Okafor wept.", "Spain cheered."], "en")
    doubt = np.ones(len(terms.vocabulary), np.float32)
    assert bare_surnames(terms.ids, terms.kinds, terms.offsets, doubt).tolist() == [0, 1, 0]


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
