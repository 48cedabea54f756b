"""The rules of each language. `base.Language` lists all that a language may supply."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse
from pkgutil import resolve_name

from compend.text.characters import CJK, has_cjk
from compend.text.languages.base import Language

__all__ = [
    "Language",
    "Languages",
    "for_script",
    "is_reply",
    "language",
    "languages_in",
    "leans_back",
]

Languages = tuple[Language, ...]

# Each is imported only when a text calls for it.
_WITH_RULES = {"en": "en:English", "ja": "ja:Japanese", "zh": "zh:Chinese"}


@cache
def language(code: str) -> Language:
    """The language that has an ISO 639-1 code."""
    own = _WITH_RULES.get(code)
    return resolve_name(f"{__name__}.{own}")(code) if own else Language(code)


def languages_in(texts: Iterable[str], code: str) -> Languages:
    """The languages whose rules are tried on sentences from a text that is mainly in one.

    English turns up in texts of every language, and kana or kanji are a sign of Japanese.
    """
    return _mixed(code, any(map(CJK.search, filterfalse(str.isascii, texts))))


def for_script(text: str, code: str) -> Language:
    """The one language whose rules split a passage, from a text that is mainly in one."""
    if has_cjk(text):
        return language("ja")
    return language("en") if (main := language(code)).is_unspaced else main


def is_reply(sentence: str, languages: Languages) -> bool:
    """Whether the sentence opens with a yes or a no."""
    return any(re.match(each.yes_or_no, sentence) for each in languages)


def leans_back(sentence: str, languages: Languages) -> bool:
    """Whether the sentence needs the one before: "He said", "However", "それ"."""
    return any(each.leans_back(sentence) for each in languages)


@cache
def _mixed(code: str, has_japanese: bool) -> Languages:
    return tuple(map(language, dict.fromkeys((code, "en", "ja" if has_japanese else "en"))))
