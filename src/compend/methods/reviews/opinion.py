"""Under construction."""

from compend.methods import coverage
from compend.methods.task import Posed, Task


def pose(task: Task) -> Posed:
    return coverage.pose(task)
