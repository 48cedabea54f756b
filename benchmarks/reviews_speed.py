"""The time and memory that summarizing reviews takes, beside the parser's own time."""

import json
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from benchmarks.report import print_table
from compend.api import Summarizer
from compend.text.parsers import parse
from experiments.corpora import Corpora

MANY = 10_000


def cpu_seconds(work: Callable[[], object]) -> float:
    """The best of three, since even CPU time swings on a busy machine."""
    return min(timeit.repeat(work, timer=time.process_time, repeat=3, number=1))


def parsing_all(texts: list[str], lang: str) -> float:
    """CPU seconds, without loading."""
    sentences = [each.text for each in Summarizer(kind="reviews", lang=lang).split(texts)]
    list(parse(sentences[:20], lang))
    return timeit.timeit(
        lambda: sum(1 for _ in parse(sentences, lang)), timer=time.process_time, number=1
    )


def against_parser(name: str, texts: list[str], lang: str) -> list[str]:
    summarizer = Summarizer(kind="reviews", lang=lang)
    summarizer.summarize(texts[:20])
    loaded, parsing = cpu_seconds(lambda: summarizer.summarize(texts)), parsing_all(texts, lang)
    whole, peak = as_a_command(texts)
    shares = (f"{seconds / parsing:.2f}" for seconds in (loaded, whole))
    return [f"{name}, {len(texts):,} reviews", f"{loaded:.1f}", *shares, f"{peak:.0f}"]


def as_a_command(texts: list[str]) -> tuple[float, float]:
    """CPU seconds from its start to its exit, and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reviews.json")
        path.write_text(json.dumps({"documents": [{"text": text} for text in texts]}))
        command = [sys.executable, "-m", "compend", "summarize", path, "--kind", "reviews"]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError("compend summarize failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run(corpora: Corpora) -> None:
    def texts(name: str) -> list[str]:
        records = corpora.records(name)
        return list(dict.fromkeys(each.text for record in records for each in record.documents))

    long = [text for text in texts("clothing.train") if len(text.split()) >= 30]
    print_table(
        ["input", "CPU seconds", "share of parsing all", "the same, as a command", "peak MB"],
        [
            against_parser("space", texts("space.test")[:100], "en"),
            against_parser("clothing", long[:MANY], "en"),
            against_parser("jalan_ja", texts("jalan_ja.dev"), "ja"),
        ],
    )
