"""Sentences as arrays of numbered terms: stems, or Sudachi's normalised forms."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from compend._native import number_terms, number_words
from compend.text import forms, japanese
from compend.text.forms import Form

Ints = NDArray[np.int32]
Bools = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Terms:
    """Sentence i holds the tokens in `offsets[i]:offsets[i + 1]`. Punctuation is left out."""

    vocabulary: dict[str, int]
    zipf: NDArray[np.float32]  # for each term, how common it is in the language
    offsets: Ints
    marks: Ints  # for each sentence, how many punctuation marks it has
    # For each token:
    ids: Ints
    sentence: Ints
    kinds: NDArray[np.uint8]  # the bits of `forms`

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
        """The numbers of those terms that occur here."""
        return [self.vocabulary[term] for term in terms if term in self.vocabulary]


def find_terms(sentences: list[str], lang: str) -> Terms:
    vocabulary, arrays = number_terms(*_tokenize(sentences, lang))
    return Terms(vocabulary, *arrays)


def words_of(text: str, lang: str) -> list[Form]:
    """The words of a short text, such as a title or a query."""
    described, tokens, _ = _tokenize([text], lang)
    found = map(described.__getitem__, tokens.tolist())
    return [form for form in found if not form.kind & forms.PUNCTUATION]


def content_words(text: str, lang: str) -> list[str]:
    """The terms of a text in order, without stop words."""
    return [form.term for form in words_of(text, lang) if not form.kind & forms.STOP]


def _tokenize(texts: list[str], lang: str) -> tuple[list[Form], Ints, Ints]:
    """The distinct forms, each token's index among them, and each text's first token."""
    if lang != "ja":
        written, tokens, offsets = number_words(texts)
        return list(map(forms.describer(lang), written)), tokens, offsets
    numbers: dict[japanese.Morpheme, int] = {}
    found: list[int] = []
    starts = [0]
    for text in texts:
        found += [numbers.setdefault(word, len(numbers)) for word in japanese.morphemes(text)]
        starts.append(len(found))
    described = list(map(japanese.describe, numbers))
    return described, np.array(found, np.int32), np.array(starts, np.int32)
