"""From raw text to summary, beside peers in the same run, on one core."""

import gc
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median

from sudachipy import Dictionary

from benchmarks import peers
from benchmarks.charts import chart
from benchmarks.report import print_table, recall_at, score
from compend.api import Summarizer
from compend.document import Record
from compend.methods.gain import Gain
from compend.solvers import solve
from compend.text import terms
from experiments.corpora import Corpora

System = Callable[[Record], object]

_PASSES = 3
_TURNS = 12
_SLOW = 0.1  # seconds a record; such a peer gets one pass
_ARTICLE = Path(__file__).parents[1] / "examples" / "bridge.txt"


def run(corpora: Corpora) -> None:
    clusters, articles = corpora.records("duc2004.test"), corpora.records("duc2002-single.test")
    systems = {
        "compend": _ours(words=100),
        "lede": partial(peers.by_lede, unit="words", budget=100),
        "sumy LexRank": partial(peers.lexrank, unit="words", budget=100),
    }
    _race("duc2002-single.test", articles, systems)
    systems["sumy TextRank"] = partial(peers.textrank, unit="words", budget=100)
    _draw(*_race("duc2004.test", clusters, systems), clusters)

    tokenizer = Dictionary().create()
    systems = {
        "compend": _ours(chars=200),
        "Sudachi, tokenizing only": lambda record: [
            tokenizer.tokenize(line) for line in record.documents[0].text.splitlines()
        ],
    }
    _race("kyoto-wiki-ja.test", corpora.records("kyoto-wiki-ja.test"), systems)
    _stages({"duc2004.test": clusters, "duc2002-single.test": articles})
    _whole_process()


def _ours(**budget: int) -> System:
    summarizer = Summarizer(**budget)
    return lambda record: summarizer.summarize(record.documents).text  # the language is detected


def _start_afresh() -> None:
    terms.forget_words()
    # Loading a corpus makes a full collection due, which would be charged to whoever ran next.
    gc.collect()


def _race(
    name: str, records: Sequence[Record], systems: dict[str, System]
) -> tuple[dict[str, float], dict[str, list]]:
    """CPU milliseconds a record, in a first pass and in later ones, where words are known.

    The systems take turns every few records, so that a change in the machine's pace hits all alike.
    """
    outputs: dict[str, list] = {system: [] for system in systems}
    for summarize in systems.values():
        summarize(records[0])  # loads what it needs
    _start_afresh()
    first, later = Counter[str](), Counter[str]()
    step = len(records) // _TURNS + 1
    for seconds in (first, *[later] * _PASSES):
        for start in range(0, len(records), step):
            for system, summarize in systems.items():
                if seconds is later and first[system] > _SLOW * len(records):
                    continue
                begun = time.process_time()
                found = list(map(summarize, records[start : start + step]))
                seconds[system] += time.process_time() - begun
                outputs[system] += found if seconds is first else []

    cold = {system: 1000 * first[system] / len(records) for system in systems}
    warm = {s: 1000 * later[s] / _PASSES / len(records) or cold[s] for s in systems}
    rows = [
        [system, *(f"{ms[system]:.2f} ({ms[system] / ms['compend']:.2f})" for ms in (cold, warm))]
        for system in systems
    ]
    print_table([f"{name}: ms (times compend's)", "first pass", "later passes"], rows)
    return cold, outputs


def _draw(times: dict[str, float], outputs: dict[str, list], records: Sequence[Record]) -> None:
    scores = score(outputs, records, recall_at(100))
    with chart("quality-and-speed", "milliseconds for ten articles", "ROUGE-2 on DUC-2004") as axes:
        for system, ms in times.items():
            point = (ms, fmean(scores[system]["2"]))
            axes.scatter(*point, s=70, color="#0b6e4f" if system == "compend" else "#888")
            offset = (0, -17) if system == "sumy LexRank" else (0, 9)
            axes.annotate(system, point, offset, textcoords="offset points", ha="center")
        axes.set(xscale="log", xlim=(1, 4000), ylim=(0, 12))
        axes.xaxis.set_major_formatter("{x:,.0f}")


def _stages(corpora: dict[str, Sequence[Record]]) -> None:
    columns = []
    for records in corpora.values():
        passes = [_timed_stages(records) for _ in range(_PASSES)]
        times = {
            stage: 1000 * min(each[stage] for each in passes) / len(records) for stage in passes[0]
        }
        floor = next(iter(times.values()))
        columns.append([f"{ms:.3f} ({ms / floor:.1f})" for ms in times.values()])
    print_table(["ms a record (times the floor)", *corpora], zip(times, *columns, strict=True))


def _timed_stages(records: Sequence[Record]) -> Counter[str]:
    """The stages of a first pass, which meets each word for the first time."""
    summarizer = Summarizer(words=100)
    _start_afresh()
    seconds: Counter[str] = Counter()
    mark = 0.0

    def lap(stage: str, *_results: object) -> None:
        nonlocal mark
        seconds[stage] += time.process_time() - mark
        mark = time.process_time()

    mark = time.process_time()
    for record in records:
        text = " ".join(peers.passages(record))
        lap("the floor: `Counter(text.lower().split())`", Counter(text.lower().split()))
        task = summarizer.prepare(Record(None, record.documents))
        lap("language, sentences and budget")
        lap("terms, new words included", task.analysis.terms)
        fitness = task.analysis.grade, task.analysis.is_apparatus, task.analysis.leans
        lap("furniture, apparatus and leaning", fitness)
        method = Gain(task)
        lap("features and gains", method.scored)
        problem = method.pose(method.candidates)
        lap("candidates and repeats")
        lap("search", solve(problem))
    return seconds


def _whole_process() -> None:
    commands = {
        "`compend summarize` on one article": ["-m", "compend", "summarize", str(_ARTICLE)],
        "`compend --help`": ["-m", "compend", "--help"],
        "`import compend`": ["-c", "import compend"],
        "importing sumy's command": ["-c", "import sumy.__main__"],
    }
    runs: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(9):
        for name, arguments in commands.items():
            start = time.perf_counter()
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
            runs[name].append(time.perf_counter() - start)
    *_, peer = times = [median(each) for each in runs.values()]
    rows = [
        [name, f"{1000 * t:.0f}", f"{t / peer:.2f}"] for name, t in zip(runs, times, strict=True)
    ]
    print_table(["whole process", "median ms", "share of sumy's import"], rows)
