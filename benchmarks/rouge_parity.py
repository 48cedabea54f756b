"""Compare compend's ROUGE with ROUGE-1.5.5 on the published DUC-2004 systems, summary by summary.

Exits 1 if any figure differs by more than the Perl script's rounding can explain.
"""

import argparse
import gzip
import json
import sys
from itertools import product
from pathlib import Path

from compend.evaluation import Rouge

# The tests run the Perl script in the same way.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
from evaluation import perl_rouge

Case = tuple[str, list[str]]


def read_cases(corpora: Path) -> dict[str, Case]:
    """Each published summary with its references, by system and record."""
    with gzip.open(corpora / "duc2004.test.jsonl.gz") as lines:
        references = {record["id"]: record["references"] for record in map(json.loads, lines)}
    systems = json.loads((corpora / "duc2004.published.json").read_bytes())
    print(f"{len(systems)} systems, {len(references)} records")
    return {
        f"{system} {record}": (summary, references[record])
        for system, summaries in systems.items()
        for record, summary in summaries.items()
    }


def count_mismatches(rouge: Rouge, cases: dict[str, Case]) -> int:
    """Compare every precision, recall and F under these settings, and print the outcome."""
    gaps, mismatches = [], 0
    printed = perl_rouge.perl_scores(rouge, list(cases.values()))
    for (name, case), theirs in zip(cases.items(), printed, strict=True):
        for measure, ours in rouge.score(*case, "en").items():
            for a, b, tolerance in zip(ours, theirs[measure], perl_rouge.TOLERANCE, strict=True):
                gaps.append(abs(a - b))
                if gaps[-1] > tolerance:
                    mismatches += 1
                    print(f"{name}, ROUGE-{measure}: ours {a:.5f}, ROUGE-1.5.5 {b:.5f}")
    print(
        f"{rouge.signature('en')}\n  {len(cases)} summaries, {len(gaps)} figures, "
        f"largest difference {max(gaps):.1e}, {mismatches} mismatches"
    )
    return mismatches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the DUC-2004 files")
    corpora = parser.parse_args().corpora
    if not perl_rouge.is_runnable():
        parser.error(perl_rouge.NEEDS)
    cases = read_cases(corpora)
    mismatches = sum(
        count_mismatches(Rouge(combine=combine, word_limit=limit), cases)
        for combine, limit in product(["pooled", "best"], [100, None])
    )
    sys.exit(1 if mismatches else 0)


if __name__ == "__main__":
    main()
