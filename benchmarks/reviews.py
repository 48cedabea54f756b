"""The content of summaries of reviews: the default, and Tables 4.3 and 4.4 of Nishikawa (2013)."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from benchmarks import peers
from benchmarks.report import print_scores, score
from compend.api import Summarizer
from compend.document import Record
from compend.evaluation import Rouge
from compend.methods.concepts import find_concepts
from compend.methods.method import Method
from compend.methods.selection import summary_of
from compend.methods.task import Task
from compend.solvers import Problem, solve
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


def summary_with(task: Task, **options: object) -> str:
    """The task again with other options. Its analysis, and so its parse, is kept."""
    summarizer = replace(task.options, **options)
    return summary_of(
        replace(task, method=summarizer.method or task.method, options=summarizer)
    ).text


class ContentWords(Method):
    """The chapter's first baseline covers content words, each weighted by its frequency."""

    def score(self) -> Problem:
        words = find_concepts(self.task, default="words")
        counts = np.bincount(words.ids, minlength=len(words.weights))
        return replace(words, weights=counts.astype(np.float64)).coverage(self.task)


def content(task: Task) -> str:
    method = ContentWords(task)
    chosen = method.candidates.sentences(solve(method.pose(method.candidates)).chosen)
    return " ".join(task.analysis.texts[index] for index in chosen)


def human(record: Record, measure: str) -> float:
    """The best that one reference scores against another."""
    return max(
        100 * DISSERTATION.score(first, [second], record.lang)[measure].recall
        for first, second in permutations(record.references, 2)
    )


def run(corpora: Corpora) -> None:
    by_f1, by_recall = {}, {}
    for name, words in BUDGETS.items():
        records = corpora.records(name)
        tasks = list(map(Summarizer(kind="reviews", words=words).prepare, records))
        outputs = {
            system: [summary_with(task, **options) for task in tasks]
            for system, options in SYSTEMS.items()
        }
        outputs["Content"] = list(map(content, tasks))
        ours = {"compend": outputs.pop("opinion"), "`gain`": outputs.pop("gain")}
        ours["sumy LexRank"] = [peers.lexrank(record, "words", words) for record in records]
        ours["Nishikawa (2013)"] = outputs["Method (2), joint"]
        by_f1[f"{name}, {words} words"] = score(ours, records)

        scores = score(outputs, records, DISSERTATION)
        scores["Human"] = {m: [human(each, m) for each in records] for m in DISSERTATION.measures}
        by_recall[name] = scores
    print_scores("ROUGE-1 / 2", by_f1)
    print_scores("ROUGE-2 / SU4 / SU9", by_recall)
