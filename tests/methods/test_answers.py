"""A question gets the passages that answer it, and nothing else. The texts are model-written."""

import subprocess
import sys

import numpy as np
import pytest
import writing

import compend
from compend import Document, Turn, summarize
from compend.models import shipped_path

CLUB = """The Marlow rowing club was founded in 1931 by Edda Brannock.

Members may take out any of the club's twelve boats.

The yearly fee is ninety pounds.

Pets are welcome on the terrace.

The boathouse opens at seven in the morning.

Cars can be left in the field behind the chapel."""


def marked(summary):
    return [each.text for each in summary.sentences if each.best_answer]


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("How much does it cost?", "The yearly fee is ninety pounds."),
        ("Can I bring my dog?", "Pets are welcome on the terrace."),
        ("where do I park my vehicle", "Cars can be left in the field behind the chapel."),
    ],
)
def test_a_question_in_other_words_finds_and_marks_its_answer(query, answer):
    summary = summarize(CLUB, query=query)
    assert (summary.matched, summary.query, marked(summary)) == (True, query, [answer])


@pytest.mark.parametrize("budget", [{}, {"words": 500}, {"sentences": 4}, {"ratio": 1}])
def test_nothing_unrelated_pads_the_budget(budget):
    summary = summarize(CLUB, query="What is the yearly fee?", **budget)
    assert summary.text == "The yearly fee is ninety pounds."


def test_a_keyword_brings_a_neighbour_only_if_that_goes_on_from_it():
    text = "The ferry sails again. Dogs ride free. They must be on a lead. The cafe is shut."
    assert summarize(text, query="dogs").text == "Dogs ride free. They must be on a lead."


def test_the_default_budget_stretches_to_an_answer_with_its_correction():
    filler = ", ".join(f"pier {number} on the eastern shore" for number in range(10))
    claim = f"Many believe that the ferry is free from {filler}."
    truth = f"In fact it is not free, and a ticket is needed from {filler}."
    summary = summarize(f"{CLUB}\n\n{claim} {truth}", query="Is the ferry free?")
    assert summary.text.endswith(truth)
    assert summary.length == summary.budget > 100


def test_the_default_budget_holds_an_answer_that_is_most_of_a_short_text():
    answer = "The lock is shut for repairs to its gates from the third of May until late in June."
    assert summarize(f"Ducks nest here.\n\n{answer}", query="When is the lock shut?").text == answer


@pytest.mark.parametrize(
    ("text", "query"),
    [
        (CLUB, "mortgage arrears procedure"),
        (CLUB, "How do volcanoes erupt?"),
        (CLUB, "saxophone"),
        (CLUB, "?"),
        ("制服は会社が貸し出します。食堂は正午に開きます。", "富士山の高さは何メートルですか？"),
        ("图书馆早上九点开门。读者每次可以借五本书。", "熊猫喜欢吃什么？"),
        (
            "Die Fähre fährt jeden Morgen um sieben Uhr. Hunde sind erlaubt.",
            "Wer erfand das Klavier?",
        ),
    ],
)
@pytest.mark.parametrize("method", ["gain", "coverage"])
def test_nothing_is_quoted_for_what_nothing_addresses(text, query, method):
    summary = summarize(text, query=query, method=method, words=60)
    assert (summary.matched, summary.text, summary.sentences) == (False, "", ())


@pytest.mark.parametrize(
    "query", ["What is this document about?", "Summarize the main points", "Why did it happen?"]
)
def test_a_query_that_names_no_subject_gets_the_plain_summary(query):
    text = writing.article(40)
    summary = summarize(text, query=query)
    assert (summary.matched, summary.text) == (True, summarize(text).text)


def test_a_question_with_no_subject_gets_its_kind_of_thing_unmarked():
    summary = summarize(CLUB, query="When was it?", sentences=1)
    assert ("1931" in summary.text, marked(summary)) == (True, [])
    assert summarize("Ducks nest here. The reeds are tall.", query="When?").matched is False


