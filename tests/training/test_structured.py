import random
from dataclasses import replace

import numpy as np
import pytest

import compend
from compend.cli.inputs import records_in
from compend.document import Document, Record, Turn
from compend.errors import InputError, OptionError
from compend.evaluation import Rouge
from compend.methods.structured.weights import weights_of
from compend.training.adaptation import Trainer
from compend.training.examples import example_of
from compend.training.extracts import best_extract
from compend.training.references import References
from compend.training.structured import train

NOUNS = "kettle ladder wallet lantern pillow saddle basket hammer mirror candle".split()
TOPICS = {"billing": "The invoice lists one {} extra.", "repairs": "The hinge broke one {} badly."}


def chat(domain, seed):
    """Every chat holds a sentence on each topic, and only its domain says which one matters."""
    shuffler = random.Random(seed)
    forms = [*TOPICS.values(), "My cousin owns one {} too.", "Our window shows one {} now."]
    lines = [form.format(noun) for form, noun in zip(forms, shuffler.sample(NOUNS, 4), strict=True)]
    wanted = lines[list(TOPICS).index(domain)]
    shuffler.shuffle(lines)
    turns = [Turn(line, "ab"[index % 2]) for index, line in enumerate(lines)]
    return Record(f"{domain}-{seed}", [Document(turns=turns)], "en", domain, references=[wanted])


def chats(domain, count=20, first=0):
    return [chat(domain, seed) for seed in range(first, first + count)]


def right(model, domain, named=True):
    """How many of ten new chats get the sentence that their domain wants."""
    summarizer = compend.Summarizer(model=model, words=6)
    unseen = [replace(each, domain=domain if named else None) for each in chats(domain, 10, 100)]
    return sum(summarizer.summarize_record(each).text == each.references[0] for each in unseen)


def examples(records):
    return [example_of(record, compend.Summarizer()) for record in records]


@pytest.mark.parametrize("learner", ["perceptron", "pa", "pa2"])
def test_each_learner_teaches_the_shipped_weights_a_new_domain(learner):
    trained = train(chats("billing"), {}, learner=learner)
    assert list(trained.scores) == ["adapted", "target-only", "source-only", "shipped"]
    assert trained.held_out == 20
    assert right(None, "billing") < 9 <= right(trained.model, "billing", named=False)


def test_domains_that_disagree_are_kept_apart():
    trained = train(chats("billing") + chats("repairs"), {})
    assert trained.scores["adapted"]["ROUGE-2"] > trained.scores["pooled"]["ROUGE-2"] + 20
    assert trained.scores["source-only"]["ROUGE-2"] < 20
    assert right(trained.model, "billing") == right(trained.model, "repairs") == 10


def test_a_typed_domain_is_the_one_judged_and_the_default():
    trained = train(chats("billing", 10) + chats("repairs"), {"domain": "repairs"})
    assert trained.held_out == 20
    assert right(trained.model, "repairs", named=False) == 10


def test_one_domain_leaves_the_shared_block_frozen_and_two_do_not():
    one, two = examples(chats("billing")), examples(chats("billing") + chats("repairs"))
    trainer = Trainer.of(two, weights_of(None))
    assert np.array_equal(trainer.fit("adapted", one, ["billing"]).shared, trainer.base)
    assert not np.array_equal(trainer.fit("adapted", two, ["billing"]).shared, trainer.base)


def test_extracts_alone_are_enough_and_so_are_records_with_no_domain():
    def extracted(record):
        index = [turn.text for turn in record.documents[0].turns].index(record.references[0])
        return replace(record, references=(), extracts=[[index]], domain=None)

    assert right(train(list(map(extracted, chats("repairs"))), {}).model, "repairs") == 10


def test_with_no_budget_each_record_is_learned_at_its_references_length():
    record = replace(chat("billing", 0), references=["one two three " * 3, "one " * 13])
    assert example_of(record, compend.Summarizer()).task.budget.limit == 11
    assert example_of(record, compend.Summarizer(words=7)).task.budget.limit == 7


def test_a_rare_word_is_not_stored():
    records = chats("billing")
    turns = [Turn("The invoice names Quillfeather twice.", "a"), *records[0].documents[0].turns]
    records[0] = replace(records[0], documents=[Document(turns=turns)], references=[turns[0].text])
    assert "quillfeath" not in str(train(records, {}).model.settings)


def test_the_example_corpus_trains_the_same_every_time():
    records = list(records_in(["examples/calls.jsonl"], {}))
    first, second = (train(records, {"domain": "vet"}) for _ in range(2))
    assert first.scores == second.scores
    assert np.array_equal(first.model.arrays["blocks"], second.model.arrays["blocks"])


def test_too_few_records_are_learned_from_but_not_judged():
    trained = train([*chats("billing", 2), replace(chat("billing", 3), references=())], {})
    assert (trained.held_out, trained.scores) == (0, {})
    assert "left out" in trained.notes[0]


@pytest.mark.parametrize(
    ("change", "options", "error", "message"),
    [
        ({"references": ()}, {}, InputError, "nothing to learn"),
        ({"references": ["..."]}, {}, InputError, "nothing to learn"),
        ({}, {"words": 1}, InputError, "raise the budget"),
        ({"references": (), "extracts": [[9]]}, {}, InputError, "billing-0.*turn 9"),
        ({}, {"domain": "boats"}, OptionError, "They have: billing"),
    ],
)
def test_bad_input(change, options, error, message):
    with pytest.raises(error, match=message):
        train([replace(chat("billing", 0), **change)], options)


def test_an_abstract_is_aligned_to_its_sentences():
    task = compend.Summarizer(words=32).prepare(Record(None, compend.read("examples/call.vtt")))
    abstract = "The internet was dropping every evening. A replacement router will arrive Thursday."
    references = References.of(task.analysis, [abstract])
    chosen = best_extract(task, references)
    assert [task.analysis.texts[index].split()[1] for index in chosen] == ["internet", "ordered"]


def test_the_loss_is_rouge_1():
    task = compend.Summarizer().prepare(chat("billing", 0))
    texts = ["One invoice lists the hinge, and one window.", "A cousin broke it."]
    rouge = Rouge(measures=("1",), combine="mean")
    expected = rouge.score(" ".join(task.analysis.texts[:3]), texts, "en")["1"].f
    assert References.of(task.analysis, texts).rouge_1([0, 1, 2]) == pytest.approx(expected)
