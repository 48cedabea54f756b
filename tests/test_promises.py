"""The promises, over every method, solver and unit."""

import json
import os
import pickle
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import writing
from hypothesis import given, settings
from hypothesis import strategies as st

import compend
from compend import Document, Summarizer, Turn
from compend.methods.registry import METHODS, method_named, settings_of
from compend.text.languages.ja import words as japanese

SYSTEMS = [(name, solver) for name in METHODS for solver in ("auto", *method_named(name).solvers())]

PIECES = [
    "The kettle boils quickly and the handle stays cool.",
    "The kettle boils quickly and the handle stays cool!",
    "However, the lid is flimsy and the spout drips.",
    "Dr. Imre Voss paid 3.50 euros for it on Monday.",
    "He said it was wonderful.",
    '"We love the colour. It is lovely," Ms. Tan said.',
    '"Nobody closes this quotation.',
    "LARKMOOR (AP) -- The shop sold ninety kettles.",
    "The staff were rude, the queue was long, and the deliv-\nery, which cost a lot, came late.",
    "Photo: Ada Quill",
    "\n\n# Care\n\n- descale it monthly\n- keep it dry\n",
    "so um we tried the thing and then it broke and then we sent it back",
    "Our café 👨‍👩‍👧 has \x1b[31mtwo\x1b[0m  of\tthem.",
    "\n\nNever do this to a kettle:\n\n```sh\nboil --dry\n  wait\n```\n\n",
    "\n\n| part | cost |\n| lid | 4 |\n| spare lid | 5 |\n\n",
    "Thanks!",
    "Yes.",
    "1990 1991 1992",
]
JAPANESE_PIECES = [
    "青葉町の図書館は四月に新館を開く。",
    "館長は「本が増えます。来てください。」と話した。",
    "しかし、駐車場は狭くて不便だ。",
    "部屋がとても綺麗で、朝食も美味しかった！",
    "\n\n■お知らせ\n\n",
    "はい。",
    "The new desk opens next week.",
]
COUNTERS = {
    "words": lambda text: len(text.split()),
    "chars": len,
    "bytes": lambda text: len(text.encode()),
    # Like a real tokenizer's, these counts do not add up: joining sentences costs extra.
    "tokens": lambda text: len(re.findall(r"\w{1,4}|[^\w\s]", text)) + 3 * text.count(". "),
}


def documents(pieces, first):
    texts = st.lists(st.sampled_from(pieces), min_size=1, max_size=9).map(" ".join)
    turns = st.lists(
        st.builds(Turn, texts, st.sampled_from(["Ana", "Bo", None])), min_size=1, max_size=3
    )
    some = st.lists(st.builds(Document, texts) | st.builds(Document, turns=turns), max_size=3)
    return some.map(lambda found: [Document(first), *found])


BUDGETS = st.one_of(
    st.tuples(st.just("words"), st.integers(1, 70)),
    st.tuples(st.sampled_from(["chars", "bytes"]), st.integers(4, 400)),
    st.tuples(st.just("tokens"), st.integers(1, 120)),
    st.tuples(st.just("sentences"), st.integers(1, 5)),
    st.tuples(st.just("ratio"), st.floats(0.1, 1)),
    st.just((None, None)),
)


def ink(text):
    return re.sub(r"\x1b\[\d*m|[\s-]", "", text)


def check_promises(given_documents, budget, lang, **options):
    unit, limit = budget
    options |= {unit: limit} if unit else {}
    options |= {"tokenizer": COUNTERS["tokens"]} if unit == "tokens" else {}
    summary = compend.summarize(given_documents, lang=lang, **options)

    assert bool(summary.text.strip()) == (summary.matched is not False)
    assert (summary.matched is None) == (not options.get("query"))
    counters = COUNTERS | ({"words": japanese.count_words} if lang == "ja" else {})
    if summary.unit == "sentences":
        assert summary.length == len(summary.sentences)
    else:
        assert summary.length == counters[summary.unit](summary.text)
    assert summary.length <= summary.budget
    assert unit in ("ratio", None) or (summary.unit, summary.budget) == budget

    texts = [sentence.text for sentence in summary.sentences]
    assert len(set(texts)) == len(texts)
    assert ink(summary.text) == ink("".join(texts))
    for sentence in summary.sentences:
        document = given_documents[int(sentence.document)]
        source = document if sentence.turn is None else document.turns[sentence.turn]
        assert ink(source.text[sentence.start : sentence.end]) == ink(sentence.text)
        assert "\x1b" not in sentence.text
        assert len(texts) == 1 or not sentence.truncated
    report = summary.solver
    assert report.bound is None or report.bound >= report.objective - 1e-9
    return summary


