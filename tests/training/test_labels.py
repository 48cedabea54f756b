"""`train` learns a user's own labels."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from compend import Document, Record, Summarizer, Turn
from compend.errors import InputError, ModelError, OptionError
from compend.readers.records import record_from_json
from compend.training.structured import train
from experiments.written_calls import written_calls

WORDS = {
    "en": (
        "The {} rattles at night.",
        "Code amber applies to the {}.",
        ["My cousin owns one {} too.", "Our window shows one {} now.", "That {} is blue."],
    ),
    "de": (
        "Das Gerät {} klappert nachts.",
        "Für {} gilt jetzt Stufe Gelb.",
        ["Mein Vetter besitzt auch {}.", "Im Fenster steht gerade {}.", "Das Modell {} ist blau."],
    ),
}
THINGS = "kettle ladder wallet lantern pillow saddle basket hammer mirror candle".split()


def call(seed, lang="en"):
    """Its outcome is in the office's own jargon, and may come anywhere after the reason."""
    draw, (reason, outcome, others) = random.Random(seed), WORDS[lang]
    rest = draw.sample([outcome, *others], 4)
    lines = [line.format(draw.choice(THINGS)) for line in (reason, *rest)]
    turns = [Turn(line, "ab"[at % 2]) for at, line in enumerate(lines)]
    labels = {"reason": [0], "outcome": [1 + rest.index(outcome)]}
    return Record(str(seed), [Document(turns=turns)], lang, labels=labels)


def outcomes_found(model, lang):
    summarizer = Summarizer(model=model, sentences=2)
    found = 0
    for record in (call(seed, lang) for seed in range(100, 110)):
        sentences = summarizer.summarize_record(replace(record, labels={})).sentences
        turns = [each.turn for each in sentences if "outcome" in each.labels]
        found += turns == record.labels["outcome"]
    return found


@pytest.mark.parametrize("lang", WORDS)
def test_labels_alone_teach_an_offices_own_outcomes(lang):
    trained = train([call(seed, lang) for seed in range(30)], {})
    assert outcomes_found(None, lang) < 3 < 9 <= outcomes_found(trained.model, lang)
    assert any("outcome: 6 of 6" in note for note in trained.notes)


def test_what_was_not_labelled_is_kept():
    model = train([call(seed) for seed in range(30)], {}).model
    said = [
        "I want to cancel my order.",
        "One moment while I look into that for you.",
        "I could give you a voucher instead.",
        "No thanks, I don't want one.",
    ]
    chat = Document(turns=[Turn(text, who) for text, who in zip(said, "baab", strict=True)])
    for words in range(7, 40):
        text = Summarizer(model=model, words=words).summarize(chat).text
        assert "moment" not in text
        assert "voucher" not in text or "No thanks" in text


def test_the_command_learns_labels_beside_references_and_keeps_no_rare_word(tmp_path):
    with (tmp_path / "calls.jsonl").open("w") as stream:
        for record in map(call, range(20)):
            turns = [{"speaker": t.speaker, "text": t.text} for t in record.documents[0].turns]
            turns[0]["text"] += " Zorblatt" * (record.id == "3")
            fields = {"turns": turns, "labels": record.labels, "references": [turns[0]["text"]]}
            print(json.dumps(fields), file=stream)
    command = ["train", "calls.jsonl", "--method", "structured", "-o", "calls.model"]
    subprocess.run([sys.executable, "-m", "compend", *command], cwd=tmp_path, check=True)
    assert outcomes_found(tmp_path / "calls.model", "en") >= 8
    assert "zorblatt" not in str(Summarizer(model=tmp_path / "calls.model")._model.settings)


def test_bad_labels_are_named():
    with pytest.raises(InputError, match='Record 0: "reason" names turn 5, and there are 5'):
        train([replace(call(0), labels={"reason": [5]})], {})
    with pytest.raises(InputError, match="one conversation"):
        train([replace(call(0), documents=[Document("It rattles.")])], {})
    with pytest.raises(OptionError, match="teach a domain"):
        train([call(0)], {"domain": "shop"})


@pytest.mark.parametrize("labels", [["urgent"], "urgent", {"reason": "billing"}, {"topic": [1]}])
def test_labels_of_another_meaning_are_ignored(labels):
    record = record_from_json({"text": "It rattles.", "labels": labels}, "0")
    assert (record.labels, record.reference_error) == ({}, None)


def test_a_damaged_tagger_says_so():
    model = train([call(seed) for seed in range(4)], {}).model
    damaged = replace(model, settings=model.settings | {"notes.en.terms": ["one"]})
    with pytest.raises(ModelError, match="damaged"):
        Summarizer(model=damaged).summarize(call(9).documents)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("count", "marked"), [(1, 0), *((5, at) for at in range(5))])
def test_one_label_among_few_records_is_no_crash(count, marked):
    records = [
        replace(call(seed), labels={"action": [2] * (seed == marked)}) for seed in range(count)
    ]
    assert f"Learned labels in 'en' from {count} records." in train(records, {}).notes


def test_labels_in_one_language_change_nothing_in_another():
    own = Summarizer(model=train([call(seed, "de") for seed in range(4)], {}).model, words=30)
    for each in list(written_calls("dev", "en"))[:20]:
        assert own.summarize(each.document) == Summarizer(words=30).summarize(each.document)
