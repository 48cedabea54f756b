"""Table 5.6 of Nishikawa (2013) on TWEETSUMM's six main domains, and a learning curve.

Every model starts from nothing, since the shipped weights have seen these domains.
"""

import random
from collections import defaultdict
from dataclasses import replace
from statistics import fmean

import numpy as np

from benchmarks.report import print_table
from compend.api import Summarizer
from compend.evaluation import pairwise_differences
from compend.methods.structured.weights import Weights
from compend.training.adaptation import Setting, Trainer
from compend.training.examples import Example, example_of
from compend.training.structured import rouge_of
from experiments.corpora import Corpora

_DOMAINS = ("airline", "media", "rail", "retail", "tech", "telecom")
_SETTINGS: tuple[Setting, ...] = ("source-only", "target-only", "pooled", "adapted")
_EXAMPLES = 60
_CURVE = (5, 10, 20, 40, 60)
_SEEDS = 5
_CURVE_SEEDS = 3

ByDomain = dict[str, list[Example]]


def run(corpora: Corpora) -> None:
    pool = _by_domain(corpora, "tweetsumm.train")
    test = _by_domain(corpora, "tweetsumm.test")
    _table(pool, test)
    _curve(pool, test)


def _table(pool: ByDomain, test: ByDomain) -> None:
    runs = defaultdict(list)
    for seed in range(_SEEDS):
        examples = [example for drawn in _draw(pool, seed).values() for example in drawn]
        trainer = replace(Trainer.of(examples), seed=seed)
        for setting in _SETTINGS:
            weights = trainer.fit(setting, examples, _DOMAINS)
            for domain in _DOMAINS:
                runs[domain, setting].append(_rouge_1(test[domain], weights))
    for setting in _SETTINGS:
        runs["all", setting] = np.hstack([runs[domain, setting] for domain in _DOMAINS])

    rows = []
    for domain in (*_DOMAINS, "all"):
        by_record = {name: np.mean(runs[domain, name], axis=0).tolist() for name in _SETTINGS}
        spread = {name: np.mean(runs[domain, name], axis=1).std(ddof=1) for name in _SETTINGS}
        tests = [test.p for test in pairwise_differences(by_record) if test.second == "adapted"]
        cells = [f"{fmean(by_record[name]):.1f} ± {spread[name]:.1f}" for name in _SETTINGS]
        size = len(by_record["adapted"])
        rows.append([f"{domain} ({size})", *cells, " / ".join(f"{p:.3f}" for p in tests)])
    print(
        f"ROUGE-1 F1 at 40 words, {_EXAMPLES} examples a domain: mean ± SD over {_SEEDS} draws.\n"
    )
    print_table(["domain (test chats)", *_SETTINGS, "Wilcoxon-Holm p, adapted against each"], rows)


def _curve(pool: ByDomain, test: ByDomain) -> None:
    """`frozen` is what a user without the source corpora gets: source weights, and a new block."""
    scores = defaultdict(list)
    for seed in range(_CURVE_SEEDS):
        drawn = _draw(pool, seed)
        trainer = replace(Trainer.of([each for kind in drawn.values() for each in kind]), seed=seed)
        for domain in _DOMAINS:
            source = [each for other in _DOMAINS if other != domain for each in drawn[other]]
            base = trainer.plain(source, trainer.base)
            source_only = _rouge_1(test[domain], Weights(trainer.numbers, base))
            for size in _CURVE:
                own = drawn[domain][:size]
                fitted = {name: trainer.fit(name, source + own, [domain]) for name in _SETTINGS[1:]}
                fitted["frozen"] = replace(trainer, base=base).fit("adapted", own, [domain])
                scores[size, "source-only"] += source_only
                for name, weights in fitted.items():
                    scores[size, name] += _rouge_1(test[domain], weights)
    names = [*_SETTINGS, "frozen"]
    print(f"ROUGE-1 F1 over the six domains and {_CURVE_SEEDS} draws.\n")
    rows = [[size, *(f"{fmean(scores[size, name]):.1f}" for name in names)] for size in _CURVE]
    print_table(["target examples", *names], rows)


def _by_domain(corpora: Corpora, split: str) -> ByDomain:
    summarizer = Summarizer(words=40)
    found: ByDomain = {domain: [] for domain in _DOMAINS}
    for record in corpora.records(split):
        if record.domain in found and (example := example_of(record, summarizer)):
            found[record.domain].append(example)
    return found


def _draw(pool: ByDomain, seed: int) -> ByDomain:
    return {domain: random.Random(seed).sample(pool[domain], _EXAMPLES) for domain in _DOMAINS}


def _rouge_1(examples: list[Example], weights: Weights) -> list[float]:
    return [scores["1"] for scores in rouge_of(examples, weights.to_model(None))]
