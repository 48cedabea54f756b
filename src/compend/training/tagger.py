"""Fitting the tagger of acts and links, from nothing or on top of another."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from compend.annotate.notes.acts import Act
from compend.annotate.notes.script import Script
from compend.annotate.notes.tagger import STEP, Tagger
from compend.arrays import Bools, Matrix, chances
from compend.models.network import Network
from compend.summary import LABELS
from compend.text import forms
from compend.text.phrases import Phrases
from compend.training import network
from compend.training.marks import Lesson
from compend.training.phrases import (
    bayes_ratios,
    each_apart,
    fit_phrases,
    in_steps,
    pairs_in,
    phrase_counts,
    phrase_vectors,
    phrases_of,
)

_FOLDS = 5
_DECAY, _LEAST_SCALE, _MEANING, _ROUNDS = 1.5, 1.2, 1.8, 100
_MOST_TERMS = 30_000  # two must fit in the 32 bits of a pair
_BATCH, _UNITS, _NETWORK_DECAY = 256, 48, 0.4
_NETWORKS = 3  # whose logits are averaged, as those of one wider network
_VISITS, _MOST_STEPS = 60, 12_000  # of each example; of a network's descent
_CUT_SHORT = 0.5  # the weight of a conversation's opening, against the whole
_OF_CALLS = [Act.REASON, Act.OUTCOME]

Examples = tuple[Matrix, Matrix, float]  # features, targets and their weight


def phrases_in(
    lessons: Sequence[Lesson], fewest: float, fewest_paired: float, start: Phrases
) -> Phrases:
    """More terms and pairs, after those of `start`: all that enough conversations hold."""
    uses: Counter[str] = Counter()
    for lesson in lessons:
        terms = lesson.script.talk.terms
        kinds = zip(terms.vocabulary, terms.first_kinds.tolist(), strict=True)
        words = (term for term, kind in kinds if term[0].isalpha() and not kind & forms.NUMBER)
        uses.update(dict.fromkeys(words, lesson.weight))
    common = (term for term, count in uses.most_common() if count >= fewest)
    phrases = phrases_of(list(dict.fromkeys([*start.terms, *common]))[:_MOST_TERMS])
    found: Counter[tuple[int, int]] = Counter()
    for lesson in lessons:
        found.update(dict.fromkeys(pairs_in(phrases, lesson.script.talk.terms), lesson.weight))
    more = sorted(pair for pair, count in found.items() if count >= fewest_paired)
    return phrases_of(phrases.terms, dict.fromkeys([*map(tuple, start.pairs.T.tolist()), *more]))


def fit_tagger(lessons: Sequence[Lesson], phrases: Phrases, start: Tagger | None = None) -> Tagger:
    """From a `start`, whose phrases these begin with, its links and unmarked acts are kept."""
    fitting = _PhraseFitting(lessons, phrases, start)
    steps, biases = fitting.fit(np.ones(len(fitting.weights), np.bool_))
    logits = fitting.unseen_logits()
    examples = list(_sentence_examples(lessons, logits, start))
    in_context = _fit_network(examples, start.in_context if start else None)
    if start:
        is_taught = start.is_taught | fitting.is_marked
        return Tagger(phrases, steps, biases, in_context, start.of_pairs, is_taught)
    of_pairs = _fit_network(list(_pair_examples(lessons, logits, in_context)))
    return Tagger(phrases, steps, biases, in_context, of_pairs, fitting.is_marked)


class _PhraseFitting:
    def __init__(self, lessons: Sequence[Lesson], phrases: Phrases, start: Tagger | None) -> None:
        blocks = [phrase_counts(phrases, each.script.talk.terms) for each in lessons]
        self.features = sparse.vstack(blocks, "csr", np.float32)
        self.sizes = [len(each.script) for each in lessons]
        targets = np.hstack([_told_by_words(each.acts) for each in lessons]).T
        weights = np.array([each.weight for each in lessons], np.float32).repeat(self.sizes)
        self.targets, self.weights = np.nan_to_num(targets), weights[:, None] * ~np.isnan(targets)
        self.is_marked = self.targets.sum(axis=0) > 0
        self.start = np.zeros((len(phrases), len(Act)), np.float32)
        self.start_biases = start.biases if start else np.zeros(len(Act), np.float32)
        # A few records change only the phrases that they hold, which is far quicker too.
        self.is_free = (self.features.sum(axis=0) > 0) | (start is None)
        self.vectors = _MEANING * phrase_vectors(phrases, lessons[0].script.talk.lang)[self.is_free]
        if start:
            of_symbols, of_pairs = np.split(start.steps * STEP, [start.phrases.symbol_count])
            self.start[: len(of_symbols)] = of_symbols
            self.start[phrases.symbol_count :][: len(of_pairs)] = of_pairs

    def fit(self, rows: Bools) -> tuple[NDArray[np.int8], Matrix]:
        """Steps and biases, from some of the sentences."""
        features, acts = self.features[rows], self.targets[rows].sum(axis=0) > 0
        fitted, biases = self.start.copy(), self.start_biases.copy()
        if not acts.any():  # as a fold of very few records may have it
            return in_steps(fitted, STEP), biases
        targets, weights = self.targets[rows][:, acts], self.weights[rows][:, acts]
        inside, outside = targets * weights + 1e-6, (1 - targets) * weights + 1e-6
        known = (features @ self.start + self.start_biases)[:, acts]
        features = features[:, self.is_free]
        scales = _LEAST_SCALE + bayes_ratios(features, inside, outside)
        misfit = each_apart(targets, weights)
        more, more_biases = fit_phrases(
            features, scales, self.vectors, lambda logits: misfit(known + logits), _DECAY, _ROUNDS
        )
        fitted[np.ix_(self.is_free, acts)] += more
        biases[acts] += more_biases
        return in_steps(fitted, STEP), biases

    def unseen_logits(self) -> list[Matrix]:
        """Each lesson's, by a fit without it, so that the networks learn how far to trust them."""
        folds = np.repeat(np.arange(len(self.sizes)) % _FOLDS, self.sizes)
        logits = np.zeros_like(self.targets)
        for fold in range(_FOLDS):
            steps, biases = self.fit(folds != fold)
            logits[folds == fold] = self.features[folds == fold] @ (steps * STEP) + biases
        return np.split(logits.T, np.cumsum(self.sizes)[:-1], axis=1)


