"""Quality on documents: the default beside its peers, our other methods and published systems."""

import json

from benchmarks import peers
from benchmarks.report import print_scores, recall_at, score, summaries
from compend.evaluation.rouge import F1
from experiments.corpora import Corpora

TEST_SETS = {
    "duc2004.test": ("words", 100),
    "duc2002-single.test": ("words", 100),
    "duc2006.test": ("words", 250),
    "kyoto-wiki-ja.test": ("chars", 200),
}
_METHODS = ("gain", "coverage", "rckm", "knapsack", "lead")
_PEERS = {"sumy LexRank": peers.lexrank, "sumy TextRank": peers.textrank, "lede": peers.by_lede}


def run(corpora: Corpora) -> None:
    for name, (unit, budget) in TEST_SETS.items():
        records = corpora.records(name)
        rouge = recall_at(budget) if name.startswith("duc") else F1
        if name == "duc2004.test":
            published = json.loads((corpora.folder / "duc2004.published.json").read_bytes())
            outputs = {"gain": summaries(records, words=budget)}
            for system, by_id in published.items():
                outputs[system] = [by_id.get(record.id, "") for record in records]
            print_scores(f"{name}, published", score(outputs, records, rouge))

        # lead cannot take a query, and passes over a record's own.
        outputs = {m: summaries(records, method=m, **{unit: budget}) for m in _METHODS}
        for peer, summarize in _PEERS.items():
            if peer != "lede" or unit == "words":  # it splits no Japanese
                outputs[peer] = [summarize(record, unit, budget) for record in records]
        print_scores(f"{name}, {budget} {unit}", score(outputs, records, rouge))