@pytest.mark.parametrize(
    ("query", "answer"),
    [("What does -z do?", "packs"), ("C++", "engine"), ("The Who", "played")],
)
def test_signs_and_names_made_of_small_words_are_found_as_they_are_spelled(query, answer):
    text = (
        "The flag -v lists each file.\n\nThe flag -z packs the archive.\n\n"
        "The shell is in C.\n\nThe engine is in C++.\n\n"
        "Nobody knows who left the door open.\n\nThe Who played at the launch."
    )
    assert answer in summarize(text, query=query, sentences=1).text


def test_a_blank_query_is_none():
    assert summarize(CLUB, query=" \n") == summarize(CLUB)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("When was the bridge built?", "in 1874"),
        ("Why was the bridge built?", "because"),
        ("Who built the bridge?", "Orla Venn"),
    ],
)
def test_the_kind_of_thing_that_is_asked_for_decides(query, answer):
    ends = ["from grey local stone", "in 1874", "because the ford flooded", "by Orla Venn"]
    text = "\n\n".join(f"The bridge was built {end}." for end in ends)
    assert answer in summarize(text, query=query, sentences=1).text


def test_a_title_speaks_for_its_document():
    documents = [
        Document(f"The tower is {height} metres tall.", title=f"{name} lighthouse")
        for name, height in [("Skerry", 31), ("Gannet", 44), ("Holm", 19)]
    ]
    assert "44" in summarize(documents, query="How tall is Gannet lighthouse?", words=6).text


def test_a_speaker_is_found_by_name():
    said = [("Ines", "The budget looks too small."), ("Tobias", "The budget seems generous.")]
    talk = Document(turns=[Turn(text, speaker) for speaker, text in said])
    for name, text in said:
        assert summarize(talk, query=f"What did {name} say of the budget?", words=5).text == text


def test_chinese_matches_pairs_of_characters():
    # The first has all the characters of 上海 and 人口, and neither word.
    text = "海上的人都在港口。\n\n上海的人口很多呢。\n\n北京的天气很干燥。"
    assert summarize(text, query="上海人口", sentences=1).text == "上海的人口很多呢。"


def test_a_part_of_a_german_compound_matches():
    answer = "Die Kündigungsfrist beträgt drei Monate."
    text = f"Die Wohnung liegt im zweiten Stock. {answer} Der Garten wird gemeinsam genutzt."
    assert summarize(text, query="Wie lang ist die Frist?", sentences=1).text == answer


@pytest.mark.parametrize("words", range(14, 40, 5))
def test_an_item_comes_with_its_value(words):
    text = (
        "Set these before the first start.\n\n"
        "- `berths`, the most boats that may moor at once. (Default 12)\n"
        "- `linger`, how long a boat may stay. (Default 3)"
    )
    summary = summarize(text, query="How many boats may moor at once?", words=words)
    assert marked(summary)[-1].endswith("(Default 12)")


def test_a_lead_in_brings_its_list():
    text = (
        f"{CLUB}\n\nTo join, you need these papers:\n\n- A swimming certificate\n- Two photographs"
    )
    found = summarize(text, query="Which papers do I need to join?", words=30).text
    assert "swimming certificate" in found
    assert "Two photographs" in found


@pytest.mark.parametrize("words", range(8, 40, 2))
def test_a_pronoun_follows_what_it_stands_for_or_nothing(words):
    text = (
        "Zelvane may cause headaches.\n\n"
        "Corbital was sold in the northern provinces for eleven years by a firm from Ostwick. "
        "It may cause liver damage."
    )
    found = [s.text for s in summarize(text, query="What may cause damage?", words=words).sentences]
    before = found[: found.index("It may cause liver damage.")]
    assert not before or before[-1].startswith("Corbital")


