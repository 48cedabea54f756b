"""What is a card, and what is not. In each example, what must be masked is between « and »."""

import cProfile
import pstats
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compend.masking import masked

CARDS = [
    "Charge «4539 1488 0343 6467» today.",
    "Charge «4539148803436467».",
    "Use «5425-2334-3010-9903» or «2223.0000.4841.0010», please.",
    "Use «4539\xa01488\xa00343\xa06467» or «4539–1488–0343–6467».",
    "I gave them «4539 1488\n0343 6467» on Friday.",
    "I gave them «4539 1488 03\n43 6467» on Friday.",
    "«3742 454554 00126» is the one to use, or «374245455400126».",
    "Try «6250 9410 0652 8599 008» instead.",
    "Use this one\n«4539 1488 0343 6467»",
    "Try «3056 930902 5904» instead.",
    "«4539 1488 0343 6467» «5425 2334 3010 9903»",
    "«4539 1488 0343 6467»\n«5425 2334 3010 9903»\n2. Send both.",
    "I paid for the order with «4539 1488 0343 6467».",
    "The card number for the order is «4539 1488 0343 6467».",
    "Order 5425233430109903 was paid by card «4539148803436467».",
    "Take it from «4539 1488 0343 6467» 82 pounds in all.",
    'pay(number="«4539148803436467»", cvc="«314»", amount=250)',
    '{"card_number": "«4539148803436467»", "exp": "0931", "cvv": «314»}',
    "17,Omar,«4539148803436467»,09/31,«314»",
    "Name | Card | Total | CVV\nOmar | «4539 1488 0343 6460» | 250 | «314»",
    "カード番号は«４５３９－１４８８－０３４３－６４６７»です。",
    "«4539ー1488ー0343ー6467»で払います。",
    "カードは«4539の1488の0343の6467»、有効期限は09/31、セキュリティコードは«３１４»です。",
    "番号は«四五三九 一四八八 〇三四三 六四六七»です。",
    "カード番号は«よんごーさんきゅう、いちよんはちはち、ぜろさんよんさん、ろくよんろくなな»です。",
    # Followed by more
    "«4539 1488 0343 6467» 09/31 «314»",
    "«4539 1488 0343 6467» «0931» «314»",
    "«45391488034364670931314»",
    "«4539148803436467»exp09/31 cvv«314»",
    "It is «4539 1488 0343 6467», expiry 0931, code «314».",
    # Mistyped
    "My card number is «4539 1488 0343 6468».",
    "My card number is «4539 1488 343 6467», I think.",
    "Visa: «45391488034364677»",
    "«4539 1488 0343 6468» is my card.",
    "They charged my card twice and it says «4539 1488 0343 6468» on the bill.",
    "A: What is the long number on your card?\nB: Sure, it's «4539 1488 0343 6468».",
    # Spoken
    "it is «four five three nine one four eight eight zero three four three six four six seven» ok",
    "my card is «four five three nine, one four double eight, oh three four three, um, six four "
    "six seven» thanks",
    "the visa is «forty five thirty nine fourteen eighty eight oh three forty three sixty four "
    "sixty seven» and the code is «three one four»",
    "The card is «4 5 3 9 1 4 8 8 0 3 4 3 6 4 6 7».",
    "The card is «4539, 1488, 0343, 6467».",
    "A: Your card number?\nB: «4539»\nA: Mm-hm.\nB: «1488»\nA: Yes.\nB: «0343»\nA: Go on.\n"
    "B: And «6467».\nA: Thanks. That is 250 pounds.",
    "[10:02] Ann Lee: Which card?\n[10:02] Bo: «4539 1488»\n[10:03] Ann Lee: «4539 1488», yes\n"
    "[10:03] Bo: «0343 6467»",
    "Speaker 1: Card number, please.\nSpeaker 2: «four five three nine»\nSpeaker 1: uh-huh\n"
    "Speaker 2: «one four eight eight»\nSpeaker 1: okay\nSpeaker 2: «oh three four three»\n"
    "Speaker 1: yep\nSpeaker 2: «six four six seven»",
    "店員：カード番号をお願いします。\n客：«4539»\n店員：はい。\n客：«1488»\n店員：はい。\n客：«0343»、"
    "えー、最後が«6467»です。",
    "It is flat 12.\nCard number?\n«4539»\nYes.\n«1488»\nYes.\n«0343»\nYes.\n«6468»",
    "A: Your card number?\nB: It's «4539 1488 0343»\nA: Mm-hm.\nB: «6467».",
    # With other talk between the parts
    "A: Which card is it?\nB: «5425 2334»\nB: Wait, the dog has got out.\nA: No hurry at all.\n"
    "B: Back now, it goes on «3010 9903».\nA: That is 250 pounds.",
    "A: Card number?\nB: «5425 2334»\nA: «5425 2334», and while I wait, your order number?\n"
    "B: 7781 2290\nA: Found it, so back to where we were.\nB: «3010 9904»",
    "A: Card number?\nB: «5425 2334 3010»\nB: The print has worn off, give me a minute.\n"
    "A: No hurry.\nB: The last four are «9903».",
    "店員：カード番号をどうぞ。\n客：«5425 2334»\n客：眼鏡を探すので少々待ってください。\n"
    "客：残りは«3010 9903»です。",
    # Divided by what a quotation drops
    "Use \x1b[32m«5425233430109903»\x1b[0m today.",
    "Use «5425 23\x1b[1;31m34 3010\x1b[0m 9903» today, CVV \x1b[1m«314»\x1b[0m.",
    "Use \u2066«5425 2334\u2069 \u20663010 9903»\u2069 today.",
    "Use «5425\x002334\x003010\x009903» today.",
    "Use «5425    2334    3010    9903» today.\nOr «4539    1488    0343    6467» then.",
    f"Use «5425{' ' * 30}2334 3010 9903» today.",
    "Use «5425»\t«2334»\t«3010»\t«9903» today.",
    # Said back
    "B: «4539 1488 0343 6467».\nA: Was that «1488» in the middle, and ending in 6467?",
    # Codes
    "The CVV is «314».",
    "CVC2: «0314»",
    "My security code is «3 1 4».",
    "The security code on my new card is «314».",
    "A: And the three digits on the back?\nB: «314»",
    "A: And the three digits on the back?\nB: Hang on, let me find my glasses. «314».\n"
    "A: «314», thank you. That comes to 250 pounds.",
    "A: Expiry and security code?\nB: 09/31, and «314». No, sorry, «341».",
    "A: I have the card. And the three digits?\nB: It's «three fourteen».",
    "«314» is the security code.",
    "A: Now the last three by the signature panel?\nB: That's «314».",
    "A: CVV?\nB: «314»\nA: The bank says no.\nB: Oops, I misread it, it's «341».\nA: Total 250.",
    "A: CVV?\nB: «314»\nA: It was rejected, can you look again?\nB: «341»",
    "A: CVV?\nB: «314»\nA: Which flat are you in?\nB: Sorry, it's 204.",
    "A: CVV?\nB: «314»\nA: Sorry, the fee has gone up to 204.",
    "The cvc I sent was off it is really «341»",
    "店員：セキュリティコードは？\n客：«314»です。\n店員：通りません。\n客：失礼、«341»でした。",
    "店員：裏面の3桁の番号をお願いします。\n客：«314»です。",
]
NOT_CARDS = [
    "My order number is 4539 1488 0343 6467.",
    "I paid by card, and my order is 4539148803436467.",
    "Order #4539148803436467 was paid by card.",
    "A: I see the card. What is your order number?\nB: It's 4539 1488 0343 6467.",
    "A: Tracking number?\nB: 4539\nA: Yes.\nB: 1488\nA: Yes.\nB: 0343\nA: Mm.\nB: 6467\nA: Card?",
    "4539148803436467 is my order number.",
    "Tracking: 4539 1488 0343 6467. Account no. 5425233430109903.",
    "The IMEI is 374245455400126, and the SIM card is 8944 1100 6542 3378 901.",
    "ISBN 978-0-306-40615-7, or 4901234567894 in shops.",
    "注文番号は4539-1488-0343-6467です。",
    "Order number | Total\n4539148803436467 | 250",
    "The card was read at 1714060800123, or 20310503142207.",
    "It came to 0.4539148803436467 or 4539148803436467.25 of a card.",
    "Card sales 2019 2020 2021 2022 rose.",
    "North | 4539 | 1488 | 3430 | 6466",
    "North 4539 1488 0343 6467 5120",
    "Area\tQ1\tQ2\tQ3\tQ4\nNorth\t4539\t1488\t0343\t6467",
    "North    4539    1488    0343    6467\nSouth    4120    1377    2950    6012",
    "My order number is \x1b[1m4539148803436467\x1b[0m.",
    "A: Order number?\nB: 5425 2334\nB: Wait, the dog has got out.\nB: Then 3010 9903, by card.",
    "Card sales rose from 4539 in May to 1488 more in June, then fell by 3430 and by 6466.",
    "North 4539 1488 0343 6467\nSouth 4120 1377 2950 6012",
    "See https://example.com/posts/4539148803436467 and ab4539148803436467cd.",
    "A number such as 4539 1488 0343 6468 is nothing.",
    "My card ending in 6467 was charged 250 pounds, then 1200 and 1500 and 1750 and 1900.",
    "Your library card number is 2100 4455 6677 8899.",
    "The security code was refused 300 times, with error 402.",
    "The security code for the gate is 4821.",
    "A: Is the CVV needed?\nB: Yes, and the total is 250.",
    "We sent a security code: 482913.",
    "One card said one, two, three, and another said four.",
]


