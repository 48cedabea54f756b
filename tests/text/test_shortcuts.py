"""Native code settles plain cases and spares patterns. It must agree with what it stands in for."""

import random
import re

import pytest

from compend._native import (
    Needles,
    WordSet,
    first_copies,
    has_controls,
    long_runs,
    split_paragraphs,
)
from compend.document import Block
from compend.text import layout
from compend.text.characters import CONTROL_CODES
from compend.text.languages.en import stops
from compend.text.sentences import split_sentences

WIDTHS = ("", "é", "“", "😀")  # Python holds a text at the width of its widest character


def jumbles(pieces, count=2000, longest=40):
    draw = random.Random(3)
    for _ in range(count):
        yield "".join(draw.choices(pieces, k=draw.randrange(longest))) + draw.choice(WIDTHS)


def test_no_control_code_is_overlooked():
    for code in map(chr, range(0x2100)):
        if CONTROL_CODES.search(code) or code == "\x1b":
            assert all(has_controls(f"{wide}{'a' * 40}{code}b") for wide in WIDTHS)
    assert not has_controls("Tabs\tand lines\r\nare “plain”.")


def test_long_runs_are_those_that_a_pattern_finds():
    for text in map(str.encode, jumbles("aaabbb ")):
        for shortest in (1, 4, 9):
            runs = [run.span() for run in re.finditer(b"[ab]{%d,}" % shortest, text)]
            assert long_runs(text, b"ab", shortest) == runs


def test_needles_are_found_though_they_overlap():
    needles = ["ab", "bab", "c", "a" * 58]
    for text in map(str.encode, ["a" * 60, *jumbles("abc")]):
        starts = [
            at.start() for each in needles for at in re.finditer(f"(?={each})".encode(), text)
        ]
        assert sorted(Needles(needles).starts_in(text)) == sorted(starts)
        assert sorted(Needles(needles).starts_in(text.title())) == sorted(starts)
    with pytest.raises(ValueError, match="64"):
        Needles([*needles, "d"])


def test_listed_words_are_counted():
    listed = ["a", "ab", "ba", "bbb"]
    for text in jumbles("aAbb \n\xa0"):
        words = text.lower().split()
        count = sum(word in listed for word in words)
        assert WordSet(listed).count_in(text, len(text)) == count
        assert WordSet(listed).count_in(text, 2) == min(count, 2)


def test_copies_differ_only_in_case_and_last_stops():
    texts = list(jumbles("kK\u212aİi.。", longest=4))
    keys = [text.rstrip(".。").lower() for text in texts]
    assert first_copies(texts, ".。").tolist() == list(map(keys.index, keys))


def test_the_rules_would_judge_plain_stops_alike():
    words = "The harbour is Mr Oct No U.S U a.m I v ii 3 12 1996 20,000 ex-Gov re-do Ann said Supp"
    words += " P.M It's Thé S"
    joints = (" ", " ", " ", ". ", ". ", '." ', '."', ".", ".,", ", ", "? ", "... ", ": ")
    for text in jumbles([word + joint for word in words.split() for joint in joints], 5000, 9):
        if not re.search(r'\. "', text):
            every = [(stop.start(), 0) for stop in re.finditer("[.?]", text)]
            assert stops.stops(text) == list(stops._judged(text, every)), text


def test_a_list_is_sought_wherever_a_first_mark_could_be():
    for text in jumbles(["1. ", "a. ", "I. ", "i. ", "(", " ", "x", "、", "東", "\n"], longest=6):
        if any(mark.lower() in stops._FIRST_MARKS for mark in re.findall(stops._RUN_IN, text)):
            assert stops._MAYBE_FIRST_MARK.is_in(text), text


def test_a_paragraph_that_is_taken_for_plain_has_no_mark():
    for first in map(chr, range(0x3100)):
        for text in (f"{first} Oars", f"{first}. Oars", f"{first}) Oars", f"{first} a | b |"):
            if split_paragraphs(text, Block(0, len(text)), lambda *_: ()):
                assert not re.match(layout._PLAIN_MARK, text.lstrip()), text


def test_paragraphs_part_at_blank_lines():
    for text in jumbles("a\n\n \t\u2028"):
        found = split_paragraphs(text, Block(0, len(text)), lambda start, end, _: [(start, end)])
        paragraphs = re.split(r"\n(?:[^\S\n]*\n)+", text)
        assert [text[each[0] : each[1]].strip() for each in found] == [*map(str.strip, paragraphs)]


def test_blocks_that_overrun_their_text_are_cut_short():
    blocks = [Block(0, 900), Block(800, 900, "code"), Block(9, 2)]
    spans = split_sentences("Boats left. Rain fell.", "en", blocks)
    assert [span[:2] for span in spans] == [(0, 11), (12, 22)]
