"""Expected gain: choose the sentences that share the most with a summary that a person would write.

The gain of a word's or bigram's kth occurrence is the learned chance that such a summary uses it
at least k times. This answers the call to learn weights and caps in Nishikawa (2013), 6.6.5.
"""

import numpy as np

from compend.arrays import Floats
from compend.kinds import Kind
from compend.methods.concepts import overlap_problem
from compend.methods.gain.effort import effort
from compend.methods.gain.features import Features
from compend.methods.gain.merit import with_merit
from compend.methods.gain.weights import is_of_report, weights_for
from compend.methods.method import Method
from compend.methods.task import Task
from compend.solvers import Problem
from compend.text.languages import language

_WORD_WEIGHT = 0.5  # against a bigram's 1
_LONGEST_WORD = 4  # in Japanese characters
# These are in units of the mean gain of a word of the input.
_LEAD_BONUS = 0.35  # an article's opening sets the scene for the rest of its summary
_TOPIC_BONUS = 8.0  # for a topic that only one document addresses
_WORD_PRICE = 1.0
_SHORT_REPORT = 500  # words; a longer one opens with its cover more than with its gist


class Gain(Method):
    settings = ("query", "by_section")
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

    mean_gain = overlap.first_gains().sum() / max(1, len(terms.ids))
    scores = -effort(analysis, word_chances[0])
    if relevance:
        scores += _TOPIC_BONUS / relevance.breadth**2 * relevance.weights * terms.sizes
    else:
        lead = terms.sizes * features.in_lead() * _LEAD_BONUS * kind.leads_with_gist(analysis.lang)
        if is_of_report(task, kind):
            lead *= min(1, _SHORT_REPORT / len(terms.ids))
            overlap, scores = with_merit(analysis, overlap, mean_gain, scores + lead)
        else:
            scores += lead
    if task.budget.counts_sentences:
        scores -= _WORD_PRICE * terms.sizes  # or the longest sentences would win
        scores -= scores.min()  # so that the count is met
    return overlap.with_scores(mean_gain * scores)


def _word_weights(task: Task) -> Floats | float:
    if not language(task.analysis.lang).has_tagger:
        return _WORD_WEIGHT
    # A tagger's words run from a particle to a long name, and the longer ones say more.
    lengths = np.fromiter(map(len, task.analysis.terms.vocabulary), np.float64)
    return _WORD_WEIGHT * np.minimum(lengths, _LONGEST_WORD)
