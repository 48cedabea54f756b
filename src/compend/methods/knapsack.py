"""The knapsack model: each sentence is worth its concepts (Nishikawa, 2013, section 6.3.2)."""

from compend.methods.candidates import pose_singles, stands_alone
from compend.methods.concepts import find_concepts
from compend.methods.task import Posed, Task


def pose(task: Task) -> Posed:
    problem = task.problem(scores=find_concepts(task).sentence_scores())
    return pose_singles(task, problem, stands_alone(task))
