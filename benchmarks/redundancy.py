"""Chapter 6 of Nishikawa (2013): Tables 6.3 to 6.5, and Figures 6.2 and 6.3."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from benchmarks.charts import chart
from benchmarks.report import print_table, score
from compend import opinions
from compend.document import Record
from compend.evaluation import convention
from compend.evaluation.comparison import Oracle
from compend.evaluation.significance import holm, wilcoxon
from compend.methods.registry import method_named
from compend.text.terms import content_words
from experiments.corpora import Corpora

_CAPS = {"ON": "one", "KL": "proportional", "SR": "sqrt", "RF": "references"}
_DECODERS = {
    "RCKM": {"solver": "exact"},
    "RCKM-LH(100)": {"solver": "lagrange", "rounds": 100},
    "RCKM-LH(10)": {"solver": "lagrange", "rounds": 10},
}
_SYSTEMS = {
    **{
        f"{label} {decoder}": {"method": "rckm", "cap": cap, **options}
        for label, cap in _CAPS.items()
        for decoder, options in _DECODERS.items()
    },
    "MCM": {"method": "coverage", "solver": "exact"},
    "MCM-GR": {"method": "coverage", "solver": "greedy"},
    "KM": {"method": "knapsack", "solver": "dp"},
}
_PLOTTED = ("KM", "SR RCKM", "KL RCKM", "MCM")
_MOST_USES = 6
_ROUGE = convention("dissertation")


def run(corpora: Corpora) -> None:
    def views(text: str) -> list[Hashable]:
        return [(each.topic, each.polarity) for each in opinions(text, "en")]

    news, reviews = corpora.records("duc2004.test"), corpora.records("space.test")
    _experiment("news", news, "words", 100, lambda text: content_words(text, "en"))
    _experiment("reviews", reviews, "opinions", 75, views)


def _experiment(
    name: str,
    records: Sequence[Record],
    concepts: str,
    words: int,
    concepts_in: Callable[[str], Iterable[Hashable]],
) -> None:
    # Each record is analysed and parsed once, for every system.
    tasks = [Oracle(words=words).prepare(record) for record in records]
    outputs, seconds, objectives, proven = {}, Counter(), {}, Counter()
    for system, options in _SYSTEMS.items():
        settings = Oracle(words=words, concepts=concepts, **options)
        outputs[system], objectives[system] = [], []
        for task in tasks:
            method = method_named(settings.method)(replace(task, options=settings))
            candidates = method.candidates
            problem = method.pose(candidates)
            start = time.process_time()
            solution = method.choose(candidates, problem)
            seconds[system] += time.process_time() - start
            texts = [task.analysis.texts[index] for index in candidates.sentences(solution.chosen)]
            outputs[system].append(" ".join(texts))
            objectives[system].append(solution.report.objective)
            proven[system] += solution.report.optimal

    scores = score(outputs, records, _ROUGE)
    others = [system for system in _SYSTEMS if system != "MCM"]
    tests = holm([wilcoxon(scores[system]["1"], scores["MCM"]["1"]) for system in others])
    against_coverage = {system: f"{p:.3f}" for system, p in zip(others, tests, strict=True)}
    rows = []
    for system in _SYSTEMS:
        best = objectives[system.partition("-")[0]]
        shares = [
            own / most if most else 1 for own, most in zip(objectives[system], best, strict=True)
        ]
        rows.append(
            [
                system,
                *(f"{fmean(each):.1f}" for each in scores[system].values()),
                against_coverage.get(system, "-"),
                f"{1000 * seconds[system] / len(records):.2f}",
                f"{100 * fmean(shares):.2f}",
                proven[system],
            ]
        )
    rows.append(["HUMAN", *_human(records), *"----"])
    header = ["ROUGE-1", "ROUGE-2", "p against MCM", "ms to decode", "% of optimum", "proven"]
    print_table([f"{name}, {len(records)} sets", *header], rows)

    plotted = {"references": [text for record in records for text in record.references]}
    _plot(name, concepts, plotted | {system: outputs[system] for system in _PLOTTED}, concepts_in)


def _human(records: Sequence[Record]) -> list[str]:
    """Each reference, against the others."""
    held_out = [
        (text, replace(record, references=[*record.references[:i], *record.references[i + 1 :]]))
        for record in records
        for i, text in enumerate(record.references)
    ]
    texts, rest = zip(*held_out, strict=True)
    return [f"{fmean(each):.1f}" for each in score({"": texts}, rest, _ROUGE)[""].values()]


def _plot(
    name: str,
    concepts: str,
    outputs: dict[str, list[str]],
    concepts_in: Callable[[str], Iterable[Hashable]],
) -> None:
    uses = range(1, _MOST_USES + 1)
    labels = [*map(str, uses[:-1]), f"{_MOST_USES}+"]
    rows = []
    with chart(f"redundancy-{name}", "uses in one summary", f"{concepts} in a summary") as axes:
        for system, texts in outputs.items():
            counts = [n for text in texts for n in Counter(concepts_in(text)).values()]
            found = Counter(min(n, _MOST_USES) for n in counts)
            means = [found[n] / len(texts) for n in uses]
            rows.append([system, *(f"{mean:.2f}" for mean in means)])
            style = {"color": "black", "linewidth": 2.5} if system == "references" else {}
            axes.plot(uses, [mean or None for mean in means], "o-", label=system, **style)
        axes.set(yscale="log", xticks=list(uses), xticklabels=labels)
        axes.legend(frameon=False)
    print_table([f"{concepts} used so many times", *labels], rows)
