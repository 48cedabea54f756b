"""Sentences as arrays of numbered terms: stems, or Sudachi's normalised forms."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from compend._native import WordTable
from compend.arrays import Bools, Ints
from compend.attributes import cached_property
from compend.text import forms
from compend.text.characters import MASK, MASKED
from compend.text.composition import composed
from compend.text.languages import language

_MOST_REMEMBERED = 800_000  # characters, of about 100,000 words
_tables: dict[str, WordTable] = {}


@dataclass(frozen=True, eq=False)
class Terms:
    """Sentence i holds the tokens in `offsets[i]:offsets[i + 1]`. Punctuation is left out."""

    lang: str
    table: WordTable
    numbers: Ints  # for each term, its number in the table
    zipf: NDArray[np.float32]  # and how common it is in the language
    first_kinds: NDArray[np.uint8]  # and its kind where it first occurs
    offsets: Ints
    marks: Ints  # for each sentence, how many punctuation marks it has
    sentence_signals: Ints  # and the signals of all its words
    # For each token:
    ids: Ints
    sentence: Ints
    kinds: NDArray[np.uint8]  # the bits of `forms`
    signals: NDArray[np.uint8]  # the lowest eight bits of its form's
    # As `ids` and `offsets`, with the punctuation in its places:
    with_marks: Ints
    offsets_with_marks: Ints

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        return self.table.vocabulary(self.numbers)

    @cached_property
    def is_content(self) -> Bools:
        return np.equal(self.kinds & forms.STOP, 0)

    @cached_property
    def after_mark(self) -> Bools:
        return np.not_equal(self.kinds & forms.AFTER_MARK, 0)

    @cached_property
    def sizes(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    def look_up(self, terms: Iterable[str]) -> list[int]:
        """The ids of those of a few terms that occur here. It spares making the vocabulary."""
        return self.table.look_up(self.numbers, terms)


def find_terms(sentences: list[str], lang: str) -> Terms:
    table, rules = _table(lang), language(lang)
    sentences = [_unmasked(each) if MASK in each else each for each in sentences]
    words = map(rules.tagged, sentences) if rules.has_tagger else sentences
    return Terms(lang, table, *table.find_terms(words, rules.word_lists, rules.describe))


def words_of(text: str, lang: str) -> list[forms.Form]:
    """The words of a short text, such as a title or a query."""
    rules = language(lang)
    words = rules.tagged(composed(_unmasked(text)))
    return _table(lang).words_of(words, rules.word_lists, rules.describe, forms.Form)


def content_words(text: str, lang: str) -> list[str]:
    """The terms of a text in order, without stop words."""
    return [form.term for form in words_of(text, lang) if not form.kind & forms.STOP]


def forget_words() -> None:
    """Free what has been worked out about words. No result depends on it."""
    _tables.clear()


def _unmasked(text: str) -> str:
    """What is masked counts as one common number. As marks, it would make its sentence a table."""
    return MASKED.sub("0", text)


def _table(lang: str) -> WordTable:
    table = _tables.get(lang)
    if table is None or table.characters() > _MOST_REMEMBERED:
        table = _tables[lang] = WordTable()
    return table
