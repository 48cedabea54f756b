"""Japanese words, by Sudachi. The lists are model-written, in its normalised forms."""

import re
import threading
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate, chain
from typing import Any

from compend.errors import import_extra
from compend.text import forms
from compend.text.characters import has_cjk
from compend.text.composition import composed
from compend.text.frequencies import RARE, zipf_table
from compend.text.languages import language
from compend.text.languages.rules import word_set

# The light verbs and formal nouns that Sudachi's tags call content.
STOP_WORDS = word_set(
    "為る 有る 居る 成る 言う 因る 出来る 行く 来る 於く 就く こと 事 物 "
    "為 よう 様 ところ 所 等 方 頂く 下さる 致す 御座る 仕舞う 呉れる 貰う"
)
SIGNAL_WORDS = {
    forms.NEGATION: "ない 無い ず 不 非 未 無 不可 不要 無効 無し",
    forms.FIGURE: """今日 本日 明日 昨日 今週 来週 先週 今月 来月 先月 今年 来年 昨年 午前 午後
        月曜 火曜 水曜 木曜 金曜 土曜 日曜 月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日""",
    forms.VOIDING: "禁止 誤解 間違い 誤り デマ 中止 延期 却下 撤回 廃止 対象",
    forms.SELLING: "アフィリエイト プロモーション 広告 有料 登録",
}

# A normalised form, and the number of its part of speech.
Morpheme = tuple[str, int]

# Sudachi refuses 49,149 bytes, or 65,535 once normalised, and one character can grow to 33.
_LONGEST = 1900
_PIECE = rf"(?s).{{1,{_LONGEST}}}\Z|.{{0,{_LONGEST - 1}}}[。、\n ]|.{{{_LONGEST}}}"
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
    return len([word for word in _tokenize(composed(text)) if not word.surface().isspace()])


def word_ends(text: str) -> list[int]:
    ends = accumulate(len(word.surface()) for word in _tokenize(text))
    return [end for end in ends if end and not text[end - 1].isspace()]


def describe(written: str, tag: int | None = None) -> forms.Form:
    if tag is None:
        return language("en").describe(written)
    if not written.isalnum() and not any(map(str.isalnum, written)):
        return forms.describe_mark(written or " ")
    kind = forms.STOP if written in STOP_WORDS else _kind_of(tag)
    word = written if kind == forms.STOP else written.casefold()
    usual = _FUNCTION_WORD_ZIPF if kind == forms.STOP else RARE
    signals = language("ja").signals_of(word)
    if word.isascii():  # but the "No" of "No.1" denies nothing
        signals |= language("en").signals_of(word) & ~(forms.NEGATION | forms.FIGURE)
    return forms.Form(word, kind, zipf_table("ja").get(word, usual), signals)


@cache
def _kind_of(tag_number: int) -> int:
    tag, subtag, *_ = _dictionary().pos_of(tag_number)
    if tag not in _CONTENT or subtag == "助動詞語幹":
        return forms.STOP
    kinds = {"固有名詞": forms.NAME, "数詞": forms.NUMBER}
    return kinds.get(subtag, 0) if tag == "名詞" else forms.VERB


def _tokenize(text: str) -> Iterator[Any]:
    """Each word must be read before the next is taken, as their memory is used again."""
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = _dictionary().create(fields={"pos", "normalized_form"})
        _per_thread.words = _per_thread.tokenizer.tokenize("")
    tokenize = partial(_per_thread.tokenizer.tokenize, out=_per_thread.words)
    if len(text) <= _LONGEST:
        return iter(tokenize(text))
    # `yield from` would resume a generator for every word.
    return chain.from_iterable(map(tokenize, re.findall(_PIECE, text)))


@cache
def _dictionary() -> Any:
    import_extra("sudachidict_core", extra="ja", purpose="Japanese text")
    return import_extra("sudachipy", extra="ja", purpose="Japanese text").Dictionary()
