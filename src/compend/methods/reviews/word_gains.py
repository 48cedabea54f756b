"""The gain method's chances of words and bigrams, corrected by what the opinions show.

Counts alone cannot tell "rooms were clean" from "we were told". A second network also sees
whether a word names an aspect or judges one, and in what kind of sentence. It holds no vocabulary.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from compend.annotate.flaws import flaws_of
from compend.annotate.views import Views
from compend.arrays import Bools, Floats, Indices, Matrix, chances
from compend.kinds import REVIEWS
from compend.methods.gain import expected_gains
from compend.methods.task import Task
from compend.models import shipped_model
from compend.models.network import Network
from compend.solvers import Problem
from compend.text import forms
from compend.text.analysis import Analysis
from compend.text.languages.rules import SERIOUS
from compend.text.terms import words_of

NAME = "opinion"
_FEATURES = 54

_WORD_WEIGHT = 0.5  # against a bigram's 1
# Grammatical classes: a summary speaks of the product in the present, and never of its writer.
_CLASSES = (
    "I me my we us our I'm I've",
    "is are has does",
    "was were had did",
    "this these",
    "it they it's",
    "the a an",
    "and but",
    "you your",
)


def problem(task: Task) -> Problem:
    plain = expected_gains(task, REVIEWS)
    # The correction was fitted to English summaries that answer no query, with the shipped gains.
    if task.analysis.lang != "en" or task.query or not len(plain.concepts):
        return plain
    network = Network.from_model(shipped_model(NAME), "concepts", _FEATURES)
    gains = chances(network.logits(features(task, plain))).T.astype(np.float64)
    gains[: len(task.analysis.terms.vocabulary)] *= _WORD_WEIGHT
    gains[-1] = 0  # what follows a sentence's last word
    # The plain scores favour long sentences, as news needs. Here `flaws` sees to what reads well.
    scores = plain.scores if task.budget.counts_sentences else np.zeros(len(task.analysis))
    return replace(plain, scores=scores, gains=gains)


def features(task: Task, plain: Problem) -> Matrix:
    """A row for each feature, and a column for each concept, as the parsed reviews use it."""
    analysis, views, size = task.analysis, task.views, len(plain.gains)
    # Each token holds its word and then the bigram that it starts.
    tokens = views.is_parsed[analysis.terms.sentence].nonzero()[0]
    words, bigrams = plain.concepts[2 * tokens], plain.concepts[2 * tokens + 1]
    counts = np.bincount(np.append(words, bigrams), minlength=size).clip(1)
    of_sentences = _sentence_traits(analysis, views)[:, analysis.terms.sentence[tokens]]
    of_tokens = _token_traits(analysis, views, tokens)

    def mean(own: Floats, of_bigram: Floats) -> Floats:
        return (np.bincount(words, own, size) + np.bincount(bigrams, of_bigram, size)) / counts

    # How a bigram's words behave wherever they stand, and not only in it.
    usual = [mean(trait, trait)[words] for trait in of_tokens[:3]]
    usual.append(np.log(plain.gains[words, 0] + 1e-4))
    is_sound = of_sentences[0] * of_sentences[1]
    rows = [
        *np.log(plain.gains.T + 1e-4),
        np.arange(size) < len(analysis.terms.vocabulary),
        np.full(size, np.log(min(views.reviews, 100))),
        np.log(np.clip(counts / views.reviews, 0.01, 10)),
        np.log(np.clip(counts * mean(is_sound, is_sound) / views.reviews, 0.003, 10)),
        *(mean(trait, trait) for trait in (*of_sentences, *of_tokens, *usual)),
        *(mean(trait, np.roll(trait, -1)) for trait in (*of_tokens, *usual)),
    ]
    return np.array(rows, np.float32)


def _sentence_traits(analysis: Analysis, views: Views) -> Floats:
    flaws, most_shared = np.zeros((2, len(analysis)))
    flaws[views.is_parsed] = flaws_of(analysis, views.is_parsed.nonzero()[0])
    np.maximum.at(most_shared, views.holder, views.agree[views.ids] / views.reviews)
    length = np.log(analysis.terms.sizes.clip(3, 60) / 15)
    return np.array([flaws < SERIOUS, most_shared > 0, np.minimum(flaws, 2), most_shared, length])


def _token_traits(analysis: Analysis, views: Views, tokens: Indices) -> Floats:
    terms = analysis.terms
    sentence, ids = terms.sentence[tokens], terms.ids[tokens]
    keys = sentence.astype(np.int64) * len(terms.vocabulary) + ids

    @cache
    def numbers(phrase: str) -> list[int]:
        return terms.look_up(word.term for word in words_of(phrase, analysis.lang))

    def within(phrases: Iterable[tuple[int, str]]) -> Bools:
        wanted = [i * len(terms.vocabulary) + n for i, phrase in phrases for n in numbers(phrase)]
        return np.isin(keys, wanted)

    found = [(index, each) for index, held in enumerate(views.opinions) for each in held]
    aspect = within((index, each.aspect) for index, each in found)
    praise = within((index, each.expression) for index, each in found if each.polarity > 0)
    blame = within((index, each.expression) for index, each in found if each.polarity <= 0)
    place = tokens - terms.offsets[sentence]
    traits = [
        *(aspect, praise, blame, np.roll(aspect, -1), np.roll(aspect, 1), np.roll(praise, -1)),
        1 / (1 + place),
        (terms.kinds[tokens] & forms.NAME) > 0,
        ~terms.is_content[tokens],
        *(np.isin(ids, numbers(words)) for words in _CLASSES),
    ]
    return np.array(traits)
