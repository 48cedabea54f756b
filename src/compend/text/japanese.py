"""Japanese words, by Sudachi."""

import threading
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain
from typing import Any

from compend.errors import import_extra
from compend.text import forms
from compend.text.characters import has_cjk
from compend.text.composition import composed
from compend.text.forms import Form
from compend.text.frequencies import RARE, zipf_table
from compend.text.signals import signals_of
from compend.text.stopwords import JAPANESE

# A normalised form, and the number of its part of speech.
Morpheme = tuple[str, int]

# Sudachi refuses 49,149 bytes, or 65,535 once normalised, and one character can grow to 33.
_LONGEST_PIECE = 1900
_CONTENT = ("名詞", "動詞", "形容詞", "形状詞")
_FUNCTION_WORD_ZIPF = 6.5

_per_thread = threading.local()


def morphemes(text: str) -> list[Morpheme]:
    return [(word.normalized_form(), word.part_of_speech_id()) for word in _tokenize(text)]


def tagged(sentence: str) -> list[Morpheme] | str:
    """An English sentence is left as it is, or Sudachi would turn its "the" into "ザ"."""
    return morphemes(sentence) if has_cjk(sentence) else sentence


def count_words(text: str) -> int:
    """Sudachi's words, punctuation included and white space not."""
    return sum(not word.surface().isspace() for word in _tokenize(composed(text)))


def word_ends(text: str) -> list[int]:
    ends = accumulate(len(word.surface()) for word in _tokenize(text))
    return [end for end in ends if end and not text[end - 1].isspace()]


def describe(word: str, tag_number: int | None = None) -> Form:
    if tag_number is None:
        return forms.describer("en")(word)
    if not word.isalnum() and not any(map(str.isalnum, word)):
        return forms.describe_mark(word or " ")
    kind = forms.STOP if word in JAPANESE else _kind_of(tag_number)
    if kind == forms.STOP:
        return Form(
            word, kind, zipf_table("ja").get(word, _FUNCTION_WORD_ZIPF), signals_of(word, "ja")
        )
    word = word.casefold()
    return Form(word, kind, zipf_table("ja").get(word, RARE), signals_of(word, "ja"))


@cache
def _kind_of(tag_number: int) -> int:
    tag, subtag, *_ = _dictionary().pos_of(tag_number)
    if tag not in _CONTENT or subtag == "助動詞語幹":
        return forms.STOP
    kinds = {"固有名詞": forms.NAME, "数詞": forms.NUMBER}
    return kinds.get(subtag, 0) if tag == "名詞" else forms.VERB


def _tokenize(text: str) -> Iterator[Any]:
    """Each word must be read before the next is taken, as their memory is used again."""
    return chain.from_iterable(_pieces(text))


def _pieces(text: str) -> Iterator[Any]:
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = _dictionary().create(fields={"pos", "normalized_form"})
        _per_thread.words = _per_thread.tokenizer.tokenize("")
    start = 0
    while start < len(text):
        end = start + _LONGEST_PIECE
        if end < len(text):
            end = max(text.rfind(mark, start, end) for mark in "。、\n ") + 1 or end
        yield _per_thread.tokenizer.tokenize(text[start:end], out=_per_thread.words)
        start = end


@cache
def _dictionary() -> Any:
    import_extra("sudachidict_core", extra="ja", purpose="Japanese text")
    return import_extra("sudachipy", extra="ja", purpose="Japanese text").Dictionary()
