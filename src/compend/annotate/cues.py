"""The phrases that show what each sentence does in a conversation, and so each speaker's part."""

import re
from enum import IntEnum
from functools import cache
from itertools import repeat

import numpy as np

from compend.arrays import Bools, Ints
from compend.text.analysis import Analysis
from compend.text.characters import is_question
from compend.text.languages import Language
from compend.text.languages.rules import Cue
from compend.text.terms import Terms

_Phrases = dict[str | tuple[str, ...], int]  # the bits of the cues of a stem, or of two

_SHIFTS = np.arange(len(Cue))
_OPENS_PAIR = 1 << len(Cue)  # only after such a word is a pair worth looking up

# How much each cue in a sentence suggests that its speaker is the helper.
_SIGNS = {
    Cue.SERVICE: 2.0,
    Cue.ADDRESSEE: 1.0,
    Cue.GROUP: 0.5,
    Cue.PLEDGE: 1.0,
    Cue.ADVICE: 0.7,
    Cue.QUESTION: 0.3,
    Cue.SELF: -1.2,
    Cue.NEED: -1.5,
    Cue.TROUBLE: -0.5,
    Cue.NEGATION: -0.5,
}
# In tenths, which add up exactly in any order.
_WEIGHTS = np.array([round(10 * _SIGNS.get(cue, 0)) for cue in Cue])
_FIRST_TO_STATE = -1.5  # the first full statement is most often the reason for the call
_PUTS_RIGHT = 2.5  # "I've sent a new one" speaks of oneself, but as a helper does
_FULL_STATEMENT = 6  # words
_DOUBT = 2  # neutral sentences added to each speaker's, so that one remark decides little
_CLEAR_SIGN = 0.15
_SHARE_OF_A_PAIR = 0.9
_SHARE_OF_A_MONOLOGUE = 0.97
_SERVICE_TALK = 0.12  # the share of sentences; meetings have far fewer


class Part(IntEnum):
    """Who came for help and who gives it, judged by how they talk and never by their names."""

    PEER = 0  # in a meeting or a talk, or wherever there is no telling
    SEEKER = 1  # a customer, a patient, or an assistant's user
    HELPER = 2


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


def infer_parts(speaker: Ints, cues: Bools, sizes: Ints, *, is_named: bool) -> Ints:
    """The part of each sentence's speaker, in one conversation whose speakers count from 0."""
    serves = cues[:, Cue.SERVICE]
    spoken = sorted(np.bincount(speaker, sizes).tolist())
    is_pair = is_named and sum(spoken[-2:]) >= _SHARE_OF_A_PAIR * sum(spoken)
    is_service = np.count_nonzero(serves) >= _SERVICE_TALK * len(serves)
    if spoken[-1] >= _SHARE_OF_A_MONOLOGUE * sum(spoken) or not (is_pair or is_service):
        return np.full_like(speaker, Part.PEER)

    signs = cues.dot(_WEIGHTS) / 10
    signs[(cues[:, Cue.PLEDGE] | cues[:, Cue.DONE]) & cues[:, Cue.REMEDY]] += _PUTS_RIGHT
    signs[((sizes >= _FULL_STATEMENT) & ~serves).nonzero()[0][:1]] += _FIRST_TO_STATE
    leanings = (np.bincount(speaker, signs) / (np.bincount(speaker) + _DOUBT)).tolist()
    if is_named:
        middle, margin = (max(leanings) + min(leanings)) / 2, 0.0
    else:
        middle, margin = sum(leanings) / len(leanings), _CLEAR_SIGN
    parts = [
        Part.PEER if abs(each - middle) <= margin else Part.HELPER if each > middle else Part.SEEKER
        for each in leanings
    ]
    return np.fromiter(parts, np.int32)[speaker]
