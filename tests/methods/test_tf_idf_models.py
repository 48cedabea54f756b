"""The knapsack, coverage and rckm models, against their definitions."""

from collections import Counter
from itertools import combinations

import pytest
import writing

import compend
from compend import Document, Record, Summarizer
from compend.annotate.rarity import idf
from compend.text.terms import content_words

TEXT = (
    "Otters raided the salmon farm near the salmon river. Salmon prices rose at the market. "
    "Wardens fenced the farm against otters. A poet praised the otters and the river. "
    "Tourists crowded the market in July. The ferry carried salmon and tourists. "
    "Wardens counted nine otters by the ferry."
)


def best_by_definition(method, cap, budget):
    analysis = Summarizer().prepare(Record(None, [Document(TEXT)])).analysis
    words = [Counter(content_words(text, "en")) for text in analysis.texts]
    counts, size = sum(words, Counter()), len(TEXT.split())
    rarity = dict(zip(analysis.terms.vocabulary, idf(analysis, None), strict=True))
    caps = {
        None: lambda count: size,
        "one": lambda count: 1,
        "sqrt": lambda count: int(count**0.5),
        "proportional": lambda count: -(-count * budget // size),
    }[cap]
    best = 0
    for chosen in (c for n in range(1, 5) for c in combinations(range(len(words)), n)):
        used = sum((words[i] for i in chosen), Counter())
        fits = sum(len(analysis.texts[i].split()) for i in chosen) <= budget
        if fits and all(uses <= caps(counts[word]) for word, uses in used.items()):
            times = dict.fromkeys(used, 1) if method == "coverage" else used
            best = max(best, sum(counts[w] * rarity[w] * n for w, n in times.items()))
    return best


@pytest.mark.parametrize("budget", [14, 23])
@pytest.mark.parametrize(
    ("method", "cap"),
    [
        ("knapsack", None),
        ("coverage", None),
        *(("rckm", c) for c in ("one", "sqrt", "proportional")),
    ],
)
def test_the_optimum_is_the_definitions(method, cap, budget):
    options = {"method": method, "cap": cap, "concepts": "words", "solver": "exact"}
    report = compend.summarize(TEXT, words=budget, **options).solver
    assert report.optimal
    assert report.objective == pytest.approx(best_by_definition(method, cap, budget))


def test_rckm_copes_when_every_sentence_breaks_a_cap():
    text = "Otters chase otters daily. Salmon follow salmon upstream. Herons watch herons fish."
    assert compend.summarize(text, words=5, method="rckm", cap="one").length == 4


def test_lead_takes_the_opening():
    text = writing.article(20)
    assert text.startswith(compend.summarize(text, sentences=3, method="lead").text)
