"""The knapsack model: each sentence is worth its concepts (Nishikawa, 2013, section 6.3.2)."""

from compend.methods.candidates import pose_singles
from compend.methods.concepts import find_concepts
from compend.methods.task import Posed, Task
from compend.text.analysis import Grade


def pose(task: Task) -> Posed:
    # With scores alone, a sentence cannot be tied to the one it leans on, so it is left out.
    stands_alone = (task.analysis.grade == Grade.WHOLE) & ~task.analysis.leans
    return pose_singles(
        task, task.problem(scores=find_concepts(task).sentence_scores()), stands_alone
    )
