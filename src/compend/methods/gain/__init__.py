"""Expected gain: choose the sentences that share the most with a summary that a person would write.

The gain of a word's or bigram's kth occurrence is the learned chance that such a summary uses it
at least k times. This answers the call to learn weights and caps in Nishikawa (2013), 6.6.5.
"""

from dataclasses import replace

import numpy as np

from compend.methods.candidates import pose_runs
from compend.methods.concepts import overlap_problem
from compend.methods.gain.effort import effort
from compend.methods.gain.features import Features
from compend.methods.gain.weights import weights_for
from compend.methods.rarity import idf
from compend.methods.relevance import focus_of
from compend.methods.task import Posed, Task
from compend.solvers.problem import Floats, Problem

BUDGETS_KEPT = 12
_WORD_WEIGHT = 0.5  # against a bigram's 1
_LONGEST_WORD = 4  # in Japanese characters
# These are in units of the mean gain of a word of the input.
_LEAD_BONUS = 0.35
_ANSWER_BONUS = 2.5
_WORD_PRICE = 1.0
_SHORT_ANSWER = 15  # words; a shorter answer is worth no less


def pose(task: Task) -> Posed:
    return pose_runs(task, problem(task), BUDGETS_KEPT)


def problem(task: Task) -> Problem:
    """A problem with one candidate for each sentence."""
    analysis = task.analysis
    terms = analysis.terms
    focus = focus_of(task)
    room, rarity = task.share * len(terms.ids), idf(terms, task.model)
    features = Features(analysis, room, rarity, focus.weights if focus else None)
    word_chances, bigram_chances = weights_for(task).predict(features)

    gains = (word_chances * _word_weights(task)).T, bigram_chances.T
    overlap = overlap_problem(task, features.pairs, *gains)

    mean_gain = overlap.gains[:, 0].take(overlap.concepts).sum() / max(1, len(terms.ids))
    scores = -effort(analysis, word_chances[0])
    if focus:
        scores += _ANSWER_BONUS * focus.answers * np.maximum(terms.sizes, _SHORT_ANSWER)
    else:
        scores += terms.sizes * _lead_bonus(task, features)
    if task.counts_sentences:
        scores -= _WORD_PRICE * terms.sizes  # or the longest sentences would win
        scores -= scores.min()  # so that the count is met
    return replace(overlap, scores=mean_gain * scores)


def _word_weights(task: Task) -> Floats | float:
    if task.analysis.lang != "ja":
        return _WORD_WEIGHT
    # Sudachi's words run from a particle to a long name, and the longer ones say more.
    lengths = np.fromiter(map(len, task.analysis.terms.vocabulary), np.float64)
    return _WORD_WEIGHT * np.minimum(lengths, _LONGEST_WORD)


def _lead_bonus(task: Task, features: Features) -> Floats | float:
    """An article's opening sets the scene for the rest of its summary."""
    if task.analysis.lang == "ja" or task.options.kind == "reviews":
        return 0.0
    return _LEAD_BONUS * features.in_lead()
