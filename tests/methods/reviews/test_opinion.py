from collections import Counter
from pathlib import Path

import pytest

import compend
from compend.text.opinions.stated import find_opinions

EXAMPLES = Path(__file__).parents[3] / "examples"
PRAISE = [
    "The staff were friendly and helpful at all hours. The room was clean and quiet.",
    "The location is perfect for the old market. The staff were very friendly.",
    "The breakfast was delicious every morning. The rooms are clean and spacious.",
    "The employees are kind and helpful. The bed was very comfortable.",
    "The view from the terrace is wonderful. The location is convenient.",
    "The pool is lovely in the evening. The breakfast was fresh and tasty.",
]
COMPLAINTS = ["The wifi was slow in the evening.", "Sadly, the internet is unreliable upstairs."]


def summarize(texts, **options):
    return compend.summarize(texts, kind="reviews", **options)


def views(summary, lang="en"):
    return Counter(
        view
        for sentence in summary.sentences
        for view in {(each.topic, each.polarity) for each in compend.opinions(sentence.text, lang)}
    )


def product(name, file="reviews.csv"):
    documents = compend.read(EXAMPLES / file, column="text", group_by="product")
    return [document for document in documents if document.group == name]


@pytest.mark.parametrize("budget", [{"words": 30}, {"words": 70}, {"sentences": 8}])
@pytest.mark.parametrize("solver", ["auto", "exact", "greedy"])
def test_no_opinion_is_said_twice(budget, solver):
    summary = summarize(PRAISE * 3, solver=solver, **budget)
    assert summary.method == "opinion"
    assert len(views(summary)) >= 3
    assert max(views(summary).values()) == 1


@pytest.mark.parametrize("budget", [{"words": 27}, {"chars": 160}, {"sentences": 3}])
@pytest.mark.parametrize("order", ["joint", "separate", "source"])
def test_a_complaint_that_a_tenth_share_appears(budget, order):
    summary = summarize(PRAISE * 3 + COMPLAINTS, order=order, **budget)
    assert ("internet", -1) in views(summary)
    assert any(polarity > 0 for _, polarity in views(summary))


def test_an_opinion_in_unknown_words_is_not_said_again():
    texts = ["The staff were friendly and helpful.", "All of the staff were suberb and helpfull."]
    summary = summarize([*texts * 4, *PRAISE], words=50)
    assert summary.text.count("staff") == 1


def test_there_is_one_verdict_on_the_whole():
    verdicts = ["I would recommend this hotel.", "I would not recommend this hotel to a friend."]
    assert summarize(verdicts * 5 + PRAISE, words=60).text.count("recommend") <= 1


def test_a_rarer_complaint_does_not_displace_what_many_say():
    assert ("internet", -1) not in views(summarize(PRAISE * 10 + COMPLAINTS, sentences=3))


def test_a_common_complaint_appears_even_if_it_only_comes_in_stories():
    stories = ["My wife said that the wifi was slow.", "And the wifi was awful for our son."]
    assert ("internet", -1) in views(summarize(PRAISE * 3 + stories, sentences=3))


def test_a_complaint_is_found_among_very_many_sentences():
    things = ["staff", "room", "view", "pool", "bar", "bed", "garden", "lobby", "gym"]
    texts = [f"The {thing} was great on day {day}." for thing in things for day in range(40)]
    texts += [
        f"On floor {floor} of the annex, the elevator is rather noisy." for floor in range(40)
    ]
    summary = summarize(texts, sentences=3)
    assert [each.agree for each in summary.sentences if "elevator" in each.text] == [40]


def test_stories_fragments_and_dangling_sentences_are_passed_over():
    flawed = [
        "My husband loved the friendly staff and the clean room.",
        "However, the staff were friendly and the room was clean.",
        "We arrived late, and the staff were friendly and the room was clean.",
        "Friendly staff!",
    ]
    summary = summarize(flawed * 4 + PRAISE, words=30)
    assert all(any(each.text in text for text in PRAISE) for each in summary.sentences)


