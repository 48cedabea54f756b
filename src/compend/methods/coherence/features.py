"""What the coherence model sees: of a sentence, and of one sentence after another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from compend.arrays import Bools, Floats, Indices, Ints, Matrix
from compend.text import forms
from compend.text.languages import languages_in, leans_back
from compend.text.terms import Terms

Keys = NDArray[np.int64]

# A word is seen as a symbol: its shape or, if the model knows it, its number after the shapes.
_NOTHING, _MARK, _STOP, _NAME, _NUMBER, _VERB, _COMMON, _RARE = range(8)
SHAPES = 8
_MOST_SYMBOLS = 1 << 15

_WIDTH = 32  # of a longer sentence, the middle is left out
_TAIL = 8
_EDGE = 3  # the words that open or close a sentence
_PAIRED = 16  # symbols of one sentence
_COMMON_ZIPF = 4.5
_ENDINGS = {".": 1, "。": 1, "!": 2, "！": 2, "?": 3, "？": 3, '"': 4, "”": 4, "」": 4, ")": 5}


@dataclass(frozen=True, eq=False)
class Sentences:
    """A row for each sentence. The tables have a column for each word, and are padded with 0."""

    symbols: Ints
    shapes: Ints
    topics: Ints  # a content word's term, counted from 1
    rarity: Ints  # of a content word
    sizes: Ints
    marks: Ints
    endings: Ints
    leans: Bools

    @classmethod
    def of(
        cls, texts: Sequence[str], terms: Terms, rows: Indices, words: Mapping[str, int]
    ) -> Self:
        """Describe some `rows` of the texts. `words` gives the symbols that the model knows."""
        sizes, columns = terms.sizes[rows], np.arange(_WIDTH)
        is_word = columns < sizes[:, None]
        skipped = np.maximum(sizes - _WIDTH, 0)[:, None] * (columns >= _WIDTH - _TAIL)
        tokens = (terms.offsets[rows, None] + columns + skipped)[is_word]

        def table(values: NDArray[np.number]) -> Ints:
            padded = np.zeros(is_word.shape, np.int32)
            padded[is_word] = values
            return padded

        ids, is_content = terms.ids[tokens], terms.is_content[tokens]
        distinct, places = np.unique(ids, return_inverse=True)
        names = list(terms.vocabulary)
        known = np.array([words.get(names[term], 0) for term in distinct.tolist()], int)[places]
        shapes = _shapes(terms, tokens)
        chosen = [texts[row] for row in rows.tolist()]
        languages = languages_in(chosen, terms.lang)
        return cls(
            symbols=table(np.where(known, known, shapes)),
            shapes=table(shapes),
            topics=table((ids + 1) * is_content),
            rarity=table(np.clip(np.rint(6.5 - terms.zipf[ids]), 1, 4) * is_content),
            sizes=sizes,
            marks=terms.marks[rows],
            endings=np.array([_ENDINGS.get(text[-1:], 0) for text in chosen], np.int32),
            leans=np.array(
                [bool(text) and leans_back(text, languages) for text in chosen], np.bool_
            ),
        )

    def __len__(self) -> int:
        return len(self.sizes)

    def take(self, rows: Indices | slice) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def from_end(self, table: Ints) -> Ints:
        """The last few words' entries in a table, from the very last backwards."""
        places = np.minimum(self.sizes, _WIDTH)[:, None] - 1 - np.arange(_EDGE)
        return np.take_along_axis(table, places, axis=1) * (places >= 0)


def _shapes(terms: Terms, tokens: Indices) -> Ints:
    kinds = terms.kinds[tokens]
    opens = tokens == terms.offsets[terms.sentence[tokens]]
    tests = {
        _STOP: kinds & forms.STOP > 0,
        _NUMBER: kinds & forms.NUMBER > 0,
        _NAME: (kinds & forms.NAME > 0) & ~opens,
        _VERB: kinds & forms.VERB > 0,
        _COMMON: terms.zipf[terms.ids[tokens]] >= _COMMON_ZIPF,
    }
    return np.select(list(tests.values()), list(tests), _RARE)


