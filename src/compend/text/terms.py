"""Sentences as arrays of numbered terms: stems, or Sudachi's normalised forms."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from compend._native import number_words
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
    after_mark: Bools  # whether punctuation or the sentence's start comes just before it
    quoted: Bools
    bracketed: Bools

    @cached_property
    def is_content(self) -> Bools:
        return np.equal(self.kinds & forms.STOP, 0)

    @cached_property
    def sizes(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    def look_up(self, terms: Iterable[str]) -> list[int]:
        """The numbers of those terms that occur here."""
        return [self.vocabulary[term] for term in terms if term in self.vocabulary]


def find_terms(sentences: list[str], lang: str) -> Terms:
    described, tokens, offsets = _tokenize(sentences, lang)
    names, form_kinds, form_zipfs = zip(*described, strict=True) if described else ((), (), ())
    vocabulary: dict[str, int] = {}
    form_terms = np.array(
        [vocabulary.setdefault(name, len(vocabulary)) for name in names], np.int32
    )
    zipf = np.zeros(len(vocabulary), np.float32)
    np.maximum.at(zipf, form_terms, np.array(form_zipfs, np.float32))

    kinds = np.frombuffer(bytes(form_kinds), np.uint8)[tokens]
    is_mark = (kinds & forms.PUNCTUATION) > 0
    words = np.flatnonzero(~is_mark)
    word_offsets = words.searchsorted(offsets).astype(np.int32)
    sizes = word_offsets[1:] - word_offsets[:-1]
    sentence = np.arange(len(sentences), dtype=np.int32).repeat(sizes)
    sentence_start = offsets[sentence]

    def between(mark: int) -> Bools:
        """Whether an odd number of such marks precedes each word in its sentence."""
        is_such = (kinds & mark) > 0
        odd_before = np.logical_xor.accumulate(is_such) ^ is_such
        return np.not_equal(odd_before[words], odd_before[sentence_start])

    return Terms(
        vocabulary=vocabulary,
        zipf=zipf,
        offsets=word_offsets,
        marks=offsets[1:] - offsets[:-1] - sizes,
        ids=form_terms[tokens[words]],
        sentence=sentence,
        kinds=kinds[words],
        after_mark=is_mark[words - 1] | (words == sentence_start),
        quoted=between(forms.QUOTE_MARK),
        bracketed=between(forms.BRACKET),
    )


def words_of(text: str, lang: str) -> list[Form]:
    """The words of a short text, such as a title or a query."""
    described, tokens, _ = _tokenize([text], lang)
    found = (described[token] for token in tokens.tolist())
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
