"""The only changes made to a quotation, and what goes between two of them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from compend._native import has_controls, is_tidy
from compend.document import LISTINGS
from compend.summary import Sentence
from compend.text.characters import CLOSERS, CONTROL_CODES, UNSPACED, is_terminated
from compend.text.frequencies import zipf_table
from compend.text.languages import for_script

_BROKEN_WORD = re.compile(r"\b(\w{1,40})-[^\S\n]*\n\s*(\w+)(?=(-?))")
# Slow to compile, so that waits until a text needs it.
_BROKEN_UNSPACED_LINE = rf"(?<={UNSPACED.pattern})\s*\n\s*(?={UNSPACED.pattern})"


def tidy(text: str, lang: str) -> str:
    """Drop control codes, rejoin broken lines, and make each run of white space one space."""
    if is_tidy(text):
        return text
    if has_controls(text):
        text = CONTROL_CODES.sub("", text)
    if "\n" in text:
        if "-" in text:
            text = _BROKEN_WORD.sub(lambda parts: _rejoin(parts, lang), text)
        if not text.isascii():
            text = re.sub(_BROKEN_UNSPACED_LINE, "", text)
    return " ".join(text.split())


def tidy_code(code: str) -> str:
    """Code keeps its lines and their indentation."""
    return "\n".join(line.rstrip() for line in CONTROL_CODES.sub("", code).splitlines())


def _rejoin(parts: re.Match[str], lang: str) -> str:
    """ "restor-" and "ation" are one word; "well-" and "known" keep their hyphen."""
    head, tail, next_hyphen = parts.groups()
    known, rules = zipf_table(lang), for_script(head, lang)
    if re.fullmatch(rules.hyphenated, f"{head}-{tail}".lower()):
        return f"{head}-{tail}"
    if (head + tail).lower() in known and (head + tail).isalpha():
        return head + tail
    if tail in ("and", "or", "und", "oder"):  # "rock-and-roll", but "pre- and post-war"
        return f"{head}-{tail}" if next_hyphen else f"{head}- {tail}"
    # Any short string is in the tables, as somebody's initials.
    is_word = len(tail) > 3 or (len(head) > 3 and tail in rules.particles)
    both_words = head.lower() in known and tail.lower() in known and is_word
    is_compound = both_words or not (head.isalpha() and tail.isalpha() and tail.islower())
    return f"{head}-{tail}" if is_compound else head + tail


def separator(sentence: str) -> str:
    """What follows a sentence in a summary. With no full stop, only a new line shows its end."""
    if sentence[-1] == ".":
        return " "
    if not is_terminated(sentence):
        return "\n"
    return "" if sentence.rstrip(CLOSERS)[-1] in "。！？．｡" else " "


def join_sentences(sentences: Sequence[Sentence]) -> str:
    """The text of a summary. Code and rows have lines of their own."""
    pieces = [sentences[0].text] if sentences else []
    for before, after in pairwise(sentences):
        is_apart = before.block in LISTINGS or after.block in LISTINGS
        pieces += "\n" if is_apart else separator(before.text), after.text
    return "".join(pieces)
