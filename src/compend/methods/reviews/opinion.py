"""Cover the opinions that most reviewers share (Nishikawa, 2013, chapter 4).

To the chapter's model this adds gains for words, so that of the many sentences that hold an
opinion the most typical is chosen, and three rules: no opinion twice, the common complaints
always, and nothing that reads badly alone.
"""

from dataclasses import replace

import numpy as np

from compend.annotate.flaws import flaws_of
from compend.methods.candidates import add_concepts, exclude_repeats, pose_runs, pose_singles
from compend.methods.concepts import find_concepts
from compend.methods.reviews import word_gains
from compend.methods.reviews.concepts import opinion_concepts, pertinence
from compend.methods.reviews.repeats import capped_concepts
from compend.methods.reviews.tally import Tally, tally_of
from compend.methods.task import Posed, Task
from compend.solvers.problem import Floats, Ints, Problem
from compend.text.languages.rules import SERIOUS
from compend.text.terms import Bools

_OUTVOTED = 3  # to one; an uncommon opinion is then an outlier
# In units of the gain of a good sentence's words:
_OPINION_WEIGHT = 0.3  # for an opinion that every review shares
# Shares of a sentence's gain that it loses:
_FLAW_PRICE = 0.2  # for a serious flaw
_NO_OPINION_PRICE = 0.1
_OUTLIER_PRICE = 0.15

_BUDGETS_KEPT = 20
_VIEWS_KEPT = 16  # for each of these, a few sentences that hold it
_HOLDERS_KEPT = 4


def pose(task: Task) -> Posed:
    if task.options.concepts == "opinions":
        concepts = opinion_concepts(task)
        problem = task.problem(
            offsets=concepts.offsets, concepts=concepts.ids, gains=concepts.weights[:, None]
        )
        return pose_runs(task, problem)

    tally, flaws = tally_of(task), flaws_of(task.analysis)
    words = _word_problem(task)
    word_worth = _sums(words.gains[:, 0][words.concepts], words.offsets)
    weights = _weights(task, tally) * (np.quantile(word_worth, 0.9) or 1.0)
    worth = word_worth + _sums(weights[tally.ids], tally.offsets)
    prices = np.minimum(_FLAW_PRICE * flaws + _disagreement(tally), 0.95) * worth

    gains = np.zeros((len(weights), words.gains.shape[1]))
    gains[:, 0] = weights
    caps = np.ones(len(weights), np.int32)
    problem = replace(words, scores=words.scores - prices)
    problem = add_concepts(problem, tally.offsets, tally.ids, caps, gains)
    problem = add_concepts(problem, *capped_concepts(task.analysis, tally))

    required = _required(task, tally)
    if len(required) and task.options.solver != "greedy":
        floors = np.zeros(len(problem.caps), np.int32)
        floors[len(words.caps) + required] = 1
        problem = replace(problem, floors=floors)
    density = (worth + problem.scores) / task.costs
    shortlist = _shortlist(task, tally, density, weights, required)
    return exclude_repeats(task, pose_singles(task, problem, shortlist))


def _word_problem(task: Task) -> Problem:
    if task.options.concepts is None:
        return word_gains.problem(task)
    concepts = find_concepts(task)
    return task.problem(
        offsets=concepts.offsets, concepts=concepts.ids, gains=concepts.weights[:, None]
    )


def _weights(task: Task, tally: Tally) -> Floats:
    """The share of the other reviews that agree; a little more, to settle ties."""
    return _OPINION_WEIGHT * (tally.agree - 0.9) / tally.reviews * pertinence(task, tally)


def _disagreement(tally: Tally) -> Floats:
    """A summary speaks for many, so a sentence loses by having no opinion, or an outlying one."""
    rival = np.zeros(len(tally.views), np.int32)
    np.maximum.at(rival, tally.topic, tally.agree)
    # Among few reviews one voice on an aspect is worth hearing, but not as the verdict on all.
    is_rare = np.where(tally.is_named, 10 * tally.agree < tally.reviews, True)
    is_outlier = is_rare & (rival[tally.topic] >= _OUTVOTED * tally.agree)
    contradicts = np.bincount(tally.holder, is_outlier[tally.ids], len(tally.review)) > 0
    return np.add(_NO_OPINION_PRICE * (np.diff(tally.offsets) == 0), _OUTLIER_PRICE * contradicts)


def _is_common(tally: Tally) -> Bools:
    return np.greater_equal(tally.agree, max(2, tally.reviews / 10))


def _required(task: Task, tally: Tally) -> Ints:
    """The common complaints, as many as leave a sentence for the most shared praise."""
    is_common = _is_common(tally) & (pertinence(task, tally) > 0.5)
    # A low opinion of the whole names no fault, so it is no complaint.
    ranked = np.argsort(-tally.agree, kind="stable")
    ranked = ranked[(is_common & tally.is_named)[ranked]]
    complaints = ranked[tally.polarity[ranked] < 0]
    if not len(complaints):
        return complaints.astype(np.int32)
    sentences = int(task.capacity // np.quantile(task.costs[tally.holder], 0.25))
    if sentences < 2:
        return complaints[:0].astype(np.int32)
    praise = ranked[tally.polarity[ranked] > 0][:1]
    return np.concatenate((complaints[: sentences - len(praise)], praise)).astype(np.int32)


def _shortlist(task: Task, tally: Tally, density: Floats, weights: Floats, required: Ints) -> Bools:
    """The best sentences of all, and the best for each of the main opinions."""
    flaws = flaws_of(task.analysis)
    ranked = np.lexsort((-density, flaws // SERIOUS))
    ranked = ranked[task.costs[ranked] <= task.capacity]
    _, best_copies = np.unique(task.analysis.first_copy[ranked], return_index=True)
    ranked = ranked[np.sort(best_copies)]
    filled = task.costs[ranked].cumsum() - task.costs[ranked]
    is_sound = flaws[ranked] < SERIOUS
    # Flawed sentences are let in only where sound ones would leave the budget unfilled.
    wanted = np.where(is_sound, _BUDGETS_KEPT, flaws[ranked] < 2 * SERIOUS) * task.capacity
    kept = np.zeros(len(flaws), np.bool_)
    kept[ranked[filled < wanted]] = True

    main = np.argsort(-weights, kind="stable")[:_VIEWS_KEPT]
    for view in np.union1d(main, required):
        holds = np.isin(ranked, tally.holders_of(view))
        holders = ranked[holds & is_sound]
        if view in required:
            holders = holders if len(holders) else ranked[holds]
            # Short ones, and ones that say nothing else, can join whatever else must be said.
            others = np.diff(tally.offsets)[holders]
            kept[holders[np.lexsort((task.costs[holders], others))[:2]]] = True
        kept[holders[:_HOLDERS_KEPT]] = True
    return kept


def _sums(values: Floats, offsets: Ints) -> Floats:
    return np.diff(np.concatenate(([0.0], values.cumsum()))[offsets])
