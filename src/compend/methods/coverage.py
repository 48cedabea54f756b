"""The maximum coverage model: each concept counts once (Nishikawa, 2013, section 6.3.1)."""

from compend.methods.candidates import pose_runs
from compend.methods.concepts import find_concepts
from compend.methods.task import Posed, Task


def pose(task: Task) -> Posed:
    concepts = find_concepts(task, default="bigrams")
    problem = task.problem(
        offsets=concepts.offsets, concepts=concepts.ids, gains=concepts.weights[:, None]
    )
    return pose_runs(task, problem)
