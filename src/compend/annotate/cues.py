"""Finding the phrases that show what each sentence does in a conversation."""

import re
from functools import cache
from itertools import repeat

import numpy as np

from compend.arrays import Bools
from compend.text.analysis import Analysis
from compend.text.characters import is_question
from compend.text.languages import Language
from compend.text.languages.rules import Cue
from compend.text.terms import Terms

_Phrases = dict[str | tuple[str, ...], int]  # the bits of the cues of a stem, or of two

_SHIFTS = np.arange(len(Cue))
_OPENS_PAIR = 1 << len(Cue)  # only after such a word is a pair worth looking up


def find_cues(analysis: Analysis) -> Bools:
    """Whether each sentence has each cue."""
    texts, terms, rules = analysis.texts, analysis.terms, analysis.languages[0]
    bits = np.zeros(len(texts), np.int64)
    if rules.is_unspaced:
        patterns = _written_patterns(rules)
        bits[:] = [sum(1 << cue for cue, each in patterns if each.search(text)) for text in texts]
    else:
        np.bitwise_or.at(bits, terms.sentence, _token_bits(terms, _stemmed_phrases(rules)))
    cues = (bits[:, None] >> _SHIFTS & 1).astype(np.bool_)
    asks = re.compile("(?i)" + "|".join(each.talk.asks for each in analysis.languages))
    cues[:, Cue.QUESTION] |= [
        asks.match(text) is not None if text[-1].isalpha() else is_question(text) for text in texts
    ]
    cues[:, Cue.ADDRESS] = ["@" in text or "://" in text or "www." in text for text in texts]
    return cues


def _token_bits(terms: Terms, table: _Phrases) -> np.ndarray:
    """The cues of the word, and of the pair of words, that ends at each token."""
    names = list(terms.vocabulary)
    bits = np.fromiter(map(table.get, names, repeat(0)), np.int64)[terms.ids]
    (starts,) = ((bits[:-1] >= _OPENS_PAIR) & ~terms.after_mark[1:]).nonzero()
    first, second = (map(names.__getitem__, terms.ids[at].tolist()) for at in (starts, starts + 1))
    pairs = zip(first, second, strict=True)
    bits[starts + 1] |= np.fromiter(map(table.get, pairs, repeat(0)), np.int64)
    return bits


@cache
def _stemmed_phrases(language: Language) -> _Phrases:
    table: _Phrases = {}
    for cue, phrases in language.talk.cues.items():
        for phrase in phrases.split():
            stems = tuple(language.describe(word).term for word in phrase.split("_"))
            key = stems if len(stems) > 1 else stems[0]
            table[key] = table.get(key, 0) | 1 << cue
            if len(stems) > 1:
                table[stems[0]] = table.get(stems[0], 0) | _OPENS_PAIR
    return table


@cache
def _written_patterns(language: Language) -> list[tuple[Cue, re.Pattern[str]]]:
    """Matched against the text, since a tagger's forms lose the endings that carry the cues."""
    cues = language.talk.cues.items()
    return [(cue, re.compile("|".join(phrases.split()))) for cue, phrases in cues]
