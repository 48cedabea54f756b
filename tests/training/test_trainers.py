"""gain, svm and frequencies learn what the user's records teach."""

from dataclasses import replace

import pytest
import writing

import compend
from compend import CompendError, Document, Record
from compend.models import save_model
from compend.progress import silent
from compend.training import frequencies, gain, svm


@pytest.mark.parametrize("trainer", [gain, svm])
def test_a_trained_model_beats_the_shipped_one_on_its_own_kind(trainer, tmp_path):
    *records, unseen = writing.records_that_prize_endings(61)
    trained = trainer.train(records, {}, silent)
    assert trained.held_out == 12
    assert trained.scores["trained"]["ROUGE-2"] > trained.scores["shipped"]["ROUGE-2"] + 30

    save_model(trained.model, tmp_path / "own.model")
    summary = compend.summarize(unseen.documents, sentences=1, model=tmp_path / "own.model")
    assert summary.text == unseen.references[0]


@pytest.mark.parametrize("trainer", [gain, svm])
def test_records_without_references_are_counted_or_refused(trainer):
    records = list(writing.records_that_prize_endings(4))
    bare = [replace(record, references=[" "]) for record in records]
    assert "4 records have no reference" in trainer.train(records + bare, {}, silent).notes[0]
    with pytest.raises(CompendError, match='No record has "references"'):
        trainer.train(bare, {}, silent)


def test_own_frequencies_demote_the_corpus_jargon():
    jargon, news = "Sprocket flange gasket checked today.", "Warehouse burned down last night."
    corpus = [Record(None, [Document(f"{jargon} Item {n}."), Document("")]) for n in range(200)]
    model = frequencies.train(corpus, {}, silent).model
    options = {"method": "knapsack", "words": 5}
    assert compend.summarize(f"{jargon} {news}", **options).text == jargon
    assert compend.summarize(f"{jargon} {news}", model=model, **options).text == news
