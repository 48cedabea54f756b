import random
import re
import sys

import numpy as np
import pytest

from compend._native import count_kinds, denying_the_last, with_bits
from compend.annotate import prose
from compend.text.forms import NEGATION, STOP
from compend.text.languages import language
from compend.text.patterns import Pattern, whole

LETTERS = "aab  ks1_.\nAIİıſKΣé船²😀"
ATOMS = [*"aaabb  ksi1A船é.", r"\.", r"\n", "ab", "[ab]", "[^a ]", "[a-k]", r"[\W\d]", r"[^\w.-]"]
ATOMS += [r"\w", r"\W", r"\d", r"\D", r"\s", r"\S", "[船-😀]", "(?i:is)", "(?i:[^k])", "(?i:[h-t])"]
PLACES = ["^", "$", r"\b", r"\b", "(?<=a)", "(?<!b )", r"(?<!\ba|船)"]
COUNTS = ["?", "*", "+", "{2}", "{0,2}", "{1,3}?", "{2,}", "*?"]


def any_pattern(rng, depth=0):
    def part():
        roll = rng.random()
        if roll < 0.15:
            return rng.choice(PLACES)
        if roll < 0.4 and depth < 2:
            inside = any_pattern(rng, depth + 1)
            repeated = f"(?:{rng.choice(ATOMS)}(?:{inside})){rng.choice(COUNTS)}"
            return rng.choice([f"({inside})", f"(?={inside})", f"(?!{inside})", repeated])
        atom = rng.choice(ATOMS)
        return atom + rng.choice([""] * 14 + COUNTS + ["*+", "++"] * (atom != "(?i:is)"))

    branches = range(rng.choice([1, 1, 2, 3]))
    return "|".join("".join(part() for _ in range(rng.randint(1, 4))) for _ in branches)


@pytest.mark.parametrize("seed", range(3))
def test_a_pattern_is_found_wherever_python_finds_it(seed):
    rng = random.Random(seed)
    alphabets = [LETTERS, "ab ", "aAbk 1.", "abé "]
    texts = ["".join(rng.choices(each, k=size)) for each in alphabets * 2 for size in range(13)]
    for _ in range(300):
        source, small = any_pattern(rng), rng.random() < 0.3
        head, tail = rng.choice([(99, 99), (99, 99), (5, 99), (99, 4), (9, 6)])
        seen = [text[:head][-tail:].lower() if small else text[:head][-tail:] for text in texts]
        expected = [index for index, text in enumerate(seen) if re.search(source, text)]
        assert Pattern(source, small=small, head=head, tail=tail).among(texts) == expected, source


def test_every_character_is_made_small_as_python_makes_it():
    capitals = [each for each in map(chr, range(sys.maxunicode + 1)) if each.lower() != each]
    for text in [*capitals, "ΟΔΟΣ", "".join(capitals)]:
        assert Pattern(whole(text.lower()), small=True).is_in(text)


def test_only_the_texts_asked_for_are_tried():
    assert Pattern("a").among(["a", "b", "a", "a"], [3, 1, 0]) == [3, 0]
    with pytest.raises(ValueError, match="out of range"):
        Pattern("a").among(["a"], [1])
    with pytest.raises(TypeError):
        Pattern("a").among([b"a"])


def test_a_long_match_needs_no_deep_stack():
    assert Pattern(whole("(?:ab|c)*")).is_in("ab" * 500_000)


@pytest.mark.parametrize(
    "source",
    r"(a a) [a a** *a a{3,1} a{,3} (a)\1 \Z (?P<n>a) (?<=a+) (?:ab)++ (?:a*)* (?i:é) [b-a] [\w-a]"
    r" (?:(?:ab){999}){999}".split(),
)
def test_what_would_not_be_read_as_python_reads_it_is_refused(source):
    with pytest.raises(ValueError, match="the pattern"):
        Pattern(source)


PIECES = (
    "By Ida Marsh|Photo:|PHOTO BY |Sent from my iPhone|Get Outlook for iOS|He said|However,|she"
    "|In 1990,|they said|him|the ferry left|All rights reserved|/AP|Getty Images|as follows"
    "|(Ostwick Post, 3 May 2031)|ida@ost.example|jan@ost.example|写真＝|それは|以下の|を参照。"
    '|(|)|*|[|"|“|”|:|,|.|..|!|?|？|。|、|İ|😀'
).split("|")
RULES = ("is_notice", "leans_back", "leads_in")
SCREENED = [getattr(language(code), rule) for code in ("en", "ja") for rule in RULES]


@pytest.mark.parametrize("rule", [*SCREENED, prose._QUESTION, prose._UNSTOPPED])
def test_hints_hide_nothing_that_their_rule_finds(rule):
    rng = random.Random(0)
    texts = [rng.choice(["", " "]).join(rng.choices(PIECES, k=1 + n % 5)) for n in range(8000)]
    expected = {index for index, text in enumerate(texts) if rule(text)}
    assert expected
    assert rule.among(texts) == expected


def test_kinds_are_counted_by_sentence():
    kinds = np.random.default_rng(0).integers(0, 256, 200_000, np.uint8)
    offsets, masks = np.array([0, 0, 3, 40, 199_999], np.int32), bytes([1, 2, 5, 255, 64])
    sentences = np.split(kinds, offsets[1:])[:-1]
    expected = [np.count_nonzero(each & mask) for mask in masks for each in sentences]
    assert count_kinds(kinds, offsets, masks).tolist() == expected
    assert with_bits(np.array([1, 6, 0, 4], np.int32), 5) == [0, 1, 3]
    with pytest.raises(ValueError, match="offsets"):
        count_kinds(kinds[:5], offsets, masks)


@pytest.mark.parametrize(
    ("text", "negation_follows", "expected"),
    [
        ("the ship sank. it did not the sank. not ship", False, [1]),
        ("ship sank. ship not rose", False, []),
        ("ship sank. ship not rose", True, [1]),
        ("ship sank. it sank not", False, [1]),
        ("it did. it did not", False, []),
    ],
)
def test_a_negation_denies_the_nearest_word_of_content(text, negation_follows, expected):
    words = text.replace(".", "").split()
    ids = np.array([words.index(word) for word in words], np.int32)
    offsets = np.cumsum([0, *(len(each.split()) for each in text.split("."))], dtype=np.int32)
    kinds = np.array([STOP * (word in ("the", "it", "did")) for word in words], np.uint8)
    signals = np.array([NEGATION * (word == "not") for word in words], np.uint8)
    assert denying_the_last(ids, offsets, kinds, signals, negation_follows) == expected


@pytest.mark.parametrize("count", [4, 5, 64, 65, 200])
def test_each_branch_of_a_wide_choice_is_tried(count):
    words = [f"{chr(ord('a') + number % 26)}{number}" for number in range(count + 1)]
    pattern = Pattern(f"^(?:{'|'.join(words[:count])})$")
    assert pattern.among(words) == list(range(count))
