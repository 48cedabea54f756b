import random
from importlib.metadata import version

import pytest
from rouge_score.rouge_scorer import RougeScorer

from compend.errors import InputError, OptionError
from compend.evaluation import Rouge, convention

FERRY = (
    "Harbour officials in Velmouth agreed on Tuesday to re-open the ferry.\n"
    "The agreement ends a 14-day strike; crews' wages rise by 3.5%, or $1,200.\n\n"
    "“It wasn't easy,” said Zoë Quillon -- the union's negotiator.\r\n",
    [
        "Velmouth's ferries are reopening after an agreement on wages.\nThe strike lasted 14 days.",
        "ZOË QUILLON negotiated a rise of $1,200 for the striking crews.",
        "A strike ended.\n...\nOfficials agree that the harbour was not easily closed.",
    ],
)


def random_cases(count):
    """Texts from few words, so that repeats, and ties between subsequences, are common."""
    draw = random.Random(0)
    words = ["the", "a", "boat", "boats", "sailed", "sailing", "north", "sea-wall", "7", "--"]

    def text():
        lines = range(draw.randint(1, 4))
        return "\n".join(" ".join(draw.choices(words, k=draw.randint(1, 12))) for _ in lines)

    return [(text(), [text() for _ in range(draw.randint(1, 4))]) for _ in range(count)]


@pytest.mark.parametrize(
    "rouge",
    [
        Rouge(),
        Rouge(combine="best"),
        Rouge(word_limit=13),
        Rouge(word_limit=1),
        Rouge(combine="best", word_limit=20),
        Rouge(measures=("3", "4", "SU"), stemming=False),
        Rouge(measures=("SU0",)),
        Rouge(measures=("SU9",)),
    ],
    ids=lambda rouge: rouge.signature("en"),
)
def test_scores_equal_rouge_155(perl, rouge):
    cases = [FERRY, ("", ["A boat."]), ("Boat", ["Boat"]), *random_cases(60)]
    for case, theirs in zip(cases, perl.perl_scores(rouge, cases), strict=True):
        for measure, score in rouge.score(*case, "en").items():
            for ours, printed, slack in zip(score, theirs[measure], perl.TOLERANCE, strict=True):
                assert ours == pytest.approx(printed, abs=slack), (measure, case)


def test_best_f_equals_rouge_score():
    rouge = Rouge(measures=("1", "2"), combine="best", headline="f", stemming=False)
    scorer = RougeScorer(["rouge1", "rouge2"])
    for summary, references in [FERRY, *random_cases(60)]:
        theirs = scorer.score_multi(references, summary)
        for measure, score in rouge.score(summary, references, "en").items():
            assert score.f == pytest.approx(theirs[f"rouge{measure}"].fmeasure)


def test_l_of_single_sentences_equals_rouge_score():
    rouge, scorer = Rouge(measures=("L",), stemming=False), RougeScorer(["rougeL"])
    for summary, references in random_cases(60):
        ours, theirs = summary.replace("\n", " "), references[0].replace("\n", " ")
        expected = scorer.score(theirs, ours)["rougeL"]
        assert rouge.score(ours, [theirs], "en")["L"] == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"combine": "pooled"}, (6 / 8, 6 / 7, 12 / 15)),
        ({"combine": "mean"}, (3 / 4, 9 / 10, (2 / 3 + 8 / 9) / 2)),
        ({"combine": "best"}, (2 / 4, 1, 2 / 3)),
        ({"combine": "best", "headline": "f"}, (1, 4 / 5, 8 / 9)),
    ],
)
def test_ways_to_combine_references(settings, expected):
    scores = Rouge(**settings).score("a b c d", ["a b", "a b c d e"], "en")
    assert scores["1"] == pytest.approx(expected)


def test_l_takes_each_line_as_a_sentence():
    assert Rouge().score("c d\na b", ["a b c d"], "en")["L"].recall == 1
    assert Rouge().score("c d. a b.", ["a b c d"], "en")["L"].recall == 0.5


def test_su_counts_pairs_within_the_skip_distance_and_all_unigrams_but_the_last():
    scores = Rouge(measures=("SU0", "SU1", "SU")).score("a d", ["a b c d"], "en")
    assert [score.recall for score in scores.values()] == pytest.approx([1 / 6, 1 / 8, 2 / 9])


def test_duc_cuts_both_sides_and_reports_recall():
    rouge = convention("duc", words=3)
    score = rouge.score("a-b c\nx y", ["a y z b c"], "en")["1"]
    assert (score.precision, rouge.headline_of(score)) == pytest.approx((1 / 4, 1 / 3))


def test_f1_cuts_nothing_and_compares_japanese_by_character():
    rouge = convention("f1", words=1)
    scores = rouge.score("猫が、 走る。", ["犬が走った。"], "ja")
    assert rouge.headline_of(scores["1"]) == pytest.approx(4 / 9)
    assert rouge.headline_of(scores["2"]) == pytest.approx(2 / 7)


@pytest.mark.parametrize(
    ("lang", "summary", "references"),
    [
        (
            "en",
            "The ferries are in the harbour.",
            ["It is the sea.", "A ferry, a harbour, a gull."],
        ),
        ("ja", "白い猫が走った。", ["犬が眠った。", "白い猫は眠る。"]),
    ],
)
def test_dissertation_takes_the_content_words_of_the_best_reference(lang, summary, references):
    rouge = convention("dissertation", words=1)
    scores = rouge.score(summary, references, lang)
    assert [rouge.headline_of(score) for score in scores.values()] == pytest.approx([2 / 3, 1 / 2])
    assert rouge.score(summary, references[:1], lang)["1"].recall == 0


def test_a_blank_reference_is_not_counted():
    assert convention("f1").score("a b", ["a b", " \n"], "en")["1"] == (1, 1, 1)


def test_signature_names_every_setting():
    assert convention("duc", words=100).signature("en") == (
        "rouge:1,2,SU4,L|headline:recall|refs:pooled|lang:en|tokens:porter|limit:100"
        f"|compend:{version('compend')}"
    )
    assert "tokens:ascii|limit:none" in Rouge(stemming=False).signature("en")
    assert "tokens:content" in Rouge(content_only=True).signature("ja")
    assert "tokens:characters" in Rouge().signature("ja")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"measures": ()}, "such as SU4"),
        ({"measures": ("1", "W")}, "such as SU4"),
        ({"measures": ("0",)}, "such as SU4"),
        ({"combine": "max"}, "pooled, best, mean"),
        ({"headline": "precision"}, "recall, f"),
        ({"content_only": True, "stemming": False}, "always stemmed"),
        ({"word_limit": 0}, "at least 1"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(OptionError, match=message):
        Rouge(**settings)


def test_an_unknown_convention_is_refused():
    with pytest.raises(OptionError, match="Choose from duc"):
        convention("tac")


@pytest.mark.parametrize("references", [[], [" "], "one string"])
def test_missing_references_are_refused(references):
    with pytest.raises(InputError, match="reference"):
        Rouge().score("A boat.", references, "en")
