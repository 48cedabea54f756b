import subprocess
import sys

import numpy as np
import pytest
import writing

import compend
from compend import CompendError, Document, Record, Summarizer, Turn


def test_documents_come_in_date_order_then_source_order():
    documents = [
        Document("The mill will open again in June.", id="undated"),
        Document(
            "Builders mended the wheel. Painters did the doors.", id="late", date="2031-03-01"
        ),
        Document("A flood closed the mill on Friday.", id="early", date="2031-01-09"),
    ]
    summary = compend.summarize(documents, words=100)
    assert [each.document for each in summary.sentences] == ["early", "late", "late", "undated"]


def test_a_column_with_empty_cells_keeps_its_row_numbers():
    column = np.array([None, float("nan"), "", "The lamp arrived broken."], object)
    assert compend.summarize(column).sentences[0].document == "3"


@pytest.mark.parametrize(
    "texts",
    [
        "",
        " \n",
        [],
        ["", None],
        "... !!",
        b"bytes",
        {"a": "b"},
        [3],
        Document(None),
        Document(turns=[Turn(None)]),
        Document(turns=["Hi"]),
        Document("Rain fell.", date=2031),
    ],
)
def test_input_that_is_no_text_is_an_error(texts):
    with pytest.raises(CompendError):
        compend.summarize(texts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 0}, "1 or more"),
        ({"words": 1.5}, "whole number"),
        ({"ratio": 2}, "at most 1"),
        ({"words": 5, "chars": 5}, "only one"),
        ({"tokens": 5}, "go together"),
        ({"method": "best"}, "Choose from"),
        ({"lang": "english"}, "ISO 639-1"),
        ({"method": "coverage", "solver": "dp"}, "These can: exact, search, greedy"),
        ({"method": "lead", "solver": "exact"}, "its own rule"),
        ({"method": "lead", "query": "mills"}, "no use for --query"),
        ({"cap": "one"}, "These do: rckm"),
        ({"method": "rckm", "cap": "references"}, "only `compend evaluate`"),
        ({"method": "rckm", "rounds": 3, "solver": "search"}, "--rounds is for"),
        ({"coherence": 0.5, "order": "source"}, "--coherence is for"),
        ({"method": "svm", "lang": "de"}, "needs a parser"),
    ],
)
@pytest.mark.parametrize("sentences", [1, 40])
def test_bad_options_are_explained_however_short_the_text(options, message, sentences):
    with pytest.raises(CompendError, match=message):
        compend.summarize(
            writing.article(sentences),
            **{"words": 100} | options
            if "ratio" not in options and "tokens" not in options
            else options,
        )


@pytest.mark.parametrize("joint", ["\n", " "])
def test_labels_in_one_text_are_speakers_and_are_not_quoted(joint):
    said = [("Ana", "My kettle leaks from the base."), ("Bo Lind", "I have sent you a new kettle.")]
    said += [("Ana", "When will it arrive?"), ("Bo Lind", "Note: the courier comes on Friday.")]
    text = joint.join(f"[10:0{n}] {name}: {words}" for n, (name, words) in enumerate(said))
    summary = compend.summarize(text, kind="dialogue", words=100)
    assert [(each.speaker, text[each.start : each.end]) for each in summary.sentences] == said


def test_references_change_nothing():
    (record,) = writing.records_that_prize_endings(1)
    blind = Record(record.id, record.documents)
    summarizer = Summarizer(words=12)
    assert summarizer.summarize_record(record) == summarizer.summarize_record(blind)


@pytest.mark.parametrize(
    ("document", "options", "method"),
    [
        (Document("The soup was cold."), {}, "gain"),
        (Document("The soup was cold."), {"kind": "reviews"}, "opinion"),
        (Document("Die Suppe war kalt."), {"kind": "reviews", "lang": "de"}, "gain"),
        (Document(turns=[Turn("My card is lost.", "Ana")]), {}, "structured"),
        (Document(turns=[Turn("My card is lost.", "Ana")]), {"query": "card"}, "gain"),
    ],
)
def test_the_default_method_suits_the_input(document, options, method):
    assert compend.summarize(document, **options).method == method


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_importing_loads_nothing_heavy():
    assert "numpy" not in loaded_by("import compend, compend.cli")


def test_an_english_article_loads_only_what_it_needs():
    path = writing.EXAMPLES / "bridge.txt"
    loaded = loaded_by(f"import compend; compend.summarize(compend.read({str(path)!r}))")
    heavy = "highspy spacy sklearn scipy sudachipy py3langid wordfreq rich jinja2 lxml".split()
    assert loaded.isdisjoint(heavy)
