import datetime
import subprocess
import sys
from decimal import Decimal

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
    assert [each.document for each in summary.sentences] == ["undated", "early", "late", "late"]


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
        Document("Rain fell.", turns=[Turn("It has stopped.")]),
        Document("Rain fell.", turns=3),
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


def test_iterators_are_kept_for_every_use():
    said = [Turn("My kettle leaks.", "Ana"), Turn("I have sent you a new one.", "Bo")]
    call = Document(turns=iter(said))
    summarizer = Summarizer(words=50)
    summary = summarizer.summarize(call)
    assert summary == summarizer.summarize(Document(turns=said))
    assert summary == summarizer.summarize_record(Record(None, (each for each in [call])))
    assert "My kettle leaks." in compend.render(summary, "html", call)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["a", "a", "a#2"], ["a", "a#3", "a#2"]),
        (["1", None, None], ["1", "1#2", "2"]),
        ([None, 0, "0"], ["0#2", "0", "0#3"]),
        ([7.0, float("nan"), np.int64(8)], ["7", "1", "8"]),
    ],
)
def test_each_citation_leads_to_one_document(given, expected):
    texts = ["The mill has shut.", "Rain fell all week.", "A new bridge is planned."]
    documents = [Document(text, id=name) for text, name in zip(texts, given, strict=True)]
    summary = compend.summarize(documents, words=50)
    assert [(each.document, each.text) for each in summary.sentences] == list(
        zip(expected, texts, strict=True)
    )
    assert compend.render(summary, "html", documents).count("<mark") == 3


class NotAvailable:
    """As pandas' NA is, which is neither true nor false."""

    def __str__(self):
        return "<NA>"

    def __bool__(self):
        raise TypeError


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        *((gap, None) for gap in (np.nan, np.float32("nan"), np.datetime64("NaT"), NotAvailable())),
        *((four, "4") for four in (4, 4.0, np.int8(4), np.float32(4), Decimal(4), "4", b"4")),
        (0, "0"),
        ("nan", "nan"),
        ("4 of 5", "4 of 5"),
        (datetime.date(2031, 5, 1), "2031-05-01"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_cell_of_a_table_can_be_a_label(cell, label):
    turns = np.array([Turn("My kettle leaks.", cell), Turn(np.nan, "Bo")])
    call = Document(np.nan, id=cell, title=cell, rating=cell, group=cell, date=np.nan, turns=turns)
    summary = Summarizer().summarize_record(Record(cell, [call], query=np.nan))
    (sentence,) = summary.sentences
    assert (summary.id, sentence.speaker, sentence.document) == (label, label, label or "0")
    for format in ("text", "json", "markdown", "csv", "html"):
        assert "My kettle leaks." in compend.render(summary, format, call)


def test_a_date_need_not_be_a_string():
    days = {"Rain fell all week.": 9, "The mill has shut.": 2}
    documents = [Document(text, date=datetime.datetime(2031, 5, day)) for text, day in days.items()]
    assert compend.summarize(documents, words=50).text == "The mill has shut. Rain fell all week."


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
