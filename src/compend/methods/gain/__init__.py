"""Expected gain: choose the sentences that share the most with a summary that a person would write.

The gain of a word's or bigram's kth occurrence is the learned chance that such a summary uses it
at least k times. This answers the call to learn weights and caps in Nishikawa (2013), 6.6.5.
"""

import numpy as np

from compend.methods.candidates import pose_runs
from compend.methods.gain.effort import effort
from compend.methods.gain.features import Features
from compend.methods.gain.network import DEPTH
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
_ANSWER_BONUS = 0.8
_WORD_PRICE = 1.0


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

    # The last concept, with no gain, is the "bigram" that a sentence's last word starts.
    words = len(terms.vocabulary)
    gains = np.zeros((words + bigram_chances.shape[1] + 1, DEPTH))
    gains[:words] = (word_chances * _word_weights(task)).T
    gains[words:-1] = bigram_chances.T
    concepts = np.full(2 * len(terms.ids), len(gains) - 1, np.int32)
    concepts[::2] = terms.ids
    concepts[1::2][features.pairs.starts] = words + features.pairs.ids

    mean_gain = gains[:, 0][concepts].sum() / max(1, len(terms.ids))
    bonus = _ANSWER_BONUS * focus.answers if focus else _lead_bonus(task, features)
    scores = terms.sizes * bonus - effort(analysis, word_chances[0])
    if task.counts_sentences:
        scores -= _WORD_PRICE * terms.sizes  # or the longest sentences would win
        scores -= scores.min()  # so that the count is met
    return task.problem(
        scores=mean_gain * scores, offsets=2 * terms.offsets, concepts=concepts, gains=gains
    )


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
