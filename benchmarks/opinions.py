"""How well opinions are found: aspects and their signs, against public labels."""

import gzip
import json
from collections.abc import Sequence
from typing import Any

from benchmarks.report import print_table
from compend.text.opinions import Opinion, opinions
from experiments.corpora import Corpora

Labelled = dict[str, Any]


def labelled(corpora: Corpora, name: str) -> list[Labelled]:
    with gzip.open(corpora.path(name), "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def matches(found: Sequence[Opinion], sentence: Labelled) -> tuple[int, int, int]:
    """Right, found and labelled. Aspects must overlap, with one polarity, one to one."""
    wanted = list(
        dict.fromkeys((each["aspect"], each["polarity"]) for each in sentence["opinions"])
    )
    left = wanted.copy()
    for opinion in found:
        for aspect, polarity in left:
            start = sentence["text"].find(aspect, max(0, opinion.start - len(aspect) + 1))
            if polarity == opinion.polarity and 0 <= start < opinion.end and opinion.aspect:
                left.remove((aspect, polarity))
                break
    return len(wanted) - len(left), len(found), len(wanted)


def aspect_scores(sentences: Sequence[Labelled]) -> list[str]:
    counts = [matches(opinions(each["text"], each["lang"]), each) for each in sentences]
    right, found, wanted = map(sum, zip(*counts, strict=True))
    shares = (right / found, right / wanted, 2 * right / (found + wanted))
    return [f"{100 * share:.1f}" for share in shares]


def sign_scores(sentences: Sequence[Labelled]) -> list[str]:
    """A sentence's sign is that of its opinions' sum; a tie counts as wrong."""
    polar = [each for each in sentences if each["opinions"][0]["polarity"]]
    found = [(opinions(each["text"], "ja"), each["opinions"][0]["polarity"]) for each in polar]
    agreements = [sum(each.polarity for each in held) * sign > 0 for held, sign in found if held]
    named = sum(any(each.aspect for each in held) for held, _ in found)
    shares = (len(agreements) / len(polar), named / len(polar), sum(agreements) / len(agreements))
    return [str(len(polar)), *(f"{100 * share:.1f}%" for share in shares)]


def run(corpora: Corpora) -> None:
    # chABSA has no test split. Every fifth sentence is kept for choosing, and the rest is scored.
    reports = [each for i, each in enumerate(labelled(corpora, "chabsa.train")) if i % 5]
    sets = {name: labelled(corpora, name) for name in ("aste_restaurant.test", "aste_laptop.test")}
    print_table(
        ["aspect and polarity", "precision", "recall", "F1"],
        ([name, *aspect_scores(each)] for name, each in (sets | {"chabsa": reports}).items()),
    )
    name = "jrte_polarity.test"
    print_table(
        ["sign", "positive or negative", "opinion found", "with a named aspect", "sign right"],
        [[name, *sign_scores(labelled(corpora, name))]],
    )
