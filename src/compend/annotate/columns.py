"""Facts that hold for few sentences are worked out as indices, and only then made columns."""

import weakref
from collections.abc import Iterable

import numpy as np

from compend._native import count_kinds
from compend.arrays import Bools, Ints
from compend.document import Block
from compend.text import forms
from compend.text.analysis import Analysis, kept_on_analysis

NAMES, NUMBERS, STOP_WORDS, NOT_WORDY = range(4)  # the rows of `word_counts`
_COUNTED = bytes((forms.NAME, forms.NUMBER, forms.STOP, forms.STOP | forms.NUMBER))


def indices_of(column: Bools) -> list[int]:
    indices: list[int] = column.nonzero()[0].tolist()
    return indices


def column_of(indices: Iterable[int], count: int) -> Bools:
    column = np.zeros(count, np.bool_)
    for index in indices:
        column[index] = True
    return column


def weakly(analysis: Analysis) -> Analysis:
    """For what the analysis itself keeps. In a cycle, both would wait for the collector."""
    proxy: Analysis = weakref.proxy(analysis)
    return proxy


@kept_on_analysis
def blocks_in(analysis: Analysis) -> dict[int, Block]:
    """Each block, by the index of its first sentence."""
    spans = analysis.spans
    return {index: spans[index].block for index in indices_of(analysis.opens_block)}


@kept_on_analysis
def word_counts(analysis: Analysis) -> Ints:
    """How many words of some kinds each sentence has."""
    terms = analysis.terms
    return count_kinds(terms.kinds, terms.offsets, _COUNTED).reshape(len(_COUNTED), -1)
