"""The redundancy-constrained knapsack model (Nishikawa, 2013, sections 6.4 and 6.6.4)."""

from dataclasses import replace

import numpy as np

from compend.methods.candidates import pose_runs
from compend.methods.concepts import Concepts, find_concepts
from compend.methods.task import Posed, Task
from compend.solvers.problem import Ints, Problem


def pose(task: Task) -> Posed:
    concepts = find_concepts(task)
    problem = task.problem(
        scores=concepts.sentence_scores(),
        offsets=concepts.offsets,
        concepts=concepts.ids,
        caps=_caps(task, concepts),
    )
    posed = pose_runs(task, problem)
    return replace(posed, problem=_admit_one(posed.problem))


def _caps(task: Task, concepts: Concepts) -> Ints:
    match task.options.cap:
        case "one":
            caps = np.ones(len(concepts.weights))
        case "proportional":
            caps = -(-concepts.counts.astype(np.int64) * task.capacity // task.costs.sum())
        case "references":
            caps = np.ceil(np.mean([concepts.count_in(text) for text in task.references], axis=0))
            # A cap of 0 would forbid every sentence that has one word the references lack.
            caps = np.maximum(caps, 1)
        case _:
            caps = np.floor(np.sqrt(concepts.counts))
    return caps.astype(np.int32)


def _admit_one(problem: Problem) -> Problem:
    """In a short text every candidate may break a cap by itself. Then the caps must rise."""
    size = len(problem.caps)
    owners = np.arange(len(problem.lengths), dtype=np.int64).repeat(np.diff(problem.offsets))
    held, counts = np.unique(owners * size + problem.concepts, return_counts=True)
    owners, concepts = np.divmod(held, max(size, 1))
    if len(np.unique(owners[counts > problem.caps[concepts]])) < len(problem.lengths):
        return problem
    caps = problem.caps.copy()
    np.maximum.at(caps, concepts, counts.astype(np.int32))
    return replace(problem, caps=caps)
