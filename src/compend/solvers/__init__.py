"""Solvers: they pick and order candidates, and know nothing about text."""

from compend.solvers.dispatch import SOLVERS, Feature, able_solvers, fill_by_rank, solve
from compend.solvers.problem import UNCAPPED, Problem, Solution

__all__ = [
    "SOLVERS",
    "UNCAPPED",
    "Feature",
    "Problem",
    "Solution",
    "able_solvers",
    "fill_by_rank",
    "solve",
]
