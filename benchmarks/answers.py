"""How often the answer survives when a text is shrunk for a question, and at what CPU cost.

An encoder takes up to a second a question. So every question is scored with vectors remembered,
which changes no result, and then the first few are timed with nothing remembered.
"""

import gc
import os
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks import peers
from benchmarks.charts import chart
from benchmarks.report import print_table
from compend.api import Summarizer
from compend.arrays import Matrix
from compend.document import Record
from compend.options import Encoder
from compend.text import terms
from compend.text.encoders import load_encoder
from experiments.corpora import Corpora
from experiments.questions import Question, holds_answer, questions_in

System = Callable[[Record], peers.Shortener]


class Trial(NamedTuple):
    corpus: str
    lang: str
    unit: str
    budgets: tuple[int, int]

    def record(self, question: Question) -> Record:
        return Record(None, question.documents, self.lang, query=question.query)


class Shares(NamedTuple):
    """One system's at one budget, in per cent."""

    answers_kept: float
    budget_used: float
    left_empty: float


class _RememberingEncoder:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Matrix] = {}

    def encode(self, texts: list[str]) -> Matrix:
        if new := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            self._vectors.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._vectors[text] for text in texts])


_SEARCH = Trial("nq.test", "en", "words", (50, 100))
_TRIALS = (
    _SEARCH,
    Trial("fairytaleqa.test", "en", "words", (50, 100)),
    Trial("policyqa.dev", "en", "words", (50, 100)),
    Trial("jsquad.test", "ja", "chars", (125, 250)),
)
_ENCODER = "Xenova/all-MiniLM-L6-v2"
_ASKED = 600
_TIMED = 40


def run(corpora: Corpora) -> None:
    most = int(os.environ.get("COMPEND_BENCHMARK_QUESTIONS", _ASKED))
    encoder = load_encoder(_ENCODER)
    refusals = []
    kept: dict[str, dict[str, str]] = {}
    for trial in _TRIALS:
        every = questions_in(corpora, trial.corpus)
        asked = random.Random(0).sample(every, min(_ASKED, len(every)))[:most]
        systems = _systems(trial, _RememberingEncoder(encoder))
        shares = {name: _score(system, trial, asked) for name, system in systems.items()}
        times = _race(_systems(trial, encoder), trial, asked[:_TIMED])
        title = "{} ({}), {} and {} {}".format(trial.corpus, len(asked), *trial.budgets, trial.unit)
        kept[title] = {name: _cell(shares[name], times[name]) for name in shares}
        # compend's text is empty exactly when `matched` is false.
        refused = shares["compend"][0].left_empty, _turned_away(trial, asked, every)
        used = ", ".join(f"{each.budget_used:.0f}" for each in shares["compend"])
        refusals.append([trial.corpus, used, *(f"{share:.1f}" for share in refused)])
        if trial is _SEARCH:
            _draw({name: (ms, shares[name][0].answers_kept) for name, ms in times.items()})
            _print_cost_of_asking(asked)
    names = list(next(iter(kept.values())))
    rows = ([title, *(cells.get(name, "") for name in names)] for title, cells in kept.items())
    print_table(["answers kept, % (CPU ms)", *names], rows)
    header = ["compend, %", "budget used", "no answer in its own documents", "in another record's"]
    print_table(header, refusals)


def _systems(trial: Trial, encoder: Encoder) -> dict[str, System]:
    systems = {
        "compend": _ours(trial),
        "BM25": partial(peers.bm25, unit=trial.unit),
        "truncation": partial(peers.truncation, unit=trial.unit),
    }
    if trial.lang == "en":
        systems["compend with MiniLM"] = _ours(trial, encoder)
        systems["MiniLM alone"] = partial(peers.by_cosine, encoder, unit=trial.unit)
    return systems


def _ours(trial: Trial, encoder: Encoder | None = None) -> System:
    """The peers are told the language, but compend detects it."""
    summarizers = {n: Summarizer(**{trial.unit: n}, encoder=encoder) for n in trial.budgets}

    def shorten(record: Record, budget: int) -> str:
        return summarizers[budget].summarize(record.documents, query=record.query).text

    return lambda record: partial(shorten, record)


