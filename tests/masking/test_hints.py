"""The quick looks that come before masking's search hide nothing from it."""

import random
import subprocess
import sys

import pytest

from compend.masking import hints, masked


@pytest.mark.parametrize(
    "text",
    [
        "CVC2 737",
        "My cvv2 737.",
        "cv2: 737",
        "My card has cv2 737.",
        "My Maestro has CSC 737.",
        "JCB cid: 737",
        "On my Maestro the three numbers are 737.",
        "For the UnionPay, the three numbers are 737.",
        "It is an American Express. Last three? 737",
        "The numbers on the reverse are 737.",
    ],
)
def test_each_name_for_a_code_is_a_hint_and_no_part_of_the_code(text):
    assert masked(text) == masked(text, "all") == text.replace("7", "•").replace("3", "•")


def test_a_long_number_is_hinted_at_whatever_parts_its_digits():
    draw = random.Random(5)
    signs = [chr(code) for code in range(128) if not chr(code).isalnum()] + ["é"]
    texts = ["So 4-1 1-1 1 1-1 then"]
    for sign in signs:
        texts += (f"{'x' * draw.randrange(30)}411{f'{sign}1' * count}x" for count in (10, 11, 30))
    for text in texts:
        flat = text.encode("ascii", "replace").translate(hints._SMALL)
        assert hints._hints(text) == [each.start() for each in hints._LONG_NUMBER.finditer(flat)]


def test_a_card_in_the_news_is_cleared_without_the_slow_patterns():
    program = (
        "from compend.masking import masked, cards, context\n"
        "text = 'The guild sent 500 post cards in 1996, and a few more in 1998.'\n"
        "assert masked(text) == text\n"
        "assert list(vars(context._NAME)) == list(vars(cards._ENDS_READING)) == ['pattern']"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
