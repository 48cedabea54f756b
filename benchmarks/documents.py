"""Quality on documents: the default beside its peers, our other methods and published systems."""

import json

from benchmarks import peers
from benchmarks.report import print_scores, recall_at, score, summaries
from compend.evaluation.rouge import F1
from experiments.corpora import Corpora

_SHORT = {
    "duc2004.test": ("words", 100),
    "duc2002-single.test": ("words", 100),
    "duc2006.test": ("words", 250),
    "kyoto-wiki-ja.test": ("chars", 200),
}
# The last two have no test split. No weights are fitted to them, but a few settings were chosen.
_LONG = {
    "elife.test": ("words", 150),
    "scisumm-sections.test": ("words", 120),
    "tosdr.dev": ("words", 250),
    "ectsum.dev": ("words", 50),
}
_OF_THE_PAPERS = ("coverage", "rckm", "knapsack")


def run(corpora: Corpora) -> None:
    with_peers, with_papers = {}, {}
    for name, (unit, budget) in (_SHORT | _LONG).items():
        records, title = corpora.records(name), f"{name}, {budget} {unit}"
        rouge = recall_at(budget) if name.startswith("duc") else F1
        rivals = {"sumy LexRank": peers.lexrank}
        if name in _SHORT:  # TextRank takes too long on the others
            rivals["sumy TextRank"] = peers.textrank
        if unit == "words":  # lede splits no Japanese
            rivals["lede"] = peers.by_lede

        ours = {"compend": summaries(records, **{unit: budget})}
        # lead cannot take a query, and passes over a record's own.
        outputs = ours | {"lead": summaries(records, method="lead", **{unit: budget})}
        for peer, summarize in rivals.items():
            outputs[peer] = [summarize(record, unit, budget) for record in records]
        with_peers[title] = score(outputs, records, rouge)
        if name in _SHORT:
            outputs = {m: summaries(records, method=m, **{unit: budget}) for m in _OF_THE_PAPERS}
            with_papers[title] = score(ours | outputs, records, rouge)
    print_scores("ROUGE-1 / 2", with_peers)
    print_scores("ROUGE-1 / 2", with_papers)
    _against_published(corpora)


def _against_published(corpora: Corpora) -> None:
    records = corpora.records("duc2004.test")
    published = json.loads((corpora.folder / "duc2004.published.json").read_bytes())
    outputs = {"compend": summaries(records, words=100)}
    for system, by_id in published.items():
        outputs[system] = [by_id.get(record.id, "") for record in records]
    print_scores("ROUGE-1 / 2", {"duc2004.test": score(outputs, records, recall_at(100))})
