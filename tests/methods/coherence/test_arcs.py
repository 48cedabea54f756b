import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from compend import Record, Summarizer, summarize
from compend.document import as_documents
from compend.errors import OptionError
from compend.methods.coherence import arcs
from compend.methods.tf_idf import Coverage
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


def coverage_of(texts, words):
    summarizer = Summarizer(method="coverage", kind="reviews", lang="en", words=words)
    return Coverage(summarizer.prepare(Record(None, as_documents(texts))))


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


@pytest.mark.parametrize("coherence", [arcs.DEFAULT_COHERENCE, 0.5, 1])
@pytest.mark.parametrize(("count", "words"), [(8, 50), (300, 50), (300, 250), (300, 3000)])
def test_the_budget_is_filled_at_any_size_and_weight(count, words, coherence):
    _, problem = arcs.with_arcs(coverage_of(reviews(count), words), coherence)
    assert problem.arcs is None or len(problem.arcs) <= arcs.CANDIDATES + 1
    assert problem.lengths[list(solve(problem).chosen)].sum() >= 0.9 * words


def test_the_default_gives_up_little_content_and_full_coherence_more():
    def content(coherence):
        method = coverage_of(reviews(100), 80)
        candidates, joint = arcs.with_arcs(method, coherence)
        offsets, concepts = method.scored.offsets, method.scored.concepts
        chosen = candidates.sentences(solve(joint).chosen)
        covered = np.unique(np.concatenate([concepts[offsets[i] : offsets[i + 1]] for i in chosen]))
        return method.scored.gains[covered].sum()

    assert content(arcs.DEFAULT_COHERENCE) >= 0.97 * content(0) > content(1)


def test_the_scale_of_the_content_does_not_matter():
    plain, scaled = (coverage_of(reviews(40), 60) for _ in range(2))
    scaled.scored = replace(plain.scored, gains=plain.scored.gains * 1024)
    first, second = (solve(arcs.with_arcs(each, 0.6)[1]).chosen for each in (plain, scaled))
    assert first == second


def test_pruning_keeps_the_least_candidate_if_a_floor_needs_it():
    method = coverage_of(reviews(100), 60)
    least = method.candidates.last[method.candidates.by_density(method.worth)[-1]]
    offsets = (np.arange(len(method.analysis) + 1) > least).astype(np.int32)
    scored = method.scored.with_concepts(offsets, np.zeros(1, np.int32), np.int32([UNCAPPED]))
    method.scored = replace(scored, floors=np.append(0 * method.scored.caps, np.int32(1)))
    kept, joint = arcs.with_arcs(method, arcs.DEFAULT_COHERENCE)
    assert len(kept) == arcs.CANDIDATES < len(method.candidates)
    assert least in kept.sentences(solve(joint).chosen)


@pytest.mark.parametrize("solver", ["search", "exact"])
def test_joint_decoding_agrees_with_brute_force(solver):
    for seed in range(5):
        _, problem = arcs.with_arcs(coverage_of(reviews(10, seed), 30), 0.5, size=7)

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
