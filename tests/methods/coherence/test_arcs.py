import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from compend import Record, Summarizer, summarize
from compend.document import as_documents
from compend.errors import OptionError
from compend.methods import coverage
from compend.methods.candidates import add_concepts
from compend.methods.coherence import arcs
from compend.solvers import UNCAPPED, solve

OPENING = "I bought this kettle last month for our small kitchen."
MIDDLE = "The handle is sturdy and the lid opens wide."
CLOSING = "Overall, I would definitely recommend the kettle!"
TOO_LONG = "Limescale gathers " + "and gathers " * 20 + "around the spout."


def reviews(count, seed=0):
    """Four sentences each, of made-up words, some far commoner than others."""
    draw = random.Random(seed)
    words = ["".join(letters) for letters in itertools.product("bdfklmz", "aiou", "gprt", "aou")]
    odds = [1 / rank for rank in range(5, len(words) + 5)]

    def sentence():
        opening = draw.choice(["I bought", "The", "We love", "Overall,", "My", "Highly recommend"])
        return f"{opening} {' '.join(draw.choices(words, odds, k=draw.randint(4, 12)))}."

    return [" ".join(sentence() for _ in range(4)) for _ in range(count)]


def pose(texts, **options):
    summarizer = Summarizer(method="coverage", kind="reviews", lang="en", **options)
    task = summarizer.prepare(Record(None, as_documents(texts))).task
    return task, coverage.pose(task)


def texts_of(texts, **options):
    summary = summarize(texts, **({"method": "coverage", "lang": "en"} | options))
    return [sentence.text for sentence in summary.sentences]


@pytest.mark.parametrize("options", [{"order": "joint"}, {"order": "separate"}, {"coherence": 0}])
def test_sentences_of_different_reviews_come_in_reading_order(options):
    chosen = texts_of([CLOSING, MIDDLE, TOO_LONG, OPENING], kind="reviews", words=26, **options)
    assert chosen == [OPENING, MIDDLE, CLOSING]


def test_a_sentence_stays_behind_the_one_that_it_leans_on():
    leaning = "However, I bought a second one last week."
    texts = [f"{CLOSING} {leaning}", MIDDLE, TOO_LONG, OPENING]
    for order in ("joint", "separate"):
        chosen = texts_of(texts, kind="reviews", words=34, order=order)
        assert chosen[chosen.index(leaning) - 1] == CLOSING


def test_no_coherence_and_separate_ordering_choose_what_source_order_does():
    texts = reviews(30)
    separate = texts_of(texts, words=60, order="separate")
    assert sorted(separate) == sorted(texts_of(texts, words=60, order="source"))
    assert texts_of(texts, words=60, coherence=0) == separate


@pytest.mark.parametrize("coherence", [None, 0.5, 1])
@pytest.mark.parametrize(("count", "words"), [(8, 50), (300, 50), (300, 250), (300, 3000)])
def test_the_budget_is_filled_at_any_size_and_weight(count, words, coherence):
    task, posed = pose(reviews(count), words=words, coherence=coherence)
    problem = arcs.with_arcs(task, posed).problem
    assert problem.arcs is None or len(problem.arcs) <= arcs.CANDIDATES + 1
    assert problem.lengths[list(solve(problem).chosen)].sum() >= 0.9 * words


def test_the_default_gives_up_little_content_and_full_coherence_more():
    def content(**options):
        task, posed = pose(reviews(100), words=80, **options)
        joint = arcs.with_arcs(task, posed)
        held = zip(joint.problem.offsets, joint.problem.offsets[1:], strict=False)
        held = [joint.problem.concepts[start:end] for start, end in held]
        covered = np.unique(np.concatenate([held[i] for i in solve(joint.problem).chosen]))
        return posed.problem.gains[covered].sum()

    assert content() >= 0.97 * content(coherence=0) > content(coherence=1)


def test_the_scale_of_the_content_does_not_matter():
    task, posed = pose(reviews(40), words=60, coherence=0.6)
    scaled = replace(posed, problem=replace(posed.problem, gains=posed.problem.gains * 1024))
    first, second = (solve(arcs.with_arcs(task, each).problem).chosen for each in (posed, scaled))
    assert first == second


def test_pruning_keeps_the_least_candidate_if_a_floor_needs_it():
    task, posed = pose(reviews(100), words=60)
    size = len(posed.first)
    least = np.argmin(posed.worth[posed.first] / posed.problem.lengths)
    offsets = (np.arange(size + 1) > least).astype(np.int32)
    problem = add_concepts(posed.problem, offsets, np.zeros(1, np.int32), np.int32([UNCAPPED]))
    floors = np.append(np.zeros(len(posed.problem.caps), np.int32), 1)
    joint = arcs.with_arcs(task, replace(posed, problem=replace(problem, floors=floors)))
    assert len(joint.first) == arcs.CANDIDATES < size
    assert posed.first[least] in joint.sentences(solve(joint.problem).chosen)


@pytest.mark.parametrize("solver", ["search", "exact"])
def test_joint_decoding_agrees_with_brute_force(solver):
    for seed in range(5):
        task, posed = pose(reviews(10, seed), words=30, coherence=0.5)
        problem = arcs.with_arcs(task, posed, candidates=7).problem

        def value(path, problem=problem):
            held = [problem.concepts[problem.offsets[i] : problem.offsets[i + 1]] for i in path]
            concepts, counts = np.unique(np.concatenate(held), return_counts=True)
            if problem.lengths[path].sum() > 30 or (counts > problem.caps[concepts]).any():
                return -np.inf
            content = problem.scores[path].sum() + problem.gains[concepts].sum()
            return content + problem.arcs[[-1, *path], [*path, -1]].sum()

        paths = (list(p) for size in range(1, 6) for p in itertools.permutations(range(7), size))
        best = max(value(path) for path in paths if problem.lengths[path].sum() <= 30)
        assert value(list(solve(problem, solver).chosen)) == pytest.approx(best)


@pytest.mark.parametrize("options", [{"solver": "greedy"}, {"solver": "dp"}, {"rounds": 5}])
def test_a_solver_that_cannot_order_is_refused_and_the_remedy_works(options):
    options = {"method": "knapsack", "words": 30, **options}
    with pytest.raises(OptionError, match=r"cannot choose and order.*--order separate"):
        texts_of(reviews(5), order="joint", **options)
    assert texts_of(reviews(5), order="separate", **options)


def test_one_candidate_is_enough():
    assert texts_of([MIDDLE, TOO_LONG], words=9, order="joint") == [MIDDLE]
