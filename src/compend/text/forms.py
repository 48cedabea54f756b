"""What is known about a written word: its term, kind and signals, and how common it is."""

import threading
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import Stemmer

from compend.text.characters import RAISED_DIGITS

# A form's kind is a sum of these bits. They are no enum, which NumPy is slow to compare.
STOP = 1
NAME = 2  # capitalised, or a proper noun in Japanese
NUMBER = 4
VERB = 8  # tagged so in Japanese; guessed from the ending in English
PUNCTUATION = 16
QUOTE_MARK = 32
BRACKET = 64
# In `Terms`, which has no punctuation, those three bits tell a word's setting instead.
QUOTED = 16
BRACKETED = 32
AFTER_MARK = 64  # punctuation or the sentence's start comes just before it

# Its signals are bits too. Slow rules then read only the sentences that could match them.
# cpp/text/kinds.hpp has the first two too.
NEGATION = 1
FIGURE = 2  # a number or a date, in words
VOIDING = 4  # may head what is not so: "Myths", "Rejected"
SELLING = 8  # may be in a publisher's plug
FIRST_DENIAL = 16  # this and the higher bits are for `Language.denials`, one each


class Form(NamedTuple):
    term: str
    kind: int
    zipf: float
    signals: int = 0


def describe_mark(mark: str) -> Form:
    if mark in '"“”„«»「」『』':
        return Form(mark, PUNCTUATION | QUOTE_MARK, 0)
    return Form(mark, PUNCTUATION | (BRACKET if mark in "()（）[]" else 0), 0)


def plain(form: str) -> str:
    """A word in small letters and ordinary characters, as the tables have it."""
    if len(word := form.rstrip(RAISED_DIGITS)) > 2 and word.isalpha():
        form = word  # the rest is the number of a note
    return unicodedata.normalize("NFKC", form).casefold().replace("’", "'")


def stemmer(lang: str) -> Callable[[list[str]], list[str]]:
    """Snowball's, for a list of words, or one that changes nothing if it lacks the language."""
    try:
        stemmer = Stemmer.Stemmer(lang, 0)
    except KeyError:
        return list
    lock = threading.Lock()  # a stemmer keeps state between calls

    def stems(words: list[str]) -> list[str]:
        with lock:
            found: list[str] = stemmer.stemWords(words)
        return found

    return stems