def plain(example):
    return re.sub("[«»]", "", example)


def hidden(example):
    return re.sub("«([^»]*)»", lambda part: re.sub(".", "•", part[1]), example)


@pytest.mark.parametrize("example", CARDS + NOT_CARDS)
def test_cards_and_codes_are_masked_and_nothing_else(example):
    assert masked(plain(example)) == hidden(example)
    assert masked(plain(example), "none") == plain(example)


PRIVATE = [
    "Ring me on «020 7946 0958» or «+81 3-5555-0142».",
    "Try «(415) 555-0132», «07700 900456», or «212.555.0188».",
    "A: Your phone number?\nB: «555 0132».\nA: So «5550132», good.",
    "my mobile is «oh seven seven double oh nine double oh four five six» thanks",
    "電話は«０９０－１２３４－５６７８»、メールは«hana@example.jp»です。",
    "Write to «o.neil+bills@mail.example.co.uk». Or «omar dot k at example dot com».",
    "Pay «GB82 WEST 1234 5698 7654 32» or «DE89370400440532013000» by Friday.",
    "Sort code «20-41-77», account number «31926819».",
    "口座番号は«1234567»です。",
    "I live at «27 Heron Walk, Dunmere», near the park.",
    "Send it to «Flat 2, 9 Old Mill Road, Orlow, OR4 7PL». Thanks.",
    "It is «1200 W. 5th Ave, Apt 4, Alder, OR 97201» now.",
    "we moved to «27 heron close» in may",
    "住所は«〒123-4567» «東京都港区青葉台1丁目2番3号»です。",
    "«横浜市中区若葉町3-12-5 メゾン若葉201号室»に送ってください。",
    "Use «4539 1488 0343 6467», Omar Haddad.",
    "Order number 020 7946 0958 cost $1,250,000.00 on 2031-05-03 at 10:45.",
    "It is a 5 minute drive, 2 miles down the road, from 1999-2004 on. Ask @dana.",
    "ISBN 0-306-40615-2 has 1234567 words, pp. 1021-1034.",
]


