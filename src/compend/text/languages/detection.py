"""Which language a text is in: by its script and English stop words, else by py3langid."""

import re
from collections.abc import Sequence
from math import ceil

from compend._native import WordSet, count_words
from compend.text.characters import HAN, KANA, has_cjk
from compend.text.languages.en.stopwords import ENGLISH

_SAMPLE_PIECES = 8
_PIECE_LENGTH = 160
# These are slow to compile, and most English never needs them.
_WORD = f"[^\\W\\d_{KANA}{HAN}]+"
_CHINESE_GRAMMAR = "(?s)[，這們嗎是在有了].*的|的.*[，這們嗎是在有了]|[這們嗎]"
# Stop words that are everyday words in neighbouring languages prove nothing.
_SHARED = (
    "a all also am an as at be but by do even for had has have he her i in "
    "is me more most my of on once or over per so such to under us via was we will"
)
_ONLY_ENGLISH = WordSet([*ENGLISH.difference(_SHARED.split())])
_LEAST_WORDS_TO_TELL = 6


def detect_language(texts: Sequence[str]) -> str:
    """The ISO 639-1 code of the language that the texts are mostly in."""
    sample = _sample(texts)
    # Most English is told without the pattern, which takes five times as long.
    if not has_cjk(sample) and _is_english(sample.lower()):
        return "en"
    words = re.findall(_WORD, sample.lower())
    kana, han = len(re.findall(f"[{KANA}]", sample)), re.sub(f"[^{HAN}]+", "", sample)
    # A share that a few names quoted in English prose do not reach.
    if kana + len(han) > len(words) * (0.5 if kana else 2):
        in_japanese_use = b"?" not in han.encode("cp932", "replace")
        could_be_kanji = in_japanese_use and not re.search(_CHINESE_GRAMMAR, sample)
        return "ja" if kana > len(han) / 20 or could_be_kanji else "zh"
    return "en" if _is_english(" ".join(words)) else _identify(sample, words)


def _is_english(words: str) -> bool:
    enough = max(1, ceil(count_words(words) / 12))
    return _ONLY_ENGLISH.count_in(words, enough) == enough


def _sample(texts: Sequence[str]) -> str:
    """Evenly spaced pieces, so that an abstract or a banner in another language does not decide."""
    whole = "\n".join(texts)
    step = max(_PIECE_LENGTH, len(whole) // _SAMPLE_PIECES)
    joint = "" if step == _PIECE_LENGTH else " "
    return joint.join([whole[at : at + _PIECE_LENGTH] for at in range(0, len(whole), step)])


def _identify(sample: str, words: list[str]) -> str:
    if len(words) < _LEAST_WORDS_TO_TELL and "".join(words).isascii():
        return "en"
    import py3langid

    lang: str = py3langid.classify(sample.lower())[0]
    # Its longer codes are creoles and dialects, for which we have no rules or tables.
    return lang if len(lang) == 2 else "en"
