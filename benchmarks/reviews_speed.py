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
from compend.document import Document
from compend.text.opinions.stated import may_hold_opinion
from compend.text.opinions.lexicon import load_lexicon
from compend.text.parsers import parse
from experiments.corpora import Corpora

MANY = 10_000


def cpu_seconds(work: Callable[[], object]) -> float:
    """The best of three, since even CPU time swings on a busy machine."""
    return min(timeit.repeat(work, timer=time.process_time, repeat=3, number=1))


def against_parser(name: str, documents: list[Document], lang: str) -> list[str]:
    """Loading is left out of all three times."""
    summarizer = Summarizer(kind="reviews", lang=lang)
    summarizer.summarize(documents[:20])
    sentences = [sentence.text for sentence in summarizer.split(documents)]
    needed = [each for each in set(sentences) if may_hold_opinion(each, load_lexicon(lang))]
    whole_run = cpu_seconds(lambda: summarizer.summarize(documents))
    parsing_all = cpu_seconds(lambda: sum(1 for _ in parse(sentences, lang)))
    parsing_needed = cpu_seconds(lambda: sum(1 for _ in parse(needed, lang, lemmas=False)))
    return [
        f"{name}, {len(documents)} reviews",
        f"{whole_run:.2f}",
        f"{len(needed) / len(sentences):.0%}",
        f"{whole_run / parsing_all:.2f}",
        f"{whole_run / parsing_needed:.2f}",
    ]


def at_scale(texts: list[str]) -> list[str]:
    """The command, in a process of its own, from its start to its exit."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reviews.json")
        path.write_text(json.dumps({"documents": [{"text": text} for text in texts]}))
        command = [sys.executable, "-m", "compend", "summarize", path, "--kind", "reviews"]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError("compend summarize failed.")
    words = sum(len(text.split()) for text in texts) / len(texts)
    seconds = usage.ru_utime + usage.ru_stime
    return [f"{len(texts):,}", f"{words:.0f}", f"{seconds:.1f}", f"{usage.ru_maxrss / 1024:.0f}"]


def run(corpora: Corpora) -> None:
    def documents(name: str) -> list[Document]:
        records = corpora.records(name)
        return [Document(each.text) for record in records for each in record.documents]

    distinct = dict.fromkeys(each.text for each in documents("clothing.train"))
    texts = [text for text in distinct if len(text.split()) >= 30][:MANY]
    print_table(["reviews", "words each", "CPU seconds", "peak MB"], [at_scale(texts)])
    print_table(
        [
            *("input", "CPU seconds", "sentences parsed"),
            *("times the parser on every sentence", "times the parsing that it does"),
        ],
        [
            against_parser("space", documents("space.test")[:200], "en"),
            against_parser("jalan_ja", documents("jalan_ja.dev")[:60], "ja"),
        ],
    )
