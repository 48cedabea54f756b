"""Expected gain: choose the sentences that share the most with a summary that a person would write.

The gain of a word's or bigram's kth occurrence is the learned chance that such a summary uses it
at least k times. This answers the call to learn weights and caps in Nishikawa (2013), 6.6.5.
"""

from dataclasses import replace

import numpy as np

from compend._native import bare_surnames
from compend.arrays import Bools, Floats, Matrix
from compend.kinds import Kind
from compend.methods.concepts import overlap_problem
from compend.methods.gain.features import Features
from compend.methods.gain.network import weights_for
from compend.methods.method import Method
from compend.methods.task import Task
from compend.solvers import Problem
from compend.text.analysis import Analysis
from compend.text.languages import language

_WORD_WEIGHT = 0.5  # against a bigram's 1
_LONGEST_WORD = 4  # in Japanese characters
# These are in units of the mean gain of a word of the input.
_LEAD_BONUS = 0.35  # an article's opening sets the scene for the rest of its summary
_ANSWER_BONUS = 2.5
_WORD_PRICE = 1.0
_SHORT_ANSWER = 15  # words; a shorter answer is worth no less

# The effort of reading a sentence alone:
_FULL_STATEMENT = 11  # words; shorter sentences tend to lean on their paragraph
_SHORTNESS = 0.7
_UNINTRODUCED = 0.4
_NO_SUBJECT = 0.3
_FULL_JAPANESE_STATEMENT = 16
_WORDINESS = 0.5


class Gain(Method):
    settings = ("query",)
    budgets_kept = 12

    def score(self) -> Problem:
        return expected_gains(self.task, self.kind)


def expected_gains(task: Task, kind: Kind) -> Problem:
    """A problem over the sentences, by the weights for this kind of text."""
    analysis, relevance = task.analysis, task.relevance
    terms = analysis.terms
    room = task.budget.share * len(terms.ids)
    features = Features(analysis, room, task.rarity, relevance.weights if relevance else None)
    word_chances, bigram_chances = weights_for(task, kind).predict(features)

    gains = (word_chances * _word_weights(task)).T, bigram_chances.T
    overlap = overlap_problem(task, features.pairs, *gains)

    mean_gain = overlap.gains[:, 0].take(overlap.concepts).sum() / max(1, len(terms.ids))
    scores = -_effort(analysis, word_chances[0])
    if relevance:
        scores += _ANSWER_BONUS * relevance.answers * np.maximum(terms.sizes, _SHORT_ANSWER)
    elif kind.leads_with_gist(analysis.lang):
        scores += terms.sizes * (_LEAD_BONUS * features.in_lead())
    if task.budget.counts_sentences:
        scores -= _WORD_PRICE * terms.sizes  # or the longest sentences would win
        scores -= scores.min()  # so that the count is met
    return replace(overlap, scores=mean_gain * scores)


def _word_weights(task: Task) -> Floats | float:
    if not language(task.analysis.lang).has_tagger:
        return _WORD_WEIGHT
    # A tagger's words run from a particle to a long name, and the longer ones say more.
    lengths = np.fromiter(map(len, task.analysis.terms.vocabulary), np.float64)
    return _WORD_WEIGHT * np.minimum(lengths, _LONGEST_WORD)


def _effort(analysis: Analysis, word_chances: Matrix) -> Floats:
    """What each sentence costs, in words, a reader who has not seen its context.

    Overlap alone is blind to this.
    """
    terms, rules = analysis.terms, language(analysis.lang)
    sizes = terms.sizes
    if rules.subject_marks:
        shortness = np.maximum(0, _FULL_JAPANESE_STATEMENT - sizes)
        return _NO_SUBJECT * shortness * _lacks_subject(analysis) + _WORDINESS * _padding(analysis)
    # Only what is short for this text, so that a list of terse notes still fills its budget.
    usual = min(_FULL_STATEMENT, len(terms.ids) / len(sizes) * 2 / 3)
    cost = _SHORTNESS * np.maximum(0.0, usual - sizes)
    if rules.capitals_mark_names:
        # "Okafor said" puzzles unless the summary is likely to hold "Mayor Ada Okafor" too.
        doubt = bare_surnames(terms.ids, terms.kinds, terms.offsets, 1 - word_chances)
        cost += _UNINTRODUCED * sizes * doubt
    return cost


def _lacks_subject(analysis: Analysis) -> Bools:
    """Japanese leaves out a subject that the sentence before supplies."""
    terms = analysis.terms
    is_mark = np.zeros(len(terms.vocabulary), np.bool_)
    is_mark[terms.look_up(language(analysis.lang).subject_marks)] = True
    lacks = ~analysis.opens_document
    lacks[terms.sentence[is_mark[terms.ids]]] = False
    return lacks


def _padding(analysis: Analysis) -> Floats:
    """How many more words a sentence has than is usual for its length: particles and endings."""
    sizes, lengths = analysis.terms.sizes, np.fromiter(map(len, analysis.texts), np.float64)
    return sizes - lengths * (sizes.sum() / lengths.sum())
