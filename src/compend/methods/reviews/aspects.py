"""Under construction."""

from compend.methods.task import Task
from compend.summary import Summary


def annotate(task: Task, summary: Summary) -> Summary:
    return summary
