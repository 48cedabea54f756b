"""The coherence model: restoring shuffled reviews, and what its arcs do to summaries."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median

import numpy as np

from benchmarks.report import print_table, score
from compend.api import Summarizer
from compend.attributes import cached_property
from compend.candidates.table import Candidates
from compend.document import Document, Record
from compend.evaluation.ordering import kendall_tau, neighbours_kept
from compend.methods.coherence import arcs, order
from compend.methods.coherence.model import coherence_for
from compend.methods.method import Method
from compend.methods.registry import method_named
from compend.methods.task import Task
from compend.models import shipped_model
from compend.solvers import Problem, solve
from compend.text.terms import find_terms
from compend.training.coherence import sentences_of
from compend.training.coherence_fitting import LONGEST, SHORTEST
from experiments.corpora import Corpora

_SHUFFLED = (("subjqa.dev", "hotel"), ("jalan_ja.dev", "hotel"), ("quasi_ja.test", None))
_SUMMARIZED = (("space.test", 75), ("fewsum_amazon.test", 50))


def run(corpora: Corpora) -> None:
    for name, domain in _SHUFFLED:
        records = [r for r in corpora.records(name) if domain in (None, r.domain)]
        _restoring(name, records)
    for name, words in _SUMMARIZED:
        summarizer = Summarizer(kind="reviews", words=words)
        records = corpora.records(name)
        _summarizing(name, records, [summarizer.prepare(record) for record in records])


def _restoring(name: str, records: Sequence[Record]) -> None:
    lang, shuffler = records[0].lang, random.Random(0)
    reviews = (sentences_of(document, lang) for r in records for document in r.documents)
    paths: dict[str, list[list[int]]] = {}
    for review in reviews:
        if SHORTEST <= len(review) <= LONGEST:
            ranks = shuffler.sample(range(len(review)), len(review))
            for system, path in _orders([review[rank] for rank in ranks], lang):
                paths.setdefault(system, []).append([ranks[index] for index in path])
    rows = []
    for system, found in paths.items():
        taus = list(map(kendall_tau, found))
        margin = 1.96 * np.std(taus) / len(taus) ** 0.5
        neighbours = fmean(map(neighbours_kept, found))
        rows.append([system, f"{fmean(taus):.3f} ± {margin:.3f}", f"{neighbours:.1%}"])
    print_table([f"{name}, {len(found):,} reviews", "Kendall's τ", "neighbours kept"], rows)


def _orders(sentences: list[str], lang: str) -> Iterator[tuple[str, Sequence[int]]]:
    yield "compend.order", order(sentences, lang)
    if joint := _by_joint_decoder(sentences, lang):
        yield "the joint decoder's arcs and search", joint
    coherence, rows = coherence_for(lang), np.arange(len(sentences))
    leanings = coherence.passages(sentences, find_terms(sentences, lang), rows, rows).leanings
    yield "sorting by learned place alone", np.argsort(leanings[:, 0], kind="stable").tolist()
    yield "the model without words", order(sentences, lang, shipped_model("coherence-any"))
    yield "shuffled", range(len(sentences))


def _by_joint_decoder(sentences: list[str], lang: str) -> Sequence[int]:
    """Each sentence is a review of its own, so its place tells nothing, and too good to omit."""
    summarizer = Summarizer(kind="reviews", method="coverage", lang=lang, sentences=len(sentences))
    task = summarizer.prepare(Record(None, list(map(Document, sentences))))
    # One may split differently when it stands alone, and a copy would be no candidate.
    if len(task.analysis) != len(sentences) or len(set(task.analysis.first_copy)) < len(sentences):
        return ()
    _, problem = arcs.with_arcs(_Indifferent(task), arcs.DEFAULT_COHERENCE)
    return solve(replace(problem, scores=problem.scores + 100), "search").chosen


class _Indifferent(Method):
    """Every sentence is a candidate, and is worth as much as any other."""

    forbids_repeats = False

    def score(self) -> Problem:
        return self.task.problem(scores=np.ones(len(self.analysis)))

    @cached_property
    def candidates(self) -> Candidates:
        each = np.arange(len(self.analysis) + 1, dtype=np.int32)
        return Candidates(self.analysis, each, each[:-1], self.budget.costs)


def _summarizing(name: str, records: Sequence[Record], tasks: Sequence[Task]) -> None:
    methods = [method_named(task.method)(task) for task in tasks]
    plain = [set(m.candidates.sentences(solve(m.pose(m.candidates)).chosen)) for m in methods]
    rows = []
    # At the least weight, what changes is down to the search and to ties, not to the arcs.
    for weight in (0, 1e-6, arcs.DEFAULT_COHERENCE, 0.5, 1):
        texts, changed, filled, seconds = [], [], [], []
        for method, usual in zip(methods, plain, strict=True):
            started = time.process_time()
            candidates, solution = arcs.choose_and_order(method, weight)
            seconds.append(time.process_time() - started)
            indices = candidates.sentences(solution.chosen)
            texts.append(" ".join(method.analysis.texts[index] for index in indices))
            changed.append(set(indices) != usual)
            filled.append(method.budget.costs[indices].sum() / method.budget.capacity)
        rouge = score({"": texts}, records)[""]
        rows.append(
            [
                f"{weight}{' (default)' * (weight == arcs.DEFAULT_COHERENCE)}",
                f"{fmean(changed):.0%}",
                f"{fmean(filled):.0%}",
                "/".join(f"{fmean(values):.1f}" for values in rouge.values()),
                f"{1000 * median(seconds):.1f}",
            ]
        )
    header = ["choice changed", "budget used", "ROUGE-1/2", "ms to choose and order"]
    print_table([f"{name}, {tasks[0].method}, --coherence", *header], rows)
