"""A question over a manual finds its answer, in whatever form the manual gives it."""

import pytest

import compend

MANUAL = """# Heron router

The Heron router gives your home fast wireless internet. It supports up to fifty devices.

# Factory reset

- Find the small hole on the back.
- Hold the button inside for ten seconds.

# Orders

Can I send it back?
Yes, within 30 days of purchase.

Is shipping free?
No. Delivery costs five pounds.

The warranty lasts two years from the day of sale. It does not cover water damage.

Use two antennas on the roof mast in a town. Use four antennas on the roof mast in a valley.

# Error codes

- E101: the cable is unplugged
- E102: the firmware is out of date
"""


@pytest.mark.parametrize(
    ("query", "budget", "answer"),
    [
        ("E102", {"words": 30}, "E102: the firmware is out of date"),
        ("water damage", {"words": 8}, "It does not cover water damage."),
        ("water damage", {"sentences": 1}, "It does not cover water damage."),
        ("water damage", {"words": 20}, "the day of sale. It does not cover water damage."),
        ("how do I factory reset?", {"sentences": 2}, "on the back. Hold the button"),
        ("is shipping free?", {"words": 20}, "Is shipping free? No."),
        ("how many antennas?", {"words": 22}, "in a town. Use four antennas"),
    ],
)
def test_the_answer_is_quoted(query, budget, answer):
    assert answer in compend.summarize(MANUAL, query=query, **budget).text


@pytest.mark.parametrize("query", [None, "send back", "shipping", "warranty"])
@pytest.mark.parametrize("words", range(12, 80, 9))
def test_a_question_and_its_reply_come_together_or_not_at_all(query, words):
    text = compend.summarize(MANUAL, query=query, words=words).text
    assert ("Can I send" in text) == ("Yes, within" in text)
    assert ("Is shipping" in text) == ("No." in text)