def _told_by_words(targets: Matrix) -> Matrix:
    """A decision that is later overturned is worded as any other, so it is no counter-example."""
    targets = targets.copy()
    targets[: len(LABELS), targets[Act.VOID] == 1] = np.nan
    return targets


def _sentence_examples(
    lessons: Sequence[Lesson], logits: Sequence[Matrix], start: Tagger | None
) -> Iterator[Examples]:
    """Each conversation comes whole, and also cut short, since many end before any outcome."""
    random = np.random.default_rng(0)
    for lesson, own in zip(lessons, logits, strict=True):
        script, targets = lesson.script, lesson.acts
        if start:
            kept = start.tag(script, start.alone(script.talk.terms)).acts
            targets = np.where(np.isnan(targets).all(axis=1, keepdims=True), kept, targets)
        yield script.sentence_features(own), targets, lesson.weight
        ends = script.talk.takes_floor.nonzero()[0][1:]
        if (lesson.acts[Act.OUTCOME] == 1).any() and len(ends):
            end = int(random.choice(ends))
            opening = np.full((len(Act), end), np.nan, np.float32)
            opening[_OF_CALLS] = targets[_OF_CALLS, :end]
            opening[Act.OUTCOME, lesson.acts[Act.VOID, :end] == 1] = np.nan  # it stood till then
            features = Script(script.talk, 0, end).sentence_features(own[:, :end])
            yield features, opening, _CUT_SHORT * lesson.weight


def _pair_examples(
    lessons: Sequence[Lesson], logits: Sequence[Matrix], in_context: Network
) -> Iterator[Examples]:
    for lesson, own in zip(lessons, logits, strict=True):
        if lesson.links:
            acts = chances(in_context.logits(lesson.script.sentence_features(own)))
            earlier, later, features = lesson.script.pairs(own, acts)
            yield features, lesson.links_of(earlier, later), lesson.weight


def _fit_network(examples: Sequence[Examples], start: Network | None = None) -> Network:
    features, targets = (np.hstack([each[part] for each in examples]) for part in (0, 1))
    weights = np.repeat([each[2] for each in examples], [each[0].shape[1] for each in examples])
    is_known, targets = ~np.isnan(targets.T), np.nan_to_num(targets.T)
    totals = (weights * is_known.any(axis=1)).cumsum()

    def lesson(random: np.random.Generator) -> network.Lesson:
        batch = totals.searchsorted(random.random(_BATCH) * totals[-1])
        return batch, lambda logits: (chances(logits) - targets[batch]) * is_known[batch] / _BATCH

    steps = min(_MOST_STEPS, 1 + int(_VISITS * totals[-1] / _BATCH))
    biases = np.full(targets.shape[1], -3, np.float32)
    runs = [
        network.descend(features, lesson, steps, start or biases, _NETWORK_DECAY, _UNITS, seed)
        for seed in range(1 if start else _NETWORKS)
    ]
    hidden_weights, hidden_biases, output_weights, output_biases = zip(*runs, strict=True)
    merged = (
        np.vstack(hidden_weights),
        np.hstack(hidden_biases),
        np.hstack(output_weights) / len(runs),
        np.mean(output_biases, axis=0),
    )
    return Network(*(np.ascontiguousarray(array, np.float32) for array in merged))
