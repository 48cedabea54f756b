"""Compare compend's ROUGE with ROUGE-1.5.5 on the published DUC-2004 systems, summary by summary.

Exits 1 if any figure differs by more than the Perl script's rounding can explain.
"""

import json
import sys
from itertools import product
from pathlib import Path

from benchmarks.report import print_table
from compend.evaluation import Rouge
from experiments.corpora import Corpora

# The tests run the Perl script in the same way.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
from evaluation import perl_rouge

Case = tuple[str, list[str]]


def read_cases(corpora: Corpora) -> dict[str, Case]:
    """Each published summary with its references, by system and record."""
    references = {record.id: record.references for record in corpora.records("duc2004.test")}
    systems = json.loads((corpora.folder / "duc2004.published.json").read_bytes())
    return {
        f"{system} {record}": (summary, references[record])
        for system, summaries in systems.items()
        for record, summary in summaries.items()
    }


def compare(rouge: Rouge, cases: dict[str, Case]) -> list[object]:
    """Compare every precision, recall and F under these settings."""
    gaps, mismatches = [], 0
    printed = perl_rouge.perl_scores(rouge, list(cases.values()))
    for (name, case), theirs in zip(cases.items(), printed, strict=True):
        for measure, ours in rouge.score(*case, "en").items():
            for a, b, tolerance in zip(ours, theirs[measure], perl_rouge.TOLERANCE, strict=True):
                gaps.append(abs(a - b))
                if gaps[-1] > tolerance:
                    mismatches += 1
                    print(f"{name}, ROUGE-{measure}: ours {a:.5f}, ROUGE-1.5.5 {b:.5f}")
    return [rouge.combine, rouge.word_limit, len(cases), len(gaps), f"{max(gaps):.1e}", mismatches]


def run(corpora: Corpora) -> None:
    if not perl_rouge.is_runnable():
        sys.exit(perl_rouge.NEEDS)
    cases = read_cases(corpora)
    settings = product(["pooled", "best"], [100, None])
    rows = [compare(Rouge(combine=combine, word_limit=limit), cases) for combine, limit in settings]
    header = ["references", "word limit", "summaries", "figures", "largest gap", "mismatches"]
    print_table(header, rows)
    if any(mismatches for *_, mismatches in rows):
        sys.exit("ROUGE differs from ROUGE-1.5.5.")
