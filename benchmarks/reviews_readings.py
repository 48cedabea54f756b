"""Table 4.5 of Nishikawa (2013): blind readings of joint against separate ordering.

The verdicts in reviews_readings.json are model-labelled. To read afresh:

    python -m benchmarks.reviews_readings CORPORA > pairs.txt
    python -m benchmarks.reviews_readings CORPORA AA B = BB A ...

The second command takes a verdict for each pair in turn: AA if A is better, A if it tends to be,
= if they are equal, and likewise B and BB. Only then is it looked up which was which.
"""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from scipy.stats import binomtest

from benchmarks.report import print_table
from benchmarks.reviews import summary_with
from compend.api import Summarizer
from experiments.corpora import Corpora

READINGS = Path(__file__).with_suffix(".json")
# Each domain's corpora and word budget. Pairs whose two summaries are the same are passed over.
_FEWSUM = ("amazon.test", "amazon.dev", "yelp.dev", "amazon.train", "yelp.train")
DOMAINS = {
    "hotels": (("space.test", "space.dev", "subjqa.dev"), 75),
    "products and shops": ((*(f"fewsum_{site}" for site in _FEWSUM), "clothing.train"), 50),
}
PAIRS = 20  # in each domain
VERDICTS = {"AA": 2, "A": 1, "=": 0, "B": -1, "BB": -2}
LABELS = {
    2: "joint is better",
    1: "joint tends to be better",
    0: "equal",
    -1: "separate tends to be better",
    -2: "separate is better",
}


@dataclass(frozen=True)
class Pair:
    domain: str
    record: str
    joint: str
    separate: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.joint}\n{self.separate}".encode()).hexdigest()[:12]

    @property
    def joint_is_first(self) -> bool:
        return int(self.digest, 16) % 2 == 0


def pairs(corpora: Corpora) -> list[Pair]:
    def differing(domain: str) -> Iterator[Pair]:
        names, words = DOMAINS[domain]
        for record in (record for name in names for record in corpora.records(name)):
            if len(record.documents) < 8 or (record.domain == "hotel") != (domain == "hotels"):
                continue
            task = Summarizer(kind="reviews", words=words).prepare(record)
            joint, separate = (summary_with(task, order=order) for order in ("joint", "separate"))
            if joint != separate:
                yield Pair(domain, str(record.id), joint, separate)

    return [pair for domain in DOMAINS for pair in islice(differing(domain), PAIRS)]


def run(corpora: Corpora) -> None:
    readings = json.loads(READINGS.read_text())["readings"]
    counts = Counter((each["domain"], each["for_joint"]) for each in readings)
    print_table(
        ["model-labelled, blind", *DOMAINS],
        ([label, *(counts[domain, key] for domain in DOMAINS)] for key, label in LABELS.items()),
    )
    decided = [each["for_joint"] > 0 for each in readings if each["for_joint"]]
    current = {pair.digest for pair in pairs(corpora)} & {each["digest"] for each in readings}
    print(
        f"Joint is preferred in {sum(decided)} of {len(decided)} decided pairs (sign test, "
        f"p = {binomtest(sum(decided), len(decided)).pvalue:.2f}). {len(current)} of the "
        f"{len(readings)} pairs that were read are still what compend writes.\n"
    )


def main(folder: str, *verdicts: str) -> None:
    shown = pairs(Corpora(Path(folder)))
    if not verdicts:
        for number, pair in enumerate(shown, 1):
            first, second = (pair.joint, pair.separate)[:: 1 if pair.joint_is_first else -1]
            print(f"{number}\nA: {first}\nB: {second}\n")
        return
    readings = [
        {
            "domain": pair.domain,
            "record": pair.record,
            "digest": pair.digest,
            "for_joint": VERDICTS[verdict] * (1 if pair.joint_is_first else -1),
        }
        for pair, verdict in zip(shown, verdicts, strict=True)
    ]
    lines = ",\n".join(map(json.dumps, readings))
    READINGS.write_text(f'{{"labelled_by": "a model", "readings": [\n{lines}\n]}}\n')


if __name__ == "__main__":
    main(*sys.argv[1:])
