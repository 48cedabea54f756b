"""The tokens that ROUGE compares, language by language."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from itertools import groupby

from compend.evaluation.porter import stem
from compend.text.languages import language
from compend.text.terms import content_words

_WRITTEN_WITHOUT_SPACES = ("ja", "zh", "th", "lo", "km", "my")


def tokenizer(
    lang: str, content_only: bool, stemming: bool
) -> tuple[str, Callable[[str], list[str]]]:
    """A name for the signature, and the function that it stands for."""
    if content_only:
        return "content", lambda text: content_words(text, lang)
    if lang == "en":
        return ("porter", _porter_stems) if stemming else ("ascii", _ascii_words)
    if lang in _WRITTEN_WITHOUT_SPACES:
        return "characters", _characters
    return "words", _unicode_words


def first_words(text: str, limit: int, lang: str) -> str:
    """As much of the text as a budget of `limit` words would allow."""
    count = language(lang).count_words
    if count(text) <= limit:
        return text
    return text[: bisect_right(range(len(text)), limit, key=lambda last: count(text[: last + 1]))]


def _ascii_words(text: str) -> list[str]:
    """As in ROUGE-1.5.5, any other character parts two words, an accented letter included."""
    return [word.lower() for word in re.findall("[A-Za-z0-9]+", text)]


def _porter_stems(text: str) -> list[str]:
    return [stem(word) for word in _ascii_words(text)]


def _characters(text: str) -> list[str]:
    return list(filter(_is_in_word, unicodedata.normalize("NFC", text)))


def _unicode_words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return ["".join(run) for in_word, run in groupby(folded, _is_in_word) if in_word]


def _is_in_word(character: str) -> bool:
    # Unlike `\w`, this keeps combining marks, which are the vowels of Hindi and Thai.
    return unicodedata.category(character)[0] in "LMN"
