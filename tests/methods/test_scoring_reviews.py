"""Each part of the scoring of reviews, on model-written reviews whose summary needs it."""

import pytest

from compend import summarize


def summary_of(reviews, **options):
    return summarize(reviews, kind="reviews", **options).text


def test_a_reviews_opening_is_not_favoured_as_an_articles_is():
    verdict = "The kettle is quiet and the handle is cool."
    opening = "The kitchen was painted green in the spring."
    review = f"{opening} {verdict} The lid is stiff. The price is fair."
    assert summary_of(review, method="gain", words=9) == verdict


def test_the_weights_for_reviews_prefer_the_product_to_how_each_review_opens():
    reviews = [
        "A neighbour told us about this shop last winter. The kettle boils fast and is quiet.",
        "Our old one broke during the move to Ostwick. The lid is stiff, but the kettle is quiet.",
        "The kitchen was painted green in spring. The handle stays cool and the lid opens wide.",
        "Tea matters a great deal in this house. The water boils fast.",
    ]
    summary = summarize(reviews, kind="reviews", method="gain", words=17)
    assert all(sentence.start > 0 for sentence in summary.sentences)


FRONT_DESK = [
    "The room was clean. The key is kept at the front desk.",
    "The staff were friendly. Parcels are left at the front desk.",
    "The key is left at the front desk at night. The breakfast was tasty.",
    "The bed was comfortable. Maps are kept at the front desk.",
    "The staff are helpful and kind.",
]


def test_words_that_judge_beat_words_that_are_only_frequent():
    reviews = [*FRONT_DESK, "The rooms are spacious.", "The location is convenient."]
    assert "front desk" not in summary_of(reviews, words=8)


def test_a_sentence_with_no_opinion_gives_way_to_one_with_an_opinion():
    assert "front desk" not in summary_of([*FRONT_DESK, "The pool is lovely."], sentences=1)


def test_an_opinion_that_many_share_wins_though_no_two_word_it_alike():
    shared = [
        "The staff were friendly.",
        "The employees are kind.",
        "The receptionist was helpful.",
        "The workers were courteous.",
        "The staff are polite.",
        "The personnel were attentive.",
    ]
    others = ["The garden is a lovely place to sit.", "The pool is warm and very clean."]
    assert summary_of(others + shared, words=8) in shared


def test_an_opinion_is_quoted_in_words_that_need_no_context():
    reviews = [
        "The staff were also very friendly.",
        "The staff were friendly.",
        "The staff were very kind.",
        "The room was clean.",
        "The staff are very helpful.",
    ]
    text = summary_of(reviews, words=13)
    assert "staff" in text
    assert "also" not in text


def test_one_voice_against_many_does_not_give_the_verdict():
    reviews = [
        "This is a terrible hotel.",
        "I would recommend this hotel.",
        "We loved this place.",
        "This is a wonderful place to stay.",
        "The staff were friendly.",
        "The room was clean.",
        "The breakfast was tasty.",
    ]
    assert "terrible" not in summary_of(reviews, words=10)


def test_a_common_complaint_is_heard_among_commoner_praise():
    praise = [
        "The staff were friendly and the room was clean.",
        "The location is perfect and the breakfast is delicious.",
        "The bed was very comfortable.",
        "The pool is lovely.",
    ]
    complaints = [
        "The wifi was slow in the evening.",
        "Sadly, the internet is unreliable upstairs.",
    ]
    text = summary_of(praise * 3 + complaints, sentences=2)
    assert any(complaint in text for complaint in complaints)


def test_complaints_leave_room_for_the_most_shared_praise():
    praise = "The staff were friendly."
    complaints = ["The wifi was slow.", "The room was dirty.", "The bed was uncomfortable."]
    assert praise in summary_of(complaints * 2 + [praise] * 4, sentences=2)


@pytest.mark.parametrize(
    "pair",
    [
        ["The staff were very friendly.", "The employees are kind and helpful."],
        ["The hotel is very clean.", "The hotel is very quiet."],
        ["This is a wonderful place to stay.", "I would not recommend this hotel."],
        ["The staff were friendly and helpful.", "All of the staff were suberb."],
    ],
    ids=["one opinion", "one noun", "two verdicts", "an unknown word"],
)
def test_a_point_is_made_once(pair):
    text = summary_of([*pair * 3, "The pool is lovely.", "The breakfast was tasty."], words=16)
    assert (pair[0] in text) != (pair[1] in text)


def test_a_query_displaces_the_most_shared_opinions():
    reviews = [
        "The staff were friendly.",
        "The staff are helpful.",
        "The staff were kind.",
        "The wifi was slow.",
        "The wifi is unreliable.",
        "The breakfast was tasty.",
        "The breakfast is delicious.",
        "The room was clean.",
    ]
    assert "breakfast" in summary_of(reviews, query="breakfast", sentences=2)
