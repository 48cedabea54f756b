"""Under construction."""

from compend.methods import coverage
from compend.methods.task import Posed, Task
from compend.solvers import Solution


def pose(task: Task) -> Posed:
    return coverage.pose(task)


def choose(task: Task, posed: Posed) -> Solution:
    raise NotImplementedError
