"""Each part of the scoring of order, on a model-written text whose summary needs it."""

from compend import summarize

TOO_LONG = "Limescale gathers " + "and gathers " * 30 + "around the spout."
OPENINGS = [
    "I bought this kettle last month.",
    "I ordered this kettle in the sale.",
    "I got this kettle as a gift.",
    "I purchased this kettle for the office.",
]
DETAILS = [
    "The handle is sturdy and cool.",
    "The lid opens wide for filling.",
    "The spout pours without any drips.",
]
CLOSINGS = ["Overall, I would recommend it.", "Highly recommend this kettle!"]
REVIEWS = CLOSINGS + DETAILS + OPENINGS


def quoted(texts, **options):
    return [sentence.text for sentence in summarize(texts, method="coverage", **options).sentences]


def separately_ordered(texts, **options):
    """All the sentences, with one more that cannot fit, or the text would come back as it is."""
    return quoted([*texts, TOO_LONG], order="separate", words=35, **options)


def test_choosing_and_ordering_at_once_gives_an_opening_in_place_of_a_second_closing():
    chosen = quoted(REVIEWS, kind="reviews", order="joint", words=21)
    assert chosen[0] in OPENINGS
    assert not set(CLOSINGS) <= set(chosen)


def test_full_coherence_does_not_shrink_the_summary():
    assert len(" ".join(quoted(REVIEWS, kind="reviews", coherence=1, words=35)).split()) >= 28


def test_steps_whose_words_show_no_order_keep_that_of_their_document():
    steps = [
        "The cook slices the fruit thinly.",
        "The cook lines a tin with pastry.",
        "The cook fills the tin.",
        "The cook bakes the pie for an hour.",
    ]
    assert separately_ordered([" ".join(steps)], kind="reviews") == steps


def test_reports_keep_the_order_in_which_they_were_given():
    reports = [
        "A storm damaged the Ostwick pier on Monday.",
        "Divers inspected the piles on Tuesday.",
        "The council approved the repairs on Wednesday.",
        "Builders started work on Thursday.",
    ]
    assert separately_ordered(reports) == reports


def test_the_order_in_which_reviews_were_given_counts_for_nothing():
    reviews = ["This kettle is lovely.", DETAILS[2], "I would buy it again."]
    assert separately_ordered(reviews[::-1], kind="reviews") == reviews
