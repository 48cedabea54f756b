"""The rules of each language. `base.Language` lists all that a language may supply."""

from collections.abc import Iterable
from functools import cache
from itertools import filterfalse
from pkgutil import resolve_name

from compend.text.characters import CJK, has_cjk
from compend.text.languages.base import Language

__all__ = ["Language", "Languages", "for_script", "language", "languages_in"]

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


@cache
def _mixed(code: str, has_japanese: bool) -> Languages:
    return tuple(map(language, dict.fromkeys((code, "en", "ja" if has_japanese else "en"))))
