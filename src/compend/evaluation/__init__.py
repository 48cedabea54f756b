"""How close summaries come to references, and whether one system really beats another."""

from compend.evaluation.rouge import CONVENTIONS, Rouge, Score, convention
from compend.evaluation.significance import (
    Difference,
    confidence_interval,
    holm,
    pairwise_differences,
    wilcoxon,
)

__all__ = [
    "CONVENTIONS",
    "Difference",
    "Rouge",
    "Score",
    "confidence_interval",
    "convention",
    "holm",
    "pairwise_differences",
    "wilcoxon",
]
