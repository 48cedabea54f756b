from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import compend
from compend.document import Document, Record, Turn
from compend.errors import ModelError, OptionError
from compend.methods import structured
from compend.methods.structured.linear import sparse_features
from compend.models import load_model

(CALL,) = compend.read("examples/call.vtt")
(JAPANESE_CALL,) = compend.read("examples/call-ja.txt")
VERSION_1 = Path(__file__).with_name("structured-1.model")


def renamed(call, name):
    return replace(call, turns=[replace(turn, speaker=name(turn.speaker)) for turn in call.turns])


def test_a_call_note_gives_the_need_and_what_was_done():
    summary = compend.summarize(CALL, chars=250)
    assert summary.method == "structured"
    assert summary.text.startswith("my internet has been dropping")
    assert "replacement router" in summary.text
    for sentence in summary.sentences:
        turn = CALL.turns[sentence.turn]
        assert turn.text[sentence.start : sentence.end] == sentence.text
        assert sentence.speaker == turn.speaker
        assert sentence.time is not None


def test_a_japanese_call_note_does_too():
    text = compend.summarize(JAPANESE_CALL, chars=100).text
    assert text.startswith("先月買った洗濯機")
    assert "手配いたしました" in text


def test_speakers_names_make_no_difference():
    swapped = renamed(CALL, {"Dana": "customer", "Omar": "agent"}.get)
    assert compend.summarize(swapped, chars=250).text == compend.summarize(CALL, chars=250).text


@pytest.mark.parametrize(
    "call", [renamed(CALL, lambda _: None), "\n".join(turn.text for turn in CALL.turns)]
)
def test_speakers_need_no_names(call):
    text = compend.summarize(call, kind="dialogue", chars=250).text
    assert "internet has been dropping" in text
    assert "replacement router" in text


@pytest.mark.parametrize("words", [30, 40, 60, 90, 120])
def test_any_budget_is_mostly_spent_and_never_on_chatter(words):
    summary = compend.summarize(CALL, words=words)
    assert 0.7 * words <= summary.length <= words
    assert not any(word in summary.text.lower() for word in ("thank", "bye", "sorry", "uh-huh"))


@pytest.mark.parametrize(
    "texts",
    [["Hi."], ["Hi.", "Bye.", "Thanks."], ["Is it?", "No."], ["😀 a"], ["", "_ _ _", "the of and"]],
)
@pytest.mark.parametrize("budget", [{}, {"chars": 2}, {"sentences": 1}])
def test_a_conversation_with_nothing_in_it_still_has_a_summary(texts, budget):
    turns = [Turn(text, "ab"[index % 2]) for index, text in enumerate(texts)]
    assert compend.summarize(Document(turns=turns), **budget).text


def test_a_language_with_no_cues():
    lines = [
        "Guten Tag, was kann ich für Sie tun?",
        "Meine Waschmaschine verliert seit Montag Wasser aus dem Schlauch.",
        "Einen Moment bitte.",
        "Ja, gut.",
        "Ein Techniker tauscht den Schlauch der Waschmaschine am Freitag aus.",
        "Vielen Dank und auf Wiederhören.",
    ]
    turns = [Turn(text, "ab"[index % 2]) for index, text in enumerate(lines)]
    assert compend.summarize(Document(turns=turns), words=20).text == f"{lines[1]} {lines[4]}"


def test_an_article_can_be_given_to_it_too():
    article = compend.read("examples/bridge.txt")
    assert 30 < compend.summarize(article, method="structured", words=60).length <= 60


def test_the_solvers_agree_on_the_objective():
    exact, search, greedy = (
        compend.summarize(CALL, words=50, solver=name).solver
        for name in ("exact", "search", "greedy")
    )
    assert exact.optimal
    assert greedy.objective <= search.objective + 1e-9 <= exact.objective + 2e-9


def test_a_summarys_features_give_the_score_that_a_solver_sees():
    matrix = sparse_features(compend.Summarizer().prepare(Record(None, [CALL])).analysis)
    weights = np.random.default_rng(0).normal(size=len(matrix.values))
    scores, gains = matrix.apply(weights)
    for chosen in combinations(range(0, len(scores), 4), 3):
        held = {c for i in chosen for c in matrix.concepts[slice(*matrix.offsets[i : i + 2])]}
        entries = matrix.entries(chosen)
        expected = scores[list(chosen)].sum() + gains[list(held)].sum()
        assert weights[entries] @ matrix.values[entries] == pytest.approx(expected)


def test_a_records_unknown_domain_is_ignored_but_a_typed_one_is_refused():
    summarizer = compend.Summarizer(chars=250)
    labelled = summarizer.summarize_record(Record(None, [CALL], domain="boats"))
    assert labelled == summarizer.summarize(CALL)
    with pytest.raises(OptionError, match="has no domains"):
        compend.summarize(CALL, domain="boats")
    with pytest.raises(OptionError, match="It knows: post, tests"):
        compend.summarize(CALL, domain="boats", model=VERSION_1)


@pytest.mark.parametrize(
    ("typed", "own", "word"),
    [
        (None, None, "orange"),
        (None, "boats", "orange"),
        ("post", None, "prepaid"),
        ("post", "boats", "prepaid"),
        ("post", "tests", "clean"),
    ],
)
def test_a_version_1_model_adds_a_domains_block_to_the_shared_one(typed, own, word):
    """Its shared block weighs "orange" 1; `post` weighs "prepaid" 2, and `tests` "clean" 2."""
    summarizer = compend.Summarizer(model=VERSION_1, domain=typed, sentences=1)
    assert word in summarizer.summarize_record(Record(None, [CALL], domain=own)).text


@pytest.mark.parametrize(
    "damage", [{"features": ["a"]}, {"features": ["a"] * 3}, {"domains": 3}, {"default_domain": []}]
)
def test_a_damaged_model_says_so(damage):
    model = load_model(VERSION_1)
    with pytest.raises(ModelError, match="damaged"):
        compend.summarize(CALL, model=replace(model, settings=model.settings | damage))


@pytest.mark.parametrize("address", ["https://pay.example/x7", "@billing_desk"])
@pytest.mark.parametrize("first", [True, False])
def test_a_link_or_handle_in_mid_sentence_counts_against_it(address, first):
    def worth(where):
        offer = Turn(f"Our team at {where} will refund the delivery fee this week.", "b")
        complaint = Turn("I was charged a delivery fee twice for one order.", "a")
        turns = [offer, complaint] if first else [complaint, offer]
        task = compend.Summarizer(sentences=1).prepare(Record(None, [Document(turns=turns)]))
        return np.subtract(*structured.Structured(task).worth[:: 1 if first else -1])

    assert worth(address) < worth("Larkmoor")
