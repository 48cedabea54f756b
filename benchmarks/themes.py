"""Polarity and themes against people's labels, and how often a review is called serious."""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations
from statistics import fmean
from typing import TypeVar

from benchmarks.opinions import labelled
from benchmarks.report import print_table
from compend import Summarizer, opinions
from experiments.corpora import Corpora

T = TypeVar("T")

ENCODER = "Xenova/all-MiniLM-L6-v2"
_RATED = ("aware_reviews.dev", "ja_apps.dev")
_UNSORTED = ("recalled_food.dev", *_RATED, "subjqa.dev", "space.test", "jalan_ja.dev")
_SUMMARIZER = Summarizer(kind="reviews", sentences=3)


def sampled(items: list[T], most: int) -> list[T]:
    return random.Random(0).sample(items, min(most, len(items)))


def polarity_scores(corpora: Corpora, name: str) -> list[str]:
    """A sentence's sign is that of its opinions' sum, and to find none is a miss."""
    sentences = [each for record in labelled(corpora, name) for each in record["sentences"]]
    found: dict[int, list[int]] = {-1: [], 0: [], 1: []}  # by the label
    for each in sampled([each for each in sentences if each["polarity"] is not None], 1200):
        total = sum(opinion.polarity for opinion in opinions(each["text"], "en"))
        found[each["polarity"]].append((total > 0) - (total < 0))
    polar = found[-1] + found[1]
    f1 = fmean(2 * found[s].count(s) / (len(found[s]) + polar.count(s)) for s in (-1, 1))
    return [f"{100 * f1:.1f}", f"{found[0].count(-1) / len(found[0]):.1%}"]


def pair_scores(corpora: Corpora, name: str, summarizer: Summarizer = _SUMMARIZER) -> list[float]:
    """Precision, recall and F1 of the pairs of sentences that share a theme, each as a review."""

    def pairs(groups: Iterable[Iterable[int]]) -> set[tuple[int, int]]:
        return {pair for group in groups for pair in combinations(sorted(group), 2)}

    right = found = wanted = 0
    for record in labelled(corpora, name):
        sentences = sampled([each for each in record["sentences"] if each["themes"]], 250)
        groups: dict[str, set[int]] = {}
        for number, each in enumerate(sentences):
            for label in each["themes"]:
                groups.setdefault(label, set()).add(number)
        themes = summarizer.summarize([each["text"] for each in sentences]).themes
        ours = pairs({int(each.document) for each in theme.sentences} for theme in themes)
        theirs = pairs(groups.values())
        right, found, wanted = right + len(ours & theirs), found + len(ours), wanted + len(theirs)
    return [100 * right / found, 100 * right / wanted, 200 * right / (found + wanted)]


def praise_in_bad_reviews(corpora: Corpora, name: str) -> float:
    """Its share of the themes' counts, given 1- and 2-star reviews without their stars."""
    counts = {1: 0, -1: 0}
    for record in corpora.records(name):
        texts = [each.text for each in record.documents if each.rating and each.rating <= 2]
        for theme in _SUMMARIZER.summarize(sampled(texts, 60)).themes if len(texts) >= 20 else ():
            counts[theme.polarity] += theme.count
    return counts[1] / sum(counts.values())


def serious_reports(corpora: Corpora, name: str) -> Iterator[list[str]]:
    """For each review, its sentences that are labelled serious."""
    documents = [each for record in corpora.records(name) for each in record.documents]
    found: dict[str, dict[str, None]] = {}
    for theme in _SUMMARIZER.summarize([each.text for each in documents]).themes:
        for each in theme.sentences:
            if "serious" in each.labels:
                found.setdefault(each.document, {})[each.text] = None
    return (list(found.get(str(number), ())) for number in range(len(documents)))


def run(corpora: Corpora) -> None:
    print_table(
        ["polarity", "F1", "neutral, called complaints"],
        ([name, *polarity_scores(corpora, name)] for name in ("is22.test", "huliu.test")),
    )
    encoded = Summarizer(kind="reviews", sentences=3, encoder=ENCODER)
    print_table(
        ["pairs that share a theme", "precision", "recall", "F1"],
        (
            [name + remark, *(f"{each:.1f}" for each in pair_scores(corpora, name, summarizer))]
            for name in ("thinkp.test", "huliu.test")
            for remark, summarizer in (("", _SUMMARIZER), (", with MiniLM", encoded))
        ),
    )
    print_table(
        ["1- and 2-star reviews, stars hidden", "praise"],
        ([name, f"{praise_in_bad_reviews(corpora, name):.0%}"] for name in _RATED),
    )
    reports = {name: list(serious_reports(corpora, name)) for name in _UNSORTED}
    print_table(
        ["serious reports", "reviews", "labelled"],
        ([name, f"{len(each):,}", str(sum(map(bool, each)))] for name, each in reports.items()),
    )
