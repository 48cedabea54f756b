"""One spelling for each English word, so that a lexicon, plain text and a parse can be compared."""

import re
from functools import lru_cache

from compend.text.languages.rules import word_set

_CACHED = 2**15
_WORD = re.compile(r"\w+?(?=n['’]t\b)|n['’]t\b|\w+|[^\w\s-]")
_CONTRACTED = {"n't": "not", "n’t": "not", "nt": "not", "ca": "can", "wo": "will", "'d": "would"}
_NOT_PLURAL = ("ss", "us", "is", "ics", "series", "lens", "fries")
_PLURALS = {"children": "child", "knives": "knife", "shelves": "shelf", "menus": "menu"}
_ENDS_IN_IE = word_set("movies cookies brownies smoothies veggies hoodies pies ties")


def words(text: str) -> list[str]:
    return list(map(english_word, _WORD.findall(text.replace("cannot", "can not"))))


@lru_cache(_CACHED)
def english_word(written: str) -> str:
    word = written.lower()
    return _CONTRACTED.get(word, word)


def keys(expression: str, is_verb: bool) -> set[str]:
    key = " ".join(words(expression))
    if not is_verb:
        return {key}
    verb, space, rest = key.partition(" ")
    stems = {verb.removesuffix("e"), verb + verb[-1:], re.sub("y$", "i", verb)}
    forms = {verb, verb + "s", *(stem + end for stem in stems for end in ("es", "ed", "ing"))}
    return {form + space + rest for form in forms}


@lru_cache(_CACHED)
def noun_key(name: str) -> str:
    found = words(name)
    return " ".join([*found[:-1], *map(singular, found[-1:])])


def singular(noun: str) -> str:
    if noun in _PLURALS or len(noun) < 4 or noun.endswith(_NOT_PLURAL):
        return _PLURALS.get(noun, noun)
    if noun.endswith("ies") and noun not in _ENDS_IN_IE:
        return noun[:-3] + "y"
    if noun.endswith(("sses", "shes", "ches", "xes", "atoes")) and not noun.endswith("aches"):
        return noun[:-2]
    return noun.removesuffix("s")