@pytest.mark.parametrize("example", PRIVATE)
def test_all_adds_contacts_and_accounts(example):
    assert masked(plain(example), "all") == hidden(example)


@pytest.mark.parametrize("example", [each for each in PRIVATE if "4539" not in each])
def test_contacts_and_accounts_are_left_by_default(example):
    assert masked(plain(example)) == plain(example)


@given(st.lists(st.sampled_from(re.split("(?<=[ «»])", "".join(CARDS + PRIVATE))) | st.text()))
def test_a_character_is_kept_or_masked_in_its_place(pieces):
    text = plain("".join(pieces))
    assert all(new in (old, "•") for old, new in zip(text, masked(text, "all"), strict=True))


@pytest.mark.parametrize(
    "piece",
    [
        "4",
        "4 ",
        "4539 ",
        "card 4539\n",
        "cvv 314 ",
        "one ",
        "4539\x1b[0m\t",
        " ",
        "card 4539 1488 wait\n",
        "cvv 314 sorry 341 ",
        "4539148803436467|",
        "a@",
        "a.",
        "市1-",
        "に",
    ],
)
def test_the_work_is_linear(piece):
    def calls(length):
        profile = cProfile.Profile()
        profile.runcall(masked, "card a|b\n" + piece * (length // len(piece)), "all")
        return pstats.Stats(profile).total_calls

    calls(2_500)  # which compiles the patterns
    assert calls(20_000) < 12 * calls(2_500)