def test_agreement_and_the_table_count_reviews_and_not_mentions():
    texts = [
        "The lid is flimsy. The lid broke. The handle is comfortable.",
        "The lids are not good.",
        "I love the lid. The handle is sturdy.",
        "The handle is solid. It came on Monday.",
    ]
    summary = summarize(texts, words=100)
    assert summary.solver.name == "whole"
    assert [each.agree for each in summary.sentences] == [1, 1, 1, 1, 1, 2, 2, 1]
    handle, lid = summary.aspects
    assert (lid.name, lid.positive, lid.negative) == ("lid", 1, 2)
    assert (handle.name, handle.positive, handle.negative) == ("handle", 3, 0)
    assert (lid.praise.text, lid.praise.document) == ("I love the lid.", "2")
    quoted = lid.complaint
    assert texts[int(quoted.document)][quoted.start : quoted.end] == quoted.text
    assert compend.opinions(quoted.text)[0].polarity == -1
    assert handle.complaint is None


def test_in_a_single_text_each_paragraph_is_a_review():
    (lid,) = summarize("The lid is bad. The lid broke.\n\nThe lid is flimsy.", words=5).aspects
    assert lid.negative == 2


def test_an_aspect_keeps_the_name_that_reviewers_give_it():
    texts = ["The wifi was slow.", "The wifi is bad.", "The internet is bad.", "It is expensive."]
    assert [each.name for each in summarize(texts).aspects] == ["wifi", "price"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"concepts": "opinions"},
        {"concepts": "words"},
        {"method": "carenini"},
        {"method": "lerman"},
    ],
)
def test_reviews_with_no_opinions_still_get_a_summary(options):
    texts = ["The parcel came on Monday.", "The parcel came by van.", "The box holds two cups."]
    summary = summarize(texts, words=11, **options)
    assert len(summary.sentences) == 2
    assert summary.aspects == ()


@pytest.mark.parametrize("method", ["opinion", "carenini", "lerman"])
def test_a_budget_below_one_sentence_cuts_the_best(method):
    (sentence,) = summarize(PRAISE, words=2, method=method).sentences
    assert sentence.truncated
    assert sentence.agree >= 1


def test_the_pure_form_covers_the_most_frequent_opinions():
    texts = ["The soup was good.", "The soup was tasty.", "The soup was great.", "The tea was bad."]
    texts += ["The tea was awful.", "The cake was nice."]
    summary = summarize(texts, concepts="opinions", sentences=2, order="source", solver="exact")
    assert set(views(summary)) == {("soup", 1), ("tea", -1)}
    assert summary.solver.objective == pytest.approx(3 + 2)


def test_a_query_picks_the_aspect():
    assert "pool" in summarize(PRAISE * 3 + COMPLAINTS, query="pool", sentences=1).text


def test_japanese_reviews():
    summary = summarize(product("湖畔の宿みなも", "reviews-ja.csv"), sentences=3)
    assert ("駐車場", -1) in views(summary, "ja")
    assert {each.name: each.negative for each in summary.aspects}["駐車場"] == 3


def test_a_record_is_parsed_once_behind_a_progress_bar(monkeypatch):
    calls, bars = [], []
    monkeypatch.setattr(
        "compend.annotate.views.find_opinions",
        lambda *args: calls.append(1) or find_opinions(*args),
    )

    def progress(items, description, total=None):
        bars.append(total)
        return items

    compend.Summarizer(kind="reviews", words=20).summarize(PRAISE, progress=progress)
    assert (calls, bars) == ([1], [12])


def test_a_users_lexicon_is_counted(tmp_path):
    (tmp_path / "wine.txt").write_text("negative: corked")
    texts = ["The wine was corked.", "Our wine was corked."]
    assert summarize(texts, lexicon=tmp_path / "wine.txt").aspects[0].negative == 2
