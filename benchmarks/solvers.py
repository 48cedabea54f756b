"""The fast solvers against HiGHS's proven optimum, and how they scale."""

import time
from collections.abc import Sequence
from statistics import fmean, median

import numpy as np

from benchmarks.report import print_table
from compend.api import Summarizer
from compend.document import Record
from compend.methods.coherence.arcs import DEFAULT_COHERENCE, with_arcs
from compend.methods.method import Method
from compend.methods.registry import method_named
from compend.solvers import UNCAPPED, Problem, Solution, solve
from experiments.corpora import Corpora

_HOTELS = 15  # with arcs, HiGHS takes seconds for each
_TIME_LIMIT = 30
_REPEATS = 5  # of a fast solver, whose median time counts
_HEADER = ["mean share of optimum", "least", "optimal in", "ms", "times as fast as HiGHS"]


def run(corpora: Corpora) -> None:
    news, rows = corpora.records("duc2004.test"), []
    for method, settings, solvers in (
        ("rckm", {"cap": "sqrt"}, ("lagrange", "search", "greedy")),
        ("coverage", {}, ("search", "greedy")),
        ("gain", {}, ("search", "greedy")),
    ):
        posed = problems(news, method=method, words=100, **settings)
        rows += compare(f"duc2004.test, {method}", posed, solvers)
    articles = corpora.records("duc2002-single.test")[:100]
    rows += compare("duc2002-single.test, gain", problems(articles, words=100), ["search"])
    hotels = _methods(corpora.records("space.test")[:_HOTELS], kind="reviews", words=75)
    posed = [each.pose(each.candidates) for each in hotels]
    rows += compare("space.test, opinion", posed, ["search"])
    joint = [with_arcs(method, DEFAULT_COHERENCE, 60)[1] for method in hotels]
    rows += compare("space.test, opinion with arcs", joint, ["search"])
    print_table(["problem (candidates)", "solver", *_HEADER], rows)
    _scaling()


def problems(records: Sequence[Record], **options: object) -> list[Problem]:
    return [method.pose(method.candidates) for method in _methods(records, **options)]


def _methods(records: Sequence[Record], **options: object) -> list[Method]:
    tasks = map(Summarizer(**options).prepare, records)
    return [method_named(task.method)(task) for task in tasks]


def compare(title: str, posed: Sequence[Problem], solvers: Sequence[str]) -> list[list[str]]:
    """Where HiGHS runs out of time, the share is of its upper bound."""
    exact, exact_seconds = zip(*(_timed(problem, "exact", 1) for problem in posed), strict=True)
    bounds = np.array([solution.report.bound for solution in exact])
    rows = []
    size = fmean(len(problem.lengths) for problem in posed)
    for solver in solvers:
        runs = (_timed(problem, solver, _REPEATS) for problem in posed)
        found, seconds = zip(*runs, strict=True)
        shares = np.array([solution.report.objective for solution in found]) / bounds
        rows.append(
            [
                f"{title} ({size:.0f})",
                solver,
                f"{shares.mean():.2%}",
                f"{shares.min():.1%}",
                f"{np.count_nonzero(shares > 1 - 1e-9)} of {len(posed)}",
                f"{1000 * fmean(seconds):.2f}",
                f"{sum(exact_seconds) / sum(seconds):.0f}",
            ]
        )
    return rows


def _timed(problem: Problem, solver: str, repeats: int) -> tuple[Solution, float]:
    seconds = []
    for _ in range(repeats):
        started = time.process_time()
        solution = solve(problem, solver, time_limit=_TIME_LIMIT)
        seconds.append(time.process_time() - started)
    return solution, median(seconds)


def _scaling() -> None:
    rows = []
    for size in (50_000, 100_000, 200_000):
        rows.append([f"{size:,}"])
        for depth, capped in ((0, False), (0, True), (3, True)):
            _, seconds = _timed(large_problem(size, depth, capped), "auto", 1)
            rows[-1].append(f"{seconds:.2f}")
    print_table(["seconds at a budget of 200,000", "scores", "with caps", "with gains"], rows)


def large_problem(size: int, depth: int, capped: bool) -> Problem:
    """Made-up sentences of 5 to 39 words, which follow Zipf's law."""
    random = np.random.default_rng(0)
    lengths = random.integers(5, 40, size, np.int32)
    offsets = np.append(0, lengths.cumsum()).astype(np.int32)
    concepts = (size ** random.random(offsets[-1])).astype(np.int32)
    counts = np.bincount(concepts, minlength=size)
    weights = np.log1p(counts) * random.random(size)
    return Problem(
        budget=200_000,
        lengths=lengths,
        scores=np.add.reduceat(weights[concepts], offsets[:-1]) * (depth == 0),
        offsets=offsets,
        concepts=concepts,
        gains=weights[:, None] / 2.0 ** np.arange(depth),
        caps=np.where(capped, 1 + counts // 10, UNCAPPED).astype(np.int32),
    )
