"""How time and memory grow from 100,000 to 1,000,000 words, each in a process of its own."""

import json
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import cycle

from benchmarks import peers
from benchmarks.report import print_table
from experiments.corpora import Corpora

_SIZES = (100_000, 1_000_000)
_CHARS_A_JAPANESE_WORD = 1.6
_SUMMARIZE = {
    "compend": "import compend; run = lambda texts: compend.summarize(texts)",
    "lede": "import lede; run = lambda texts: lede.summarize('\\n\\n'.join(texts), max_length=600)",
}
_MEASURE = """
import json, pathlib, re, sys, time
texts = json.load(sys.stdin)
run([texts[0][:2000]])
start = time.process_time()
run(texts)
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(time.process_time() - start, int(peak) / 1024)
"""


def run(corpora: Corpora) -> None:
    def passages(*names: str) -> list[str]:
        return [text for n in names for r in corpora.records(n) for text in peers.passages(r)]

    news = passages("duc2006.dev", "duc2006.test", "duc2004.test")
    japanese = passages("kyoto-wiki-ja.train")
    words = " ".join(news).split()
    shapes: dict[str, Callable[[int], list[str]]] = {
        "news": lambda size: ["\n\n".join(_enough(news, size, lambda t: len(t.split())))],
        "one endless line": lambda size: [re.sub(r"[^\w ]", "", " ".join(words[:size])).lower()],
        "one sentence repeated": lambda size: [
            "The ferry left the quay at noon today. " * (size // 8)
        ],
        "tiny documents": lambda size: list(_tiny(words, size)),
        "Japanese": lambda size: [
            "\n\n".join(_enough(japanese, size * _CHARS_A_JAPANESE_WORD, len))
        ],
    }
    rows = []
    for shape, make in shapes.items():
        (small, small_mb), (large, large_mb) = (_measure("compend", make(n)) for n in _SIZES)
        growth = f"{large / small:.1f} / {large_mb / small_mb:.1f}"
        peer, _ = _measure("lede", make(_SIZES[1]))
        rows.append([shape, f"{large:.2f}", f"{large_mb:.0f}", growth, f"{peer:.2f}"])
    header = ["seconds", "peak MB", "growth from 100,000: time / memory", "lede's seconds"]
    print_table(["1,000,000 words", *header], rows)


def _enough(texts: list[str], size: float, count: Callable[[str], int]) -> Iterator[str]:
    for text in cycle(texts):
        if size <= 0:
            return
        size -= count(text)
        yield text


def _tiny(words: list[str], size: int) -> Iterator[str]:
    chance = random.Random(0)
    for _ in range(size // 10):
        start = chance.randrange(len(words) - 10)
        yield " ".join(words[start : start + 10]).capitalize() + "."


def _measure(system: str, texts: list[str]) -> tuple[float, float]:
    command = [sys.executable, "-c", _SUMMARIZE[system] + _MEASURE]
    seconds, megabytes = subprocess.check_output(
        command, input=json.dumps(texts), text=True
    ).split()
    return float(seconds), float(megabytes)
