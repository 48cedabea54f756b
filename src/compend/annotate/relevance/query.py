"""A query, read: the words that say what it is about, and the kind of thing that it asks for."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from compend.arrays import Matrix
from compend.attributes import cached_property
from compend.text import forms
from compend.text.characters import HAN, has_cjk, has_stop, is_question
from compend.text.languages import language
from compend.text.languages.rules import Wanted
from compend.text.terms import words_of

_MOST_WORDS = 48  # the rarest of a longer query are kept
_MOST_RUNS = 96
_MOST_PARTS = 8
_WITH_SIGNS = r"(?a)(?<![\w-])(?:--?[A-Za-z][\w-]*|[A-Za-z]+(?:\+\+|#))"
_HANGUL = "[가-힣]"


@dataclass(frozen=True)
class Query:
    wording: list[str]  # all of its terms, in order
    words: list[forms.Form]  # those that name its subject, each once
    runs: list[str]  # of letters, from those words
    verbatim: list[str]  # what only its exact spelling finds: "-z", "C++", "The Who"
    wanted: Wanted | None
    is_question: bool  # as against a topic or some keywords
    has_parts: bool  # it asks several things, or sets a task, as "Why? Give examples." does
    wants_summary: bool

    @property
    def is_open(self) -> bool:
        """Whether its answer may have many sides, as a date or a name has not."""
        return self.wanted in (None, Wanted.REASON)

    @cached_property
    def weights(self) -> Matrix:
        return telling(np.array([word.zipf for word in self.words], np.float32))


def read_query(text: str, lang: str) -> Query:
    rules, small = language(lang).asking, folded(text).strip()
    subject = re.sub(
        rules.asks, " ", re.sub(rules.idle, " ", re.sub(rules.for_summary, " ", small))
    )
    # The words are taken as they were written, since "US" is not "us".
    wording = words_of(text, lang)
    only_ask = _terms(small, lang) - _terms(subject, lang)
    named = {
        word.term: word
        for word in wording
        if not word.kind & forms.STOP and word.term not in only_ask
    }
    rarest = set(sorted(named, key=lambda term: named[term].zipf)[:_MOST_WORDS])
    words = [word for term, word in named.items() if term in rarest]
    return Query(
        [word.term for word in wording[: 4 * _MOST_WORDS]],
        words,
        _runs(subject, words),
        _verbatim(text, wording),
        next((kind for kind, asking in rules.wants.items() if re.search(asking, small)), None),
        is_question=is_question(small) or re.search(rules.asks, small) is not None,
        has_parts=small.count("?") > 1 or (has_stop(small) and not is_question(small)),
        wants_summary=re.search(rules.for_summary, small) is not None,
    )


def folded(text: str) -> str:
    """In small letters and ordinary characters."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def telling(zipf: Matrix) -> Matrix:
    """How much a word says, up to 1, by how rare it is in the language."""
    return ((7 - zipf) / 4).clip(0.05, 1)


def parts_of(term: str) -> list[str]:
    """The pieces of a word that mean something: its kanji or syllables, or else runs of letters."""
    if has_cjk(term) or re.search(_HANGUL, term):
        return re.findall(f"[{HAN}]|{_HANGUL}", term)[:_MOST_PARTS]
    return [term[at : at + 4] for at in range(min(len(term) - 3, _MOST_PARTS))]


def _terms(text: str, lang: str) -> set[str]:
    return {word.term for word in words_of(text, lang)}


def _verbatim(text: str, wording: list[forms.Form]) -> list[str]:
    is_all_grammar = all(word.kind & forms.STOP for word in wording) and not is_question(text)
    return re.findall(_WITH_SIGNS, text)[:_MOST_PARTS] or [text] * bool(wording and is_all_grammar)


def _runs(subject: str, words: list[forms.Form]) -> list[str]:
    """Pairs of characters where each is a syllable. Elsewhere fours, which find parts of words."""
    pieces, size = re.split(r"[\s,.;:!?()\"、。「」『』]+", subject), 2
    if not (has_cjk(subject) or re.search(_HANGUL, subject)):
        starts = tuple(word.term[:3] for word in words)
        pieces, size = [piece for piece in pieces if piece.startswith(starts)], 4
    runs = (piece[at : at + size] for piece in pieces for at in range(len(piece) - size + 1))
    # Two hiragana are most often an ending, which every sentence has.
    return [run for run in dict.fromkeys(runs) if not re.fullmatch("[ぁ-ゖ]+", run)][:_MOST_RUNS]
