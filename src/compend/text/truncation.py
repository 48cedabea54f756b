"""Shortening a sentence that is longer than the whole budget. Only its end is ever dropped."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from compend._native import enclosed_stretches
from compend.text.characters import CONTROL_CODES, is_question
from compend.text.forms import NAME, NEGATION, STOP, Form
from compend.text.languages import Language, for_script
from compend.text.terms import words_of

Fits = Callable[[str], bool]

_JOINER = "\u200d"
_MOST_GIVEN_UP = 6  # words, in order to end well
_WORD = 20  # characters that are sure to hold one
_LONGEST_PARSED = 1000  # characters; what is longer is no one sentence, and has no known grammar


def clause_cut(sentence: str, lang: str, fits: Fits) -> int:
    """The length of the longest start that fits, is a finished statement, and is true alone.

    It is 0 if there is none.
    """
    if len(sentence) > _LONGEST_PARSED or is_question(sentence):
        return 0
    text, rules = _masked(sentence), for_script(sentence, lang)
    ends = _outside_enclosures(text, list(rules.clauses.ends(text)))
    fitting = (end for end in reversed(ends) if fits(sentence[:end]))
    return next((end for end in fitting if not _is_qualified(text, end, rules)), 0)


def pause_cut(sentence: str, lang: str, fits: Fits) -> int:
    """The length of the longest start that fits, ends at a pause, and is not untrue alone.

    It may be unfinished. It is 0 if there is none, or if the language's grammar is not known.
    """
    text, rules = _masked(sentence), for_script(sentence, lang)
    if len(text) > _LONGEST_PARSED or (verb := rules.clauses.first_verb(text)) is None:
        return 0
    ends = _outside_enclosures(text, [pause.start() for pause in re.finditer("[,;] |[、，]", text)])
    fitting = (end for end in reversed(ends) if fits(sentence[:end]))
    return next((end for end in fitting if end <= verb or not _is_qualified(text, end, rules)), 0)


def last_resort_cut(sentence: str, lang: str, fits: Fits) -> int:
    """The length of a start that fits: to a word, else a character, else 0.

    If the rest would change its meaning, it stops before its verb, and so names only a subject.
    """
    text, rules = _masked(sentence), for_script(sentence, lang)
    longest = partial(_longest, sentence, fits=fits)
    ends = rules.word_ends(text)
    if not (most := longest(ends)):
        return longest(list(_character_ends(text)))
    end = longest(_phrase_ends(text, ends, most, rules)) or most
    verb = rules.clauses.first_verb(text[:_LONGEST_PARSED]) or end
    if verb < end and _is_qualified(text[: end + _LONGEST_PARSED], end, rules):
        return longest(_phrase_ends(text[:verb].rstrip(), ends, verb, rules)) or end
    return end


def line_cut(code: str, lang: str, fits: Fits) -> int:
    """The length of the first lines that fit, since half a command may do something else."""
    ends = [found.end() for found in re.finditer(r"\S(?=[^\S\n]*\n)", code)]
    return _longest(code, ends, fits) or last_resort_cut(code, lang, fits)


def _longest(text: str, ends: list[int], fits: Fits) -> int:
    ends = ends[: bisect_left(ends, True, key=lambda end: not fits(text[:end]))]
    # Token counts do not always grow with the text, so the answer is checked.
    return next((end for end in reversed(ends) if fits(text[:end])), 0)


def _masked(sentence: str) -> str:
    return CONTROL_CODES.sub(lambda code: " " * len(code[0]), sentence)


def _is_qualified(text: str, end: int, rules: Language) -> bool:
    """Whether what follows an offset negates, limits or attributes what comes before it."""
    start, rest = text[max(0, end - _LONGEST_PARSED) : end], text[end:]
    words = words_of(rest, rules.code)
    is_negated = any(word.signals & NEGATION and not word.kind & NAME for word in words)
    return is_negated or rules.clauses.qualifies(start, rest)


def _outside_enclosures(text: str, ends: list[int]) -> list[int]:
    enclosures = enclosed_stretches(text)
    inside = {end for opens, closes in enclosures for end in range(opens + 1, closes)}
    return [end for end in ends if end not in inside]


def _phrase_ends(text: str, word_ends: list[int], most: int, rules: Language) -> list[int]:
    """The best kind of end among the last few words before an offset: after a noun, if possible."""
    ends = word_ends[: bisect_right(word_ends, min(most, len(text)))][-_MOST_GIVEN_UP:]
    ends = [end - (text[end - 1] in ",;:") for end in ends]

    def is_grammar(words: list[Form]) -> bool:
        return not words or bool(words[0].kind & STOP)

    def around(start: int, end: int) -> list[Form]:
        return words_of(text[max(0, start) : end], rules.code)

    whole = [end for end in ends if text[end - 1 : end] not in "、「（"]
    whole = [end for end in whole if not is_grammar(around(end - _WORD, end)[-1:])] or whole
    whole = _outside_enclosures(text, whole) or whole
    paused = [end for end in whole if text[end : end + 1] in ",;:、"]
    return paused or [end for end in whole if is_grammar(around(end, end + _WORD))] or whole


def _character_ends(text: str) -> Iterator[int]:
    """Never between a letter and its accent, or inside an emoji."""
    for end, (last, following) in enumerate(pairwise(text), 1):
        is_attached = unicodedata.category(following) in ("Mn", "Mc", "Me", "Sk")
        if not (last.isspace() or is_attached or _JOINER in (last, following)):
            yield end