def _score(system: System, trial: Trial, asked: Sequence[Question]) -> list[Shares]:
    """At each budget. Nothing is timed here, so the encoder may have every core."""

    def outcomes(question: Question) -> list[tuple[bool, float, bool]]:
        texts = map(system(trial.record(question)), trial.budgets)
        return [
            (holds_answer(text, question.answers), peers.length_of(text, trial.unit) / n, not text)
            for text, n in zip(texts, trial.budgets, strict=True)
        ]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [Shares(*row) for row in 100 * np.mean(list(pool.map(outcomes, asked)), axis=0)]


def _race(systems: dict[str, System], trial: Trial, asked: Sequence[Question]) -> dict[str, float]:
    """CPU milliseconds a question, from raw text to result, at the smaller budget.

    The systems take turns, so that a change in the machine's pace hits all alike.
    """

    def shorten(system: System, question: Question) -> str:
        return system(trial.record(question))(trial.budgets[0])

    for system in systems.values():
        shorten(system, asked[0])  # loads what it needs
    gc.freeze()  # or whichever system set off a collection would pay for a walk over the corpus
    times: dict[str, list[float]] = {name: [] for name in systems}
    for question in asked:
        for name, system in systems.items():
            terms.forget_words()
            times[name].append(_milliseconds(partial(shorten, system, question)))
    return {name: fmean(each) for name, each in times.items()}


def _milliseconds(work: Callable[[], object]) -> float:
    begun = time.process_time()
    work()
    return 1000 * (time.process_time() - begun)


def _cell(by_budget: Sequence[Shares], milliseconds: float) -> str:
    kept = ", ".join(f"{each.answers_kept:.1f}" for each in by_budget)
    return f"{kept} ({milliseconds:.{0 if milliseconds >= 10 else 1}f})"


def _turned_away(trial: Trial, asked: Sequence[Question], every: Sequence[Question]) -> float:
    """Of questions put to another record, which may answer too: privacy policies are much alike."""
    summarizer, chance = Summarizer(**{trial.unit: trial.budgets[0]}), random.Random(0)

    def is_turned_away(question: Question) -> bool:
        other = chance.choice([each for each in every if each.documents is not question.documents])
        return summarizer.summarize(other.documents, query=question.query).matched is False

    return 100 * fmean(map(is_turned_away, asked))


def _print_cost_of_asking(asked: Sequence[Question]) -> None:
    """Beside a plain summary of the same passages, in turns."""
    summarizer = Summarizer(words=_SEARCH.budgets[0])
    first, again = np.zeros(2), np.zeros(2)
    for question in asked:
        for column, query in enumerate((None, question.query)):
            summarize = partial(summarizer.summarize, question.documents, query=query)
            terms.forget_words()
            first[column] += _milliseconds(summarize) / len(asked)
            again[column] += _milliseconds(summarize) / len(asked)
    rows = [
        [name, f"{plain:.2f}", f"{asking:.2f}", f"{asking / plain:.2f}"]
        for name, (plain, asking) in {"nothing remembered": first, "words known": again}.items()
    ]
    print_table([f"{_SEARCH.corpus}: CPU ms", "plain summary", "question", "ratio"], rows)


def _draw(points: dict[str, tuple[float, float]]) -> None:
    x_label, y_label = "CPU milliseconds for twenty passages", "answers kept in 50 words, %"
    with chart("answers-and-speed", x_label, y_label) as axes:
        for system, point in points.items():
            color = "#0b6e4f" if system.startswith("compend") else "#888"
            axes.scatter(*point, s=70, color=color)
            offset = (0, -17) if system in ("BM25", "MiniLM alone") else (0, 9)
            axes.annotate(system, point, offset, textcoords="offset points", ha="center")
        axes.set(xscale="log", xlim=(0.01, 5000), ylim=(0, 100))
        axes.xaxis.set_major_formatter("{x:,g}")
