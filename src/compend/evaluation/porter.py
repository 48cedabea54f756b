"""Porter's stemmer (1980) as ROUGE-1.5.5 has it.

No library's Porter will do. Where Porter's fourth step removes one suffix, ROUGE's tries three
lists in turn, so "agreement" becomes "agreem" and "accidental" becomes "accid".
"""

import re
from functools import lru_cache

# Each table maps a suffix to its replacement.
_PLURALS = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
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
_STEP_4 = {
    "able": "", "al": "", "ance": "", "ant": "", "ate": "", "ement": "", "ence": "", "er": "",
    "ible": "", "ic": "", "ism": "", "iti": "", "ive": "", "ize": "", "ou": "", "ous": "",
}  # fmt: skip


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case word. ROUGE leaves words of up to three letters alone."""
    if len(word) <= 3:
        return word
    word = _without_verb_ending(_replace_suffix(word, _PLURALS, least_measure=0))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace_suffix(word, _STEP_2, least_measure=1)
    word = _replace_suffix(word, _STEP_3, least_measure=1)
    word = _replace_suffix(word, _STEP_4, least_measure=2)
    word = _replace_suffix(word, {"ment": ""}, least_measure=2)
    last_suffix = "ion" if word.endswith(("sion", "tion")) else "ent"
    word = _replace_suffix(word, {last_suffix: ""}, least_measure=2)
    if not _is_short(word[:-1]):
        word = _replace_suffix(word, {"e": ""}, least_measure=1)
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _replace_suffix(word: str, table: dict[str, str], *, least_measure: int) -> str:
    """Replace the longest suffix in the table, if enough of the word stands before it."""
    suffix = max(filter(word.endswith, table), key=len, default="")
    base = word.removesuffix(suffix)
    return base + table[suffix] if suffix and _measure(base) >= least_measure else word


def _without_verb_ending(word: str) -> str:
    if word.endswith("eed"):
        return _replace_suffix(word, {"eed": "ee"}, least_measure=1)
    base = re.sub("(ed|ing)$", "", word)
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(("at", "bl", "iz")) or _is_short(base):
        return base + "e"
    doubled = base.endswith(base[-1] * 2) and base[-1] not in "aeiouylsz"
    return base[:-1] if doubled else base


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel. After a consonant, y is a vowel."""
    shape = [""]
    for letter in word:
        shape.append("v" if letter in "aeiou" or (letter == "y" and shape[-1] == "c") else "c")
    return "".join(shape)


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """Whether the word is one closed syllable, like "hop", to which a final e belongs."""
    return re.fullmatch("c+vc", _shape(word)) is not None and word[-1] not in "wxy"
