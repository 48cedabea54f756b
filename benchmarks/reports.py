"""Quality on long documents: papers, terms of service and earnings calls."""

from benchmarks import peers
from benchmarks.report import print_scores, score, summaries
from experiments.corpora import Corpora

# The last two have no test split. No weights are fitted to them, but a few settings were chosen.
_WORDS = {"elife.test": 150, "scisumm-sections.test": 120, "tosdr.dev": 250, "ectsum.dev": 50}


def run(corpora: Corpora) -> None:
    for name, words in _WORDS.items():
        records = corpora.records(name)
        outputs = {m: summaries(records, method=m, words=words) for m in ("gain", "lead")}
        outputs["sumy LexRank"] = [peers.lexrank(record, "words", words) for record in records]
        print_scores(f"{name}, {words} words", score(outputs, records))
