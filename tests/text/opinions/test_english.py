import pytest

import compend


def found(text):
    return [(each.aspect, each.polarity) for each in compend.opinions(text, lang="en")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The soup was cold.", [("soup", -1)]),
        ("They serve delicious bread.", [("bread", 1)]),
        ("The battery life is excellent.", [("battery life", 1)]),
        ("I love the keyboard.", [("keyboard", 1)]),
        ("We were disappointed with the breakfast.", [("breakfast", -1)]),
        ("The lid broke after a week.", [("lid", -1)]),
        ("Parking was a nightmare.", [("Parking", -1)]),
        ("I found the waiter rude.", [("waiter", -1)]),
        ("The lid is hard to open.", [("lid", -1)]),
        ("We had a room that was filthy.", [("room", -1)]),
        ("The coffee was okay.", [("coffee", 0)]),
        ("The sauce was too sweet.", [("sauce", -1)]),
        ("There is no elevator.", [("elevator", -1)]),
        ("The kettle does not have a timer.", [("timer", -1)]),
        ("I wish it had a timer.", [("timer", -1)]),
        ("It does not have a smell.", [("smell", 1)]),
        ("I especially like the backlit keyboard.", [("keyboard", 1)]),
        ("Battery died fast.", [("Battery", -1)]),
        ("The handle breaks easily.", [("handle", -1)]),
        ("The battery drains quickly.", [("battery", -1)]),
        ("I should have avoided this hotel.", [("hotel", -1)]),
        ("The inn never had a bad meal.", [("meal", 1)]),
        ("Super location.", [("location", 1)]),
        ("We arrived on Tuesday by train.", []),
        ("It looks like a box.", []),
        ("I replaced the hard drive.", []),
    ],
)
def test_an_opinion_word_finds_its_aspect(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("The room was not clean.", -1),
        ("The room wasn't clean.", -1),
        ("The room wasn’t very clean.", -1),
        ("The room was never clean.", -1),
        ("The room was hardly clean.", -1),
        ("The room was far from clean.", -1),
        ("The room was anything but clean.", -1),
        ("The room was less than clean.", -1),
        ("The room did not look clean.", -1),
        ("I don't think the room was clean.", -1),
        ("I would not call the room clean.", -1),
        ("It was not a clean room.", -1),
        ("Neither room was clean.", -1),
        ("The room was neither clean nor quiet.", -1),
        ("The room was not clean or quiet.", -1),
        ("I did not like the room.", -1),
        ("I cannot recommend the room.", -1),
        ("We were not happy with the room.", -1),
        ("The room was not too good.", -1),
        ("The room could be cleaner.", -1),
        ("The room could have been better.", -1),
        ("I wish the room was quieter.", -1),
        ("The room was not bad.", 1),
        ("The room was not noisy at all.", 1),
        ("The room was not too small.", 1),
        ("The room did not disappoint.", 1),
        ("We had no problems with the room.", 1),
        ("The room was not only clean but quiet.", 1),
        ("The room could not have been nicer.", 1),
        ("I can't recommend the room enough.", 1),
        ("I have never seen such a clean room.", 1),
        ("I did not stay long, but the room was clean.", 1),
        ("No, the room was clean.", 1),
        ("At least the room was clean.", 1),
        ("The room was clean and did not cost much.", 1),
    ],
)
def test_negation(text, polarity):
    assert found(text) == [("room", polarity)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The soup and the bread were delicious.", [("soup", 1), ("bread", 1)]),
        ("The room was clean and quiet.", [("room", 1)]),
        ("The room was small but clean.", [("room", -1), ("room", 1)]),
        ("The room was not quiet but clean.", [("room", -1), ("room", 1)]),
        ("The food was great but the service was slow.", [("food", 1), ("service", -1)]),
        ("Although the bed was hard, the view was lovely.", [("bed", -1), ("view", 1)]),
        ("The staff were not rude, and the bar was good.", [("staff", 1), ("bar", 1)]),
        ("Great food and terrible service.", [("food", 1), ("service", -1)]),
    ],
)
def test_coordination_and_contrast(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text",
    ["If the room is dirty, tell them.", "Is the food good?", "We wanted a quiet room."],
)
def test_what_is_not_asserted_is_no_opinion(text):
    assert found(text) == []


def test_the_aspect_decides_the_sign_of_some_words():
    assert found("The price is high.") == [("price", -1)]
    assert found("The quality is high.") == [("quality", 1)]
    assert found("The shelf is high.") == []


@pytest.mark.parametrize(
    "aspects",
    [
        ("room", "rooms", "hotel room", "bedroom"),
        ("battery", "batteries", "battery life"),
        ("staff", "employees", "front desk staff"),
        ("sound", "sound quality", "audio"),
        ("wifi", "Wi-Fi", "internet"),
    ],
)
def test_variants_share_a_topic(aspects):
    opinions = compend.opinions(" ".join(f"I love the {aspect}." for aspect in aspects), "en")
    assert len(opinions) == len(aspects)
    assert len({each.topic for each in opinions}) == 1


def test_a_pronoun_is_the_whole_product_unless_the_sentence_names_it():
    (opinion,) = compend.opinions("It is great.", "en")
    assert (opinion.aspect, opinion.topic) == ("It", "")
    assert found("I tried the soup and it was awful.") == [("soup", -1)]


def test_an_opinion_of_the_whole_can_imply_an_aspect():
    opinions = compend.opinions("It is expensive. The hotel is noisy. The bar is noisy.", "en")
    assert [each.topic for each in opinions] == ["price", "noise", "bar"]


def test_spans_index_the_text_as_given():
    text = (
        "  We came at 9. 🙂\r\n\r\nThe battery\nlife is great. " + "and so on " * 90 + "awful lid"
    )
    opinions = [each for each in compend.opinions(text) if each.aspect]
    assert [text[each.start : each.end] for each in opinions] == ["battery\nlife", "lid"]
    assert [each.aspect for each in opinions] == ["battery\nlife", "lid"]


def test_bad_input():
    assert compend.opinions(" ") == []
    with pytest.raises(compend.CompendError, match="not in NoneType"):
        compend.opinions(None)
    with pytest.raises(compend.CompendError, match="no parser for 'fr'"):
        compend.opinions("La soupe était froide.", "fr")
