"""Porter's stemmer (1980) as ROUGE-1.5.5 has it.

No library's Porter will do, even with its stems corrected afterwards. Where Porter's fourth step
removes one suffix, ROUGE's tries three lists in turn, so "accidental" becomes "accid" while
"intervention" stays "intervent".
"""

import re
from functools import lru_cache

# A y is a consonant at the start or after a vowel. It is written Y while a word is stemmed.
_CONSONANT_Y = re.compile("(^|[aeiouy])y")
_VOWEL = re.compile("[aeiouy]")
_CLOSED_SYLLABLE = re.compile("[aeiouy][^aeiouy]")
_SHORT = re.compile("[^aeiouy]+[aeiouy][^aeiouywxY]")  # like "hop", to which a final e belongs

# Each table maps a suffix to its replacement.
_STEP_2 = {
    "ational": "ate", "ation": "ate", "ator": "ate", "tional": "tion",
    "anci": "ance", "enci": "ence", "entli": "ent", "eli": "e", "logi": "log",
    "ization": "ize", "izer": "ize", "biliti": "ble", "bli": "ble",
    "alism": "al", "aliti": "al", "alli": "al", "fulness": "ful",
    "iveness": "ive", "iviti": "ive", "ousli": "ous", "ousness": "ous",
}  # fmt: skip
_STEP_3 = {
    "alize": "al", "ical": "ic", "icate": "ic", "iciti": "ic", "ative": "", "ful": "", "ness": "",
}  # fmt: skip
_STEP_4 = (
    "(able|al|ance|ant|ate|ement|ence|er|ible|ic|ism|iti|ive|ize|ou|ous)$",
    "ment$",
    "(ent|(?<=[st])ion)$",
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case word. ROUGE leaves words of up to three letters alone."""
    if len(word) <= 3:
        return word
    word = _CONSONANT_Y.sub(r"\1Y", word)
    singular = re.sub("(?<=ss)es$|(?<=i)es$|(?<!s)s$", "", word)
    word = _without_verb_ending(singular)
    if word.endswith(("y", "Y")) and _VOWEL.search(word[:-1]):
        word = word[:-1] + "i"
    for table in (_STEP_2, _STEP_3):
        suffix = max(filter(word.endswith, table), key=len, default="")
        if suffix and _measure(base := word.removesuffix(suffix)):
            word = base + table[suffix]
    for suffixes in _STEP_4:
        if _measure(base := re.sub(suffixes, "", word)) > 1:
            word = base
    if _measure(base := word.removesuffix("e")) and not _SHORT.fullmatch(base):
        word = base
    if word.endswith("ll") and _measure(word) > 1:
        word = word[:-1]
    return word.lower()


def _without_verb_ending(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = re.sub("(ed|ing)$", "", word)
    if base == word or not _VOWEL.search(base):
        return word
    if base.endswith(("at", "bl", "iz")) or _SHORT.fullmatch(base):
        return base + "e"
    return re.sub(r"([^aeiouylsz])\1$", r"\1", base)  # a doubled consonant


def _measure(word: str) -> int:
    return len(_CLOSED_SYLLABLE.findall(word))
