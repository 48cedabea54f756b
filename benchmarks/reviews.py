"""The content of summaries of reviews: the default, and Tables 4.3 and 4.4 of Nishikawa (2013)."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from benchmarks.report import print_scores, score
from compend.api import Job, Summarizer
from compend.document import Record
from compend.evaluation import Rouge
from compend.methods.candidates import pose_runs
from compend.methods.concepts import find_concepts
from compend.solvers import solve
from experiments.corpora import Corpora

BUDGETS = {"space.test": 75, "fewsum_amazon.test": 50}
DISSERTATION = Rouge(measures=("2", "SU4", "SU9"), combine="best", content_only=True)
SYSTEMS = {
    "opinion": {"method": "opinion"},
    "gain": {"method": "gain"},
    "Method (2), joint": {"method": "opinion", "concepts": "opinions", "order": "joint"},
    "Method (1), separate": {"method": "opinion", "concepts": "opinions", "order": "separate"},
    "Carenini": {"method": "carenini"},
    "Lerman": {"method": "lerman"},
}


def summary_with(job: Job, **options: object) -> str:
    """The job again with other options. Its analysis, and so its parse, is kept."""
    summarizer = replace(job.task.options, **options)
    task = replace(job.task, options=summarizer)
    return replace(job, method=summarizer.method or job.method, task=task).run().text


def content(job: Job) -> str:
    """The chapter's first baseline covers content words, each weighted by its frequency."""
    task = job.task
    words = find_concepts(task, default="words")
    gains = words.counts[:, None].astype(np.float64)
    posed = pose_runs(task, task.problem(offsets=words.offsets, concepts=words.ids, gains=gains))
    chosen = posed.sentences(solve(posed.problem).chosen)
    return " ".join(task.analysis.texts[index] for index in chosen)


def human(record: Record, measure: str) -> float:
    """The best that one reference scores against another."""
    return max(
        100 * DISSERTATION.score(first, [second], record.lang)[measure].recall
        for first, second in permutations(record.references, 2)
    )


def run(corpora: Corpora) -> None:
    for name, words in BUDGETS.items():
        records = corpora.records(name)
        jobs = list(map(Summarizer(kind="reviews", words=words).prepare, records))
        outputs = {
            system: [summary_with(job, **options) for job in jobs]
            for system, options in SYSTEMS.items()
        }
        outputs["Content"] = list(map(content, jobs))
        print_scores(f"{name}, {words} words, F1", score(outputs, records))

        del outputs["opinion"], outputs["gain"]
        scores = score(outputs, records, DISSERTATION)
        scores["Human"] = {m: [human(each, m) for each in records] for m in DISSERTATION.measures}
        print_scores(f"{name}, recall of content words, best reference", scores)