@pytest.mark.parametrize(("method", "solver"), SYSTEMS)
@settings(max_examples=20)
@given(documents(PIECES, "The shop opened a kettle counter in May."), BUDGETS)
def test_english(method, solver, given_documents, budget):
    check_promises(given_documents, budget, "en", method=method, solver=solver)


@pytest.mark.parametrize("method", [name for name in METHODS if "query" in settings_of(name)])
@settings(max_examples=40)
@given(
    documents(PIECES, "The shop opened a kettle counter in May."),
    BUDGETS,
    st.sampled_from(["lid cost", "boil dry", "descale", "1991"]),
)
def test_a_query(method, given_documents, budget, query):
    check_promises(given_documents, budget, "en", method=method, query=query)


@settings(max_examples=120)
@given(
    documents([*PIECES, *4 * ["\n\n## Sale\n\n", "\n\n# Uses\n\n"]], "# Shop\n\nIt sells kettles."),
    BUDGETS,
    st.sampled_from([None, None, "lid cost", "boil dry"]),
    st.sampled_from(["auto", "greedy"]),
)
def test_a_brief(given_documents, budget, query, solver):
    options = {"kind": "documents", "query": query, "solver": solver}
    brief = check_promises(given_documents, budget, "en", by_section=True, **options)
    assert sum((section.sentences for section in brief.sections), ()) == brief.sentences


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=10)
@given(documents(JAPANESE_PIECES, "町は五月に新しい宿を開いた。"), BUDGETS)
def test_japanese(method, given_documents, budget):
    check_promises(given_documents, budget, "ja", method=method)


@settings(max_examples=300)
@given(
    st.text(st.characters(codec="utf-8") | st.sampled_from(" .\n\"'。「」aT-"), max_size=120),
    st.sampled_from(["documents", "dialogue"]),
    st.sampled_from(["en", "ja", "de", "zh"]),
    st.integers(1, 60),
)
def test_any_text_gives_a_summary_or_says_that_it_has_no_words(text, kind, lang, chars):
    try:
        summary = compend.summarize(text, kind=kind, lang=lang, chars=chars)
    except compend.CompendError as error:
        assert re.search("no text|one character", str(error))  # noqa: PT017
    else:
        assert 0 < len(summary.text) <= chars


def test_the_hash_seed_changes_nothing():
    script = (
        "import compend, json, sys\n"
        "for name, options in json.loads(sys.argv[1]):\n"
        "    print(compend.summarize(compend.read(name), **options).to_dict())"
    )
    jobs = [("reservoir", {"method": m, "words": 50}) for m in ("gain", "rckm", "coverage")]
    jobs += [("manual.md", {"query": "rotate the keys", "words": 40}), ("call.vtt", {"chars": 250})]
    jobs += [("library-ja.txt", {"order": "joint"})]
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script, json.dumps(jobs)],
            cwd=writing.EXAMPLES,
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_threads_and_pickles_give_the_same_summaries():
    summarizer = Summarizer(chars=150)
    texts = [writing.article(30, seed) for seed in range(20)] + 4 * [
        writing.example("library-ja.txt")
    ]
    expected = [summarizer.summarize(text) for text in texts]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(summarizer)).summarize, texts)) == expected


@pytest.mark.parametrize("name", ["bridge.txt", "library-ja.txt", "call.vtt"])
def test_defaults_need_no_network(name, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert compend.summarize(compend.read(writing.EXAMPLES / name)).text