def cues(sentences: Sentences) -> Keys:
    """A row of keys for each sentence, padded with 0: the signs of where in a text it belongs."""
    symbols, shapes = sentences.symbols, sentences.shapes
    closing = sentences.from_end(symbols)
    length = np.rint(2 * np.log2(1 + sentences.sizes[:, None])).astype(int) + 1
    ending = sentences.endings[:, None] + 1

    def count(amounts: Indices) -> Indices:
        return np.minimum(amounts, 5)[:, None] + 1

    templates: list[tuple[Indices, ...]] = [
        (symbols,),
        (symbols[:, 1:], symbols[:, :-1]),
        (symbols[:, :1],),
        (symbols[:, 1:2], symbols[:, :1]),
        (symbols[:, :_EDGE],),
        (shapes[:, 2:3], shapes[:, 1:2], shapes[:, :1]),
        (closing[:, :1],),
        (closing[:, 1:2], closing[:, :1]),
        (closing[:, 2:], closing[:, 1:2], closing[:, :1]),
        (length,),
        (ending,),
        (length, ending),
        (count(sentences.marks),),
        (count(sentences.leans.astype(int)),),
        *((count((shapes == shape).sum(axis=1)),) for shape in (_NAME, _NUMBER, _VERB, _RARE)),
    ]
    keys = []
    for number, parts in enumerate(templates):
        key = sum(part.astype(np.int64) * _MOST_SYMBOLS**place for place, part in enumerate(parts))
        keys.append((key + number * _MOST_SYMBOLS**3) * (parts[0] > 0))
    return np.hstack(keys)


def paired_symbols(sentences: Sentences, limit: int) -> tuple[Indices, Floats]:
    """The symbols below `limit` in each sentence and then in the mark, and the value of each.

    The paper's features are the pairs of one sentence's symbols with the next one's.
    """
    symbols = np.where(sentences.symbols < limit, sentences.symbols, sentences.shapes)
    symbols = -np.sort(-symbols, axis=1)
    symbols[:, 1:] *= symbols[:, 1:] != symbols[:, :-1]
    table = np.zeros((len(sentences) + 1, _PAIRED), np.intp)
    table[:-1] = -np.sort(-symbols, axis=1)[:, :_PAIRED]
    table[-1, 0] = _MARK
    return table, np.maximum(np.count_nonzero(table, axis=1), 1) ** -0.5


# How each sentence leans: towards the end of a text, to opening it, and to closing it.
LEANINGS = 3
LINKS = 13
BACK = 0  # the link that measures how far a step goes back


def links(before: Sentences, after: Sentences, leanings: Floats) -> Matrix:
    """`LINKS` tables of features, each shaped like the arcs from `before` to `after`."""
    place, opens, closes = leanings.T
    # A plain difference of places would cancel along a path. Going back does not.
    back = np.maximum(place[:, None] - place, 0)
    inner = [
        4 * back,
        *_overlaps(before, after),
        before.symbols[:, :1] == after.symbols[:, 0],
        before.endings[:, None] == after.endings,
        np.abs(np.log1p(before.sizes)[:, None] - np.log1p(after.sizes)) / 2,
    ]
    tables = np.zeros((LINKS, len(before) + 1, len(after) + 1), np.float32)
    tables[: len(inner), :-1, :-1] = inner
    tables[-5:-2, -1, :-1] = 4 * opens, 4 * place, after.leans
    tables[-2:, :-1, -1] = 4 * closes, 4 * place
    return tables


def _overlaps(before: Sentences, after: Sentences) -> list[Floats | Bools]:
    """Shared content words: any, their cosine, and those that open one or close the other."""
    shared = np.intersect1d(before.topics, after.topics)

    def held(topics: Ints, values: Ints | int = 1) -> Matrix:
        table = np.zeros((len(topics), len(shared) + 1), np.float32)
        rows, columns = np.nonzero(topics)
        found = topics[rows, columns]
        places = shared.searchsorted(found)
        places[np.append(shared, 0)[places] != found] = -1
        table[rows, places] = np.broadcast_to(values, topics.shape)[rows, columns]
        return table[:, :-1]

    # These are small whole numbers, so the products are exact however BLAS orders its sums.
    first, second = held(before.topics, before.rarity), held(after.topics, after.rarity).T
    weight = first @ second
    norms = [np.sqrt(1 + (each.rarity**2).sum(axis=1)) for each in (before, after)]
    return [
        weight > 0,
        2 * np.sqrt(weight / np.outer(*norms)),
        first @ held(after.topics[:, :_EDGE]).T > 0,
        held(before.from_end(before.topics)) @ second > 0,
    ]