@pytest.mark.parametrize("words", range(8, 40, 2))
def test_a_plain_noun_follows_the_name_that_it_stands_for_or_nothing(words):
    text = (
        "Zelvane may cause headaches.\n\n"
        "Corbital was sold in the northern provinces for eleven years by a firm from Ostwick. "
        "The drug can cause liver damage."
    )
    found = [s.text for s in summarize(text, query="What may cause damage?", words=words).sentences]
    before = found[: found.index("The drug can cause liver damage.")]
    assert not before or before[-1].startswith("Corbital")


@pytest.mark.parametrize("words", range(4, 30, 2))
def test_an_item_comes_with_a_ban_that_has_no_colon(words):
    text = f"{CLUB}\n\nThese are never allowed on board.\n\n- Glass bottles\n- Camping stoves"
    found = summarize(text, query="camping stoves", words=words).text
    assert "stoves" not in found or "never allowed" in found
    assert words < 14 or "stoves" in found


def test_a_row_is_found_by_its_name():
    text = (
        "Every plan is billed at the start of the month to the card that is on file.\n\n"
        "| Plan | Price |\n|---|---|\n| Skiff | $4 |\n| Ketch | $19 |\n\nGulls nest here."
    )
    found = summarize(text, query="How much is Ketch?").text
    assert "Ketch | $19" in found
    assert "Skiff" not in found


@pytest.mark.parametrize(
    ("end", "is_cut"), [("多くの乗客に親しまれている。", True), ("というのは誤りである。", False)]
)
def test_a_long_answer_is_cut_at_a_pause_unless_the_rest_denies_it(end, is_cut):
    start = "霧島丸は1962年に北浜造船所で建造された連絡船であり"
    text = f"{start}、毎朝七時に港を出て三つの島を順に回り夕方に戻る航路で働き{end}"
    (sentence,) = summarize(text, query="霧島丸はいつ建造されたか？", chars=40).sentences
    assert sentence.truncated
    assert (sentence.text == start) == is_cut == ("建造された" in sentence.text)


def test_an_answer_that_is_too_long_is_cut_and_not_replaced():
    start = "The harbour board will close the north quay in June"
    text = f"Gulls nest on the roof.\n\n{start}, and the fishing fleet will move across the bay."
    (sentence,) = summarize(text, query="When will the north quay close?", words=12).sentences
    assert (sentence.text, sentence.truncated, sentence.best_answer) == (start, True, True)


def test_a_topic_has_no_best_answer():
    summary = summarize(compend.read("examples/reservoir"), query="the reservoir", words=60)
    assert len({each.document for each in summary.sentences}) > 1
    assert not marked(summary)


class Riddles:
    """An encoder that knows one thing: what a "glimmerfast" is."""

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        vectors = np.eye(len(texts) + 1)[1:]
        vectors[["glimmerfast" in text or "boathouse" in text for text in texts]] = np.eye(
            1, len(texts) + 1
        )
        return vectors


@pytest.mark.parametrize("query", ["glimmerfast?", "glimmerfast for members?"])
def test_an_encoder_finds_what_words_do_not(query):
    assert "boathouse" not in summarize(CLUB, query=query, sentences=1).text
    assert "boathouse" in summarize(CLUB, query=query, sentences=1, encoder=Riddles()).text


def test_an_encoder_that_finds_nothing_leaves_a_query_unmatched():
    assert summarize(CLUB, query="saxophone", encoder=Riddles()).matched is False


def test_an_encoder_reads_only_a_shortlist():
    summarize(writing.article(2000), query="Who repaired ladders?", encoder=(encoder := Riddles()))
    assert len(encoder.seen) == 1 + 24


def test_the_vectors_are_small_and_only_a_query_loads_them():
    assert shipped_path("vectors-en").stat().st_size < 5_000_000
    program = (
        "import compend; from compend.annotate.relevance.meanings import meanings_in as loaded\n"
        "for query in None, 'fares':\n"
        "    compend.summarize('Fares rise in May. The pier is shut.', query=query)\n"
        "    print(loaded.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"0", b"1"]
