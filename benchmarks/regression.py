"""Fails if the defaults' quality on dev samples has dropped."""

import sys
from statistics import fmean

from benchmarks.report import print_table, score, summaries
from experiments.corpora import Corpora

# A corpus, its options, and the F1 of ROUGE-1 and ROUGE-2 on its first records. When a change
# gains, raise the figures.
_EXPECTED = [
    ("duc2003.dev", {"words": 100}, (40.4, 11.5)),
    ("duc2001-single.dev", {"words": 100}, (45.8, 20.0)),
    ("duc2006.dev", {"words": 250}, (41.4, 10.4)),
    ("kyoto-wiki-ja.dev", {"chars": 200}, (41.2, 15.3)),
    ("elife.dev", {"words": 150}, (50.0, 17.4)),
    ("tosdr.dev", {"words": 250}, (46.5, 21.2)),
    ("tweetsumm.dev", {"words": 40}, (32.0, 12.5)),
    ("asdc.dev", {"chars": 150}, (48.2, 31.5)),
    ("fewsum_amazon.dev", {"words": 50, "kind": "reviews"}, (34.5, 7.5)),
]
_RECORDS = 150
_TOLERANCE = 0.4  # about what refitting with another seed moves


def run(corpora: Corpora) -> None:
    rows, dropped = [], []
    for name, options, expected in _EXPECTED:
        records = corpora.records(name)[:_RECORDS]
        found = list(map(fmean, score({"": summaries(records, **options)}, records)[""].values()))
        rows.append([name, *(f"{a:.2f} ({b})" for a, b in zip(found, expected, strict=True))])
        if any(a < b - _TOLERANCE for a, b in zip(found, expected, strict=True)):
            dropped.append(name)
    print_table(["dev sample", "ROUGE-1 (expected)", "ROUGE-2 (expected)"], rows)
    if dropped:
        sys.exit(f"Quality dropped on {', '.join(dropped)}.")
